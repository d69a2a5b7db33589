#include <cmath>

#include <gmock/gmock.h>

#include "monitor/runs.hpp"

namespace warrant::test {
namespace {

using ::testing::HasSubstr;

struct VerdictRow {
  const char* text;
  const char* trace;
  Answer answer;
  MonitorOptions options{};
};

void expect_on_all_monitors(std::initializer_list<VerdictRow> rows) {
  for (const auto& [text, columns, answer, options] : rows) {
    SCOPED_TRACE(std::string(text) + " on " + columns);
    const Specification specification = specification_of(text);
    const Trace trace = trace_of(columns);
    EXPECT_EQ(by_check(specification, trace, options), answer);
    EXPECT_EQ(by_chunks(specification, trace, 1, options), answer);
    EXPECT_EQ(by_steps(specification, trace, options).value_or(answer), answer);
    EXPECT_EQ(by_observer(specification, trace, options).value_or(answer), answer);
  }
}

}  // namespace

TEST(Verdicts, CountTheStepsOfADurationAsFretDoes) {
  expect_on_all_monitors({
      {"the fan shall for 1 tick satisfy spin", "spin=01", failed_at(0)},
      {"the fan shall for 1 tick satisfy spin", "spin=10", failed_at(1)},
      {"the fan shall for 1 tick satisfy spin", "spin=110", passed},
      {"constant warmup = 5\nR: in idle the pump shall for warmup ticks satisfy !flow", "idle=0111111 flow=1000001",
       failed_at(6)},
      {"upon go the arm shall eventually satisfy home", "go=100 home=001", passed},
      {"upon go the arm shall eventually satisfy home", "go=100 home=000", failed_at(2)},
      {"in m the arm shall eventually satisfy home", "m=1100 home=0011", failed_at(2)},
      {"the rig shall always satisfy (a & b) = c", "a=110 b=100 c=100", passed},
  });
}

TEST(Verdicts, AreUntestedWhereTheyHoldOnlyVacuously) {
  expect_on_all_monitors({
      {"in m the u shall always satisfy r", "m=000 r=111", untested},
      {"upon c the u shall always satisfy r", "c=000 r=111", untested},
      {"the u shall always satisfy a -> r", "a=000 r=111", untested},
      {"the u shall always satisfy (a -> r) & (b -> r)", "a=000 b=000 r=111", untested},
      {"the u shall always satisfy (a -> r) & (b -> r)", "a=000 b=010 r=111", passed},
      {"the u shall always satisfy a -> b -> r", "a=100 b=010 r=111", untested},
      {"the u shall never satisfy persisted(3, p)", "p=111", untested},
      {"the u shall never satisfy persisted(3, p)", "p=1110", passed},
      {"the u shall never satisfy q & persisted(3, p)", "p=111 q=010", untested},
      {"upon c the u shall at the next timepoint satisfy r", "c=001 r=111", untested},
      {"upon c the u shall within 5 ticks satisfy r", "c=010 r=100", untested},
      {"upon c the u shall for 5 ticks satisfy r", "c=010 r=111", untested},
      {"upon c the u shall after 1 tick satisfy r", "c=010 r=000", untested},
      {"the u shall until s satisfy r", "s=100 r=000", untested},
      {"the u shall until s satisfy r", "s=000 r=111", passed},
      {"the u shall before s satisfy r", "s=000 r=000", untested},
      {"the u shall always satisfy prevOcc(p, q)", "p=001 q=000", untested},
      {"p -> F[0,2] q", "p=000 q=111", untested},
      {"R [first]: G (p -> X q)", "p=100 q=010", passed},
      {"R [first]: G[0,5] p", "p=111", untested},
      {"R [first]: LAST V (p -> X q)", "p=000 q=010", untested},
      {"R [first]: LAST V (p -> X q)", "p=100 q=010", passed},
      {"s T (p -> q)", "s=010 p=000 q=111", untested},
      {"the u shall always satisfy alarm <-> persisted(3, p)", "alarm=000 p=111", untested},
      {"the u shall always satisfy alarm = persisted(3, p)", "alarm=0001 p=1111", passed},
      {"the u shall never satisfy alarm xor persisted(3, p)", "alarm=000 p=111", untested},
      {"internal ok = a -> r\nR: the u shall always satisfy ok", "a=000 r=111", untested},
      {"internal ok = a -> r\nR: the u shall always satisfy ok", "a=010 r=111", passed},
      {"internal ok = preBool(true, ok) & r\nR: the u shall always satisfy ok", "r=111", passed},
  });
}

TEST(Verdicts, SeeAGuardThatIsSpeltAsADisjunction) {
  expect_on_all_monitors({
      {"the u shall always satisfy !a | r", "a=000 r=111", untested},
      {"the u shall always satisfy r | !a", "a=000 r=010", untested},
      {"the u shall always satisfy !a | r", "a=010 r=010", passed},
      {"the u shall always satisfy !a | !b | r", "a=100 b=010 r=111", untested},
      {"the u shall always satisfy !a | !b | r", "a=110 b=010 r=111", passed},
      {"the u shall always satisfy (!a | r) & (b -> r)", "a=000 b=000 r=111", untested},
      {"R [first]: G (!p | F q)", "p=000 q=010", untested},
      {"the u shall always satisfy !a | !b", "a=000 b=010", passed},
      {"the u shall always satisfy a | b", "a=111 b=000", passed},
      {"upon c the u shall within 2 ticks satisfy !busy | done", "c=100 busy=110 done=000", passed},
  });
  const Specification both = specification_of(
      "internal ok = !a | r\nA: the u shall eventually satisfy ok\nB: the u shall always satisfy ok\n"
      "C: the u shall immediately satisfy ok");
  const std::size_t all[] = {0, 1, 2};
  const std::vector<Finding> findings = check(both, all, trace_of("a=00 r=00").view()).flawless();
  EXPECT_EQ(findings[0].verdict, Verdict::passed);
  EXPECT_EQ(findings[1].verdict, Verdict::untested);
  EXPECT_EQ(findings[2].verdict, Verdict::untested);
}

TEST(Verdicts, RestOnNoDurationThatAGapCutsInto) {
  const char* during = "upon c the u shall for 3 seconds satisfy r";
  const std::string stamps = "time=0,1,2,3,4,5,60,61,62,63,64 ";
  const std::tuple<const char*, const char*, Answer, std::optional<double>> rows[] = {
      {during, "c=00001000000 r=00001100000", untested, {}},
      {during, "c=00001000000 r=00001100000", passed, 55},
      {during, "c=00001000000 r=00001000000", failed_at(5), {}},
      {during, "c=01000010000 r=11111111111", passed, {}},
      {during, "c=01000010000 r=11111111111", untested, 0.5},
      {during, "c=10000100000 r=11111111111", untested, {}},
      {"the u shall for 60 seconds satisfy r", "r=11111111111", untested, {}},
      {"upon c the u shall after 3 seconds satisfy r", "c=00001000000 r=00000010000", untested, {}},
      {"upon c the u shall after 3 seconds satisfy r", "c=10000000000 r=00001000000", passed, {}},
      {"upon c the u shall within 60 seconds satisfy r", "c=00001000000 r=00000010000", passed, {}},
      {"upon c the u shall within 3 seconds satisfy r", "c=00001000000 r=00000010000", failed_at(6), {}},
      {"in m upon c the u shall within 3 seconds satisfy r", "m=11111100000 c=10000100000 r=10000000000", untested, {}},
      {"in m upon c the u shall within 3 seconds satisfy r", "m=11111100000 c=10000100000 r=10000100000", passed, {}},
      {"in m upon c the u shall within 60 seconds satisfy r", "m=11111111000 c=00000100000 r=00000010000", passed, {}},
      {"upon c the u shall for 3 ticks satisfy r", "c=00001000000 r=11111111111", passed, {}},
      {"c -> H[0, 3 seconds] r", "c=00000010000 r=11111111111", untested, {}},
      {"c -> G[0, 3 seconds] r", "c=00001000000 r=11111111111", untested, {}},
      {"c -> !O[0, 3 seconds] r", "c=00000010000 r=00000000000", untested, {}},
      {"c -> O[0, 3 seconds] r", "c=00000001000 r=00000010000", passed, {}},
      {"R: the u shall always satisfy r\nassumption: the u shall for 9 seconds satisfy r",
       "r=11111111111",
       untested,
       {}},
  };
  for (const auto& [text, columns, answer, max_gap] : rows) {
    SCOPED_TRACE(std::string(text) + " on " + columns);
    const Specification specification = specification_of(text);
    const Trace trace = trace_of(stamps + columns);
    EXPECT_EQ(by_check(specification, trace, {.max_gap = max_gap}), answer);
    EXPECT_EQ(by_chunks(specification, trace, 1, {.max_gap = max_gap}), answer);
    EXPECT_EQ(by_steps(specification, trace, {.max_gap = max_gap}).value_or(answer), answer);
  }
  const auto finding = [&](const char* columns) { return finding_of(specification_of(during), trace_of(columns)); };
  EXPECT_THAT(finding("time=0,1,2,60 c=1000 r=1110").explanation, HasSubstr("no sample between 2 s and 60 s"));
  EXPECT_EQ(finding("time=0,60,120,180 c=1000 r=1000").verdict, Verdict::passed);  // Slow sampling has no gap.
}

TEST(Verdicts, NameTheFirstStepAtWhichLookAheadIsCertainToFail) {
  expect_on_all_monitors({
      {"p -> F[0,2] q", "p=0100000 q=1000000", failed_at(3)},
      {"p -> F[0,9] q", "p=0100 q=1000", failed_at(3)},
      {"p -> G[0,5] q", "p=0100000 q=1110111", failed_at(3)},
      {"p -> G q", "p=0100000 q=1111101", failed_at(5)},
      {"p -> (q U r)", "p=1000 q=1100 r=0001", failed_at(2)},
      {"(p -> F[0,5] q) & r", "p=100000 q=000000 r=101111", failed_at(1)},
      {"p -> F[0, 2 seconds] q", "time=0,1,2,3 p=1000 q=0001", failed_at(2)},
      {"whenever c the u shall immediately satisfy persists(4, p)", "c=100000 p=110111", failed_at(2)},
      {"whenever c the u shall immediately satisfy nextOcc(p, q)", "c=10000 p=00010 q=11101", failed_at(3)},
  });
}

TEST(Verdicts, DependOnAMissingSampleOnlyIfTheRequirementDoes) {
  expect_on_all_monitors({
      {"the u shall always satisfy x < 5", "x=1?1", untested},
      {"the u shall never satisfy x > 5", "x=1?1", untested},
      {"the u shall always satisfy x != 5", "x=1?1", untested},
      {"the u shall always satisfy x < 5", "x=1?7", failed_at(2)},
      {"the u shall always satisfy a -> x < 5", "a=101 x=1?1", passed},
      {"in m the u shall always satisfy r", "m=1?1 r=111", passed},
      {"upon c the u shall within 2 ticks satisfy r", "c=1000 r=0?10", passed},
      {"upon c the u shall within 2 ticks satisfy r", "c=1000 r=0?00", untested},
      {"the u shall finally satisfy r", "r=11?", untested},
      {"the u shall never satisfy x / y > 1", "x=10 y=20", untested},
      {"the u shall always satisfy ite(a, x, y) < 5", "a=1? x=11 y=19", untested},
      {"the u shall always satisfy r", "r=121", untested},
      {"the u shall always satisfy limit > 1", "x=11", untested, {.constants = {{"limit", NAN}}}},
      {"the u shall always satisfy limit > 1", "x=11", passed, {.constants = {{"limit", 2}}}},
  });
}

TEST(Verdicts, MeasureRealTimeOnStampsOrInPeriods) {
  const char* within = "upon c the u shall within 250 milliseconds satisfy r";
  const char* during = "upon c the u shall for 250 milliseconds satisfy r";
  const char* after = "upon c the u shall after 250 milliseconds satisfy r";
  expect_on_all_monitors({
      {within, "c=1000 r=0010", passed, {.period = 0.1}},
      {within, "c=1000 r=0001", failed_at(3), {.period = 0.1}},
      {within, "c=100 r=000", untested, {.period = 0.1}},
      {within, "time=0,0.1,0.2,0.3 c=1000 r=0001", failed_at(3)},
      {within, "time=0,0.01,0.25,9 c=1000 r=0010", passed},
      {within, "time=0,0.01,0.25,9 c=1000 r=0001", failed_at(2)},
      {within, "time=0,0.250001 c=10 r=01", failed_at(1)},
      {during, "c=1000 r=1110", passed, {.period = 0.1}},
      {during, "c=100 r=111", untested, {.period = 0.1}},
      {during, "time=0,0.25,0.25,1 c=1000 r=1100", failed_at(2)},
      {after, "c=1000 r=0001", passed, {.period = 0.1}},
      {after, "time=0,0.25,0.26 c=100 r=010", failed_at(1)},
      {after, "time=0,0.25,0.26 c=100 r=001", passed},
  });
}

TEST(Verdicts, IgnoreRoundingInTimeStamps) {
  const Specification specification = specification_of("upon c the u shall after 0.3 seconds satisfy r");
  for (const double origin : {0.0, 1.8e9}) {
    Trace trace{{{"time"}, {"c"}, {"r"}}};
    for (int step = 0; step < 7000; ++step) {
      trace.columns[0].values.push_back(origin + 0.1 * step);
      trace.columns[1].values.push_back(step % 7 == 0 ? 1 : 0);
      trace.columns[2].values.push_back(step % 7 == 4 ? 1 : 0);
    }
    EXPECT_EQ(by_check(specification, trace), passed);
    EXPECT_EQ(by_steps(specification, trace), passed);
    EXPECT_EQ(by_check(specification, trace, {.period = 0.1}), passed);
  }
}

TEST(Verdicts, ApplyTheToleranceToEqualityOfRealsOnly) {
  expect_on_all_monitors({
      {"the u shall always satisfy x = 0.3", "x=0.3,0.301", failed_at(1)},
      {"the u shall always satisfy x = 0.3", "x=0.3,0.301", passed, {.tolerance = 0.01}},
      {"the u shall always satisfy x != 0.3", "x=0.4,0.301", failed_at(1), {.tolerance = 0.01}},
      {"the u shall always satisfy x <= 0.3", "x=0.3,0.301", failed_at(1), {.tolerance = 0.01}},
  });
}

TEST(Verdicts, VerifyNothingUnderABrokenAssumption) {
  const char* text = "R: the u shall always satisfy r\ninput_assumption: the u shall always satisfy a";
  expect_on_all_monitors({
      {text, "r=111 a=111", passed},
      {text, "r=111 a=110", untested},
      {text, "r=111 a=1?1", untested},
      {text, "r=101 a=110", failed_at(1)},
      {"R: the u shall always satisfy r\nS: the other shall satisfy r\nassumption: the other shall always satisfy a",
       "r=111 a=000", passed},
      {"R: the u shall always satisfy r\nassumption: the environment shall always satisfy a", "r=111 a=000", untested},
  });
  EXPECT_THAT(finding_of(specification_of(text), trace_of("r=111 a=110")).explanation,
              HasSubstr("breaks the assumption input_assumption at step 2"));
}

}  // namespace warrant::test
