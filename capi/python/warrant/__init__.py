"""Warrant takes requirements to verified status. This package binds its C API; docs/python.md is the manual."""

from ._library import VERSION as __version__
from .errors import (
    ArgumentError,
    Diagnostic,
    Error,
    InputError,
    InputWarning,
    OutOfMemoryError,
)
from .findings import Finding, Findings
from .interchange import convert_files, import_bytes, import_files
from .links import LinkGraph, LinkLedger
from .model import Model, Table
from .monitors import Checker, Monitor
from .project import Project, project_schema
from .reports import Assessment, Report
from .runs import Batch, Run
from .specification import Rendering, Requirement, Specification, can_analyze
from .status import StatusEngine
from .traces import Trace, write_trace
from .trade import evaluate_trade
from .words import Outcome, Standing, Status, Verdict

__all__ = [
    "ArgumentError",
    "Assessment",
    "Batch",
    "Checker",
    "Diagnostic",
    "Error",
    "Finding",
    "Findings",
    "InputError",
    "InputWarning",
    "LinkGraph",
    "LinkLedger",
    "Model",
    "Monitor",
    "OutOfMemoryError",
    "Outcome",
    "Project",
    "Rendering",
    "Report",
    "Requirement",
    "Run",
    "Specification",
    "Standing",
    "Status",
    "StatusEngine",
    "Table",
    "Trace",
    "Verdict",
    "can_analyze",
    "convert_files",
    "evaluate_trade",
    "import_bytes",
    "import_files",
    "project_schema",
    "write_trace",
    "__version__",
]
