"""Answers that come as JSON."""

import json
import sys
import warnings
from functools import cached_property
from types import FrameType
from typing import Any, Iterator, NoReturn, TypeVar

from ._calls import Handle, adopted, create
from ._library import library
from .errors import Diagnostic, InputError, InputWarning, read_diagnostics
from .words import Outcome, Status, Verdict, Word

Result = TypeVar("Result")

_WRONG_INPUT = 2


def _members(*kinds: type[Word]) -> dict[str, Word]:
    return {member.value: member for kind in reversed(kinds) for member in kind}


_WORDS_BY_KEY = {
    "verdict": _members(Verdict, Outcome),
    "outcome": _members(Outcome),
    "status": _members(Status),
    "implementation": _members(Status),
}


def _with_words(members: dict[str, Any]) -> dict[str, Any]:
    for key, words in _WORDS_BY_KEY.items():
        if isinstance(text := members.get(key), str):
            members[key] = words.get(text, text)
    return members


class NoTruthValue:
    """`if result:` would hold for a failure too."""

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} is neither true nor false; test a verdict, or `satisfied`")


class Report(NoTruthValue):
    """What the command prints with --json, by key. Verdicts, outcomes and statuses in it are of those types."""

    def __init__(self, handle: Handle) -> None:
        self.json: str = library.warrant_report_json(adopted(handle)).decode()
        self._exit_code: int = library.warrant_report_exit_code(handle)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self.json, object_hook=_with_words)
        return fields

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return () if self.json.endswith('"diagnostics":[]}') else read_diagnostics(self._fields)

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def keys(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {', '.join(self)}>"


class Assessment(Report):
    """A report that says whether something is met."""

    @property
    def satisfied(self) -> bool:
        """Whether the command would exit with 0."""
        return self._exit_code == 0


def _levels_to_user() -> int:
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def accepted(result: Result, report: Report) -> Result:
    """The result, unless its report has an error. Warnings go to the `warnings` module."""
    diagnostics = report.diagnostics
    if report._exit_code == _WRONG_INPUT:
        error = InputError(
            "\n".join(str(each) for each in diagnostics if each.severity == "error"),
            diagnostics,
        )
        error.partial = result
        raise error
    for diagnostic in diagnostics:
        if diagnostic.severity == "warning":
            warnings.warn(str(diagnostic), InputWarning, stacklevel=_levels_to_user())
    return result


AnyReport = TypeVar("AnyReport", bound=Report)


def read_report(kind: type[AnyReport], handle: Handle) -> AnyReport:
    report = kind(handle)
    return accepted(report, report)


def ask(name: str, *arguments: Any) -> Report:
    return read_report(Report, create("report", name, *arguments))


def assess(name: str, *arguments: Any) -> Assessment:
    return read_report(Assessment, create("report", name, *arguments))
