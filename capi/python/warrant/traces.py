"""Named arrays of samples."""

from typing import Any, Iterator, Mapping

import numpy
from numpy.typing import NDArray

from ._arguments import FilePath, struct, to_bytes, to_path
from ._calls import Handle, call, create
from ._columns import Data, describe_all, view
from ._library import library
from ._structs import TraceOptions
from .reports import Report, accepted


class Trace(Mapping[str, NDArray[numpy.float64]]):
    """Read-only arrays in the library's memory, which stays for as long as any of them does."""

    def __init__(self, handle: Any, owner: Handle) -> None:
        self.steps: int = library.warrant_trace_steps(handle)
        columns = library.warrant_trace_columns(handle)[: library.warrant_trace_column_count(handle)]
        self._arrays = {each.name.decode(): view(owner, each.values, self.steps, numpy.float64) for each in columns}

    @classmethod
    def load(
        cls,
        path: FilePath,
        *,
        time_column: str | None = None,
        separator: str | None = None,
    ) -> "Trace":
        """Reads a CSV or TSV file."""
        return cls._read("trace_load", [to_path(path)], time_column, separator)

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        time_column: str | None = None,
        separator: str | None = None,
    ) -> "Trace":
        content = to_bytes(text)
        return cls._read("trace_parse", [content, len(content)], time_column, separator)

    @classmethod
    def _read(
        cls,
        function: str,
        arguments: list[Any],
        time_column: str | None,
        separator: str | None,
    ) -> "Trace":
        options = struct(
            TraceOptions,
            time_column=time_column,
            separator=ord(separator) if separator else None,
        )
        handle = create("trace", function, *arguments, options)
        return accepted(cls(handle, handle), Report(create("report", "trace_report", handle)))

    def __getitem__(self, name: str) -> NDArray[numpy.float64]:
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)

    def __repr__(self) -> str:
        return f"<Trace of {self.steps} steps: {', '.join(self)}>"


def write_trace(data: Data, path: FilePath) -> None:
    """Writes columns to a file: TSV if its extension is .tsv, else CSV."""
    call("write_columns", *describe_all(data), to_path(path))
