#include <warrant/project/trade.hpp>

#include "project/answers.hpp"

namespace warrant::test {
namespace {

/// Two pumps. Each is light enough, and fills its tank to 10 or 20 in a case of its own.
class PumpProject : public Workspace {
 public:
  PumpProject() {
    write("a.model", "component Tank(rate = 1) {\n  state level = 0\n  der level = rate\n}\n");
    write("b.model", "component Tank(rate = 2) {\n  state level = 0\n  der level = rate\n}\n");
    write("parts.csv", "variant,id,mass\n*,frame,3\nA,motor,1\nB,motor,2\n");
    write("reqs.csv", "id,text\nLIGHT,It shall weigh at most 5 kg.\nFULL,It shall fill.\n");
    write("formal.fretish", "constant enough = 10\nFULL: the pump shall always satisfy reached >= enough\n");
    project(R"json("variants": ["A", "B"], "sources": ["reqs.csv", "formal.fretish"],
"suites": [{"name": "s", "step": 1, "stop": 10, "measures": {"reached": "final(level)"}, "criteria": ["level >= 0"],
  "cases": [{"name": "A run", "variant": "A", "model": "a.model"}, {"name": "B run", "variant": "B", "model": "b.model"}]}],
"trade": {"components": "parts.csv", "measures": {"reached": {"cases": "* run"}}, "totals": {"mass": "sum(mass)"},
  "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "LIGHT"},
           "Fill": {"metric": "reached", "requirement": "FULL"}},
  "criteria": {"Light": {"lower": "mass"}}, "scenarios": {"only": {"Light": 1}}})json");
  }

  [[nodiscard]] Project loaded() const { return load_project(path()).value(); }
};

/// LIGHT and FULL for A, then for B.
std::string pump_statuses(const Answer& answer) {
  const Words& of = answer.statuses;
  return of.at("LIGHT@A") + ' ' + of.at("FULL@A") + ' ' + of.at("LIGHT@B") + ' ' + of.at("FULL@B");
}

const std::string all_pumps_pass = "passed passed passed passed";

}  // namespace

TEST(Gate, IsEvidenceThatGoesStaleWithJustWhatItRestsOn) {
  struct Edit {
    std::string file, before, after, when_stored, when_run;
  };
  const Edit edits[] = {
      {"parts.csv", "B,motor,2", "B,motor,2.01", "stale stale stale stale", "passed passed failed passed"},
      {"reqs.csv", "at most", "less than", "stale passed stale passed", "passed passed failed passed"},
      {"formal.fretish", "= 10", "= 11", "passed stale passed stale", "passed failed passed passed"},
      {"a.model", "rate = 1", "rate = 0.5", "passed stale passed passed", "passed failed passed passed"},
      {"warrant.json", "\"stop\": 10", "\"stop\": 6", "passed stale passed stale", "passed failed passed passed"},
      {"warrant.json", "sum(mass)", "2 * sum(mass)", "stale stale stale stale", "failed passed failed passed"},
      {"warrant.json", "{\"Light\": 1}", "{\"Light\": 2}", all_pumps_pass, all_pumps_pass},
  };
  for (const Edit& edit : edits) {
    SCOPED_TRACE(edit.after);
    const PumpProject pumps;
    EXPECT_EQ(pump_statuses(verified(pumps)), all_pumps_pass);
    pumps.commit();
    pumps.edit(edit.file, edit.before, edit.after);
    EXPECT_EQ(pump_statuses(stored(pumps)), edit.when_stored);
    const Answer again = verified(pumps, {.changed_since = "HEAD"});
    EXPECT_EQ(pump_statuses(again), edit.when_run);
    EXPECT_EQ(again.exit, edit.when_run == all_pumps_pass ? 0 : 1);
  }
}

TEST(Gate, RunsTheCasesThatItNeedsInAnyShard) {
  const PumpProject pumps;
  EXPECT_EQ(pump_statuses(stored(pumps)), "unexecuted unexecuted unexecuted unexecuted");
  const Answer third = verified(pumps, {.shard = {3, 4}}, "third");
  EXPECT_EQ(third.outcomes, (Words{{"A gate", "passed"}}));
  EXPECT_EQ(pump_statuses(third), "passed passed unexecuted unexecuted");
  (void)verified(pumps, {.shard = {4, 4}}, "fourth");
  const std::vector<std::filesystem::path> folders{pumps.path("third"), pumps.path("fourth")};
  EXPECT_EQ(pump_statuses(ask(pumps, [&](const Project& project) { return merge_evidence(project, folders); })),
            all_pumps_pass);
}

TEST(Gate, NeverPassesOnAMeasureThatShowsNothing) {
  struct Edit {
    std::string file, before, after, status, reason;
  };
  const Edit edits[] = {
      {"a.model", "der level = rate", "der level = rate / 0", "failed", "ended in an error"},
      {"warrant.json", "final(level)", "10 + first_time(level > 15)", "untested", "it is undefined"},
      {"warrant.json", R"("model": "a.model")",
       R"("model": "a.model", "faults": [{"on": "rate", "kind": "stuck", "value": 0, "when": "level > 99"}])",
       "untested", "never became active"},
      {"formal.fretish", "FULL:", "CALM [assumption]: the pump shall always satisfy level < 1\nFULL:", "untested",
       "assumptions"},
      {"formal.fretish", "enough\n", "enough & level < 0\n", "failed", "is not just a limit"},
  };
  for (const Edit& edit : edits) {
    SCOPED_TRACE(edit.after);
    const PumpProject pumps;
    pumps.edit(edit.file, edit.before, edit.after);
    const Answer answer = verified(pumps, {.tags = {"analysis"}});
    EXPECT_EQ(answer.statuses.at("FULL@A"), edit.status);
    EXPECT_EQ(answer.statuses.at("LIGHT@A"), "passed");
    EXPECT_TRUE(answer.says(edit.reason)) << answer.text;
    EXPECT_NE(answer.exit, 0);
  }
}

TEST(Gate, MistakesHaveTheirPlace) {
  struct Edit {
    std::string file, before, after, error;
  };
  const Edit edits[] = {
      {"warrant.json", "* run", "A run", "measure-cases@warrant.json:5"},
      {"warrant.json", R"("variant": "B")", R"("variant": "*")", "measure-cases@warrant.json:5"},
      {"warrant.json", R"({"cases")", R"({"measure": "reach", "cases")", "unknown-measure@warrant.json:5"},
      {"warrant.json", "\"LIGHT\"", "\"LITE\"", "unknown-id@warrant.json:6"},
      {"warrant.json", R"("metric": "mass")", R"("metric": "mas")", "unknown-name@warrant.json:6"},
      {"warrant.json", "parts.csv", "part.csv", "file@warrant.json:5"},
      {"warrant.json", "\"gate\"", R"("baselines": {"totals": {"A": {"mas": 4}}}, "gate")",
       "unknown-measure@warrant.json:6"},
      {"parts.csv", "B,motor,2\n", "", "no-components@parts.csv:1"},
      {"parts.csv", "A,motor,1", "A,motor,", "missing-value@parts.csv:3"},
      {"reqs.csv", "5 kg", "5.000 kg", "ambiguous-number@reqs.csv:2"},
  };
  for (const Edit& edit : edits) {
    const PumpProject pumps;
    pumps.edit(edit.file, edit.before, edit.after);
    const Answer answer = verified(pumps);
    EXPECT_EQ(answer.error, edit.error) << edit.after;
    EXPECT_EQ(answer.exit, 2);
  }
}

TEST(Gate, ABaselineCatchesDriftAndHidesNoFailure) {
  const PumpProject pumps;
  pumps.edit("warrant.json", "\"gate\"", R"("baselines": {"totals": {"B": {"mass": 5}}, "gate": {"B": {"Mass": false}},
    "study": {"A.only": 1}}, "gate")");
  EXPECT_EQ(verified(pumps, {.tags = {"analysis"}}).outcomes,
            (Words{{"A gate", "passed"}, {"B totals", "passed"}, {"B gate", "failed"}, {"Trade study", "passed"}}));
  pumps.edit("parts.csv", "B,motor,2", "B,motor,3");
  const Answer heavy = verified(pumps, {.names = {"B gate"}});
  EXPECT_EQ(heavy.outcomes.at("B gate"), "passed");
  EXPECT_EQ(heavy.statuses.at("LIGHT@B"), "failed");
  EXPECT_EQ(heavy.exit, 1);
  EXPECT_EQ(verified(pumps).outcomes.at("B totals"), "failed");
}

TEST(Trade, FromStoredEvidenceUsesNoStaleMeasure) {
  const PumpProject pumps;
  EXPECT_EQ(stored_trade(pumps.loaded())->variants[0].gate[1].outcome, GateOutcome::undecided);
  const Result<TradeReport> ran = run_trade(pumps.loaded());
  EXPECT_EQ(ran->variants[0].win_share, 1);
  EXPECT_EQ(pump_statuses(stored(pumps)), all_pumps_pass);
  EXPECT_EQ(to_json(stored_trade(pumps.loaded())), to_json(ran));
  pumps.edit("b.model", "rate = 2", "rate = 3");
  const TradeReport later = stored_trade(pumps.loaded()).flawless();
  EXPECT_EQ(later.variants[1].gate[1].reason, "reached comes from the case 'B run', and b.model changed since it ran");
  EXPECT_FALSE(later.variants[0].win_share);
  EXPECT_EQ(run_trade(pumps.loaded())->variants[1].gate[1].value, 30);
  EXPECT_EQ(first_problem(run_trade(load_project(TankProject().path()).value())), "no-trade@0:0");
}

TEST(Trade, NeedsNoVariantsAndNoCases) {
  const Workspace cart;
  cart.write("parts.csv", "id,mass\nframe,0.1\nwheel,0.2\n");
  cart.project(R"json("requirements": [{"id": "R", "text": "At most 350 g.", "formal": "mass <= 0.3"}],
"trade": {"components": "parts.csv", "totals": {"mass": "sum(mass)"},
  "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "R"}}})json");
  const Answer answer = verified(cart);
  EXPECT_EQ(answer.outcomes, (Words{{"Gate", "passed"}}));
  EXPECT_EQ(answer.exit, 0);
  EXPECT_TRUE(answer.says("limits-differ"));
  cart.edit("warrant.json", "350 g", "250 g");
  EXPECT_EQ(verified(cart).outcomes, (Words{{"Gate", "untested"}}));
}

}  // namespace warrant::test
