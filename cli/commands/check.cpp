#include <fmt/core.h>

#include <warrant/monitor/report.hpp>

#include "requirement_options.hpp"

namespace warrant::cli {
namespace {

/// Splits NAME=VALUE at the first `=`.
std::pair<std::string, std::string> check_assignment(const std::string& text, const char* option, const char* form) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
    fail("usage", fmt::format("{} takes {}, not '{}'", option, form, text));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

MonitorOptions check_options(const Arguments& arguments) {
  MonitorOptions options{.period = arguments.number("--period"),
                         .tolerance = arguments.number("--tolerance").value_or(0),
                         .max_gap = arguments.number("--max-gap")};
  for (const std::string& mapping : arguments.all("--map")) {
    const auto [variable, column] = check_assignment(mapping, "--map", "VARIABLE=COLUMN");
    if (options.columns.try_emplace(variable, column).first->second != column) {
      fail("usage", fmt::format("--map gives '{}' two columns", variable));
    }
  }
  return options;
}

Judgement run_check(const Arguments& arguments) {
  const MonitorOptions options = check_options(arguments);
  const std::vector<std::filesystem::path> traces = arguments.paths("--trace");
  const Result<SelectedRequirements> loaded = load_requirements(arguments);
  const auto& [specification, selection] = loaded.value();
  return present(arguments, preceded_by(loaded.diagnostics(), check_files(specification, selection, traces, options)));
}

const Registration check_command({
    .name = "check",
    .summary = "Check recorded traces against requirements",
    .examples = "warrant check pump.fretish --trace run1.csv run2.csv\n"
                "warrant check export.json supplement.fretish --component NLGuidance --trace log.csv --period 0.02\n"
                "zcat log.csv.gz | warrant check brakes.mtl --trace - --map speed=VehicleSpeed --json",
    .parameters = with_requirement_parameters({
        {"--trace", "FILE", "CSV or TSV files with a header of signal names; - is standard input",
         Parameter::Count::some},
        {"--period", "SECONDS", "The time from one step to the next; a time column must agree with it"},
        {"--max-gap", "SECONDS", "The longest time between two samples that may count towards a duration"},
        {"--tolerance", "X", "Reals that differ by no more than this are equal"},
        {"--map", "VARIABLE=COLUMN", "Read a variable or vector from a column with another name",
         Parameter::Count::any},
    }),
    .run = run_check,
});

}  // namespace
}  // namespace warrant::cli
