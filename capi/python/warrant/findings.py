"""What traces show about requirements."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Iterator

from ._arguments import word
from ._calls import Handle, create
from ._library import library
from .reports import Assessment, NoTruthValue, accepted
from .words import Verdict


@dataclass(frozen=True)
class Finding(NoTruthValue):
    """What one trace shows about one requirement."""

    requirement: str
    component: str
    trace: str  #: The path of the file, or "".
    verdict: Verdict
    explanation: str
    is_checked: bool  #: False if the requirement is not formal or the trace lacks what it needs.
    step: int | None  #: Of a failure: the first step, from 0, at which it is certain.
    trigger_step: int | None  #: Of a failure: the step whose obligation was broken.
    time: float | None  #: Of `step`, in seconds.
    margin: float | None  #: By how much the comparisons of the response passed or failed.

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED


def _read_finding(row: Any) -> Finding:
    return Finding(
        requirement=row.requirement.decode(),
        component=row.component.decode(),
        trace=row.trace.decode(errors="surrogateescape"),
        verdict=Verdict(word("verdict", row.verdict)),
        explanation=row.explanation.decode(),
        is_checked=bool(row.is_checked),
        step=row.step if row.step >= 0 else None,
        trigger_step=row.trigger_step if row.trigger_step >= 0 else None,
        time=None if math.isnan(row.time) else row.time,
        margin=None if math.isnan(row.margin) else row.margin,
    )


class Findings(NoTruthValue):
    """One finding for each requirement, trace by trace."""

    def __init__(self, handle: Any, owner: Handle) -> None:
        self._handle, self._owner = handle, owner
        self.report = Assessment(create("report", "findings_report", handle))

    @cached_property
    def _rows(self) -> list[Finding]:
        return [_read_finding(library.warrant_findings_at(self._handle, index)[0]) for index in range(len(self))]

    @property
    def all_passed(self) -> bool:
        """Whether there are findings, no error came with them, and none is failed, untested or unchecked."""
        return self.report.satisfied and all(finding.passed for finding in self)

    def __getitem__(self, requirement: str) -> Finding:
        """The finding of the requirement with this id; of several, as from several files, the worst."""
        found = [finding for finding in self if finding.requirement == requirement]
        if not found:
            raise KeyError(requirement)
        return min(found, key=lambda finding: finding.verdict)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._rows)

    def __len__(self) -> int:
        return int(library.warrant_findings_count(self._handle))

    def __contains__(self, requirement: object) -> bool:
        return any(finding.requirement == requirement for finding in self)

    def __repr__(self) -> str:
        return f"<Findings: {', '.join(f'{each.requirement} {each.verdict}' for each in self)}>"


def accept_findings(handle: Handle) -> Findings:
    findings = Findings(handle, handle)
    return accepted(findings, findings.report)
