#include <algorithm>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include <warrant/logic/selection.hpp>
#include <warrant/monitor/observer.hpp>

#include "monitor/runs.hpp"

namespace warrant::test {
namespace {

using ::testing::ElementsAre;

Result<std::vector<Finding>> check_all(const std::string& text, const std::string& columns,
                                       const MonitorOptions& options = {}) {
  const Specification specification = specification_of(text);
  return check(specification, select_requirements(specification).value(), trace_of(columns).view(), options);
}

Finding only_finding(const std::string& text, const std::string& columns) {
  return check_all(text, columns).flawless().front();
}

}  // namespace

TEST(Explanations, GiveTheTriggerTheDeadlineAndTheValues) {
  const Finding late = only_finding("in auto upon low the pump shall within 2 seconds satisfy flow > 3",
                                    "time=0,1,2,3,4 auto=11111 low=01010 flow=00121");
  EXPECT_EQ(
      late.explanation,
      "'low' held at step 1 (1 s) in 'auto', so 'flow > 3' had to be true within 2 seconds, but had not been when "
      "that time was up at step 3 (3 s); there auto = true, low = true, flow = 2");
  EXPECT_EQ(late.trigger_step, 1U);
  EXPECT_EQ(late.time, 3.0);
  EXPECT_EQ(only_finding("upon c the u shall after 2 ticks satisfy r", "c=1010 r=0001").trigger_step, 2U);
  EXPECT_EQ(only_finding("whenever c the u shall at the next timepoint satisfy r", "c=0110 r=0001").trigger_step, 1U);
}

TEST(Explanations, SayWhyARequirementIsUntested) {
  const char* rows[][3] = {
      {"in m the u shall always satisfy r", "m=0 r=1", "no step in 'm'"},
      {"upon c the u shall within 5 ticks satisfy r", "c=? r=0", "hide whether there was a trigger"},
      {"upon c the u shall always satisfy r", "c=0 r=1", "'c' never held"},
      {"the u shall always satisfy x > 2 -> r", "x=0 r=1", "the guard 'x > 2' was never true"},
      {"the u shall always satisfy !a | r", "a=0 r=1", "'!a' was true wherever it mattered"},
      {"the u shall for 3 ticks satisfy r", "r=1", "cut every obligation short"},
      {"the u shall always satisfy x < 2", "x=1?", "at step 1; there x = missing"},
      {"the u shall with probability > 0.9 always satisfy r", "r=11", "cannot decide a probability"},
      {"the u shall with probability > 0.9 always satisfy r", "r=10", "breaks the sentence at step 1"},
  };
  for (const auto& [text, columns, words] : rows) {
    const Finding finding = only_finding(text, columns);
    EXPECT_EQ(finding.verdict, Verdict::untested) << text;
    EXPECT_THAT(finding.explanation, ::testing::HasSubstr(words));
  }
}

TEST(Margins, AreTheLeastDistanceThatAnObligationHad) {
  const std::tuple<const char*, const char*, std::optional<double>> rows[] = {
      {"the u shall always satisfy x < 7", "x=1524", 2},
      {"the u shall always satisfy x < 7", "x=1894", -2},
      {"the u shall never satisfy x > 7 | x < 1", "x=2524", 1},
      {"the u shall always satisfy a -> x < 7", "a=101 x=391", 4},
      {"upon c the u shall for 1 tick satisfy x >= 2", "c=0100 x=0540", 2},
      {"the u shall eventually satisfy x > 2", "x=1391", 7},
      {"the u shall within 2 ticks satisfy x > 5", "x=1329", -2},
      {"the u shall before s satisfy x > 1", "s=0010 x=2499", 3},
      {"in m the u shall finally satisfy x > 1", "m=11011 x=03009", 2},
      {"the u shall always satisfy r & x < 7", "r=10 x=11", std::nullopt},
      {"the u shall always satisfy r", "r=11", std::nullopt},
      {"p -> x < 7", "p=01 x=96", 1},
  };
  for (const auto& [text, columns, margin] : rows) EXPECT_EQ(only_finding(text, columns).margin, margin) << text;
}

TEST(Margins, OfADeadlineAreTheLeastOfTheBestInEachWindow) {
  constexpr std::ptrdiff_t bound = 9;
  const Specification specification = specification_of("whenever c the u shall within 9 ticks satisfy x > 0.5");
  std::mt19937 random(5);
  for (int run = 0; run < 200; ++run) {
    Trace trace{{{"c", {1}}, {"x", {0}}}};
    for (std::ptrdiff_t step = 1; step < 200; ++step) {
      trace.columns[0].values.push_back(step + bound < 200 && random() % 9 == 0 ? 1 : 0);
      trace.columns[1].values.push_back(static_cast<double>(random() % 40) - 25);
    }
    double least = INFINITY;
    for (std::size_t step = 0; step < trace.steps(); ++step) {
      const double* window = &trace.columns[1].values[step];
      if (trace.columns[0].values[step] == 1)
        least = std::min(least, *std::max_element(window, window + bound + 1) - 0.5);
    }
    ASSERT_EQ(finding_of(specification, trace).margin, least);
  }
}

TEST(Columns, ThatAreMissingSpoilOnlyTheRequirementsThatNeedThem) {
  const auto findings =
      check_all("A: the u shall always satisfy sped < 5\nB: the u shall always satisfy r", "speed=1 r=1");
  EXPECT_EQ(first_problem(findings), "missing-column@1:1");
  EXPECT_THAT(findings.diagnostics()[0].hint, ::testing::HasSubstr("'speed'"));
  EXPECT_FALSE(findings->at(0).is_checked);
  EXPECT_EQ(findings->at(1).verdict, Verdict::passed);

  const auto assumed = check_all("R: the u shall always satisfy r\nassumption1: the u shall always satisfy a", "r=1");
  EXPECT_EQ(assumed->front().verdict, Verdict::untested);
}

TEST(Columns, MayHaveOtherNames) {
  const char* scalar = "the u shall always satisfy speed < 5";
  EXPECT_EQ(check_all(scalar, "speed=9 v=1", {.columns = {{"speed", "v"}}}).flawless()[0].verdict, Verdict::passed);
  EXPECT_EQ(first_problem(check_all(scalar, "v=1", {.columns = {{"sped", "v"}}})), "unknown-name@0:0");
  const char* vector = "input p: real[2]\nR: the u shall always satisfy p[1] < p[2]";
  EXPECT_EQ(check_all(vector, "p(1)=1 p(2)=2").flawless()[0].verdict, Verdict::passed);
  EXPECT_EQ(check_all(vector, "q_1=3 q_2=2", {.columns = {{"p", "q"}}}).flawless()[0].verdict, Verdict::failed);
  EXPECT_EQ(check_all(vector, "p[0]=3 p[1]=1 p[2]=2").diagnostics().at(0).code, "ambiguous-column");
}

TEST(Columns, WithValuesOfAnotherTypeAreReported) {
  const auto flags = check_all("the u shall always satisfy r", "r=1?21");
  EXPECT_THAT(flags.diagnostics().at(0).message, ::testing::HasSubstr("holds 2 at step 2"));
  const auto whole = check_all("input n: integer\nR: the u shall always satisfy n != 2", "n=1,2.5");
  EXPECT_EQ(whole->front().verdict, Verdict::untested);
  EXPECT_EQ(whole.diagnostics().at(0).code, "bad-value");
}

TEST(Columns, OfBooleansAreReadExactlyInWholeWords) {
  const Specification specification = specification_of("the u shall never satisfy r");
  const std::pair<double, Answer> rows[] = {
      {-0.0, passed}, {1, failed_at(77)}, {NAN, untested}, {-1, untested}, {1e-320, untested}};
  for (const auto& [value, answer] : rows) {
    Trace trace{{{"r", std::vector<double>(200)}}};
    trace.columns[0].values[77] = value;
    EXPECT_EQ(by_check(specification, trace), answer) << value;
  }
}

TEST(Traces, ThatCannotBeJudgedAreErrors) {
  const char* timed = "the u shall within 2 seconds satisfy r";
  EXPECT_EQ(first_problem(check_all(timed, "r=1")), "no-time@1:1");
  EXPECT_EQ(first_problem(check_all(timed, "r= time=")), "empty-trace@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=111 time=021")), "bad-time@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=11 time=0?")), "bad-time@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=1", {.period = -1})), "bad-period@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=1 time=0", {.tolerance = -1})), "bad-tolerance@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=1 r=0 time=0")), "duplicate-column@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=11 time=05", {.period = 1})), "period-mismatch@0:0");
  EXPECT_EQ(first_problem(check_all(timed, "r=1 time=0", {.max_gap = 0})), "bad-gap@0:0");
}

TEST(Traces, MustAgreeWithThePeriodButForJitter) {
  const char* timed = "the u shall within 4 seconds satisfy r";
  EXPECT_FALSE(check_all(timed, "r=00001 time=0,1.1,2.2,3.3,4.4", {.period = 1}).has_value());
  EXPECT_EQ(check_all(timed, "r=00001 time=7,8.1,8.9,10.2,11", {.period = 1}).flawless()[0].verdict, Verdict::passed);
  EXPECT_TRUE(check_all("the u shall within 4 ticks satisfy r", "r=01 time=05", {.period = 1}).ok());
}

TEST(SignalsNeeded, IncludeThoseOfAssumptions) {
  const Specification specification = specification_of(
      "R: in m the u shall always satisfy r\nS: the u shall always satisfy s\nassumption1: the u shall always satisfy "
      "a");
  EXPECT_THAT(signals_needed(specification, first_requirement), ElementsAre("m", "r", "a"));
}

TEST(Observers, KeepCountersWhateverTheBound) {
  for (const char* timing : {"within", "for", "after"}) {
    System system;
    const Specification specification =
        specification_of(std::string("in m upon c the u shall ") + timing + " 1000000 ticks satisfy r");
    const auto bind = [&](Expr variable) {
      return system.add_input(specification.graph.name(variable), Type::boolean);
    };
    ASSERT_TRUE(observe(system, specification, 0, bind).ok());
    EXPECT_TRUE(system.delay_lines.empty());
    EXPECT_LE(system.states.size(), 9U);
  }
}

TEST(Observers, RefuseLookAheadWithoutBound) {
  System system;
  const auto bind = [&](Expr) { return system.add_input("signal", Type::boolean); };
  EXPECT_EQ(first_problem(observe(system, specification_of("p -> F q"), 0, bind)), "look-ahead@1:1");
  EXPECT_TRUE(system.states.empty());
}

}  // namespace warrant::test
