"""Each feature through Python and through the command. cpp_jobs.cpp and c_jobs.cpp have the same jobs."""
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from warrant import Model, Project, Specification, Trace, import_files

Job = Callable[[], object]


@dataclass(frozen=True)
class Feature:
    name: str
    prepare: Callable[[], Job]
    command: str | None = None


def ready(job: Job) -> Callable[[], Job]:
    return lambda: job


def check_columns() -> Job:
    drive, log = Specification.load("drive.fretish"), dict(Trace.load("drive.csv"))
    return lambda: drive.check(log)


def step_by_step() -> Job:
    monitor, log = Specification.load("drive.fretish").monitor(), Trace.load("drive.csv")
    rows = [dict(zip(log, values)) for values in zip(*(log[name].tolist() for name in log))]

    def job() -> object:
        monitor.restart()
        for row in rows:
            monitor.step(row)
        return monitor.findings()

    return job


def batch() -> Job:
    model, scenarios = Model.load("house/house.model"), dict(Trace.load("house/scenarios.csv"))
    experiment = json.loads(Path("house/experiment.json").read_text())
    comfort = Specification.load("house/comfort.fretish")
    return lambda: model.run_batch(scenarios, requirements=comfort, **experiment)


HOUSE, PROGRAMME = Project("house"), Project("programme")

FEATURES = [
    Feature("parse", ready(lambda: Specification.load("gear.fretish")), "parse gear.fretish"),
    Feature("render", ready(lambda: Specification.load("gear.fretish").render("all")), "render gear.fretish --to all"),
    Feature("analyze", ready(lambda: Specification.load("doors.fretish").analyze()), "analyze doors.fretish"),
    Feature(
        "check",
        ready(lambda: Specification.load("drive.fretish").check_files("drive.csv")),
        "check drive.fretish --trace drive.csv",
    ),
    Feature("columns", check_columns),
    Feature("steps", step_by_step),
    Feature("simulate", ready(lambda: HOUSE.simulate("long")), "simulate house --case long"),
    Feature("batch", batch),
    Feature("campaign", ready(lambda: HOUSE.run_campaign("winter")), "campaign house winter"),
    Feature("verify", ready(lambda: HOUSE.verify(tags="short")), "verify house --tag short"),
    Feature("export", ready(lambda: PROGRAMME.export("programme.reqif")), "export programme --out programme.reqif"),
    Feature("import", ready(lambda: import_files("programme.reqif")), "import programme.reqif"),
    Feature("status", ready(PROGRAMME.status), "status programme"),
    Feature("explain", ready(lambda: PROGRAMME.explain("SYS-1")), "explain programme SYS-1"),
    Feature("query", ready(lambda: PROGRAMME.query("impact", "SYS-1")), "query programme impact SYS-1"),
    Feature("diff", ready(lambda: PROGRAMME.diff("edited")), "diff programme edited"),
    Feature("trade", ready(lambda: Project("budget").trade()), "trade budget"),
    Feature("report", ready(lambda: PROGRAMME.write_report("report.html")), "report programme --out report.html"),
]
