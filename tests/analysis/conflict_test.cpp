#include <fmt/core.h>

#include "analysed.hpp"

namespace warrant::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Conflicts = WithSolver;

TEST_F(Conflicts, ASecondPressForbidsWhatTheFirstNeeds) {
  const auto bell = only_component("input press\noutput ring\nB: upon press the bell shall after 2 ticks satisfy ring");
  EXPECT_EQ(bell.realizable.holds, false);
  EXPECT_EQ(bell.consistent.holds, false);
  EXPECT_EQ(bell.satisfiable.holds, true);
  const Witness& witness = bell.conflicts.at(0).witness;
  EXPECT_THAT(column_of(witness, "press"), ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(witness.explanation, HasSubstr("Step 3 both needs and forbids ring"));
  EXPECT_THAT(witness.explanation, HasSubstr("press at steps 0 and 2"));
}

TEST_F(Conflicts, ABystanderIsLeftOut) {
  const auto lamp = only_component(
      "input off, dusk\noutput lit, warm\n"
      "A: the lamp shall always satisfy lit\n"
      "B: whenever dusk the lamp shall immediately satisfy lit -> warm\n"
      "C: whenever off the lamp shall immediately satisfy !lit");
  EXPECT_EQ(conflicts_of(lamp), (std::set<Ids>{{"A", "C"}}));
  EXPECT_TRUE(lamp.has_all_conflicts);
  EXPECT_THAT(lamp.conflicts.at(0).witness.explanation, HasSubstr("C (triggered by off at step 0) forbids it"));
}

TEST_F(Conflicts, AnOutputThatMustForeseeAnInputIsConsistentButNotRealizable) {
  const auto seer = only_component(
      "input rain\noutput forecast\nA: the seer shall always satisfy FTP | (rain <-> preBool(false, forecast))");
  EXPECT_EQ(seer.realizable.holds, false);
  EXPECT_EQ(seer.consistent.holds, true);
}

TEST_F(Conflicts, AssumptionsLimitTheInputs) {
  const std::string valve =
      "input fill, drain\noutput open\n"
      "A: whenever fill the valve shall immediately satisfy open\n"
      "B: whenever drain the valve shall immediately satisfy !open\n";
  EXPECT_EQ(only_component(valve).realizable.holds, false);
  EXPECT_EQ(only_component(valve + "assumption: the valve shall never satisfy fill & drain").realizable.holds, true);

  const auto impossible = only_component(valve + "assumption: the valve shall always satisfy fill & !fill");
  EXPECT_EQ(impossible.realizable.holds, std::nullopt);
  EXPECT_THAT(impossible.realizable.reason, HasSubstr("assumptions"));
}

TEST_F(Conflicts, AGeneralAssumptionLimitsTheInputsOfEachComponent) {
  const std::string valve =
      "input fill, drain\noutput open, alarm\ninternal both = fill & drain\n"
      "A: whenever fill the valve shall immediately satisfy open\n"
      "B: whenever drain the valve shall immediately satisfy !open\n";
  const auto assuming = [&](const std::string& response) {
    return only_component(valve + "E [assumption]: the environment shall always satisfy " + response);
  };
  EXPECT_THAT(assuming("!both").assumptions, ElementsAre("E"));
  EXPECT_EQ(assuming("!both").realizable.holds, true);
  EXPECT_EQ(assuming("fill + drain < 2").realizable.holds, true);
  EXPECT_EQ(assuming("fill | drain").realizable.holds, false);
  // The valve does not set the alarm, so it cannot use the alarm to keep the inputs apart.
  EXPECT_EQ(assuming("preBool(true, alarm) -> !both").realizable.holds, false);
}

TEST_F(Conflicts, TwoNamesForOneColumnAreNotTwoOutputs) {
  const Analysis analysis = replayed_analysis(
      read_requirements("output a, b\ncolumn b = \"a\"\nA: p shall always satisfy a\nB: p shall always satisfy !b"));
  EXPECT_EQ(analysis.components.at(0).realizable.holds, std::nullopt);
  EXPECT_EQ(analysis.components.at(0).realizable.reason, "'a' and 'b' are read from one column");
}

TEST_F(Conflicts, BreakingAnAssumptionIsNoImplementation) {
  const auto valve = only_component(
      "input fill\noutput open\n"
      "assumption: the valve shall always satisfy open -> fill\n"
      "A: the valve shall always satisfy open");
  EXPECT_EQ(valve.realizable.holds, std::nullopt);
}

TEST_F(Conflicts, APendingEventuallyMustBeAbleToEnd) {
  const std::string arm =
      "input go, blocked\noutput home\n"
      "A: upon go the arm shall eventually satisfy home\n";
  const std::string waits = "B: whenever blocked the arm shall immediately satisfy !home\n";
  EXPECT_EQ(only_component(arm + "B: upon go the arm shall for 3 ticks satisfy !home").realizable.holds, false);
  EXPECT_EQ(only_component(arm + "B: the arm shall for 3 ticks satisfy !home").realizable.holds, true);
  EXPECT_EQ(only_component(arm + "B: the arm shall never satisfy home").realizable.holds, false);

  const auto blocked = only_component(arm + waits);
  EXPECT_EQ(conflicts_of(blocked), (std::set<Ids>{{"A", "B"}}));
  EXPECT_EQ(blocked.consistent.holds, false);
  EXPECT_THAT(blocked.conflicts.at(0).witness.explanation, HasSubstr("pending for ever"));

  const std::string fair = "assumption: whenever blocked the arm shall eventually satisfy !blocked\n";
  EXPECT_EQ(only_component(arm + waits + fair).realizable.holds, true);
  EXPECT_EQ(only_component(arm + "B: the arm shall never satisfy home\n" + fair).realizable.holds, false);
}

TEST_F(Conflicts, AThousandTicksAreDecidedExactly) {
  const auto with_wait = [](int ticks) {
    return only_component(fmt::format("input go\noutput done\n"
                                      "A: upon go the job shall within 1000 ticks satisfy done\n"
                                      "B: the job shall for {} ticks satisfy !done",
                                      ticks),
                          {.generate_tests = true});
  };
  EXPECT_EQ(with_wait(999).realizable.holds, true);
  EXPECT_EQ(with_wait(1000).conflicts.at(0).witness.trace.steps(), 1001U);

  const auto bell =
      only_component("input press\noutput ring\nB: upon press the bell shall after 1000 ticks satisfy ring");
  EXPECT_EQ(bell.conflicts.at(0).witness.trace.steps(), 1002U);
}

TEST_F(Conflicts, RealTimeNeedsAPeriod) {
  const std::string text =
      "output done\nA: the job shall within 2 seconds satisfy done\nB: the job shall for 20 ticks satisfy !done";
  EXPECT_EQ(first_problem(analyze(read_requirements(text))), "no-time@2:1");
  EXPECT_EQ(only_component(text, {.period = 0.1}).realizable.holds, false);
  EXPECT_EQ(only_component(text, {.period = 0.05}).realizable.holds, true);
}

TEST_F(Conflicts, TheListIsCutAtItsLimitAndSaysSo) {
  std::string text = "output level: integer\n";
  for (int i = 0; i < 12; ++i) text += fmt::format("R{0}: the tank shall always satisfy level = {0}\n", i);
  EXPECT_EQ(only_component(text).conflicts.size(), 66U);
  const auto cut = only_component(text, {.max_conflicts = 5});
  EXPECT_EQ(cut.conflicts.size(), 5U);
  EXPECT_FALSE(cut.has_all_conflicts);
}

// The game of A and B without C never ends, so the subsets must be played one by one.
TEST_F(Conflicts, AllAreFoundEvenIfSomeSubsetCannotBeDecided) {
  const auto unit = only_component(
      "output n: integer\noutput p, q\n"
      "A: the unit shall always satisfy n = preInt(0, n) + 1\n"
      "B: the unit shall never satisfy n = -5\n"
      "C: the unit shall always satisfy n > -20\n"
      "D: the unit shall always satisfy p & n != -30\n"
      "E: the unit shall always satisfy p -> q\n"
      "F: the unit shall never satisfy q",
      {.time_limit = 2});
  EXPECT_EQ(conflicts_of(unit), (std::set<Ids>{{"D", "E", "F"}}));
  EXPECT_TRUE(unit.has_all_conflicts);
}

TEST_F(Conflicts, MtlMayLookAheadOnlySoFar) {
  const auto decide = [](const std::string& formulas) {
    return analyze(read_requirements("input a\noutput b\n" + formulas, "a.mtl"))
        .flawless()
        .components.at(0)
        .realizable.holds;
  };
  EXPECT_EQ(decide("A: a -> F[2,3] b\nB: b -> Y a"), false);
  EXPECT_EQ(decide("A: a -> F[0,3] b\nB: b -> Y a"), true);
  EXPECT_EQ(decide("A: a -> F b"), std::nullopt);
}

}  // namespace warrant::test
