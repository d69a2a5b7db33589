#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/execution.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::uint64_t max_weight_samples = 10'000'000'000;

struct TradeCriterion {
  std::string name;
  SourceText formula;  ///< Of the totals, the measures, and `ROW.limit`, `ROW.lower` or `ROW.upper` of the gate.
  bool higher_is_better = true;
};

struct WeightScenario {
  std::string name;
  std::vector<double> weights;  ///< One for each criterion. They are divided by their sum.
  Location where;
};

/// Reads a CSV or xlsx table with a column "scenario" and one for each criterion.
[[nodiscard]] Result<std::vector<WeightScenario>> parse_scenarios(std::string_view bytes, std::string_view name,
                                                                  std::span<const TradeCriterion> criteria);

struct WeightSampling {
  std::uint64_t samples = 5000;
  std::uint32_t seed = 42;
};

/// How often each variant has the highest score, with weights drawn uniformly from the simplex. `normalised[v][c]` is
/// criterion c of variant v. A tie goes to the earlier variant. The counts are the same on every platform, and memory
/// does not grow with the number of samples. Progress counts samples.
[[nodiscard]] Result<std::vector<std::uint64_t>> count_wins(std::span<const std::vector<double>> normalised,
                                                            WeightSampling sampling, const Execution& execution = {});

}  // namespace warrant
