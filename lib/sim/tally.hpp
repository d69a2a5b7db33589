#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include <warrant/sim/campaign_report.hpp>

#include "sim/block_runner.hpp"

namespace warrant {

/// All that a campaign's report needs from its scenarios. It holds only counts and extremes, so tallies merge to the
/// same bits in any order, and its size does not depend on the number of runs.
struct Tally {
  struct OfRequirement {
    VerdictCounts counts;
    std::uint64_t unknown = 0;

    /// Scenarios in which it held with no fault left out but by chance. For a probability, these are its successes.
    std::uint64_t held = 0;
    std::set<std::size_t> failing_combinations;  ///< Of the candidates that were active by the violation.
    std::uint64_t failed_without_candidates = 0;
  };

  Tally(const ScenarioSpace& space, std::size_t requirement_count);

  std::uint64_t runs = 0;
  std::uint64_t errors = 0;
  std::optional<std::uint64_t> first_error;
  std::uint64_t dormant = 0;
  std::vector<OfRequirement> requirements;
  std::vector<MeasureRange> measures;
  std::vector<FailureMode> failure_modes;
  std::vector<std::uint64_t> activations;  ///< Of each shared fault, then of each candidate.

  void add(const ScenarioSpace& space, const RunPlan& plan, const Scenario& scenario, const ScenarioResult& result);
  void merge(const Tally& other);
};

/// A scenario's verdict: a pass counts only if every fault became active.
[[nodiscard]] Verdict credited_verdict(const ScenarioResult& result, std::size_t requirement);

}  // namespace warrant
