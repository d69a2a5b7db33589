#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/trade/report.hpp>

namespace warrant {
namespace trade_detail {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

void write_bound(JsonWriter& json, std::string_view name, const std::optional<GateLimit::Bound>& bound) {
  if (!bound) return;
  json.key(name).object([&] { json.field("value", bound->value).field("strict", bound->is_strict); });
}

void write_check(JsonWriter& json, const GateCheck& check) {
  json.field("row", check.row).field("requirement", check.requirement).field("metric", check.metric);
  json.field("value", check.value).field("unit", check.unit);
  write_bound(json, "lower", check.limit.value_or(GateLimit()).lower);
  write_bound(json, "upper", check.limit.value_or(GateLimit()).upper);
  json.field("outcome", name_of(check.outcome)).field("reason", check.reason);
}

/// An object with the names of `owners` as its keys.
template <class Owners, class Values>
void write_by_name(JsonWriter& json, std::string_view key, const Owners& owners, const Values& values) {
  json.key(key).object([&] {
    for (std::size_t i = 0; i < values.size(); ++i) json.field(owners[i].name, values[i]);
  });
}

void write_variant(JsonWriter& json, const TradeVariant& variant, const TradeReport& report) {
  json.field("name", variant.name).key("totals").object([&] {
    for (const VariantFigure& total : variant.totals) json.field(total.name, total.value);
  });
  json.key("gate").object([&] {
    for (const GateCheck& check : variant.gate) json.field(check.row, check.outcome == GateOutcome::passed);
  });
  json.key("checks").objects(variant.gate, [&](const GateCheck& check) { write_check(json, check); });
  json.field("compliant", variant.is_compliant).field("scored", variant.is_scored);
  write_by_name(json, "criteria", report.criteria, variant.criteria);
  write_by_name(json, "normalised", report.criteria, variant.normalised);
  write_by_name(json, "scores", report.scenarios, variant.scores);
  json.field("wins", variant.wins).field("win_share", variant.win_share);
}

/// How many checks pass, and how many there are.
std::pair<std::size_t, std::size_t> count_checks(const TradeReport& report) {
  std::pair<std::size_t, std::size_t> counts;
  for (const TradeVariant& variant : report.variants) {
    counts.first +=
        static_cast<std::size_t>(std::ranges::count(variant.gate, GateOutcome::passed, &GateCheck::outcome));
    counts.second += variant.gate.size();
  }
  return counts;
}

std::string rounded_figure(std::optional<double> value) { return value ? fmt::format("{:.7g}", *value) : "-"; }

/// The cells of `start`, and then one for each variant.
template <class CellOf>
std::vector<std::string> line_across(const TradeReport& report, std::vector<std::string> start, CellOf cell_of) {
  for (const TradeVariant& variant : report.variants) start.push_back(cell_of(variant));
  return start;
}

TextRows headed_by(const TradeReport& report, std::vector<std::string> start) {
  return {line_across(report, std::move(start),
                      [](const TradeVariant& variant) { return variant.name.empty() ? "result" : variant.name; })};
}

std::string describe_totals(const TradeReport& report) {
  TextRows rows = headed_by(report, {"total"});
  for (const VariantFigure& total : report.variants.front().totals) {
    rows.push_back(line_across(report, {total.name}, [&](const TradeVariant& variant) {
      const auto own = std::ranges::find(variant.totals, total.name, &VariantFigure::name);
      return rounded_figure(own != variant.totals.end() ? own->value : std::nullopt);
    }));
  }
  return rows.size() > 1 ? align_columns(rows) : "";
}

std::string describe_gate(const TradeReport& report) {
  TextRows rows = headed_by(report, {"gate", "requirement", "limit"});
  TextRows shortfalls;
  for (const TradeVariant& variant : report.variants) {
    for (const GateCheck& check : variant.gate) {
      if (check.outcome != GateOutcome::passed) {
        shortfalls.push_back({"", fmt::format("{}{}{} ({}): {}", variant.name, variant.name.empty() ? "" : ", ",
                                              check.row, check.requirement, check.reason)});
      }
      if (std::any_of(rows.begin() + 1, rows.end(), [&](const auto& line) { return line[0] == check.row; })) continue;
      const std::string limit = check.limit ? to_string(*check.limit, check.unit) : "-";
      rows.push_back(line_across(report, {check.row, check.requirement, limit}, [&](const TradeVariant& other) {
        const auto own = std::ranges::find(other.gate, check.row, &GateCheck::row);
        return std::string(own != other.gate.end() ? name_of(own->outcome) : "-");
      }));
    }
  }
  const auto [passed, total] = count_checks(report);
  if (total == 0) return {};
  return fmt::format("\n{}\n{} of {} pass.\n{}", align_columns(rows), passed, counted(total, "gate check"),
                     align_columns(shortfalls));
}

std::string describe_scores(const TradeReport& report) {
  if (report.criteria.empty()) return {};
  if (!report.unscored_because.empty()) return fmt::format("\nNothing is scored: {}.\n", report.unscored_because);
  TextRows rows = headed_by(report, {"scenario"});
  rows.front().emplace_back("winner");
  for (std::size_t i = 0; i < report.scenarios.size(); ++i) {
    rows.push_back(line_across(report, {report.scenarios[i].name}, [&](const TradeVariant& variant) {
      return variant.is_scored ? fmt::format("{:.4f}", variant.scores[i]) : "-";
    }));
    rows.back().push_back(join(report.scenarios[i].winners));
  }
  if (report.sampling.samples > 0) {
    rows.push_back(
        line_across(report, {fmt::format("share of {} draws", report.sampling.samples)},
                    [](const TradeVariant& each) { return each.is_scored ? rounded_figure(each.win_share) : "-"; }));
  }
  return '\n' + align_columns(rows);
}

}  // namespace
}  // namespace trade_detail

void write_fields(JsonWriter& json, const TradeReport& report) {
  json.key("variants").objects(report.variants, [&](const TradeVariant& variant) {
    trade_detail::write_variant(json, variant, report);
  });
  const auto checks = trade_detail::count_checks(report);
  json.key("gate_checks").object([&] { json.field("passed", checks.first).field("total", checks.second); });
  json.key("criteria").objects(report.criteria, [&](const TradeCriterion& criterion) {
    json.field("name", criterion.name).field("formula", criterion.formula.text);
    json.field("better", criterion.higher_is_better ? "higher" : "lower");
  });
  json.key("scenarios").objects(report.scenarios, [&](const ScenarioRanking& scenario) {
    json.field("name", scenario.name).field("winners", scenario.winners);
    trade_detail::write_by_name(json, "weights", report.criteria, scenario.weights);
  });
  json.field("samples", report.sampling.samples).field("seed", report.sampling.seed);
  if (!report.unscored_because.empty()) json.field("unscored_because", report.unscored_because);
}

std::string describe(const TradeReport& report) {
  if (report.variants.empty()) return {};
  return trade_detail::describe_totals(report) + trade_detail::describe_gate(report) +
         trade_detail::describe_scores(report);
}

}  // namespace warrant
