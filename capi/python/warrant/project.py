"""Projects on disk: what the commands of the same names do."""

import ctypes
import json
import os
from pathlib import Path
from typing import Any, Iterable, Literal, Mapping

from ._arguments import (
    FilePath,
    Names,
    constant,
    positive,
    shard_fields,
    struct,
    to_names,
    to_path,
    to_paths,
    to_strings,
)
from ._calls import Progress, create, create_slowly, get_bytes
from ._structs import (
    ProjectCampaignOptions,
    ProjectOptions,
    ProjectQueryOptions,
    ProjectSimulateOptions,
    ProjectTradeOptions,
    ProjectVerifyOptions,
    ProjectWriteReportOptions,
)
from .links import LinkGraph
from .model import Engine
from .reports import Assessment, Report, ask, assess, read_report
from .status import StatusEngine


def project_schema() -> dict[str, Any]:
    """The JSON Schema of warrant.json."""
    schema: dict[str, Any] = json.loads(get_bytes("project_schema"))
    return schema


def _assignments(values: Mapping[str, object] | None) -> list[str]:
    texts = {name: json.dumps(value) if isinstance(value, bool) else value for name, value in (values or {}).items()}
    return [f"{name}={text}" for name, text in texts.items()]


def _simulate_options(
    case: str | None,
    *,
    campaign: str | None = None,
    scenario: int | None = None,
    runs: int | None = None,
    component: str | None = None,
    solver: str | None = None,
    step: float | None = None,
    stop: float | None = None,
    set: Mapping[str, object] | None = None,
    measures: Mapping[str, str] | None = None,
    tables: Iterable[FilePath] = (),
    trace: FilePath | None = None,
    record: Names | None = None,
    timeout: float | None = None,
    in_process: bool = False,
) -> ProjectSimulateOptions:
    return struct(
        ProjectSimulateOptions,
        case_name=case,
        campaign=campaign,
        scenario=scenario,
        runs=positive("runs", runs),
        component=component,
        solver=solver,
        step=positive("step", step),
        stop=positive("stop", stop),
        settings=_assignments(set),
        measures=_assignments(measures),
        tables=to_paths(tables),
        trace=to_path(trace),
        record=to_names(record),
        timeout=positive("timeout", timeout),
        in_process=in_process,
    )


class Project:
    """A folder with a warrant.json. Each call reads it afresh.

    `**selection` is any of `tags`, `cases`, `changed_since`, a git revision, and `shard`, as (index from 1, count).
    """

    def __init__(self, folder: FilePath, *, artifacts: FilePath | None = None) -> None:
        self.folder = Path(folder)
        self.artifacts = artifacts

    @classmethod
    def init(cls, folder: FilePath) -> "Project":
        """Writes a small project that verifies, and replaces nothing."""
        ask("project_init", to_path(folder), None)
        return cls(folder)

    def __repr__(self) -> str:
        return f"Project({os.fspath(self.folder)!r})"

    def _arguments(self, *between: Any) -> tuple[Any, ...]:
        return (
            to_path(self.folder),
            *between,
            struct(ProjectOptions, artifacts=to_path(self.artifacts)),
        )

    def _verify_options(
        self,
        *,
        tags: Names | None = None,
        cases: Names | None = None,
        changed_since: str | None = None,
        shard: tuple[int, int] | None = None,
    ) -> ProjectVerifyOptions:
        return struct(
            ProjectVerifyOptions,
            artifacts=to_path(self.artifacts),
            tags=to_names(tags),
            cases=to_names(cases),
            changed_since=changed_since,
            **shard_fields(shard),
        )

    def verify(
        self,
        *,
        junit: FilePath | None = None,
        in_process: bool = False,
        threads: int = 0,
        progress: Progress | None = None,
        **selection: Any,
    ) -> Assessment:
        """Runs the cases, stores their evidence and gives the status."""
        options = self._verify_options(**selection)
        options.junit, options.in_process, options.threads = (
            to_path(junit),
            in_process,
            threads,
        )
        return read_report(
            Assessment,
            create_slowly(
                "report",
                "project_verify",
                to_path(self.folder),
                options,
                progress=progress,
            ),
        )

    def cases(self, **selection: Any) -> Report:
        """Those that verify() would run."""
        return ask("project_list", to_path(self.folder), self._verify_options(**selection))

    def status(self) -> Assessment:
        """From the evidence at hand. It runs nothing."""
        return assess("project_status", *self._arguments())

    def merge_evidence(self, *folders: FilePath) -> Assessment:
        """The status, after adding the evidence in other folders of artifacts."""
        return assess("project_merge_evidence", *self._arguments(*to_strings(to_paths(folders))))

    def explain(self, requirement: str, variant: str | None = None) -> Report:
        return ask("project_explain", *self._arguments(requirement, variant))

    def link_graph(self) -> LinkGraph:
        """A copy: changes to it do not reach the project."""
        return LinkGraph(create("link_graph", "project_link_graph", *self._arguments()))

    def status_engine(self) -> StatusEngine:
        """An engine with a copy of the project's graph and evidence."""
        return StatusEngine._adopt(create("status_engine", "project_status_engine", *self._arguments()))

    def record(self) -> Report:
        """Writes new links and outside results to warrant.links and warrant.results."""
        return ask("project_record", *self._arguments())

    def clear_links(self, source: str, target: str, *, by: str, reason: str) -> Report:
        return ask("project_clear_links", *self._arguments(source, target, by, reason))

    def renew_results(self, results: str, *, by: str, reason: str) -> Report:
        return ask("project_renew_results", *self._arguments(results, by, reason))

    def diff(self, first: FilePath | None = None, second: str | None = None) -> Report:
        """Between git revisions, by default HEAD and the files as they stand; or with the project in `first`."""
        return ask("project_diff", *self._arguments(to_path(first), second))

    def query(
        self,
        question: Literal["upstream", "downstream", "impact", "matrix"],
        *subjects: str,
        types: Names | None = None,
        max_depth: int | None = None,
    ) -> Report:
        options = struct(
            ProjectQueryOptions,
            types=to_names(types),
            max_depth=positive("max_depth", max_depth),
        )
        return ask(
            "project_query",
            to_path(self.folder),
            question,
            *to_strings(subjects),
            options,
        )

    def export(self, path: FilePath) -> Report:
        """Writes all items and links to a .reqif, .reqifz or .csv file."""
        return ask("project_export", *self._arguments(to_path(path)))

    def simulate(
        self,
        case: str | None = None,
        *,
        progress: Progress | None = None,
        **changes: Any,
    ) -> Report:
        """Runs a case, or the `scenario` of a `campaign`, to look at. It is never evidence.

        `**changes` is any of `runs`, `component`, `solver`, `step`, `stop`, `set`, `measures`, `tables`, `timeout`,
        `in_process`, `record` and `trace`, the CSV file to record to.
        """
        options = _simulate_options(case, **changes)
        return read_report(
            Report,
            create_slowly(
                "report",
                "project_simulate",
                to_path(self.folder),
                options,
                progress=progress,
            ),
        )

    def signals(self, case: str | None = None, **changes: Any) -> Report:
        """Those of the model that simulate() would run."""
        return ask("project_signals", to_path(self.folder), _simulate_options(case, **changes))

    def run_campaign(
        self,
        name: str,
        *,
        runs: int | None = None,
        shard: tuple[int, int] | None = None,
        results: FilePath | None = None,
        engine: Engine = "automatic",
        fork: bool = True,
        in_process: bool = False,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Assessment:
        """One that is interrupted leaves a checkpoint, from which the next call goes on."""
        options = struct(
            ProjectCampaignOptions,
            artifacts=to_path(self.artifacts),
            runs=positive("runs", runs),
            results=to_path(results),
            engine=constant("engine", engine),
            no_fork=not fork,
            in_process=in_process,
            threads=threads,
            **shard_fields(shard),
        )
        return read_report(
            Assessment,
            create_slowly(
                "report",
                "project_run_campaign",
                to_path(self.folder),
                name,
                options,
                progress=progress,
            ),
        )

    def merge_campaign(self, name: str, *folders: FilePath, runs: int | None = None) -> Assessment:
        """The whole campaign from its finished shards among the artifacts and in other folders of artifacts."""
        options = struct(
            ProjectCampaignOptions,
            artifacts=to_path(self.artifacts),
            runs=positive("runs", runs),
        )
        return assess(
            "project_merge_campaign",
            to_path(self.folder),
            name,
            *to_strings(to_paths(folders)),
            options,
        )

    def trade(
        self,
        *,
        run: bool = True,
        samples: int | None = None,
        seed: int | None = None,
        score_all: bool = False,
        in_process: bool = False,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Report:
        """The trade study. It runs the cases that it needs and stores evidence or, without `run`, does neither."""
        given = {
            name: ctypes.pointer(ctypes.c_uint64(value))
            for name, value in (("samples", samples), ("seed", seed))
            if value is not None
        }
        options = struct(
            ProjectTradeOptions,
            artifacts=to_path(self.artifacts),
            score_all=score_all,
            in_process=in_process,
            threads=threads,
            **given,
        )
        function = "project_trade" if run else "project_stored_trade"
        return read_report(
            Report,
            create_slowly("report", function, to_path(self.folder), options, progress=progress),
        )

    def write_report(
        self,
        *files: FilePath,
        plots: bool = True,
        max_plots: int | None = None,
        max_plot_steps: int | None = None,
        in_process: bool = False,
        progress: Progress | None = None,
    ) -> Report:
        """Writes the status and the evidence for people, to .html, .md or .csv files."""
        options = struct(
            ProjectWriteReportOptions,
            artifacts=to_path(self.artifacts),
            no_plots=not plots,
            max_plots=positive("max_plots", max_plots),
            max_plot_steps=positive("max_plot_steps", max_plot_steps),
            in_process=in_process,
        )
        arguments = (to_path(self.folder), *to_strings(to_paths(files)), options)
        return read_report(Report, create_slowly("report", "project_write_report", *arguments, progress=progress))
