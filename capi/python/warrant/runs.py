"""What simulations give."""

import ctypes
import math

import numpy
from numpy.typing import NDArray

from ._arguments import constant, word
from ._calls import Handle, adopted, create, get
from ._columns import view
from ._library import library
from .findings import Findings
from .reports import Assessment, NoTruthValue, Report
from .traces import Trace
from .words import Verdict


class Run(NoTruthValue):
    """One simulation."""

    def __init__(self, handle: Handle) -> None:
        self._handle = adopted(handle)
        self.report = Report(create("report", "run_report", handle))
        #: The samples, the one at time 0 included.
        self.steps: int = library.warrant_run_steps(handle)
        self.trace = Trace(library.warrant_run_trace(handle), handle)

    @property
    def measures(self) -> dict[str, float]:
        """An undefined one is NaN."""
        return {name: math.nan if value is None else float(value) for name, value in self.report["measures"].items()}

    @property
    def findings(self) -> Findings:
        """Those of the formal requirements, less the assumptions."""
        if (findings := library.warrant_run_findings(self._handle)) is None:
            raise ValueError("this run was given no requirements")
        return Findings(findings, self._handle)


class Batch(NoTruthValue):
    """The verdicts and measures of each scenario, as arrays with one element for each."""

    def __init__(self, handle: Handle) -> None:
        self._handle = adopted(handle)
        self.report = Assessment(create("report", "batch_report", handle))
        #: True where a state diverged or the parameters make no sense. That scenario is untested.
        self.errors: NDArray[numpy.bool_] = view(handle, library.warrant_batch_errors(handle), len(self), numpy.bool_)

    def __len__(self) -> int:
        return int(library.warrant_batch_scenarios(self._handle))

    def _doubles(self, function: str, name: str) -> NDArray[numpy.float64]:
        return view(
            self._handle,
            get(ctypes.c_void_p, function, self._handle, name),
            len(self),
            numpy.float64,
        )

    # The numbers of the verdicts stay private, because `untested` is not 0 and would pass a test of `.all()`.
    def _verdicts(self, requirement: str) -> NDArray[numpy.int32]:
        address = get(ctypes.c_void_p, "batch_verdicts", self._handle, requirement)
        return view(self._handle, address, len(self), numpy.int32)

    def _where(self, requirement: str, verdict: Verdict) -> NDArray[numpy.bool_]:
        matches: NDArray[numpy.bool_] = self._verdicts(requirement) == constant("verdict", verdict)
        return matches

    def passed(self, requirement: str) -> NDArray[numpy.bool_]:
        return self._where(requirement, Verdict.PASSED)

    def failed(self, requirement: str) -> NDArray[numpy.bool_]:
        return self._where(requirement, Verdict.FAILED)

    def untested(self, requirement: str) -> NDArray[numpy.bool_]:
        return self._where(requirement, Verdict.UNTESTED)

    def verdict(self, requirement: str, scenario: int) -> Verdict:
        return Verdict(word("verdict", self._verdicts(requirement)[scenario]))

    def failure_times(self, requirement: str) -> NDArray[numpy.float64]:
        """The seconds at which a failure is certain, or NaN."""
        return self._doubles("batch_failure_times", requirement)

    @property
    def measures(self) -> dict[str, NDArray[numpy.float64]]:
        """NaN where undefined."""
        return {name: self._doubles("batch_measure", name) for name in self.report["measures"]}
