#include "project/answers.hpp"

namespace warrant::test {

TEST(LoadProject, PointsAtEachKindOfMistake) {
  struct Row {
    std::string file, before, after, error, hint;
  };
  const Row rows[] = {
      {"warrant.json", R"("version": 1)", R"("version": 2)", "unknown-version@warrant.json:1", ""},
      {"warrant.json", R"("version": 1,)", "", "missing-key@warrant.json:1", ""},
      {"warrant.json", R"("sources")", R"("sourcs")", "unknown-key@warrant.json:2", "'sources'"},
      {"warrant.json", R"("baselines")", R"("baseline")", "unknown-key@warrant.json:4", "'baselines'"},
      {"warrant.json", "reqs.csv", "req.csv", "file@warrant.json:2", ""},
      {"warrant.json", R"({"reached": 10})", R"({"reachd": 10})", "unknown-measure@warrant.json:4", "'reached'"},
      {"warrant.json", R"({"reached": 10})", R"({"reached": {"value": 1, "tolerance": -1}})",
       "bad-tolerance@warrant.json:4", ""},
      {"warrant.json", R"("trickle")", R"("fill")", "duplicate-name@warrant.json:5", "warrant.json:4"},
      {"warrant.json", R"("model": "drip.model",)", "", "missing-key@warrant.json:5", ""},
      {"warrant.json", "drip.model", "drop.model", "file@warrant.json:5", ""},
      {"warrant.json", R"("tags": ["slow"])", R"("variant": "Big")", "unknown-variant@warrant.json:5", ""},
      {"warrant.json", R"("sources")", R"("variants": ["Big"], "sources")", "no-variant@warrant.json:4", "Big"},
      {"warrant.json", R"("sources")", R"("policy": {"variants": ["Big"]}, "sources")",
       "unknown-variant@warrant.json:2", ""},
      {"warrant.json", R"("requirements": ["SAFE"])", R"("requirements": ["SAVE"])", "unknown-id@warrant.json:7",
       "'SAFE'"},
      {"warrant.json", R"("requirements": ["SAFE"])", R"("requirements": ["CALM"])", "not-formal@warrant.json:7", ""},
      {"warrant.json", R"("criteria": ["level <= 5"], "verifies": ["SAFE", "CALM"])", R"("verifies": "CALM")",
       "checks-nothing@warrant.json:5", ""},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.after);
    const TankProject tanks;
    tanks.edit(row.file, row.before, row.after);
    const Answer answer = verified(tanks);
    EXPECT_EQ(answer.exit, 2);
    EXPECT_EQ(answer.error, row.error);
    EXPECT_TRUE(answer.says(row.hint)) << answer.text;
  }
}

TEST(LoadProject, AnUnknownLinkEndIsAnErrorAndTheStatusesAreStillListed) {
  const TankProject tanks;
  tanks.edit("warrant.json", R"(["FULL", "SAFE"])", R"(["FUL1", "SAFE"])");
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.exit, 2);
  EXPECT_TRUE(answer.error.ends_with("@warrant.json:4")) << answer.error;
  EXPECT_TRUE(answer.says("did you mean 'FULL'"));
  EXPECT_EQ(answer.statuses.at("FULL"), "uncovered");
  EXPECT_EQ(answer.statuses.at("SAFE"), "passed");
}

TEST(LoadProject, FlawsOfTheGraphAreNeverGreenEvenInASelection) {
  for (const char* flaw :
       {R"("links": [{"type": "derive", "from": "SYS", "to": "FULL"}],)",
        R"("links": [{"type": "verify", "from": "nobody", "to": "FULL"}],)",
        R"("requirements": [{"id": "FULL", "text": "Again."}],)", R"("requirements": [{"id": "trickle"}],)"}) {
    SCOPED_TRACE(flaw);
    const TankProject tanks;
    tanks.add(flaw);
    EXPECT_EQ(verified(tanks, {.tags = {"fast"}}).exit, 2);
    EXPECT_EQ(stored(tanks).exit, 2);
  }
}

TEST(LoadProject, AProjectWithNoRequirementsOrNoCasesIsNeverGreen) {
  const TankProject tanks;
  tanks.project(R"("requirements": [{"id": "R1"}], "policy": {"allow_uncovered": true})");
  EXPECT_EQ(verified(tanks).exit, 2);
  EXPECT_EQ(stored(tanks).exit, 2);
  tanks.project(R"("cases": [{"name": "a", "model": "tank.model", "step": 1, "stop": 1, "criteria": "level < 9"}])");
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.exit, 2);
  EXPECT_EQ(answer.outcomes.at("a"), "passed");
}

TEST(LoadProject, CasesInheritFromTheirSuites) {
  const TankProject tanks;
  tanks.project(R"json("requirements": [{"id": "R1", "formal": "reached = 12"}], "variants": ["Big"],
    "suites": [{"name": "outer", "tags": "a", "model": "tank.model", "step": 1, "stop": 10, "set": {"rate": 2},
      "measures": {"reached": "final(level)"}, "baselines": {"reached": 20}, "criteria": {"low": "level <= 1"}, "variant": "Big",
      "suites": [{"name": "inner", "tags": ["b"], "stop": 4, "verifies": "R1", "criteria": {"low": "level <= 12"},
        "cases": [{"name": "c", "tags": ["a", "c"], "set": {"rate": 3}, "baselines": {"reached": 12}}]}]}])json");
  const Project project = load_project(tanks.path("warrant.json")).flawless();
  EXPECT_EQ(project.cases.at(0).suite, "outer / inner");
  EXPECT_EQ(project.cases.at(0).tags, (std::vector<std::string>{"a", "b", "c"}));
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.exit, 0) << answer.text;
  EXPECT_EQ(answer.statuses, (Words{{"R1@Big", "passed"}}));
}

TEST(LoadProject, ReadsSourcesInPlaceWithTheirMappings) {
  const TankProject tanks;
  tanks.write("spec/a.csv", "Key;Wording;Rule\r\nR1;Stay low.;the tank shall always satisfy level <= 9\r\n");
  tanks.write("spec/b.csv", "Key;Wording;Rule\r\nR2;Stay lower.;level <= 10\r\n");
  tanks.write("links.csv", "test,requirement\nfill,R1\nfill,R2\n");
  tanks.write("src/pump.c", "// @implements R2\nint pump;\n");
  tanks.project(
      R"("sources": [{"path": "spec/*.csv", "set": "Spec", "mapping": {"id": "Key", "text": "Wording", "formal": "Rule"}},
    "links.csv", "src"], "cases": [{"name": "fill", "model": "tank.model", "step": 1, "stop": 10}])");
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.statuses, (Words{{"R1", "failed"}, {"R2", "passed"}})) << answer.text;
  EXPECT_TRUE(answer.says(R"("status":"passed","implementation":"implemented")"));
  EXPECT_TRUE(answer.says(R"("set":"Spec")"));
}

TEST(LoadProject, TakesFormalTextFromAFretExportButNeverTwoTextsForOneId) {
  const TankProject tanks;
  const std::string entries =
      R"([{"reqid": "FULL", "project": "A", "fulltext": "the tank shall always satisfy reached >= 10"},
    {"reqid": "SAFE", "project": "A", "fulltext": "the tank shall always satisfy level <= 50"},
    {"reqid": "CALM", "project": "A", "fulltext": "\"A trickle shall be gentle.\""})";
  tanks.edit("warrant.json", "formal.fretish", "export.json");
  tanks.write("export.json", entries + "]");
  const Answer sound = verified(tanks);
  EXPECT_EQ(sound.exit, 0) << sound.text;
  EXPECT_EQ(sound.statuses, all_tanks_pass);
  for (const char* project : {"A", "B"}) {
    tanks.write("export.json",
                entries +
                    R"(, {"reqid": "FULL", "fulltext": "the tank shall always satisfy reached >= 11", "project": ")" +
                    project + "\"}]");
    const Answer answer = verified(tanks);
    EXPECT_EQ(answer.error, "duplicate-id@export.json:3");
    EXPECT_EQ(answer.statuses.at("FULL"), "failed");
  }
}

TEST(LoadProject, ReadsSimulinkSetsAndLinksInPlace) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const Workspace folder;
  folder.copy_from(conformance_dir() / "simulink-files", "simulink");
  folder.project(R"("sources": ["simulink/*.slreqx", "simulink/GalacticSoupFunctional~mdl.slmx"])");
  const Answer answer = stored(folder);
  EXPECT_EQ(answer.error, "none");
  EXPECT_EQ(answer.statuses.size(), 15U + 28U);
  const Project project = load_project(folder.path()).value();
  EXPECT_EQ(project.graph->links({LinkType::implement}).size(), 24U);
}

}  // namespace warrant::test
