#include "trade/scores.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include <fmt/core.h>

#include <warrant/table/table.hpp>

#include "trade/decimal.hpp"
#include "trade/row_of_totals.hpp"

namespace warrant {
namespace trade_detail {
namespace {

void add_normalised(std::span<TradeVariant* const> scored, std::size_t criterion, bool higher_is_better) {
  // Halves, so that no difference overflows.
  const auto half = [&](const TradeVariant* variant) { return variant->criteria[criterion].value() / 2; };
  const auto [lowest, highest] = std::ranges::minmax(scored, {}, half);
  const double range = half(highest) - half(lowest);
  for (TradeVariant* const variant : scored) {
    const double lead = higher_is_better ? half(variant) - half(lowest) : half(highest) - half(variant);
    variant->normalised.push_back(range < std::numeric_limits<double>::epsilon() / 2 ? 0.5 : lead / range);
  }
}

void add_scores(std::span<TradeVariant* const> scored, ScenarioRanking& scenario) {
  double best = 0;
  std::vector<double> terms(scenario.weights.size());
  for (TradeVariant* const variant : scored) {
    std::ranges::transform(scenario.weights, variant->normalised, terms.begin(), std::multiplies());
    best = std::max(best, variant->scores.emplace_back(decimal_sum(terms)));
  }
  for (const TradeVariant* const variant : scored) {
    if (variant->scores.back() == best) scenario.winners.push_back(variant->name);
  }
}

WeightScenario read_scenario_row(const Table& table, const Row& row, std::size_t name_column,
                                 std::span<const std::size_t> columns) {
  WeightScenario scenario{.name = std::string(row.text(name_column)), .where = table.where(row)};
  if (scenario.name.empty()) fail("no-id", "this row names no scenario", scenario.where);
  if (names_total(scenario.name)) refuse_row_of_totals(table, row, name_column);
  for (const std::size_t column : columns) {
    const std::optional<double> weight = table.number(row, column);
    if (!weight) {
      fail("missing-value",
           fmt::format("the scenario '{}' has no weight for {}", scenario.name, table.header.text(column)),
           scenario.where, "write it, even if it is 0");
    }
    scenario.weights.push_back(*weight);
  }
  return scenario;
}

}  // namespace

std::vector<ScenarioRanking> normalise_scenarios(std::span<const WeightScenario> scenarios,
                                                 std::size_t criterion_count) {
  std::vector<ScenarioRanking> results;
  std::set<std::string_view> names;
  for (const WeightScenario& scenario : scenarios) {
    if (!names.insert(scenario.name).second) {
      fail("duplicate-name", fmt::format("there are two scenarios called '{}'", scenario.name), scenario.where);
    }
    const bool are_sound = scenario.weights.size() == criterion_count &&
                           std::ranges::all_of(scenario.weights, [](double w) { return std::isfinite(w) && w >= 0; });
    const std::array total{are_sound ? decimal_sum(scenario.weights) : 0};
    if (std::isnan(total[0]) || total[0] == 0) {
      fail("bad-weights",
           fmt::format("the scenario '{}' needs a weight for each criterion: none below 0, and some above",
                       scenario.name),
           scenario.where);
    }
    ScenarioRanking& result = results.emplace_back(ScenarioRanking{scenario.name, scenario.weights});
    for (double& weight : result.weights) weight = decimal_ratio(std::array{weight}, total);
  }
  return results;
}

void score_variants(TradeReport& report, const Execution& execution) {
  std::vector<TradeVariant*> scored;
  for (TradeVariant& variant : report.variants) {
    if (variant.is_scored) scored.push_back(&variant);
  }
  for (std::size_t i = 0; i < report.criteria.size(); ++i)
    add_normalised(scored, i, report.criteria[i].higher_is_better);
  for (ScenarioRanking& scenario : report.scenarios) add_scores(scored, scenario);
  if (report.sampling.samples == 0) return;

  std::vector<std::vector<double>> normalised(scored.size());
  std::ranges::transform(scored, normalised.begin(), &TradeVariant::normalised);
  const std::vector<std::uint64_t> wins = count_wins(normalised, report.sampling, execution).value();
  for (std::size_t i = 0; i < scored.size(); ++i) scored[i]->wins = wins[i];
  for (TradeVariant& variant : report.variants) {
    variant.win_share = static_cast<double>(variant.wins) / static_cast<double>(report.sampling.samples);
  }
}

}  // namespace trade_detail

Result<std::vector<WeightScenario>> parse_scenarios(std::string_view bytes, std::string_view name,
                                                    std::span<const TradeCriterion> criteria) {
  return attempt<std::vector<WeightScenario>>([&] {
    Result<Table> parsed = parse_table(bytes, name, {.columns = {"scenario"}});
    Diagnostics diagnostics = parsed.diagnostics();
    const Table table = std::move(parsed).flawless();
    const std::size_t name_column = table.column("scenario");
    std::vector<std::size_t> columns(criteria.size());
    std::ranges::transform(criteria, columns.begin(),
                           [&](const TradeCriterion& each) { return table.column(each.name); });
    for (const Cell& heading : table.header.cells) {
      if (heading.column == name_column || std::ranges::count(columns, heading.column) > 0) continue;
      diagnostics.push_back({"unused-column", fmt::format("'{}' is no criterion, so it has no weight", heading.text),
                             table.where(table.header, heading.column), "", Severity::warning});
    }
    if (table.rows.empty()) fail("no-scenarios", "the table has no scenarios", table.where(table.header));
    std::vector<WeightScenario> scenarios(table.rows.size());
    std::ranges::transform(table.rows, scenarios.begin(), [&](const Row& row) {
      return trade_detail::read_scenario_row(table, row, name_column, columns);
    });
    return Result<std::vector<WeightScenario>>(std::move(scenarios), std::move(diagnostics));
  });
}

}  // namespace warrant
