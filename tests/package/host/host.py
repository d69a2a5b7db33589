"""The same as host.c, through the Python package."""

import sys

import warrant

project = warrant.Project(sys.argv[2])
report = project.verify() if sys.argv[1] == "verify" else project.run_campaign(sys.argv[3], engine=sys.argv[5])
print(report.json)
sys.exit(0 if report.satisfied else 1)
