"""Verdicts and statuses that a truth test or a typo cannot turn into a pass."""

import enum
from typing import NoReturn


class Word(str, enum.Enum):
    """A string from a fixed list, ordered from the worst to the best.

    It has no truth value, and comparing it with a string that is not on the list raises ValueError.
    """

    def _rank_against(self, other: object) -> int:
        if not isinstance(other, str):
            raise TypeError(f"cannot compare a {type(self).__name__} with {other!r}")
        words = [member.value for member in type(self)]
        if str(other) not in words:
            raise ValueError(f"{str(other)!r} is no {type(self).__name__}; it is one of {', '.join(words)}")
        return words.index(self.value) - words.index(str(other))

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} is neither true nor false; compare it with 'passed'")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (str, int)) and self._rank_against(other) == 0

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: str) -> bool:
        return self._rank_against(other) < 0

    def __le__(self, other: str) -> bool:
        return self._rank_against(other) <= 0

    def __gt__(self, other: str) -> bool:
        return self._rank_against(other) > 0

    def __ge__(self, other: str) -> bool:
        return self._rank_against(other) >= 0

    __hash__ = str.__hash__
    __str__ = str.__str__

    def __repr__(self) -> str:
        return str.__repr__(self)


class Verdict(Word):
    """What one run shows about one requirement."""

    FAILED = "failed"
    UNTESTED = "untested"
    PASSED = "passed"


class Outcome(Word):
    """What became of a case, a test or a check."""

    FAILED = "failed"
    ERROR = "error"
    STALE = "stale"
    UNEXECUTED = "unexecuted"
    SKIPPED = "skipped"
    UNTESTED = "untested"
    PASSED = "passed"


class Status(Word):
    """What all the evidence shows about a requirement."""

    FAILED = "failed"
    STALE = "stale"
    UNEXECUTED = "unexecuted"
    UNTESTED = "untested"
    UNCOVERED = "uncovered"
    JUSTIFIED = "justified"
    IMPLEMENTED = "implemented"
    PASSED = "passed"


class Standing(Word):
    """Where a requirement stands while a run goes on."""

    FAILED = "failed"
    IDLE = "idle"
    OPEN = "open"
    MET = "met"
