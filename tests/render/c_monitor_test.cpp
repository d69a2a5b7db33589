#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "render/suite.hpp"

namespace warrant::test::c_monitor {

#define SKIP_WITHOUT_C_COMPILER() \
  if (!is_installed("cc")) GTEST_SKIP() << "there is no C compiler named cc"

/// Reads a line for each step: 1 to begin a run, then every signal. Prints the verdict of every requirement.
constexpr const char* driver = R"(#include <stdio.h>
#include "requirements_monitor.h"
static double next(void) {{ double value = -1; return scanf("%lf", &value) == 1 ? value : -1; }}
int main(void) {{
  static requirements_monitor monitor;
  static requirements_monitor_inputs in;
  for (double begins; (begins = next()) >= 0; puts("")) {{
    if (begins) requirements_monitor_reset(&monitor);
{}    requirements_monitor_step(&monitor, &in);
    for (int i = 0; i < requirements_monitor_count; ++i) putchar('0' + monitor.results[i].verdict);
  }}
  return 0;
}}
)";

std::string compile(const ScratchDir& scratch, const Rendering& rendering) {
  std::string reads;
  for (const RenderedSymbol& symbol : rendering.models.front().symbols) {
    if (symbol.size == 0) reads += fmt::format("    in.{} = next();\n", symbol.name);
    for (std::size_t i = 0; i < symbol.size; ++i) reads += fmt::format("    in.{}[{}] = next();\n", symbol.name, i);
  }
  write_files(rendering, scratch.path()).flawless();
  const std::string program = scratch.path() / "monitor";
  const Exit exit = run_program({"cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-o", program,
                                 scratch.write("main.c", fmt::format(fmt::runtime(driver), reads)),
                                 scratch.path() / "requirements_monitor.c", "-lm"});
  EXPECT_EQ(exit.code, 0) << exit.err.substr(0, 3000);
  return program;
}

/// In a merged monitor each component has signals of its own, so one run takes a trace of each.
Verdicts execute(const Suite& suite, const Rendering& rendering) {
  constexpr std::size_t steps = 24;
  std::size_t runs = 0;
  for (const auto& [component, traces] : suite.traces) runs = std::max(runs, traces.size());
  std::string input;
  for (std::size_t run = 0; run < runs; ++run) {
    std::vector<std::span<const double>> columns;
    for (const RenderedSymbol& symbol : rendering.models.front().symbols) {
      const std::vector<Trace>& traces = suite.traces.at(symbol.component);
      for (std::size_t i = 0; i < std::max<std::size_t>(symbol.size, 1); ++i) {
        columns.emplace_back(column_of(traces[run % traces.size()], symbol, i));
      }
    }
    for (std::size_t step = 0; step < steps; ++step) {
      input += step == 0 ? "\n1" : "\n0";
      for (const auto column : columns) input += " " + format_number(column[step % column.size()]);
    }
  }

  const ScratchDir scratch;
  std::istringstream output(run_program({compile(scratch, rendering)}, input).out);
  const std::vector<std::string> lines{std::istream_iterator<std::string>(output), {}};
  std::vector<const RenderedRequirement*> order;
  for (const RenderedRequirement& result : rendering.results) {
    if (result.is_rendered) order.push_back(&result);
  }
  std::ranges::stable_partition(order, &RenderedRequirement::is_assumption);
  Verdicts verdicts;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::vector<Trace>& traces = suite.traces.at(order[i]->component);
    for (std::size_t run = 0; run < traces.size(); ++run) {
      verdicts[{order[i]->id, run}] = static_cast<Verdict>(lines.at(run * steps + traces[run].steps() - 1).at(i) - '0');
    }
  }
  return verdicts;
}

TEST(CMonitor, AgreesWithFretAndOurMonitorOnEveryTemplate) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  SKIP_WITHOUT_C_COMPILER();
  const Suite suite = vector_suite(Extent::whole);
  const Rendering rendering = suite.render_to(Target::c, true);
  EXPECT_EQ(count_templates(suite, rendering), 288U);
  const std::size_t compared = expect_agreement(suite, rendering, execute(suite, rendering), Agreement::exact);
  EXPECT_GT(compared, 11800U);
  RecordProperty("traces", static_cast<int>(compared));
}

TEST(CMonitor, AgreesWithOurMonitorOnOtherFeaturesAndOnNaN) {
  SKIP_WITHOUT_C_COMPILER();
  Suite suite = feature_suite();
  if (!conformance_dir().empty()) {
    for (const Specification& study : case_studies(true)) suite.add(study, study.requirements.front().project + ".");
  }
  suite.add_random_traces(60, true);
  const Rendering rendering = suite.render_to(Target::c, true);
  EXPECT_GT(expect_agreement(suite, rendering, execute(suite, rendering), Agreement::exact), 2000U);
}

TEST(CMonitor, CompilesWithASignalNamedLikeItsIncludeGuard) {
  SKIP_WITHOUT_C_COMPILER();
  const Specification specification = parse_text("A: the pump shall always satisfy requirements_monitor_H");
  compile(ScratchDir(), render_all(specification, Target::c, {.merge = true}).value());
}

TEST(CMonitor, NeedsNoLibraryUnlessTheRequirementCallsOne) {
  SKIP_WITHOUT_C_COMPILER();
  const Specification specification = parse_text(
      "A: upon go the pump shall after 3 ticks satisfy abs(x) mod 2 < round(y) & occurred(2, 9, min(x, y) > 0)");
  const ScratchDir scratch;
  write_files(render_all(specification, Target::c).value(), scratch.path()).flawless();
  const Exit exit =
      run_program({"cc", "-std=c99", "-Wall", "-Werror", "-ffreestanding", "-nostdlib", "-shared", "-fPIC",
                   "-Wl,--no-undefined", "-o", scratch.path() / "pump.so", scratch.path() / "pump_monitor.c"});
  EXPECT_EQ(exit.code, 0) << exit.err;

  const Rendering with_sine = render_all(parse_text("A: the pump shall always satisfy sin(x) < y"), Target::c).value();
  EXPECT_FALSE(with_sine.results[0].is_direct);
  EXPECT_EQ(with_sine.results[0].reason, "it calls sin from <math.h>");
}

}  // namespace warrant::test::c_monitor
