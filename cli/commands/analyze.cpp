#include <warrant/analysis/analyze.hpp>

#include "requirement_options.hpp"

namespace warrant::cli {
namespace {

Judgement run_analyze(const Arguments& arguments) {
  AnalysisOptions options{.period = arguments.number("--period"),
                          .test_folder = arguments.text("--tests"),
                          .execution = arguments.execution()};
  options.time_limit = arguments.number("--time-limit").value_or(options.time_limit);
  options.max_conflicts = arguments.whole_number("--max-conflicts").value_or(options.max_conflicts);
  return present(arguments, analyze(load_requirements(arguments), options));
}

const Registration analyze_command({
    .name = "analyze",
    .summary = "Find conflicts and gaps in requirements, and generate tests",
    .examples = "warrant analyze pump.fretish\n"
                "warrant analyze export.json --component Autopilot --period 0.01 --tests generated",
    .parameters = with_requirement_parameters(
        {{"--period", "SECONDS", "The time from one step to the next, for durations that are not in ticks"},
         {"--tests", "DIR", "Write a CSV file for each requirement, with a short run that exercises it"},
         {"--time-limit", "SECONDS", "For each question about each component (default 10)"},
         {"--max-conflicts", "N", "List no more for one component (default 1000)"},
         threads_parameter}),
    .run = run_analyze,
});

}  // namespace
}  // namespace warrant::cli
