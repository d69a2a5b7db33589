"""Runs, batches and campaigns."""

import math

import numpy
import pandas
import pytest

import warrant

SWEEP = {"step": 1, "stop": 4, "vary": {"slope": numpy.array([1, 2, 3])}}


def test_a_run(ramp, below_ten):
    measures = {"end": "final(x)", "never": "first_time(x < 0)"}
    run = ramp.simulate(step=1, stop=4, set={"slope": numpy.float32(3)}, measures=measures, requirements=below_ten)
    assert run.measures["end"] == 12 and math.isnan(run.measures["never"])
    assert pandas.DataFrame(dict(run.trace)).to_dict("list") == {"time": [0, 1, 2, 3, 4], "x": [0, 3, 6, 9, 12]}
    assert (run.steps, run.findings["R"].verdict, run.findings["R"].step) == (5, "failed", 4)
    assert below_ten.check(run.trace)["R"].step == 4
    assert "x" not in ramp.simulate(step=1, stop=4, record=False).trace


def test_models_and_tables_in_memory_or_on_disk(tmp_path):
    parts = "component Relay { input u = 0 output y = 2 * u }"
    top = 'import "parts.model" component Top extends Relay {}'
    table = pandas.DataFrame({"u": [0, 4]}, index=pandas.to_timedelta([0, 2], unit="s"))
    model = warrant.Model.parse(top, files={"parts.model": parts})
    run = model.simulate(step=1, stop=3, tables=[warrant.Table(table, interpolate=True)], record="y")
    assert list(run.trace["y"]) == [0, 4, 8, 8]

    (tmp_path / "parts.model").write_text(parts)
    warrant.write_trace(table, tmp_path / "u.csv")
    run = warrant.Model.load(tmp_path / "parts.model").simulate(step=1, stop=3, tables=[tmp_path / "u.csv"])
    assert list(run.trace["y"]) == [0, 0, 8, 8]


def test_a_batch(ramp, below_ten):
    scenarios = pandas.DataFrame({"slope": [1, 3, 3, -1e308], "jam": [False, False, True, False]})
    jam = {"name": "jam", "on": "x", "kind": "stuck", "value": 6, "at": 2}
    batch = ramp.run_batch(
        scenarios, step=1, stop=4, faults=[jam], measures={"end": "final(x)"}, requirements=below_ten
    )
    assert [batch.verdict("R", row) for row in range(len(batch))] == ["passed", "failed", "passed", "untested"]
    assert [list(numpy.flatnonzero(mask("R"))) for mask in (batch.passed, batch.failed, batch.untested)] == [
        [0, 2],
        [1],
        [3],
    ]
    assert list(batch.errors) == [False, False, False, True] and not batch.report.satisfied
    numpy.testing.assert_equal(batch.measures["end"], [4, 12, 6, numpy.nan])
    numpy.testing.assert_equal(batch.failure_times("R"), [numpy.nan, 4, numpy.nan, numpy.nan])


def test_each_scenario_of_a_batch_is_the_run_by_itself(below_ten):
    model = warrant.Model.parse(
        "component Swing(push = 1, drag = 1) { state x = 0 der x = push * sin(time) - drag * x }"
    )
    pushes, drags = numpy.random.default_rng(1).uniform([0, 0.1], [20, 2], (300, 2)).T
    experiment = {"step": 0.1, "stop": 9, "measures": {"top": "maximum(x)"}, "requirements": below_ten}
    reported = []
    batch = model.run_batch({"push": pushes, "drag": drags}, **experiment, progress=lambda *both: reported.append(both))
    assert reported[-1] == (300, 300) and batch.passed("R").any() and batch.failed("R").any()
    for row in range(0, 300, 7):
        run = model.simulate(**experiment, set={"push": pushes[row], "drag": drags[row]})
        assert (batch.measures["top"][row], batch.verdict("R", row)) == (run.measures["top"], run.findings["R"].verdict)


def test_a_scenario_with_a_missing_value_is_refused(ramp, below_ten):
    with pytest.raises(warrant.InputError, match="'slope' is missing in scenario 1"):
        ramp.run_batch({"slope": pandas.array([1, None], dtype="Int8")}, step=1, stop=4, requirements=below_ten)


def test_a_campaign_whole_in_shards_and_replayed(ramp, below_ten, tmp_path):
    campaign = SWEEP | {"requirements": below_ten}
    whole = ramp.run_campaign(**campaign, results=tmp_path / "rows.csv")
    (row,) = whole["requirements"]
    assert (row["passed"], row["failed"], row["verdict"], whole.satisfied) == (2, 1, "failed", False)
    assert list(pandas.read_csv(tmp_path / "rows.csv")["slope"]) == [1, 2, 3]
    tallies = [ramp.run_campaign(**campaign, shard=(index, 2))["tally"] for index in (1, 2)]
    assert ramp.merge_campaign(tallies, **campaign)["requirements"] == whole["requirements"]
    assert ramp.replay(row["first_failure"], **campaign).trace["x"][-1] == 12
