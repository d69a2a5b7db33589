#include <warrant/signals/trace_file.hpp>

#include "analysed.hpp"

namespace warrant::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Findings = WithSolver;

TEST_F(Findings, AGapIsAnInputThatNoRowCovers) {
  const std::string rows =
      "input t: real\noutput heat\n"
      "A: whenever t < 18 the room shall immediately satisfy heat\n"
      "B: the room shall always satisfy t > 18 -> !heat\n";
  const auto open = only_component(rows);
  EXPECT_EQ(open.realizable.holds, true);
  EXPECT_THAT(column_of(open.gaps.at(0).witness, "t"), ElementsAre(18));
  EXPECT_EQ(only_component(rows + "C: whenever t = 18 the room shall immediately satisfy heat").complete.holds, true);
  EXPECT_EQ(only_component(rows + "assumption: the room shall never satisfy t = 18").complete.holds, true);
}

TEST_F(Findings, CompletenessAsksForNoUniqueValueAndFollowsTime) {
  const auto complete = [](const std::string& text) { return only_component("output a, b\n" + text).complete.holds; };
  EXPECT_EQ(complete("A: the unit shall always satisfy a | b"), true);
  EXPECT_EQ(complete("A: the unit shall always satisfy a -> b"), false);
  EXPECT_EQ(complete("A: the unit shall always satisfy a -> b\nB: the unit shall always satisfy a"), true);
  const auto timed = only_component("output a\nA: the unit shall for 4 ticks satisfy a");
  EXPECT_EQ(timed.gaps.at(0).witness.trace.steps(), 6U);
}

TEST_F(Findings, NeedlessRequirementsAreNamed) {
  const auto pump = only_component(
      "input level: real\ninput go\noutput flow\n"
      "assumption: the pump shall always satisfy level <= 10\n"
      "A: upon go the pump shall within 3 ticks satisfy flow\n"
      "B: upon go the pump shall within 5 ticks satisfy flow\n"
      "C: whenever level > 12 the pump shall immediately satisfy !flow\n"
      "D: the pump shall always satisfy level > 11 -> flow\n"
      "E: upon level > 9 the pump shall eventually satisfy flow");
  EXPECT_THAT(pump.never_triggered, ElementsAre("C", "D"));
  EXPECT_THAT(pump.implied, ElementsAre("B"));
  EXPECT_THAT(pump.notes, IsEmpty());
}

TEST_F(Findings, ComponentsAreLinkedByOutputsAlsoThroughInternals) {
  const Analysis analysis =
      replayed_analysis(read_requirements("input go\noutput a, b, c\ninternal both = a & b\n"
                                          "A: the unit shall always satisfy go -> a\n"
                                          "B: the unit shall always satisfy go -> c\n"
                                          "C: the unit shall never satisfy both\n"
                                          "D: \"It is quiet.\""));
  ASSERT_EQ(analysis.components.size(), 2U);
  EXPECT_EQ(analysis.components[0].name, "a, b");
  EXPECT_THAT(analysis.components[0].requirements, ElementsAre("A", "C"));
  EXPECT_EQ(analysis.skipped.at(0).requirement, "D");
}

TEST_F(Findings, AVariableWithNoRoleStopsOnlyItsComponent) {
  const auto result =
      analyze(read_requirements("output a\nA: the unit shall always satisfy a\nB: the unit shall always satisfy b"));
  EXPECT_EQ(first_problem(result), "no-role@3:1");
  EXPECT_THAT(result.diagnostics().at(0).hint, HasSubstr("'input b' or 'output b'"));
  EXPECT_EQ(result->components.at(0).realizable.holds, true);
  EXPECT_EQ(result->components.at(1).realizable.holds, std::nullopt);
}

TEST_F(Findings, NothingToAnalyseIsAnError) {
  EXPECT_EQ(first_problem(analyze(read_requirements("A: \"It is quiet.\""))), "nothing-to-analyze@0:0");
}

TEST_F(Findings, TestsAreShortestAndObeyOtherComponentsToo) {
  const ScratchDir scratch;
  const Analysis analysis =
      replayed_analysis(read_requirements("input go, key\noutput run, horn\n"
                                          "a/1: upon go the cart shall for 3 ticks satisfy run\n"
                                          "A_1: whenever go the cart shall immediately satisfy horn & key\n"
                                          "C: whenever go & !key the cart shall immediately satisfy run"),
                        {.period = 0.5, .test_folder = scratch.path()});
  ASSERT_EQ(analysis.tests.size(), 3U);
  const Trace written = read_trace(scratch.path() / "a_1.csv").flawless();
  EXPECT_THAT(written.find("time")->values, ElementsAre(0, 0.5, 1, 1.5));
  EXPECT_THAT(written.find("key")->values, ElementsAre(1, 0, 0, 0));
  EXPECT_EQ(analysis.tests[1].file, (scratch.path() / "A_1_2.csv").string());
  EXPECT_THAT(analysis.tests[2].reason, HasSubstr("no run exercises it"));
}

TEST_F(Findings, ALongSearchCanBeCancelled) {
  const auto loaded =
      read_requirements("output y: real\nA: the unit shall always satisfy y = preReal(0, y) + 1 & y < 1e9");
  int reports = 0;
  const Execution execution{.progress = [&](std::uint64_t, std::uint64_t) { return ++reports < 2; }};
  EXPECT_EQ(first_problem(analyze(loaded, {.time_limit = 1000, .execution = execution})), "cancelled@0:0");
}

}  // namespace warrant::test
