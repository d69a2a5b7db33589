#include <warrant/archive/xml.hpp>

#include "project/answers.hpp"

namespace warrant::test {

TEST(Verify, TakesRequirementsFromUnexecutedToPassed) {
  const TankProject tanks;
  const Answer before = stored(tanks);
  EXPECT_EQ(before.exit, 1);
  EXPECT_EQ(before.statuses.at("SYS"), "unexecuted");
  const Answer run = verified(tanks);
  EXPECT_EQ(run.exit, 0) << run.text;
  EXPECT_EQ(run.outcomes, (Words{{"fill", "passed"}, {"trickle", "passed"}}));
  EXPECT_EQ(run.statuses, all_tanks_pass);
  const Answer after = stored(tanks);
  EXPECT_EQ(after.exit, 0);
  EXPECT_EQ(after.outcomes, run.outcomes);
  EXPECT_EQ(after.statuses, all_tanks_pass);
}

TEST(Verify, KeepsTheOutcomeOfACaseApartFromTheVerdictsOfItsRequirements) {
  const std::string fault = R"("faults": [{"on": "rate", "kind": "gain", "value": 1, "at": )";
  const std::string formal = R"("formal": "the tank shall always satisfy reached >= )";
  struct Row {
    std::string requirement, checks, outcome, status;
    int exit;
  };
  const Row rows[] = {
      {formal + "11\"", R"("baselines": {"reached": 10})", "passed", "failed", 1},
      {formal + "10\"", R"("baselines": {"reached": 10.001})", "failed", "passed", 1},
      {formal + "10\"", R"("baselines": {"reached": {"value": 12, "tolerance": 2}})", "passed", "passed", 0},
      {formal + "10\"", R"("criteria": "level < 0")", "failed", "passed", 1},
      {formal + "11\"", R"("criteria": "level >= 0")", "passed", "failed", 1},
      {formal + "11\"", R"("tags": [])", "failed", "failed", 1},
      {formal + "\"", R"("criteria": "level >= 0")", "passed", "failed", 2},
      {R"("formal": "\"The tank shall be fine.\"")", R"("criteria": "level >= 0")", "passed", "failed", 2},
      {R"("formal": "levl >= 0")", R"("criteria": "level >= 0")", "error", "failed", 2},
      {R"("formal": "upon level > 99 the tank shall immediately satisfy level < 0")", R"("baselines": {"reached": 10})",
       "passed", "untested", 1},
      {R"("text": "Prose.")", R"("baselines": {"reached": 10})", "passed", "untested", 1},
      {R"("text": "Prose.")", R"("criteria": ["level >= 0", "reached = 10"])", "passed", "passed", 0},
      {R"("text": "Prose.")", R"("criteria": ["level >= 0", "reached = 9"])", "failed", "failed", 1},
      {R"("text": "Prose.")", R"("criteria": ["level >= 0", "level >"])", "error", "failed", 2},
      {R"("text": "Prose.")", R"("criteria": ["level >= 0", ""])", "error", "failed", 2},
      {R"("text": "Prose.")", R"("criteria": ["level >= 0", "upon level > 99 it shall immediately satisfy level < 0"])",
       "untested", "untested", 1},
      {R"("text": "Prose.")", R"("baselines": {"absent": 0}, "criteria": "level >= 0")", "failed", "passed", 1},
      {R"("text": "Prose.")", R"("criteria": "absent >= 0")", "untested", "untested", 1},
      {R"("text": "Prose.")", fault + R"(5}], "criteria": "level >= 0")", "passed", "passed", 0},
      {R"("text": "Prose.")", fault + R"(50}], "criteria": "level >= 0")", "untested", "untested", 1},
      {formal + "10\"", fault + R"(50}], "baselines": {"reached": 10})", "untested", "untested", 1},
  };
  const TankProject tanks;
  for (const Row& row : rows) {
    SCOPED_TRACE(row.requirement + " with " + row.checks);
    tanks.project(R"("requirements": [{"id": "R", )" + row.requirement +
                  R"json(}], "cases": [{"name": "c", "verifies": "R",
      "model": "tank.model", "step": 1, "stop": 10, "measures": {"reached": "final(level)", "absent": "first_time(level < 0)"}, )json" +
                  row.checks + "}]");
    const Answer answer = verified(tanks);
    EXPECT_EQ(answer.outcomes, (Words{{"c", row.outcome}})) << answer.text;
    EXPECT_EQ(answer.statuses, (Words{{"R", row.status}}));
    EXPECT_EQ(answer.exit, row.exit);
    EXPECT_EQ(verified(tanks, {.names = {"c"}}).exit, row.exit);
    EXPECT_NE(stored(tanks).exit == 0, row.exit != 0);
  }
}

TEST(Verify, ACaseThatNowErrorsReplacesItsEarlierPass) {
  struct Row {
    std::string file, before, after, place;
  };
  const Row rows[] = {
      {"warrant.json", R"("tags": ["fast"])", R"("set": {"rat": 1})", "@warrant.json:4"},
      {"parts.model", "der level = rate", "input feed\n der level = feed", "@parts.model:3"},
      {"parts.model", "der level = rate", "let a = b\n let b = a + rate\n der level = a", "@parts.model:"},
      {"parts.model", "der level = rate", "der level = rate * sqrt(3 - level) * 9", "@parts.model:"},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.after);
    const TankProject tanks;
    ASSERT_EQ(verified(tanks).exit, 0);
    tanks.edit(row.file, row.before, row.after);
    const Answer answer = verified(tanks);
    EXPECT_EQ(answer.exit, 2);
    EXPECT_NE(answer.error.find(row.place), std::string::npos) << answer.error;
    EXPECT_EQ(answer.outcomes, (Words{{"fill", "error"}, {"trickle", "passed"}}));
    EXPECT_EQ(stored(tanks).statuses.at("FULL"), "failed");
  }
}

TEST(Verify, ASelectionIsJudgedOnItsOwnVerdicts) {
  const TankProject tanks;
  tanks.edit("formal.fretish", "reached >= 10", "reached >= 11");
  EXPECT_EQ(verified(tanks, {.tags = {"slow"}}).exit, 0);
  EXPECT_EQ(verified(tanks, {.tags = {"fast"}}).exit, 1);
  const Answer again = verified(tanks, {.names = {"tr*"}});
  EXPECT_EQ(again.exit, 0);
  EXPECT_EQ(again.outcomes, (Words{{"trickle", "passed"}}));
  EXPECT_EQ(again.statuses.at("FULL"), "failed");
  EXPECT_EQ(stored(tanks).exit, 1);
}

TEST(Verify, AnEmptySelectionIsAnErrorButAnEmptyShardIsNot) {
  const TankProject tanks;
  for (const Selection& selection :
       {Selection{.tags = {"fast", "slwo"}}, Selection{.names = {"fill", "trickel"}},
        Selection{.tags = {"fast"}, .names = {"trickle"}}, Selection{.names = {"rates"}}}) {
    const Answer answer = verified(tanks, selection);
    EXPECT_EQ(answer.exit, 2);
    EXPECT_TRUE(answer.error.starts_with("empty-selection@warrant.json")) << answer.error;
  }
  const Answer idle = verified(tanks, {.shard = {3, 3}});
  EXPECT_EQ(idle.exit, 0);
  EXPECT_TRUE(idle.outcomes.empty());
}

TEST(Verify, EvidenceServesTheVariantThatItNames) {
  const TankProject tanks;
  tanks.add(R"("variants": ["Big", "Small"], "policy": {"variants": ["Small"], "allow_uncovered": true},)");
  tanks.edit("warrant.json", R"("tags": ["fast"])", R"("variant": "Big")");
  tanks.edit("warrant.json", R"("tags": ["slow"])", R"("variant": "*")");
  tanks.edit("formal.fretish", "reached >= 10", "reached >= 11");
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.exit, 0) << answer.text;
  EXPECT_EQ(answer.statuses.at("FULL@Big"), "failed");
  EXPECT_EQ(answer.statuses.at("FULL@Small"), "uncovered");
  EXPECT_EQ(answer.statuses.at("CALM@Big"), "passed");
  EXPECT_EQ(answer.statuses.at("CALM@Small"), "passed");
  EXPECT_EQ(verified(tanks, {.names = {"fill"}}).exit, 0);

  tanks.edit("warrant.json", R"("variant": "Big")", R"("variant": "Small")");
  EXPECT_EQ(stored(tanks).statuses.at("SAFE@Small"), "stale");
  EXPECT_EQ(verified(tanks, {.names = {"fill"}}).exit, 1);
}

TEST(Verify, AJustificationNeverHidesAFailure) {
  const TankProject tanks;
  tanks.add(R"("requirements": [{"id": "PAINT"}], "justifications": [
    {"requirement": ["PAINT", "FULL"], "reason": "Seen on the last model.", "approver": "safety board"}],)");
  tanks.edit("formal.fretish", "reached >= 10", "reached >= 11");
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.statuses.at("PAINT"), "justified");
  EXPECT_EQ(answer.statuses.at("FULL"), "failed");
  EXPECT_TRUE(answer.says(R"("justifications":["verification waiver for PAINT, FULL"])"));
  tanks.edit("warrant.json", "safety board", " ");
  EXPECT_EQ(stored(tanks).error, "empty-text@warrant.json:2");
}

TEST(Verify, IntegrityChecksAreCasesThatStatusEvaluatesToo) {
  const TankProject tanks;
  tanks.add(R"("traceability": [{"name": "three children", "rule": "count", "type": "derive", "count": 3}],)");
  EXPECT_EQ(verified(tanks, {.tags = {"traceability"}}).outcomes, (Words{{"three children", "passed"}}));
  ASSERT_EQ(verified(tanks).exit, 0);
  tanks.edit("reqs.csv", "gentle.,SYS", "gentle.,");
  const Answer answer = stored(tanks);
  EXPECT_EQ(answer.exit, 1);
  EXPECT_EQ(answer.outcomes.at("three children"), "failed");
}

TEST(Verify, AnyCharacterMayBeInTheNameOfACase) {
  const std::string name = "../a \"b\" <c> & *d*\t]]> ü\n\x01";
  const TankProject tanks;
  tanks.edit("warrant.json", R"("fill")", R"("../a \"b\" <c> & *d*\t]]> ü\n\u0001")");
  tanks.edit("warrant.json", R"({"reached": 10})", R"({"reached": 11})");
  EXPECT_EQ(verified(tanks, {.names = {name}}).outcomes, (Words{{name, "failed"}}));
  EXPECT_EQ(stored(tanks).outcomes.at(name), "failed");

  const XmlDocument junit("junit.xml", tanks.read("artifacts/junit.xml"));
  const XmlElement suite = junit.root().child("testsuite");
  EXPECT_EQ(suite.attribute("failures"), "1");
  EXPECT_EQ(suite.child("testcase").attribute("name"), name.substr(0, name.size() - 1) + "\uFFFD");
  EXPECT_EQ(suite.child("testcase").child("failure").attribute("message"), "reached is 10, not 11 ± 1e-09");
}

TEST(Verify, TheCriteriaOfEachCaseStandAlone) {
  const Workspace folder;
  folder.write("two.model", "component Lamp {\n  output y = time >= 0\n}\ncomponent Ramp {\n  output y = time\n}\n");
  folder.write("reqs.fretish", "assumption_1: the rig shall always satisfy y > 99\n");
  folder.project(
      R"("sources": ["reqs.fretish"], "suites": [{"name": "both", "model": "two.model", "step": 1, "stop": 3, "cases": [
    {"name": "lamp", "component": "Lamp", "criteria": {"no assumption": "the rig shall always satisfy y"}},
    {"name": "ramp", "component": "Ramp", "criteria": "the rig shall always satisfy y < 3"}]}])");
  EXPECT_EQ(verified(folder).outcomes, (Words{{"lamp", "passed"}, {"ramp", "failed"}}));
}

TEST(Verify, ListsCasesWithoutRunningThem) {
  const TankProject tanks;
  tanks.write("drip.model", "not a model");
  const CaseList list = list_cases(load_project(tanks.path()).value(), {.tags = {"slow"}}).flawless();
  ASSERT_EQ(list.cases.size(), 1U);
  EXPECT_EQ(list.cases[0].name, "trickle");
  EXPECT_FALSE(std::filesystem::exists(tanks.path("artifacts")));
}

TEST(Verify, ACancelledRunKeepsTheCasesThatFinished) {
  const TankProject tanks;
  const Execution one_case{1, [](std::uint64_t done, std::uint64_t) { return done == 0; }};
  EXPECT_EQ(first_problem(verify(load_project(tanks.path()).value(), {.execution = one_case})), "cancelled@0:0");
  EXPECT_EQ(stored(tanks).outcomes, (Words{{"fill", "passed"}, {"trickle", "unexecuted"}}));
}

}  // namespace warrant::test
