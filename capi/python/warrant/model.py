"""Models, and the ways to run them."""

from dataclasses import dataclass
from typing import Any, Iterable, Literal, Mapping

from ._arguments import (
    FilePath,
    Names,
    constant,
    positive,
    shard_fields,
    struct,
    to_bytes,
    to_json,
    to_names,
    to_path,
    to_strings,
)
from ._calls import Handle, Progress, adopted, create, create_slowly, handle_of
from ._columns import Data, describe_all
from ._structs import File, InputTable, ModelOptions, RunOptions
from .reports import Assessment, Report, accepted, assess, read_report
from .runs import Batch, Run
from .specification import Specification

Engine = Literal["automatic", "scalar", "vector", "compiled"]


@dataclass(frozen=True)
class Table:
    """Columns in memory that drive the inputs of the same names, as an element of `tables`."""

    data: Data
    interpolate: bool = False


def _model_options(
    name: str | None = None,
    *,
    component: str | None = None,
    files: Mapping[str, str | bytes] | None = None,
    contain: bool = False,
    timeout: float | None = None,
) -> ModelOptions:
    contents = {to_path(path): to_bytes(content) for path, content in (files or {}).items()}
    return struct(
        ModelOptions,
        source_name=name,
        component=component,
        files=[File(path, content, len(content)) for path, content in contents.items()],
        contain=contain,
        timeout=positive("timeout", timeout),
    )


def _input_table(table: Table) -> InputTable:
    columns, count, rows = describe_all(table.data)
    return struct(
        InputTable,
        columns=columns,
        column_count=count,
        rows=rows,
        interpolate=table.interpolate,
    )


def _prepare(
    *,
    requirements: Specification | None = None,
    tolerance: float = 0,
    tables: Iterable[Any] = (),
    engine: Engine = "automatic",
    fork: bool = True,
    threads: int | None = None,
    **keys: Any,
) -> tuple[str | None, dict[str, Any]]:
    """Splits keyword arguments into the JSON of an experiment or a campaign, and fields of RunOptions."""
    tables = list(tables)
    if files := [table for table in tables if not isinstance(table, Table)]:
        keys["tables"] = files
    return to_json(keys), {
        "requirements": None if requirements is None else handle_of(requirements, "specification")._as_parameter_,
        "tolerance": tolerance,
        "tables": [_input_table(table) for table in tables if isinstance(table, Table)],
        "engine": constant("engine", engine),
        "no_fork": not fork,
        "threads": threads,
    }


def _run_options(keys: Mapping[str, Any], **more_fields: Any) -> tuple[str | None, RunOptions]:
    text, fields = _prepare(**keys)
    options = struct(RunOptions, **fields, **more_fields)
    options.kept_alive = keys.get("requirements")
    return text, options


class Model:
    """A component with all its parts. It is immutable.

    `**options` is any of `component`, the top one; `files`, from a path to its content, to read in place of the disk;
    `contain`, to run FMUs in worker processes; and `timeout`, for one of their steps.

    `**experiment` and `**campaign` are the keys that these have in warrant.json, such as `step`, `stop`, `set`,
    `faults` and `measures`, and any of `requirements`, a Specification to check; `tolerance`; `engine`; `fork`; and
    `threads`.
    """

    def __init__(self, handle: Handle) -> None:
        self._handle = adopted(handle)
        #: Its name and its signals.
        self.report = Report(create("report", "model_report", handle))

    @classmethod
    def _create(cls, function: str, *arguments: Any) -> "Model":
        model = cls(create("model", function, *arguments))
        return accepted(model, model.report)

    @classmethod
    def load(cls, path: FilePath, **options: Any) -> "Model":
        """Reads a .model file or an .fmu."""
        return cls._create("model_load", to_path(path), _model_options(None, **options))

    @classmethod
    def parse(cls, text: str | bytes, *, name: str | None = None, **options: Any) -> "Model":
        """`name` is what diagnostics call the text, and what its imports are relative to."""
        content = to_bytes(text)
        return cls._create("model_parse", content, len(content), _model_options(name, **options))

    def _run(
        self,
        function: str,
        keys: Mapping[str, Any],
        record: Names | bool,
        progress: Progress | None,
        *more: int,
    ) -> Run:
        names = None if isinstance(record, bool) else to_names(record)
        text, options = _run_options(keys, record=names, record_interface=record is True)
        run = Run(create_slowly("run", function, self._handle, text, *more, options, progress=progress))
        return accepted(run, run.report)

    def simulate(
        self,
        *,
        record: Names | bool = True,
        progress: Progress | None = None,
        **experiment: Any,
    ) -> Run:
        """Runs once. `record` is patterns of signals, True for the top outputs and states, or False for none."""
        return self._run("model_simulate", experiment, record, progress)

    def replay(
        self,
        scenario: int,
        *,
        record: Names | bool = True,
        progress: Progress | None = None,
        **campaign: Any,
    ) -> Run:
        """Runs one scenario of a campaign alone, by its number from 0."""
        return self._run("model_replay", campaign, record, progress, scenario)

    def run_batch(self, scenarios: Data, *, progress: Progress | None = None, **experiment: Any) -> Batch:
        """Runs once for each row. A column sets the parameter or variable of its name, or switches such a fault."""
        text, options = _run_options(experiment)
        arguments = (
            self._handle,
            text,
            *describe_all(scenarios, index_is_time=False),
            options,
        )
        batch = Batch(create_slowly("batch", "model_run_batch", *arguments, progress=progress))
        return accepted(batch, batch.report)

    def run_campaign(
        self,
        *,
        shard: tuple[int, int] | None = None,
        results: FilePath | None = None,
        checkpoint: FilePath | None = None,
        progress: Progress | None = None,
        **campaign: Any,
    ) -> Assessment:
        """`shard` is (index from 1, count); its report has a "tally". `results` gets a CSV row for each scenario."""
        text, options = _run_options(
            campaign,
            results=to_path(results),
            checkpoint=to_path(checkpoint),
            **shard_fields(shard),
        )
        return read_report(
            Assessment,
            create_slowly(
                "report",
                "model_run_campaign",
                self._handle,
                text,
                options,
                progress=progress,
            ),
        )

    def merge_campaign(self, tallies: Iterable[str], **campaign: Any) -> Assessment:
        """The whole campaign from the tallies of all its shards."""
        text, options = _run_options(campaign)
        return assess("model_merge_campaign", self._handle, text, *to_strings(tallies), options)
