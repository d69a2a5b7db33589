"""Parsing, checking, watching, rendering and analysing."""

import pytest

import warrant

TEXT = """input go
output x: real
MOVE: upon go the arm shall within 2 seconds satisfy x > 1
LIMIT: the arm shall always satisfy x < 10
"""
RUN = {"go": [0, 1, 0, 0, 0], "x": [9, 0, 0.5, 0, 9]}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "arm.fretish").write_text(TEXT)
    return tmp_path / "arm.fretish"


@pytest.fixture
def arm(file):
    return warrant.Specification.load(file)


def expect_the_failure(findings):
    move = findings["MOVE"]
    assert (move.verdict, move.trigger_step, move.step, move.time, move.margin) == ("failed", 1, 3, 3, -0.5)
    assert (findings["LIMIT"].passed, findings["LIMIT"].step) == (True, None)
    assert not findings.all_passed and not findings.report.satisfied


def test_parsing(arm, file, command):
    assert dict(arm.report) == command("parse", file)
    limit = warrant.Requirement("LIMIT", "the arm shall always satisfy x < 10", "arm", "fretish", False)
    assert warrant.Specification.parse(TEXT, ids="L*").requirements == (limit,)


def test_a_pattern_needs_no_sentence():
    pattern = warrant.Specification.from_pattern("x > 1", condition="upon", trigger="go", timing="within", seconds=2)
    assert pattern.check(RUN, period=1)["R"].step == 3


def test_checking_with_other_names_and_constants(arm):
    expect_the_failure(arm.check({"go": RUN["go"], "position": RUN["x"]}, period=1, columns={"x": "position"}))
    assert arm.check({"go": RUN["go"]}, period=1, constants={"x": 2}, margins=False).all_passed


def test_of_several_files_the_worst_counts(arm, file, tmp_path, command):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    warrant.write_trace(RUN | {"x": [2] * 5}, good)
    warrant.write_trace(RUN, bad)
    findings = arm.check_files(good, bad, period=1)
    expect_the_failure(findings)
    assert (len(findings), findings["MOVE"].trace) == (4, str(bad))
    assert dict(findings.report) == command("check", file, "--trace", good, bad, "--period", 1)


def test_chunks(arm):
    checker = arm.checker(["go", "x", "spare"], period=1)
    assert sorted(checker.columns) == ["go", "x"]
    for piece in (slice(0, 2), slice(2, 5)):
        checker.feed({name: values[piece] for name, values in RUN.items()})
    assert checker.steps == 5
    expect_the_failure(checker.findings())


def test_steps(arm):
    monitor = arm.monitor(period=1, expected_steps=5)
    seen = []
    for go, x in zip(*RUN.values()):
        monitor.step({"x": x, "go": go})
        seen.append((monitor.standing("MOVE"), monitor.has_failed))
    assert seen == [("idle", False), ("open", False), ("open", False), ("failed", True), ("failed", True)]
    expect_the_failure(monitor.findings())
    monitor.restart()
    monitor.step({"x": None, "go": False})
    assert (monitor.steps, monitor.has_failed, monitor.verdict("LIMIT")) == (1, False, "untested")


def test_a_step_back_in_time_is_refused(arm):
    monitor = arm.monitor(expected_steps=2)
    monitor.step({"time": 1, "go": 0, "x": 0})
    with pytest.raises(warrant.InputError):
        monitor.step({"time": 0, "go": 0, "x": 0})
    assert monitor.steps == 1


def test_rendering(arm, file, tmp_path, command):
    rendering = arm.render(["c", "english"], period=0.5)
    rendering.write(tmp_path / "ours")
    expected = command("render", file, "--to", "c", "--to", "english", "--period", 0.5, "--out", tmp_path / "theirs")
    assert dict(rendering.report) == expected
    for folder in ("ours", "theirs"):
        assert rendering.files == {path.name: path.read_text() for path in (tmp_path / folder).iterdir()}


@pytest.mark.skipif(not warrant.can_analyze(), reason="the library was built without Z3")
def test_analysis():
    text = "output on\nA: the lamp shall always satisfy on\nB: the lamp shall always satisfy !on"
    report = warrant.Specification.parse(text).analyze(threads=1)
    assert not report.satisfied and report["components"][0]["conflicts"] == [["A", "B"]]


def test_a_gap_in_the_time_stamps_withholds_a_pass():
    holding = warrant.Specification.from_text("the arm shall for 10 seconds satisfy x > 1")
    log = {"time": [0, 1, 2, 3, 10, 11], "x": [2] * 6}
    assert [holding.check(log, max_gap=gap)["R"].verdict for gap in (2, 7)] == ["untested", "passed"]
