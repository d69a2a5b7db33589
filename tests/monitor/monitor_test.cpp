#include <atomic>
#include <cstdlib>
#include <new>

#include <warrant/logic/selection.hpp>
#include <warrant/monitor/monitor.hpp>

#include "monitor/runs.hpp"

namespace {

std::atomic<std::size_t> allocation_count;

}  // namespace

#ifndef KEEPS_OPERATOR_NEW
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocation_count;
  return std::malloc(size + 1);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

namespace warrant::test {
namespace {

/// The standing after each step of a trace, whose columns are in the monitor's order.
std::string standings(const std::string& text, const std::string& columns) {
  const Specification specification = specification_of(text);
  Monitor monitor = Monitor::create(specification, first_requirement).flawless();
  const Trace trace = trace_of(columns);
  std::vector<std::string> words;
  std::vector<double> row(trace.columns.size());
  for (std::size_t step = 0; step < trace.steps(); ++step) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = trace.columns[i].values[step];
    monitor.step(row.data());
    words.emplace_back(name_of(monitor.standing(0)));
  }
  return join(words, " ");
}

}  // namespace

TEST(Monitor, TellsWhereARequirementStands) {
  EXPECT_EQ(standings("upon go the arm shall eventually satisfy home", "go=100 home=001"), "open open met");
  EXPECT_EQ(standings("upon go the arm shall within 1 tick satisfy home", "go=0101000 home=0010010"),
            "idle open met open failed failed failed");
  EXPECT_EQ(standings("go -> F[0,2] home", "go=01001000 home=00100000"), "idle open met met open open failed failed");
}

TEST(Monitor, RefusesTimeThatRunsBackwardsAndGoesOn) {
  const Specification specification = specification_of("the u shall within 2 seconds satisfy r");
  Monitor monitor = Monitor::create(specification, first_requirement).flawless();
  ASSERT_EQ(join(monitor.signals()), "r, time");
  const double rows[][2] = {{0, 5}, {1, 4}, {0, 7}};
  EXPECT_FALSE(monitor.step(rows[0]));
  EXPECT_THROW(monitor.step(rows[1]), Failure);
  EXPECT_TRUE(monitor.step(rows[2]));
  EXPECT_EQ(monitor.findings()->front().step, 1U);
  monitor.restart();
  EXPECT_FALSE(monitor.step(rows[1]));
  EXPECT_EQ(monitor.verdict(0), Verdict::passed);
}

TEST(Monitor, RefusesWhatItCannotKeepInFixedMemory) {
  const Specification specification = specification_of("O[1 seconds, 2 seconds] p");
  EXPECT_EQ(first_problem(Monitor::create(specification, first_requirement)), "needs-period@1:1");
  EXPECT_TRUE(Monitor::create(specification, first_requirement, {.period = 0.5}).ok());
}

TEST(Monitor, NeverAllocatesOnceCreated) {
  const Specification specification = specification_of(
      "A: upon a the u shall within 300 ticks satisfy x > 5\n"
      "B: whenever a the u shall immediately satisfy nextOcc(b, x < 100)\n"
      "C: the u shall always satisfy b -> occurred(700, 900, a) & preReal(0, 2 * x) < 50\n"
      "D: whenever a the u shall immediately satisfy occurs(2000, a) | !persists(2000, true)\n"
      "E: the u shall always satisfy x < 9\n");
  const std::vector<std::size_t> selection = select_requirements(specification).value();
  Monitor monitor = Monitor::create(specification, selection).flawless();
  ASSERT_EQ(join(monitor.signals()), "a, x, b");
  const std::size_t before = allocation_count;
  if (before == 0) GTEST_SKIP() << "allocations are not counted in this build";
  for (int run = 0; run < 2; ++run) {
    monitor.restart();
    for (int step = 1; step <= 30'000; ++step) {
      const double row[] = {step % 100 == 0 ? 1.0 : 0.0, static_cast<double>(step % 10), step % 9000 == 0 ? 1.0 : 0.0};
      monitor.step(row);
      if (step % 777 == 0) static_cast<void>(monitor.standing(1));
    }
  }
  const Verdict verdicts[] = {monitor.verdict(0), monitor.verdict(1), monitor.verdict(2), monitor.verdict(3),
                              monitor.verdict(4)};
  EXPECT_EQ(allocation_count, before);
  for (std::size_t i = 0; i < 5; ++i) EXPECT_EQ(verdicts[i], i < 4 ? Verdict::passed : Verdict::failed) << i;
}

}  // namespace warrant::test
