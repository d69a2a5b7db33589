"""Checks of a run that is still going on: chunk by chunk, or step by step."""

import ctypes
import functools
import math
import operator
import threading
from struct import Struct
from struct import error as PackingError
from typing import Any, Callable, Mapping, Sequence

from ._arguments import positive, struct, to_array, to_strings, word
from ._calls import Handle, Progress, call, create, get, raise_error
from ._columns import Data, Source, find_epoch
from ._library import library
from ._structs import Column, ColumnName, Constant, MonitorOptions
from .findings import Findings, accept_findings
from .reports import NoTruthValue
from .words import Standing, Verdict

_STEPS_BETWEEN_INTERRUPTS = 1 << 20


def monitor_options(
    *,
    period: float | None = None,
    tolerance: float = 0,
    max_gap: float | None = None,
    columns: Mapping[str, str] | None = None,
    constants: Mapping[str, float] | None = None,
    margins: bool = True,
    expected_steps: int | None = None,
) -> MonitorOptions:
    return struct(
        MonitorOptions,
        period=positive("period", period),
        tolerance=tolerance,
        max_gap=positive("max_gap", max_gap),
        column_names=[struct(ColumnName, variable=key, column=value) for key, value in (columns or {}).items()] or None,
        constants=[struct(Constant, variable=key, value=float(value)) for key, value in (constants or {}).items()]
        or None,
        no_margins=not margins,
        expected_steps=expected_steps,
    )


class Checker(NoTruthValue):
    """Checks a trace that comes in chunks of any size, and keeps none of them. See Specification.checker."""

    def __init__(self, specification: Handle, names: list[str], options: Mapping[str, Any]) -> None:
        mapping = dict(options.get("columns") or {})
        self._time_column = mapping.pop("time", None)  # C knows the clock of columns in memory by its name alone.
        if self._time_column is not None and "time" not in names:
            names = [*names, "time"]
        given = monitor_options(
            columns=mapping,
            **{key: options[key] for key in options.keys() - {"columns"}},
        )
        self._handle = create("checker", "checker_create", specification, *to_strings(names), given)
        self._lock = threading.RLock()
        self._epoch: Any = None
        count = library.warrant_checker_column_count(self._handle)
        #: The columns that each chunk must have.
        self.columns = tuple(library.warrant_checker_column_name(self._handle, i).decode() for i in range(count))

    @property
    def steps(self) -> int:
        """How many it has taken. After an exception in feed(), that can be a part of the chunk."""
        with self._lock:
            return int(library.warrant_checker_steps(self._handle))

    def feed(self, chunk: Data, *, progress: Progress | None = None) -> None:
        columns, steps = Source(chunk, time_column=self._time_column).read(self.columns)
        with self._lock:
            if self._epoch is None:
                self._epoch = find_epoch(columns)
            for first in range(0, steps, _STEPS_BETWEEN_INTERRUPTS):
                count = min(steps - first, _STEPS_BETWEEN_INTERRUPTS)
                described = to_array(Column, [column.describe(first, self._epoch) for column in columns])
                call("checker_feed", self._handle, *described, count)
                if progress is not None:
                    progress(first + count, steps)

    def findings(self) -> Findings:
        """Those that hold if the trace ends here. More chunks may follow."""
        with self._lock:
            return accept_findings(create("findings", "checker_findings", self._handle))


class Monitor(NoTruthValue):
    """Watches a run one step at a time, in fixed memory. See Specification.monitor."""

    def __init__(self, specification: Handle, ids: Sequence[str], options: MonitorOptions) -> None:
        self._handle = create("monitor", "monitor_create", specification, options)
        self._ids = ids
        self._lock = threading.Lock()
        count = library.warrant_monitor_signal_count(self._handle)
        #: What each step must give a value for.
        self.signals = tuple(library.warrant_monitor_signal_name(self._handle, i).decode() for i in range(count))
        self._values = (ctypes.c_double * count)()
        self._failed = ctypes.c_int32()
        self._error = ctypes.c_void_p()
        self._arguments = (
            self._handle._as_parameter_,
            self._values,
            ctypes.c_size_t(count),
            ctypes.byref(self._failed),
            ctypes.byref(self._error),
        )
        # A step costs far less than Python does. So its arguments are converted once, here, for a copy of the function
        # that checks none, and its values go into place without a loop in Python.
        self._step = library["warrant_monitor_step"]
        self._pick: Callable[[Any], Sequence[float]] = self._pick_slowly
        if count > 1:
            self._pick = operator.itemgetter(*self.signals)
        self._fill = functools.partial(Struct(f"{count}d").pack_into, self._values, 0)

    def _pick_slowly(self, values: Mapping[str, float | None]) -> list[float]:
        return [math.nan if (value := values[name]) is None else value for name in self.signals]

    def step(self, values: Mapping[str, float | None]) -> None:
        """Takes a value for each of `signals`, and ignores other keys. None and NaN are missing samples."""
        with self._lock:
            try:
                self._fill(*self._pick(values))
            except PackingError:
                self._values[:] = self._pick_slowly(values)
            if status := self._step(*self._arguments):
                raise_error(status, self._error)

    @property
    def has_failed(self) -> bool:
        """Whether a requirement has failed so far, or the last step was refused. That none has is not yet a pass."""
        return bool(self._failed.value)

    @property
    def steps(self) -> int:
        with self._lock:
            return int(library.warrant_monitor_steps(self._handle))

    def _ask(self, function: str, requirement: str) -> list[int]:
        places = [index for index, each in enumerate(self._ids) if each == requirement]
        if not places:
            raise KeyError(requirement)
        with self._lock:
            return [get(ctypes.c_int32, function, self._handle, index) for index in places]

    def standing(self, requirement: str) -> Standing:
        return min(Standing(word("standing", number)) for number in self._ask("monitor_standing", requirement))

    def verdict(self, requirement: str) -> Verdict:
        """That which holds if the run ends here."""
        return min(Verdict(word("verdict", number)) for number in self._ask("monitor_verdict", requirement))

    def findings(self) -> Findings:
        """Those that hold if the run ends here. More steps may follow."""
        with self._lock:
            return accept_findings(create("findings", "monitor_findings", self._handle))

    def restart(self) -> None:
        """Begins a new run."""
        with self._lock:
            call("monitor_restart", self._handle)
            self._failed.value = 0
