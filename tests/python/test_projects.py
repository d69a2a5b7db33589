"""Projects give what the commands give."""

import json
import shutil

import pytest

import warrant

SUITE = {
    "name": "ramps",
    "model": "ramp.model",
    "step": 1,
    "stop": 4,
    "cases": [
        {"name": "gentle", "tags": ["fast"], "verifies": ["LIMIT"]},
        {"name": "steep", "set": {"slope": 2}, "verifies": ["LIMIT"]},
    ],
    "campaigns": [{"name": "sweep", "vary": {"slope": [1, 2, 3]}, "requirements": ["LIMIT"]}],
}
REVIEW = {"id": "RV-1", "verifies": "SYS", "outcome": "passed", "date": "2026-03-01", "approver": "safety board"}


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "ramps"
    folder.mkdir()
    (folder / "ramp.model").write_text("component Ramp(slope = 1) { state x = 0 der x = slope }")
    (folder / "needs.csv").write_text("id,text,derived from\nSYS,Stay low.,\nLIMIT,Stay under ten.,SYS\n")
    (folder / "ramp.fretish").write_text("LIMIT: the ramp shall always satisfy x < 10\n")
    contents = {"version": 1, "sources": ["needs.csv", "ramp.fretish"], "suites": [SUITE], "reviews": [REVIEW]}
    (folder / "warrant.json").write_text(json.dumps(contents))
    return warrant.Project(folder)


def test_a_new_project_verifies(tmp_path):
    project = warrant.Project.init(tmp_path / "new")
    assert project.verify().satisfied
    assert set(json.loads((project.folder / "warrant.json").read_text())) <= set(warrant.project_schema()["properties"])


def test_verifying_and_asking(project, command, tmp_path):
    folder = project.folder
    assert dict(project.cases(tags="fast")) == command("verify", folder, "--tag", "fast", "--list")
    assert [case["name"] for case in project.verify(cases="gen*")["cases"]] == ["gentle"]
    assert not project.status().satisfied
    warrant.Project(folder, artifacts=tmp_path / "elsewhere").verify(shard=(2, 2), junit=tmp_path / "junit.xml")
    assert project.merge_evidence(tmp_path / "elsewhere").satisfied and (tmp_path / "junit.xml").exists()
    assert dict(project.verify(threads=1)) == command("verify", folder)
    assert dict(project.explain("SYS")) == command("explain", folder, "SYS")
    assert dict(project.query("downstream", "SYS", types="derive")) == command(
        "query", folder, "downstream", "SYS", "--type", "derive"
    )
    assert dict(project.export(tmp_path / "all.csv")) == command("export", folder, "--out", tmp_path / "all.csv")
    assert project.status_engine().status("SYS") == "passed"
    assert sorted(project.link_graph().impact("LIMIT")["tests"]) == ["RV-1", "gentle", "steep"]


def test_an_edit_is_seen_and_cleared(project, tmp_path):
    project.verify()
    assert project.record()["new_results"] == 1
    earlier = warrant.Project(shutil.copytree(project.folder, tmp_path / "earlier"))
    needs = project.folder / "needs.csv"
    needs.write_text(needs.read_text().replace("Stay low", "Keep low"))
    assert [item["id"] for item in earlier.diff(project.folder)["items"]] == ["SYS"]
    project.clear_links("*", "SYS", by="safety board", reason="It means the same.")
    assert not project.status().satisfied
    project.renew_results("RV-1", by="safety board", reason="It means the same.")
    assert project.status().satisfied


def test_simulations_and_campaigns(project, command):
    report = project.simulate("gentle", set={"slope": 3}, stop=5, measures={"end": "final(x)"})
    assert (report["measures"], report["requirements"][0]["verdict"]) == ({"end": 15}, "failed")
    assert not hasattr(report, "satisfied")  # The command exits with 0 here, which must not pass for a verdict.
    assert dict(project.signals("gentle")) == command("simulate", project.folder, "--case", "gentle", "--signals")
    for index in (1, 2):
        project.run_campaign("sweep", shard=(index, 2))
    (row,) = project.merge_campaign("sweep")["requirements"]
    assert (row["passed"], row["failed"]) == (2, 1)
    assert project.simulate(campaign="sweep", scenario=2)["requirements"][0]["verdict"] == "failed"


def test_trade_studies(command, tmp_path):
    parts = "variant,id,mass\n*,frame,2\nA,motor,1\nB,motor,2\n"
    gate = {"Mass": {"metric": "mass", "unit": "kg", "requirement": "R"}}
    study = {"totals": {"mass": "sum(mass)"}, "gate": gate, "criteria": {"Light": {"lower": "mass"}}}
    rows = warrant.evaluate_trade(study | {"requirements": {"R": "At most 3 kg."}}, parts)["variants"]
    assert [(row["totals"]["mass"], row["gate"]["Mass"]) for row in rows] == [(3, True), (4, False)]

    (tmp_path / "parts.csv").write_text(parts)
    contents = {"version": 1, "variants": ["A", "B"], "requirements": [{"id": "R", "text": "At most 3 kg."}]}
    (tmp_path / "warrant.json").write_text(json.dumps(contents | {"trade": study | {"components": "parts.csv"}}))
    expected = command("trade", tmp_path, "--samples", 9, "--seed", 0, "--score-all")
    for run in (True, False):
        assert dict(warrant.Project(tmp_path).trade(run=run, samples=9, seed=0, score_all=True)) == expected


def test_reports_for_people(project, command, tmp_path):
    project.verify()
    assert project.write_report(tmp_path / "ours.md", tmp_path / "ours.html")["satisfied"] is True
    command("report", project.folder, "--out", tmp_path / "theirs.md")
    assert (tmp_path / "ours.md").read_text() == (tmp_path / "theirs.md").read_text()
    assert "Ramps &amp; rails" in project.status_engine().format_report("html", title="Ramps & rails")
