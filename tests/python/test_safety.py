"""No slip gives a pass, errors carry their diagnostics, and long calls leave Python in charge."""

import copy
import json
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy
import pandas
import pytest

import warrant
from warrant import Verdict

ENDLESS = {"step": 1, "stop": 9, "runs": 10**11, "vary": {"slope": {"uniform": [0, 1]}}, "engine": "vector"}


def test_no_result_has_a_truth_value(ramp, below_ten):
    findings = below_ten.check({"x": [50]})
    run = ramp.simulate(step=1, stop=20, requirements=below_ten)
    batch = ramp.run_batch({"slope": [1]}, step=1, stop=20, requirements=below_ten)
    monitor = below_ten.monitor()
    results = [
        findings,
        findings["R"],
        findings["R"].verdict,
        findings.report,
        findings.report["results"][0]["verdict"],
    ]
    results += [run, run.report, batch, batch.verdict("R", 0), monitor, monitor.standing("R"), *warrant.Status]
    for result in results:
        with pytest.raises(TypeError, match="neither true nor false"):
            bool(result)
    with pytest.raises(TypeError):
        all(findings)


@pytest.mark.parametrize("typo", ["faild", "FAILED", "fail", "", "stale", 0, False])
def test_a_verdict_is_not_compared_with_a_typo(typo):
    with pytest.raises((ValueError, TypeError)):
        Verdict.FAILED != typo
    with pytest.raises((ValueError, TypeError)):
        typo == Verdict.FAILED


def test_verdicts_still_serve_as_strings(below_ten):
    assert min(Verdict.PASSED, Verdict.UNTESTED) is Verdict.UNTESTED
    assert Verdict.PASSED == "passed" == warrant.Status.PASSED and Verdict.PASSED not in (None, "failed")
    assert {"passed": 1}[Verdict.PASSED] == 1
    assert f"{Verdict.PASSED} {json.dumps([Verdict.PASSED])}" == 'passed ["passed"]'
    assert pickle.loads(pickle.dumps(Verdict.PASSED)) is Verdict.PASSED
    frame = pandas.DataFrame(below_ten.check({"x": [50]}).report["results"])
    assert list(frame["verdict"] == "failed") == [True] and "failed" in frame.to_string() and "failed" in frame.to_csv()
    assert frame.groupby("verdict").size().to_dict() == {"failed": 1}


def test_a_misspelt_name_is_an_error(ramp, below_ten):
    findings = below_ten.check({"x": [1]})
    run = {"step": 1, "stop": 2, "requirements": below_ten}
    slips = [
        (KeyError, lambda: findings["r"]),
        (KeyError, lambda: findings.report["result"]),
        (KeyError, lambda: below_ten.monitor().verdict("r")),
        (KeyError, lambda: below_ten.monitor().step({"X": 1})),
        (TypeError, lambda: below_ten.check({"x": [1]}, tolerence=1)),
        (TypeError, lambda: warrant.LinkGraph().add_item("A", "need", txet="")),
        (TypeError, lambda: warrant.Specification.parse("A: x", "mtl", ids=[1])),
        (TypeError, lambda: ramp.simulate(step=1, stop=2, requirements=ramp)),
        (TypeError, lambda: warrant.Specification("pump.fretish")),
        (TypeError, lambda: warrant.LinkGraph().add_item(7, "need")),
        (TypeError, lambda: warrant.StatusEngine(warrant.LinkLedger())),
        (ValueError, lambda: warrant.Specification.parse("A: x", "mtl", ids=[])),
        (ValueError, lambda: warrant.Specification.from_text("x\0 & false", "mtl")),
        (ValueError, lambda: below_ten.check({"x": [1]}, period=0)),
        (ValueError, lambda: ramp.simulate(step=1, stop=2).findings),
        (ValueError, lambda: ramp.simulate(**run, engine="fast")),
        (ValueError, lambda: ramp.simulate(**run, threads=-1)),
        (warrant.InputError, lambda: below_ten.check({"x": [1]}, constants={"y": 50})),
        (warrant.InputError, lambda: ramp.simulate(**run, fault=[])),
        (warrant.InputError, lambda: ramp.simulate(**run, set={"slop": 9})),
        (warrant.InputError, lambda: ramp.run_batch({"slop": [9]}, **run)),
        (warrant.InputError, lambda: ramp.run_batch({"slope": [9]}, **run).failed("r")),
    ]
    for error, slip in slips:
        with pytest.raises(error):
            slip()


def test_untested_is_not_all_passed():
    text = "A: the tank shall always satisfy x < 10\nB: upon x > 5 the tank shall immediately satisfy x > 6"
    findings = warrant.Specification.parse(text).check({"x": [1]})
    assert findings.report.satisfied and not findings.all_passed


def test_an_error_carries_its_diagnostics_and_the_rest_of_the_result():
    with pytest.raises(warrant.InputError, match="pump.fretish:2:30: error") as caught:
        warrant.Specification.parse("A: the pump shall satisfy a\nB: the pump shall satisfy a &", name="pump.fretish")
    (diagnostic,) = caught.value.diagnostics
    assert (caught.value.code, diagnostic.line, diagnostic.column) == ("missing-operand", 2, 30)
    with pytest.raises(warrant.InputError) as again:
        caught.value.partial.check({"a": [True]})
    assert again.value.partial["A"].passed and not again.value.partial.all_passed


def test_an_error_can_come_back_from_another_process():
    with pytest.raises(warrant.InputError) as caught:
        warrant.Specification.parse("A: the pump shall")
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics


def test_a_handle_is_never_owned_twice(below_ten):
    with pytest.raises(TypeError):
        copy.deepcopy(below_ten)


def test_an_exception_in_the_progress_callback_cancels(ramp, below_ten):
    def progress(done, total):
        assert threading.current_thread() is threading.main_thread() and done > 0
        raise LookupError(total)

    with pytest.raises(LookupError, match=str(10**11)):
        ramp.run_campaign(**ENDLESS, requirements=below_ten, progress=progress)
    with pytest.raises(LookupError, match="3"):
        below_ten.check({"x": [1, 2, 3]}, progress=progress)


def test_ctrl_c_cancels_and_the_gil_is_free_meanwhile(ramp, below_ten):
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))  # It could not fire while C held the GIL.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ramp.run_campaign(**ENDLESS, requirements=below_ten)
    signal.signal(signal.SIGINT, before)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()


def test_threads_may_share_what_they_change(below_ten):
    graph = warrant.LinkGraph()
    checker = below_ten.checker(["x"])

    def work(number):
        graph.add_item(f"N{number}", "need")
        checker.feed({"x": numpy.ones(1000)})
        return checker.findings().all_passed and len(graph.contents()["items"]) > 0

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(200)))
    assert (checker.steps, len(graph.contents()["items"])) == (200_000, 200)
