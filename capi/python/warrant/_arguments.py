"""Turns Python values into the arguments of C functions."""

import ctypes
import json
import os
from typing import Any, Iterable, Mapping, TypeVar

import numpy

from ._structs import CONSTANTS

FilePath = str | os.PathLike[str]
Names = str | Iterable[str]  # One, or several.
Struct = TypeVar("Struct", bound=ctypes.Structure)


def _without_nul(encoded: bytes) -> bytes:
    if b"\0" in encoded:
        raise ValueError("a string for Warrant cannot hold a NUL character")
    return encoded


def to_c(value: Any) -> Any:
    return _without_nul(value.encode()) if isinstance(value, str) else value


def to_bytes(content: str | bytes) -> bytes:
    """For content that goes with its length."""
    return content.encode() if isinstance(content, str) else bytes(memoryview(content))


def to_path(path: FilePath | None) -> bytes | None:
    return None if path is None else _without_nul(os.fsencode(path))


def to_paths(paths: FilePath | Iterable[FilePath]) -> list[bytes | None]:
    return [to_path(path) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]


def to_names(names: Names | None) -> list[str]:
    """None stands for no restriction, as an empty array does in C. So an empty choice must not get there."""
    if names is None:
        return []
    listed = [names] if isinstance(names, str) else list(names)
    if not listed:
        raise ValueError("an empty list chooses nothing; leave the argument out for the default")
    return listed


def to_array(element: Any, values: Iterable[Any]) -> tuple[Any, int]:
    """An array and its count."""
    elements = [to_c(value) for value in values]
    if element is ctypes.c_char_p and not all(isinstance(each, bytes) for each in elements):
        raise TypeError(f"expected strings, not {elements}")  # ctypes would take a number for an address.
    return (element * len(elements))(*elements), len(elements)


def to_strings(values: Iterable[Any]) -> tuple[Any, int]:
    return to_array(ctypes.c_char_p, values)


def _plain(value: object) -> object:
    if isinstance(value, (numpy.ndarray, numpy.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{value!r} has no form in JSON")


def to_json(value: object) -> str | None:
    return None if value is None else json.dumps(value, default=_plain, allow_nan=False)


def positive(name: str, value: float | None) -> float | None:
    """For an option whose 0 would mean, in C, that it is not given."""
    if value is not None and not value > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return value


def constant(family: str, word: str) -> int:
    """The number of WARRANT_<FAMILY>_<WORD>."""
    numbers = CONSTANTS[family]
    if str(word) not in numbers:
        raise ValueError(f"{word!r} is no {family.replace('_', ' ')}; it is one of {', '.join(numbers)}")
    return numbers[str(word)]


def word(family: str, number: int) -> str:
    return next(name for name, each in CONSTANTS[family].items() if each == number)


def struct(kind: type[Struct], /, **fields: Any) -> Struct:
    """A struct that keeps its fields alive. None leaves a field 0, and a list also sets the count that follows it."""
    made = kind()
    types: Mapping[str, Any] = {field[0]: field[1] for field in kind._fields_}
    if "struct_size" in types:
        made.struct_size = ctypes.sizeof(kind)
    for name, value in fields.items():
        if isinstance(value, list):
            value, count = to_array(types[name]._type_, value)
            setattr(made, list(types)[list(types).index(name) + 1], count)
        if value is None:
            continue
        if types[name] is ctypes.c_char_p and not isinstance(value, (str, bytes)):
            raise TypeError(f"{name} must be a string, not {value!r}")
        setattr(made, name, to_c(value))
        if isinstance(value, int) and getattr(made, name) != value:
            raise ValueError(f"{name} cannot be {value}")
    return made


def shard_fields(shard: tuple[int, int] | None) -> dict[str, Any]:
    return (
        {}
        if shard is None
        else {
            "shard_index": positive("the shard's index", shard[0]),
            "shard_count": shard[1],
        }
    )
