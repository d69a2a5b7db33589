#pragma once
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>

#include <warrant/analysis/report.hpp>
#include <warrant/logic/selection.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

// Past one of these, a question is left undecided with that reason.
inline constexpr std::size_t max_analysis_nodes = 8'000'000;  ///< Of the decision diagrams of one component.
inline constexpr std::size_t max_analysis_tests = 16'000;     ///< Its flags, delayed samples and comparisons.
inline constexpr std::size_t max_analysis_cases = 4096;       ///< The branches of one arithmetic expression.

struct AnalysisOptions {
  std::optional<double> period;      ///< Seconds from one step to the next, for durations that are not in ticks.
  double time_limit = 10;            ///< Seconds for each question about each component.
  std::size_t max_conflicts = 1000;  ///< Listed for one component.
  bool generate_tests = false;
  std::filesystem::path test_folder;  ///< If it is given, tests are generated and written there as CSV files.
  Execution execution;
};

/// Whether this build has the solver. Without it, analyze() gives the error "no-solver".
[[nodiscard]] bool can_analyze();

/// Looks for conflicts and gaps in the `selection`, under all assumptions of its components. A mistake that keeps one
/// component from being analysed gives an error and leaves that component undecided; the others are still decided.
[[nodiscard]] Result<Analysis> analyze(const Specification& specification, std::span<const std::size_t> selection,
                                       const AnalysisOptions& options = {});

/// The same for what load_requirements returned, whose diagnostics come first.
[[nodiscard]] Result<Analysis> analyze(const Result<SelectedRequirements>& loaded, const AnalysisOptions& options = {});

}  // namespace warrant
