#pragma once
#include <span>
#include <vector>

#include <warrant/trade/report.hpp>

namespace warrant::trade_detail {

/// The scenarios with weights that add up to 1, and no winners. Throws Failure.
[[nodiscard]] std::vector<ScenarioRanking> normalise_scenarios(std::span<const WeightScenario> scenarios,
                                                               std::size_t criterion_count);

/// Fills in the scores, winners and wins. @pre Some variants are marked as scored, and those have all raw criteria.
/// Throws Failure.
void score_variants(TradeReport& report, const Execution& execution);

}  // namespace warrant::trade_detail
