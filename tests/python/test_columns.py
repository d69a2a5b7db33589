"""Arrays and frames in, and arrays out."""

import gc
import tracemalloc
import weakref

import numpy
import pandas
import pytest

import warrant
from warrant._columns import describe_all

NUMBERS = ["float64", "float32", "float16", ">f8", ">i2"] + [
    f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)
]
BELOW_TEN = warrant.Specification.from_text("the tank shall always satisfy x < 10")
PROMPT = warrant.Specification.from_text("upon go the arm shall within 700 milliseconds satisfy done")


def finding_on(x):
    return BELOW_TEN.check({"x": x})["R"]


@pytest.mark.parametrize("dtype", NUMBERS)
def test_each_type_of_number(dtype):
    samples = numpy.array([1, 2, 9] * 50 + [100, 3], dtype=dtype)
    assert finding_on(samples[:150]).passed
    assert (finding_on(samples).step, finding_on(samples).margin) == (150, -90)
    assert finding_on(samples[::-1]).step == 1
    assert finding_on(samples[::3]).step == 50
    assert finding_on(samples[1::3]).passed


def test_booleans_records_and_broadcasts():
    packed = numpy.array([(True, 1.0), (True, 2.0), (False, 12.0)], dtype=[("on", "?"), ("x", "f8")])
    assert BELOW_TEN.check(packed)["R"].step == 2
    assert warrant.Specification.from_text("on", "mtl").check(packed)["R"].step == 2
    assert finding_on(numpy.broadcast_to(numpy.array([1.0, 50, 50])[:1], 3)).passed


def test_integers_that_a_double_would_round_are_refused():
    assert finding_on(numpy.array([-(2**53)])).passed
    with pytest.raises(warrant.InputError, match="too large to be held exactly"):
        finding_on(numpy.array([-(2**53) - 1]))


@pytest.mark.parametrize(
    "gappy",
    [
        [1, float("nan"), 2],
        [1, None, 2],
        [1, pandas.NA, 2],
        numpy.array([1, numpy.nan, 2], dtype="float32"),
        numpy.ma.array([1, 0, 2], mask=[False, True, False]),
        numpy.ma.array([1, 0, 0, 0, 2], mask=[False, False, True, False, False])[::2],
        numpy.ma.array([1, None, 2]),
        numpy.array([1, "NaT", 2], dtype="timedelta64[s]"),
        numpy.array(["2026-01-01T00:00:00", "NaT", "2026-01-01T00:00:02"], dtype="datetime64[s]"),
        *(pandas.Series([1, None, 2], dtype=dtype) for dtype in ("Int8", "Int64", "UInt32", "Float32", "Float64")),
        *(pandas.Series([1, None, 2], dtype=dtype) for dtype in ("category", "Sparse[float64]", "object")),
        pandas.Series([True, None, False], dtype="boolean"),
        pandas.array([1, None, 2], dtype="Int16"),
        pandas.Series(pandas.to_datetime([0, None, 2], unit="s", utc=True)),
    ],
)
def test_a_missing_sample_never_passes(gappy):
    assert finding_on(gappy).verdict == "untested"
    assert finding_on(gappy[::2]).passed


@pytest.mark.filterwarnings("error")
def test_arrays_and_frames_are_read_where_they_lie():
    steps = 2_000_000
    matrix = numpy.ones((steps, 2))
    stamps = pandas.date_range("2026-01-01", periods=steps, freq="ms", tz="Europe/Berlin")
    nullable = pandas.array(numpy.ones(steps, "int32"), dtype="Int32")
    frame = pandas.DataFrame({"x": matrix[:, 0].astype("float32"), "on": True, "n": nullable}, index=stamps)
    specification = warrant.Specification.from_text("the tank shall for 1 second satisfy on & x + n < 10")
    for data in (frame, {"x": matrix[::-1, 1], "on": frame["on"].to_numpy(), "n": nullable, "time": stamps}):
        tracemalloc.start()
        assert specification.check(data).all_passed
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak_bytes < steps / 10  # NumPy's allocations are traced, and a copy takes at least a byte a step.

    columns, _, _ = describe_all(pandas.DataFrame(matrix, columns=["a", "b"], copy=False))
    assert [(column.values, column.stride) for column in columns] == [(matrix.ctypes.data + at, 16) for at in (0, 8)]


@pytest.mark.parametrize("late, verdict", [(700, "passed"), (701, "failed")])
@pytest.mark.parametrize("unit", ["ms", "us", "ns"])
def test_time_stamps_are_exact(late, verdict, unit):
    offsets = numpy.array([0, 350, late, 1050], dtype="timedelta64[ms]").astype(f"timedelta64[{unit}]")
    stamps = numpy.datetime64("2026-03-29T00:59:59.900") + offsets
    signals = {"go": [1, 0, 0, 0], "done": [0, 0, 1, 0]}
    zoned = pandas.DatetimeIndex(stamps, tz="UTC").tz_convert("Europe/Berlin")  # Its clocks go forward in this trace.
    for data in (
        signals | {"time": offsets},
        signals | {"time": stamps},
        pandas.DataFrame(signals | {"time": zoned}),
        pandas.DataFrame(signals, index=zoned),
        pandas.DataFrame(signals, index=pandas.TimedeltaIndex(offsets)),
        pandas.DataFrame(signals | {"time": [0, 0.35, late / 1000, 1.05]}).set_index("time"),
    ):
        assert PROMPT.check(data)["R"].verdict == verdict
    assert PROMPT.check(signals | {"t": stamps}, columns={"time": "t"})["R"].verdict == verdict

    checker = PROMPT.checker(["time", "go", "done"])
    for step in range(4):
        checker.feed({"time": stamps[step : step + 1]} | {name: [values[step]] for name, values in signals.items()})
    assert checker.findings()["R"].verdict == verdict


def test_datetimes_of_different_units_share_an_origin():
    sent = numpy.array(["2026-01-01T10:00:00.500"], dtype="datetime64[ms]")
    seen = numpy.array(["2026-01-01T10:00:02"], dtype="datetime64[s]")
    specification = warrant.Specification.from_text("seen - sent = 1.5", "mtl")
    assert specification.check({"time": sent, "sent": sent, "seen": seen}).all_passed


def test_a_missing_time_stamp_and_a_plain_index_are_no_clock():
    signals = {"go": [1, 0], "done": [0, 1]}
    for data in (pandas.DataFrame(signals), signals | {"time": pandas.to_datetime([0, None])}):
        with pytest.raises(warrant.InputError):
            PROMPT.check(data)


@pytest.mark.parametrize(
    "data, error",
    [
        ({"x": ["1", "2"]}, TypeError),
        ({"x": [1, "2", None]}, TypeError),
        ({"x": [1j]}, TypeError),
        ({"x": numpy.array([1], dtype="timedelta64[M]")}, TypeError),
        ({"x": 1}, ValueError),
        ({"x": [[1, 2]]}, ValueError),
        ({"x": [1, 2], "time": [0]}, ValueError),
        ({"x": []}, warrant.InputError),
        ({"y": [1]}, warrant.InputError),
        (pandas.DataFrame([[1, 50]], columns=["x", "x"]), ValueError),
        (pandas.Series([1.0], name="x"), TypeError),
        (numpy.ones((2, 2)), TypeError),
    ],
)
def test_what_is_no_trace(data, error):
    with pytest.raises(error):
        BELOW_TEN.check(data)


def test_a_column_of_text_that_is_not_needed_does_no_harm():
    assert BELOW_TEN.check(pandas.DataFrame({"x": [1], "remark": ["fine"], 7: [None]})).all_passed


def test_a_long_trace_is_read_to_its_end():
    samples = numpy.ma.zeros(3_000_000, dtype="int8")
    samples[-1] = 10
    assert finding_on(samples).step == len(samples) - 1
    samples[-1] = numpy.ma.masked
    assert finding_on(samples).verdict == "untested"


def test_a_view_keeps_its_owner_alive_and_cannot_be_written(ramp):
    run = ramp.simulate(step=1, stop=3)
    owner = weakref.ref(run._handle)
    tail = run.trace["x"][2:]
    del run
    gc.collect()
    assert owner() is not None and list(tail) == [2, 3]
    with pytest.raises(ValueError):
        tail.setflags(write=True)
    del tail
    gc.collect()
    assert owner() is None


def test_traces_go_to_files_and_back(tmp_path):
    warrant.write_trace({"time": numpy.array([0, 500], "timedelta64[ms]"), "x": [0.1, None]}, tmp_path / "run.csv")
    trace = warrant.Trace.load(tmp_path / "run.csv")
    numpy.testing.assert_equal(dict(trace), {"time": [0, 0.5], "x": [0.1, numpy.nan]})
    with pytest.warns(warrant.InputWarning, match="remark") as caught:
        assert BELOW_TEN.check(warrant.Trace.parse("x;remark\n1,5;fine\n", separator=";"))["R"].margin == 8.5
    assert caught[0].filename == __file__
