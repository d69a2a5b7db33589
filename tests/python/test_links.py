"""The link graph, the status engine, and other tools' files."""

import pytest

import warrant

SHEET = "Nr,text,derived from\nLLR,The valve shall open.,HLR\n"


@pytest.fixture
def graph():
    graph = warrant.LinkGraph()
    graph.add_item("SYS", "requirement", text="Stop in 10 ms.", set="top", attributes={"ASIL": "B"})
    graph.add_item("HLR", "requirement")
    graph.add_item("t", "test", file="t.c", line=12)
    graph.add_link("HLR", "derive", "SYS")
    graph.add_link("t", "verify", "HLR")
    return graph


def ids_in(report):
    return [item["id"] for item in report["items"]]


def test_queries_and_edits(graph):
    assert ids_in(graph.upstream("t")) == ["HLR", "SYS"]
    assert ids_in(graph.downstream("SYS", types="derive")) == ids_in(graph.downstream("SYS", max_depth=1)) == ["HLR"]
    assert graph.impact("SYS")["tests"] == ["t"]
    assert [(cell["row"], cell["column"]) for cell in graph.matrix("top", {})["cells"]] == [("SYS", "HLR")]

    edited = graph.copy()
    edited.update_link("t", "verify", "HLR", attributes={"by": "inspection"})
    edited.remove_item("t")
    assert ids_in(graph.diff(edited)) == ["t"]
    assert not edited.check([{"rule": "dangling"}]).satisfied
    edited.remove_link("t", "verify", "HLR")
    assert edited.check([{"rule": "dangling"}]).satisfied


def test_status_follows_evidence_and_its_inputs(graph, below_ten):
    engine = warrant.StatusEngine(graph, ["A", "B"])
    engine.record("HLR", "t", below_ten.check({"x": [1]})["R"].verdict, variant="A", inputs={"firmware": b"\0v1"})
    engine.set_input("firmware", b"\0v1")
    assert (engine.status("SYS", "A"), engine.status("SYS", "B")) == ("passed", "unexecuted")
    assert engine.status("SYS", "A", aspect="implementation") == "uncovered"
    assert not engine.report().satisfied and engine.report(policy={"variants": ["A"]}, selection="top").satisfied

    later = warrant.StatusEngine(graph, ["A", "B"])
    later.load(engine.evidence())
    later.set_input("firmware", b"\0v2")
    assert later.explain("SYS", "A")["variants"][0]["status"] is warrant.Status.STALE
    engine.remove_input("firmware")
    assert engine.status("SYS", "A") == "stale"
    engine.forget("HLR", "t")
    assert engine.status("SYS", "A") == "unexecuted"
    for slip in (True, "pass", "justified"):
        with pytest.raises(ValueError):
            engine.record("HLR", "t", slip, variant="A")


def test_a_link_is_suspect_until_cleared(graph):
    engine = warrant.StatusEngine(graph)
    engine.record("HLR", "t", "passed")
    first = warrant.LinkLedger()
    assert first.record(graph) == 1
    ledger = warrant.LinkLedger(first.text())
    graph.update_item("SYS", "requirement", text="Stop in 5 ms.")
    engine.set_ledger(ledger)
    assert engine.status("SYS") == "stale" and not ledger.suspects(graph).satisfied
    assert ledger.clear(graph, "*", "SYS", by="safety board", reason="It still fits.") == 1
    engine.set_ledger(ledger)
    assert engine.status("SYS") == "passed"


def test_files_in_and_out(graph, tmp_path):
    assert ids_in(warrant.import_bytes(SHEET, "low.csv", mapping={"id": "Nr"})) == ["LLR"]
    graph.import_bytes(SHEET, "low.csv", mapping={"id": "Nr"})
    assert ids_in(graph.upstream("LLR")) == ["HLR", "SYS"]
    everything = sorted(ids_in(graph.contents()))
    assert sorted(ids_in(warrant.import_bytes(graph.export_bytes("reqifz"), "all.reqifz"))) == everything

    graph.export_file(tmp_path / "all.reqif")
    warrant.convert_files(tmp_path / "all.reqif", to=tmp_path / "all.csv")
    assert sorted(ids_in(warrant.import_files(tmp_path / "all.csv"))) == everything
    again = warrant.LinkGraph()
    again.import_files(tmp_path / "all.csv")
    assert ids_in(again.upstream("LLR")) == ["HLR", "SYS"]
