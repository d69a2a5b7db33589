"""Requirements, and all that can be done with them alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Iterable, Literal

from ._arguments import (
    FilePath,
    Names,
    constant,
    positive,
    struct,
    to_bytes,
    to_names,
    to_path,
    to_paths,
    to_strings,
    word,
)
from ._calls import Handle, Progress, adopted, call, create, create_slowly
from ._columns import Data, Source
from ._library import library
from ._structs import (
    AnalysisOptions,
    Document,
    Pattern,
    RenderOptions,
    SpecificationOptions,
)
from .findings import Findings, accept_findings
from .monitors import Checker, Monitor, monitor_options
from .reports import Assessment, Report, accepted, read_report


@dataclass(frozen=True)
class Requirement:
    id: str
    text: str
    component: str
    meaning: str  #: "fretish", "mtl", "prose" or "mistaken".
    is_assumption: bool


class Rendering:
    """Generated files, by name, and a report of what became of each requirement."""

    def __init__(self, handle: Handle) -> None:
        self._handle = adopted(handle)
        self.report = Assessment(create("report", "rendering_report", handle))
        self.files: dict[str, str] = {
            library.warrant_rendering_file_name(handle, index)
            .decode(): library.warrant_rendering_file_text(handle, index)
            .decode()
            for index in range(library.warrant_rendering_file_count(handle))
        }

    def write(self, folder: FilePath) -> None:
        """It never replaces a file that Warrant did not make."""
        call("rendering_write", self._handle, to_path(folder))


def _choice(
    *,
    ids: Names | None = None,
    components: Names | None = None,
    projects: Names | None = None,
    statuses: Names | None = None,
) -> SpecificationOptions:
    lists = {
        "ids": ids,
        "components": components,
        "projects": projects,
        "statuses": statuses,
    }
    return struct(SpecificationOptions, **{name: to_names(names) for name, names in lists.items()})


class Specification:
    """Requirements with the variables that they speak of. It is immutable.

    `**choice` is any of `ids`, `components`, `projects` and `statuses`: a name or several, in which `*` is a wildcard.

    `**options` is any of `period`, `tolerance` and `max_gap`; `columns`, from a variable to its column; `constants`,
    from a variable to its value; `margins`; and, for a monitor that will take few, `expected_steps`.
    """

    def __init__(self, handle: Handle) -> None:
        self._handle = adopted(handle)
        #: What `warrant parse` reports.
        self.report = Report(create("report", "specification_report", handle))

    @classmethod
    def _create(cls, function: str, *arguments: Any) -> "Specification":
        specification = cls(create("specification", function, *arguments))
        return accepted(specification, specification.report)

    @classmethod
    def load(cls, *paths: FilePath, **choice: Names) -> "Specification":
        """Reads .fretish files, .mtl files and FRET exports as one whole."""
        return cls._create("specification_load", *to_strings(to_paths(paths)), _choice(**choice))

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        notation: Literal["fretish", "mtl", "fret_export"] = "fretish",
        *,
        name: str | None = None,
        **choice: Names,
    ) -> "Specification":
        """Reads the text of such a file, which diagnostics call `name`."""
        content = to_bytes(text)
        document = struct(
            Document,
            length=len(content),
            name=name,
            notation=constant("notation", notation),
        )
        document.text = content
        return cls._create("specification_parse", document, 1, _choice(**choice))

    @classmethod
    def from_text(cls, text: str, notation: Literal["fretish", "mtl"] = "fretish") -> "Specification":
        """One requirement, whose id is "R"."""
        return cls._create("specification_from_text", text, constant("notation", notation))

    @classmethod
    def from_pattern(
        cls,
        response: str,
        *,
        scope: str = "none",
        mode: str | None = None,
        condition: str = "none",
        trigger: str | None = None,
        timing: str = "none",
        ticks: int | None = None,
        seconds: float | None = None,
        stop: str | None = None,
        id: str | None = None,
        component: str | None = None,
        declarations: str | None = None,
    ) -> "Specification":
        """One requirement from its fields, with no sentence. Expressions are read as MTL is."""
        if ticks is not None and seconds is not None:
            raise ValueError("a duration is in ticks or in seconds, not in both")
        pattern = struct(
            Pattern,
            id=id,
            component=component,
            declarations=declarations,
            scope=constant("scope", scope),
            condition=constant("condition", condition),
            timing=constant("timing", timing),
            duration=ticks if seconds is None else seconds,
            duration_in_seconds=seconds is not None,
            mode=mode,
            trigger=trigger,
            stop=stop,
            response=response,
        )
        return cls._create("specification_from_pattern", pattern)

    @cached_property
    def requirements(self) -> tuple[Requirement, ...]:
        return tuple(
            Requirement(
                library.warrant_specification_id(self._handle, index).decode(),
                library.warrant_specification_text(self._handle, index).decode(),
                library.warrant_specification_component(self._handle, index).decode(),
                word(
                    "meaning",
                    library.warrant_specification_meaning(self._handle, index),
                ),
                bool(library.warrant_specification_is_assumption(self._handle, index)),
            )
            for index in range(library.warrant_specification_count(self._handle))
        )

    def check(self, data: Data, *, progress: Progress | None = None, **options: Any) -> Findings:
        """Checks a dict of arrays, a structured array, a DataFrame or a Trace where it lies."""
        checker = Checker(self._handle, Source(data).names, options)
        checker.feed(data, progress=progress)
        return checker.findings()

    def check_files(self, *paths: FilePath, progress: Progress | None = None, **options: Any) -> Findings:
        """Checks CSV and TSV files of any size."""
        arguments = (
            self._handle,
            *to_strings(to_paths(paths)),
            monitor_options(**options),
        )
        return accept_findings(create_slowly("findings", "specification_check_files", *arguments, progress=progress))

    def checker(self, names: Iterable[str], **options: Any) -> Checker:
        """For a trace with columns of these names, "time" included if it has a clock."""
        return Checker(self._handle, to_names(names), options)

    def monitor(self, **options: Any) -> Monitor:
        return Monitor(
            self._handle,
            [each.id for each in self.requirements],
            monitor_options(**options),
        )

    def render(
        self,
        targets: Names,
        *,
        period: float | None = None,
        tolerance: float = 0,
        stop_time: float | None = None,
        merged_name: str | None = None,
    ) -> Rendering:
        """`targets` is "all", or some of "rt", "ta", "english", "ltl-past", "ltl-future", "lustre" and "c"."""
        options = struct(
            RenderOptions,
            period=positive("period", period),
            tolerance=tolerance,
            stop_time=positive("stop_time", stop_time),
            merged_name=merged_name,
        )
        rendering = Rendering(
            create(
                "rendering",
                "specification_render",
                self._handle,
                ",".join(to_names(targets)),
                options,
            )
        )
        return accepted(rendering, rendering.report)

    def analyze(
        self,
        *,
        period: float | None = None,
        time_limit: float | None = None,
        max_conflicts: int | None = None,
        generate_tests: bool = False,
        test_folder: FilePath | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Assessment:
        """Looks for conflicts and gaps, as `warrant analyze` does."""
        options = struct(
            AnalysisOptions,
            period=positive("period", period),
            time_limit=positive("time_limit", time_limit),
            max_conflicts=positive("max_conflicts", max_conflicts),
            generate_tests=generate_tests,
            test_folder=to_path(test_folder),
            threads=threads,
        )
        return read_report(
            Assessment,
            create_slowly(
                "report",
                "specification_analyze",
                self._handle,
                options,
                progress=progress,
            ),
        )


def can_analyze() -> bool:
    """Whether the library was built with the solver."""
    return bool(library.warrant_can_analyze())
