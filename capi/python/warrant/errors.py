"""Diagnostics, and the exceptions that carry them."""

from dataclasses import dataclass
from typing import Any, Iterable, Mapping


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning. `code` is stable; lines and columns count from 1."""

    severity: str
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    hint: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        text = f"{self.severity}[{self.code}]: {self.message}" + (f"\nhint: {self.hint}" if self.hint else "")
        return f"{place}: {text}" if place else text


def read_diagnostics(report: Mapping[str, Any]) -> tuple[Diagnostic, ...]:
    fields = Diagnostic.__dataclass_fields__
    return tuple(Diagnostic(**{key: row[key] for key in fields if key in row}) for row in report["diagnostics"])


class Error(Exception):
    """Whatever the library refuses or cannot do."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)

    @property
    def code(self) -> str:
        """That of the first error among the diagnostics, such as "unknown-name"."""
        return next((each.code for each in self.diagnostics if each.severity == "error"), "")


class InputError(Error, ValueError):
    """A text, file or value is wrong. If the rest of the input gave a result, that is `partial`."""

    partial: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (
            str(self),
            self.diagnostics,
        )  # `partial` is memory of this process.


class ArgumentError(Error, ValueError):
    """The call breaks a rule of the C API."""


class OutOfMemoryError(Error, MemoryError):
    """The system has no more memory, or no more threads."""


class InputWarning(UserWarning):
    """A diagnostic that is no error."""
