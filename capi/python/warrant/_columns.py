"""Describes arrays, dicts of them and frames to the C API, which reads them where they lie."""

import sys
from fractions import Fraction
from typing import Any, Iterable

import numpy
from numpy.typing import NDArray

from ._arguments import constant, to_array, to_c
from ._structs import Column

Array = NDArray[Any]
Data = Any  # A mapping of names to sequences, a structured array or a pandas.DataFrame.

_TICKS = constant("element", "ticks")
_ELEMENTS = {numpy.dtype(name): constant("element", name) for name in ("bool", "float32", "float64")} | {
    numpy.dtype(name): constant("element", name)
    for name in (f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
}
_SECONDS = {
    "W": Fraction(604800),
    "D": Fraction(86400),
    "h": Fraction(3600),
    "m": Fraction(60),
} | {unit: Fraction(1, 1000**power) for power, unit in enumerate(("s", "ms", "us", "ns", "ps", "fs", "as"))}


def _from_objects(objects: Array) -> tuple[Array, Array]:
    pandas = sys.modules.get("pandas")
    nothings = (None, numpy.ma.masked) + ((pandas.NA, pandas.NaT) if pandas else ())
    missing = numpy.array([any(each is nothing for nothing in nothings) for each in objects], dtype=bool)
    present = numpy.array(objects[~missing].tolist())
    values = numpy.zeros(len(objects), dtype=present.dtype)
    values[~missing] = present
    return values, missing


def _values_and_mask(samples: Any) -> tuple[Array, Array | None]:
    if isinstance(samples, numpy.ma.MaskedArray):
        values, inner_mask = _values_and_mask(samples.data)
        mask = samples.mask if samples.mask.ndim > 0 else None
        if inner_mask is not None and mask is not None:
            return values, mask | inner_mask
        return values, mask if inner_mask is None else inner_mask
    if (pandas := sys.modules.get("pandas")) and isinstance(samples, (pandas.Series, pandas.Index)):
        samples = samples.values  # Time stamps with a zone come as UTC.
    if hasattr(samples, "_data") and hasattr(samples, "_mask"):  # A nullable array of pandas.
        return samples._data, samples._mask
    values = numpy.asarray(samples)
    return _from_objects(values) if values.dtype == object and values.ndim == 1 else (values, None)


def _readable(array: Array) -> Array:
    """The array itself, unless the C API cannot describe it."""
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    if array.dtype == numpy.float16:
        return array.astype(numpy.float32)
    return array.copy() if array.strides[0] == 0 else array  # In C, a stride of 0 means that of a plain array.


class Samples:
    """One column, as an array that C can read and an optional mask of its missing samples."""

    def __init__(self, name: str, given: Any) -> None:
        values, mask = _values_and_mask(given)
        if values.ndim != 1:
            raise ValueError(f"'{name}' must be one column, but has the shape {values.shape}")
        self.name = name
        self.values = _readable(values)
        self.mask = None if mask is None else _readable(mask)
        if self.values.dtype not in _ELEMENTS and not self._counts_ticks():
            raise TypeError(f"'{name}' holds {values.dtype}, not numbers, booleans or times of a fixed unit")

    def _counts_ticks(self) -> bool:
        return self.values.dtype.kind in "mM" and numpy.datetime_data(self.values.dtype)[0] in _SECONDS

    def first_stamp(self) -> Any:
        """None unless it has a datetime that is not missing."""
        if self.values.dtype.kind != "M":
            return None
        for step, stamp in enumerate(self.values):
            if not numpy.isnat(stamp) and (self.mask is None or not self.mask[step]):
                return stamp
        return None

    def describe(self, first: int, epoch: Any) -> Column:
        """The samples from the step `first` on, for as long as this object lives. Datetimes count from `epoch`."""
        column = Column(name=to_c(self.name), element=_ELEMENTS.get(self.values.dtype, _TICKS))
        if self.values.dtype.kind == "M" and epoch is not None:
            if epoch.astype(self.values.dtype) != epoch:  # It lies between two ticks of this column.
                self.values = self.values.astype(numpy.result_type(self.values.dtype, epoch.dtype))
            column.origin = epoch.astype(self.values.dtype).astype(numpy.int64)
        if column.element == _TICKS:
            unit, count = numpy.datetime_data(self.values.dtype)
            column.tick = float(_SECONDS[unit] * count)
        column.stride = self.values.strides[0]
        column.values = self.values.ctypes.data + first * column.stride
        if self.mask is not None:
            column.missing_stride = self.mask.strides[0]
            column.missing = self.mask.ctypes.data + first * column.missing_stride
        return column


class Source:
    """The columns of some data by name, none of which is looked at until it is wanted."""

    def __init__(self, data: Data, index_is_time: bool = True, time_column: str | None = None) -> None:
        if isinstance(data, numpy.ndarray) and data.dtype.names:
            labels = list(data.dtype.names)
        elif hasattr(data, "keys") and getattr(data, "ndim", 2) != 1:
            labels = list(data.keys())
        else:
            raise TypeError(f"expected a dict of columns, a structured array or a DataFrame, not {type(data).__name__}")
        self._data = data
        self._labels = {str(label): label for label in labels}
        if time_column is not None:
            self._labels["time"] = self._labels[time_column]
        index = getattr(data, "index", None) if index_is_time and "time" not in self._labels else None
        has_clock = index is not None and (index.name == "time" or index.dtype.kind in "mM")
        self._clock = index if has_clock else None
        self.names = list(self._labels) + (["time"] if has_clock else [])

    def _column(self, name: str) -> Any:
        return self._data[self._labels[name]] if name in self._labels else self._clock

    def read(self, names: Iterable[str]) -> tuple[list[Samples], int]:
        """Those of the columns that it has, the time first, and their length."""
        present = [name for name in names if name in self._labels or (name == "time" and self._clock is not None)]
        columns = [Samples(name, self._column(name)) for name in sorted(present, key=lambda name: name != "time")]
        lengths = {column.name: len(column.values) for column in columns}
        if len(set(lengths.values())) > 1:
            raise ValueError(f"the columns differ in length: {lengths}")
        if columns:
            return columns, len(columns[0].values)
        return [], len(self._column(self.names[0])) if self.names else 0


def find_epoch(columns: Iterable[Samples]) -> Any:
    """The one moment from which all datetimes count, so that they can be compared with each other."""
    return next(
        (stamp for column in columns if (stamp := column.first_stamp()) is not None),
        None,
    )


def describe_all(data: Data, index_is_time: bool = True) -> tuple[Any, int, int]:
    """An array of all the columns, which keeps their samples alive; its count; and their length."""
    source = Source(data, index_is_time)
    columns, steps = source.read(source.names)
    epoch = find_epoch(columns)
    described, count = to_array(Column, [column.describe(0, epoch) for column in columns])
    described.samples = columns
    return described, count, steps


class _Lent:
    def __init__(self, owner: object, address: int, count: int, dtype: Any) -> None:
        self._owner = owner
        interface = {
            "version": 3,
            "shape": (count,),
            "typestr": numpy.dtype(dtype).str,
            "data": (address, True),
        }
        self.__array_interface__ = interface


def view(owner: object, address: int | None, count: int, dtype: Any) -> Array:
    """A read-only array in the memory of `owner`, which it keeps alive."""
    return numpy.asarray(_Lent(owner, address, count, dtype)) if address else numpy.empty(0, dtype)
