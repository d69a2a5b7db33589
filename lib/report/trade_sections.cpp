#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

std::string name_of_variant(const TradeVariant& variant) { return variant.name.empty() ? "Value" : variant.name; }

Entry figure_entry(const std::optional<double>& value) {
  return number_entry(value ? rounded_amount(*value) : "no value");
}

/// A figure that is within its limit now is no pass until that is stored as evidence.
Status status_of_check(const ReportTrade& trade, const TradeVariant& variant, const GateCheck& check) {
  if (check.outcome <= GateOutcome::failed) return Status::failed;
  const auto unsupported = trade.unsupported.find({check.requirement, variant.name});
  if (unsupported != trade.unsupported.end()) return unsupported->second;
  return check.outcome == GateOutcome::passed ? Status::passed : Status::untested;
}

Entry check_entry(Status status, const GateCheck& check) {
  Entry entry = status_entry(status);
  const bool is_decided = check.outcome == GateOutcome::passed || check.outcome == GateOutcome::failed;
  entry.remark =
      is_decided && check.value && check.limit ? rounded_amount(*check.value, *check.limit, check.unit) : check.reason;
  return entry;
}

Sheet gate_sheet(const ReportTrade& trade) {
  const std::vector<TradeVariant>& variants = trade.result.variants;
  Sheet sheet{.headings = {"Row", "Requirement", "Metric", "Limit"}};
  const std::size_t first_variant = sheet.headings.size();
  std::vector<std::vector<Entry>> rows;
  std::map<std::string_view, std::size_t> positions;
  for (std::size_t column = 0; column < variants.size(); ++column) {
    sheet.headings.push_back(name_of_variant(variants[column]));
    for (const GateCheck& check : variants[column].gate) {
      const auto [position, is_new] = positions.try_emplace(check.row, rows.size());
      if (is_new) {
        rows.push_back({{check.row},
                        item_entry(check.requirement),
                        {check.metric},
                        {check.limit ? to_string(*check.limit, check.unit) : "not understood"}});
        rows.back().resize(first_variant + variants.size(), {"does not apply"});
      }
      rows[position->second][first_variant + column] =
          check_entry(status_of_check(trade, variants[column], check), check);
    }
  }
  std::ranges::stable_partition(rows, [](const std::vector<Entry>& row) {
    return std::ranges::count(row, std::optional(Status::failed), &Entry::mark) > 0;
  });
  for (std::vector<Entry>& row : rows) sheet.add(std::move(row));
  return sheet;
}

Sheet totals_sheet(const TradeReport& report) {
  Sheet sheet{.caption = "Totals and measures", .headings = {"Figure"}};
  for (const TradeVariant& variant : report.variants) sheet.headings.push_back(name_of_variant(variant));
  for (std::size_t i = 0; i < report.variants.front().totals.size(); ++i) {
    std::vector<Entry> row{{report.variants.front().totals[i].name}};
    for (const TradeVariant& variant : report.variants) row.push_back(figure_entry(variant.totals.at(i).value));
    sheet.add(std::move(row));
  }
  return sheet;
}

/// Adds a group of bars, with one for each variant that is scored.
template <class Bar>
void add_group(Sheet& chart, const TradeReport& report, std::string name, Bar bar_of) {
  chart.is_chart = true;
  chart.headings = {""};
  std::vector<Entry> row{{std::move(name)}};
  for (const TradeVariant& variant : report.variants) {
    if (!variant.is_scored) continue;
    chart.headings.push_back(name_of_variant(variant));
    row.push_back(bar_of(variant));
  }
  chart.add(std::move(row));
}

std::vector<Sheet> score_charts(const TradeReport& report) {
  Sheet wins{.caption = "Share of wins under random weights"};
  if (report.sampling.samples > 0) {
    add_group(
        wins, report, fmt::format("{}, seed {}", count_of(report.sampling.samples, "sample"), report.sampling.seed),
        [](const TradeVariant& variant) {
          return Entry{.text = fmt::format("{:.6g}%", 100 * variant.win_share.value_or(0)), .share = variant.win_share};
        });
  }
  Sheet scores{.caption = "Score in each scenario, from 0 to 1"};
  for (std::size_t i = 0; i < report.scenarios.size(); ++i) {
    const std::vector<std::string>& winners = report.scenarios[i].winners;
    add_group(scores, report, report.scenarios[i].name, [&](const TradeVariant& variant) {
      Entry bar{.text = fmt::format("{:.3f}", variant.scores.at(i)), .share = variant.scores.at(i)};
      if (std::ranges::count(winners, variant.name) > 0) bar.remark = winners.size() > 1 ? "ties" : "wins";
      return bar;
    });
  }
  Sheet criteria{.caption = "Criteria: a full bar is the best of these variants, and an empty one the worst"};
  for (std::size_t i = 0; i < report.criteria.size(); ++i) {
    const TradeCriterion& criterion = report.criteria[i];
    add_group(criteria, report,
              fmt::format("{} ({} is better)", criterion.name, criterion.higher_is_better ? "higher" : "lower"),
              [&](const TradeVariant& variant) {
                return Entry{.text = figure_entry(variant.criteria.at(i)).text, .share = variant.normalised.at(i)};
              });
  }
  return {std::move(wins), std::move(scores), std::move(criteria)};
}

Sheet weight_sheet(const TradeReport& report) {
  Sheet sheet{.caption = "Weights", .headings = {"Criterion"}};
  for (const ScenarioRanking& scenario : report.scenarios) sheet.headings.push_back(scenario.name);
  for (std::size_t i = 0; i < report.criteria.size() && !report.scenarios.empty(); ++i) {
    std::vector<Entry> row{{report.criteria[i].name}};
    for (const ScenarioRanking& scenario : report.scenarios) row.push_back(figure_entry(scenario.weights.at(i)));
    sheet.add(std::move(row));
  }
  return sheet;
}

/// Such as "wins 3 of 4 scenarios"; empty if it wins none outright.
std::string describe_wins(const TradeReport& report, const TradeVariant& variant) {
  const auto wins = std::ranges::count(report.scenarios, std::vector{variant.name}, &ScenarioRanking::winners);
  return wins > 0 ? fmt::format("wins {} of {}", wins, count_of(report.scenarios.size(), "scenario")) : "";
}

std::vector<std::string> study_paragraphs(const TradeReport& report) {
  std::vector<std::string> sentences;
  for (const TradeVariant& variant : report.variants) {
    const std::string wins = describe_wins(report, variant);
    if (!wins.empty()) sentences.push_back(fmt::format("{} {}.", name_of_variant(variant), wins));
  }
  for (const TradeVariant& variant : report.variants) {
    if (variant.is_compliant) continue;
    sentences.push_back(fmt::format("{} does not pass the gate, {}.", name_of_variant(variant),
                                    variant.is_scored ? "but is scored all the same" : "and is not scored"));
  }
  if (sentences.empty()) return {};
  return {join(sentences, " ")};
}

}  // namespace

std::string describe_standing(const ReportDocument& document, std::string_view variant) {
  if (!document.trade) return {};
  const ReportTrade& trade = *document.trade;
  const auto own = std::ranges::find(trade.result.variants, variant, &TradeVariant::name);
  if (own == trade.result.variants.end()) return {};
  std::vector<std::string> parts;
  const auto passes = [&](const GateCheck& check) { return status_of_check(trade, *own, check) == Status::passed; };
  if (!own->gate.empty()) {
    parts.push_back(fmt::format("passes {} of {}", std::ranges::count_if(own->gate, passes),
                                count_of(own->gate.size(), "gate check")));
  }
  if (std::string wins = describe_wins(trade.result, *own); !wins.empty() && trade.unsupported.empty())
    parts.push_back(std::move(wins));
  return join(parts);
}

Section gate_section(const ReportDocument& document) {
  Section section{"gate", "Gate"};
  if (!document.trade || document.trade->result.variants.empty()) return section;
  const ReportTrade& trade = *document.trade;
  Passage passage{.sheets = {gate_sheet(trade), totals_sheet(trade.result)}};
  StatusCounts counts;
  for (const TradeVariant& variant : trade.result.variants) {
    for (const GateCheck& check : variant.gate) {
      ++counts.by_status[static_cast<std::size_t>(status_of_check(trade, variant, check))];
    }
  }
  if (counts.total() > 0) {
    passage.paragraphs.push_back(fmt::format("Of {}: {}. Each limit is read from its requirement.",
                                             count_of(counts.total(), "check"), describe_counts(counts)));
  } else {
    section.heading = "Roll-ups";
  }
  if (!trade.unsupported.empty()) {
    passage.paragraphs.emplace_back(
        "The figures are those of the tables as they are now, and not all are stored as evidence.");
  }
  std::erase_if(passage.sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  if (!passage.sheets.empty()) section.passages.push_back(std::move(passage));
  return section;
}

Section trade_section(const ReportDocument& document) {
  Section section{"trade", "Trade study"};
  if (!document.trade || document.trade->result.criteria.empty()) return section;
  const TradeReport& report = document.trade->result;
  Passage passage;
  if (!document.trade->unsupported.empty()) {
    passage.paragraphs = {
        "The scores are left out, because the stored results of the gate are missing or out of date."};
  } else if (!report.unscored_because.empty()) {
    passage.paragraphs = {fmt::format("Nothing is scored: {}.", report.unscored_because)};
  } else {
    passage = {.paragraphs = study_paragraphs(report), .sheets = score_charts(report)};
    passage.sheets.push_back(weight_sheet(report));
    std::erase_if(passage.sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
  }
  section.passages.push_back(std::move(passage));
  return section;
}

}  // namespace warrant::reporting
