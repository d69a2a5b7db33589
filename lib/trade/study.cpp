#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <warrant/trade/study.hpp>

#include "trade/formula.hpp"
#include "trade/prose_tokens.hpp"
#include "trade/scores.hpp"
#include "trade/units.hpp"

namespace warrant {
namespace trade_detail {
namespace {

/// Such as `Mass.limit`, for the criteria.
void add_limit_names(FigureScope& known, const GateCheck& check) {
  if (!check.limit) {
    for (const char* const part : {".limit", ".lower", ".upper"}) known.add({check.row + part, {}, check.reason, true});
    return;
  }
  const auto& [lower, upper] = *check.limit;
  if (lower) known.add({check.row + ".lower", lower->value});
  if (upper) known.add({check.row + ".upper", upper->value});
  if (!lower || !upper || lower->value == upper->value)
    known.add({check.row + ".limit", (lower ? lower : upper)->value});
}

/// Formal text counts, but a value that the prose forbids is no pass: one of the two is out of date.
void hold_against_prose(GateCheck& check, const std::optional<GateLimit>& prose) {
  if (check.outcome != GateOutcome::passed || !prose || !check.value || prose->admits(*check.value)) return;
  check.outcome = GateOutcome::undecided;
  check.reason += fmt::format(" by the formal text, but {} by the prose", to_string(*prose, check.unit));
}

class StudyRunner {
 public:
  StudyRunner(const TradeStudy& study, const ComponentTable& components)
      : study_(study),
        components_(components),
        report_{.criteria = study.criteria,
                .scenarios = normalise_scenarios(study.scenarios, study.criteria.size()),
                .sampling = study.sampling} {
    const bool has_decimal_commas =
        std::ranges::any_of(study.gate, [](const GateRow& row) { return shows_decimal_comma(row.prose.text); });
    for (const GateRow& row : study.gate) limits_.push_back(read_limit(row, has_decimal_commas));
  }

  void add_variant(const TradeCandidate& candidate) {
    TradeVariant variant{candidate.name};
    Diagnostics problems;
    variant.totals = roll_up(components_, candidate.name, study_.rules, candidate.measures).collect(problems);
    for (Diagnostic& problem : problems) note(std::move(problem));
    FigureScope known(candidate.name);
    for (const VariantFigure& figure : variant.totals) known.add(figure);
    for (std::size_t row = 0; row < study_.gate.size(); ++row) {
      if (!study_.gate[row].applies_to(candidate.name)) continue;
      variant.gate.push_back(check_row(study_.gate[row], limits_[row], known.scope()));
      hold_against_prose(variant.gate.back(), prose_limits_[row]);
    }
    for (const GateCheck& check : variant.gate) add_limit_names(known, check);
    const auto has = [&](GateOutcome outcome) {
      return std::ranges::count(variant.gate, outcome, &GateCheck::outcome) > 0;
    };
    const bool is_in_doubt = has(GateOutcome::undecided) || has(GateOutcome::error);
    variant.is_compliant = !has(GateOutcome::failed) && !is_in_doubt;
    variant.is_scored = !study_.criteria.empty() && (variant.is_compliant || study_.score_all);
    // Scores are relative, so one variant that may or may not take part puts them all in doubt.
    if (is_in_doubt && !has(GateOutcome::failed) && !study_.score_all) {
      withhold_scores(fmt::format("the gate is not decided for {}", known.scope().describe(0)));
    }
    add_criteria(variant, known.scope());
    report_.variants.push_back(std::move(variant));
  }

  Result<TradeReport> finish(const Execution& execution) && {
    if (has_errors(diagnostics_)) withhold_scores("the study has errors");
    if (std::ranges::none_of(report_.variants, &TradeVariant::is_scored)) withhold_scores("no variant passes the gate");
    if (!study_.criteria.empty() && report_.unscored_because.empty()) {
      score_variants(report_, execution);
    } else {
      for (TradeVariant& variant : report_.variants) variant.is_scored = false;
    }
    return {std::move(report_), std::move(diagnostics_)};
  }

 private:
  /// Variants share formulas, and totals share cells. One with no place only repeats what a figure says.
  void note(Diagnostic diagnostic) {
    if (diagnostic.code == "no-value") return;
    if (noted_.insert(to_string(diagnostic)).second) diagnostics_.push_back(std::move(diagnostic));
  }

  void withhold_scores(std::string reason) {
    if (!study_.criteria.empty() && report_.unscored_because.empty()) report_.unscored_because = std::move(reason);
  }

  Result<GateLimit> read_limit(const GateRow& row, bool has_decimal_commas) {
    Result<GateLimit> prose = limit_from_prose(
        row.prose, {row.unit, study_.units, row.accounts_for, study_.decimal_mark, has_decimal_commas});
    if (row.formal && row.formal->ok() && prose.ok() && prose.value() != row.formal->value()) {
      note({"limits-differ",
            fmt::format("the prose of {} says {}, but its formal text, which counts, says {}", row.requirement,
                        to_string(prose.value(), row.unit), to_string(row.formal->value(), row.unit)),
            row.prose.origin, "", Severity::warning});
    }
    prose_limits_.push_back(prose.ok() ? std::optional(prose.value()) : std::nullopt);
    Result<GateLimit> limit = row.formal.value_or(std::move(prose));
    for (Diagnostic problem : limit.diagnostics()) {
      problem.message = fmt::format("the row {} cannot use {}: {}", row.name, row.requirement, problem.message);
      if (problem.where.file.empty()) problem.where = row.metric.origin;
      note(std::move(problem));
    }
    return limit;
  }

  GateCheck check_row(const GateRow& row, const Result<GateLimit>& limit, const NameScope& scope) {
    GateCheck check{row.name, row.requirement, row.metric.text, row.unit};
    const std::optional<Meaning> metric = scope.find(row.metric.text);
    const Quantity quantity =
        metric ? metric->read(0)
               : unknown_quantity({"unknown-name", fmt::format("there is no total or measure '{}'", row.metric.text),
                                   row.metric.origin, scope.suggest(row.metric.text)});
    if (quantity.gap) note(*quantity.gap);
    if (!quantity.gap) check.value = quantity.value;
    if (!limit.ok()) {
      check.reason = "the limit cannot be read: " + limit.diagnostics().front().message;
      return check;
    }
    check.limit = limit.value();
    if (quantity.gap) {
      if (quantity.gap->severity != Severity::error) check.outcome = GateOutcome::undecided;
      check.reason = quantity.gap->message;
      return check;
    }
    const bool passes = check.limit->admits(quantity.value);
    check.outcome = passes ? GateOutcome::passed : GateOutcome::failed;
    check.reason =
        fmt::format("{} is {}, {} must be {}", check.metric, rounded_amount(quantity.value, *check.limit, row.unit),
                    passes ? "and" : "but", to_string(*check.limit, row.unit));
    return check;
  }

  void add_criteria(TradeVariant& variant, const NameScope& scope) {
    for (const TradeCriterion& criterion : study_.criteria) {
      const Quantity quantity = evaluate_once(criterion.formula, scope);
      variant.criteria.push_back(quantity.gap ? std::nullopt : std::optional(quantity.value));
      if (!quantity.gap || (!variant.is_scored && quantity.gap->code == "not-finite")) continue;
      note(*quantity.gap);
      if (!variant.is_scored) continue;
      withhold_scores(
          fmt::format("{} has no value for {}: {}", criterion.name, scope.describe(0), quantity.gap->message));
    }
  }

  const TradeStudy& study_;
  const ComponentTable& components_;
  TradeReport report_;
  std::vector<Result<GateLimit>> limits_;               ///< By row.
  std::vector<std::optional<GateLimit>> prose_limits_;  ///< By row.
  Diagnostics diagnostics_;
  std::set<std::string> noted_;
};

}  // namespace
}  // namespace trade_detail

Result<TradeReport> evaluate_trade(const TradeStudy& study, const ComponentTable& components,
                                   std::span<const TradeCandidate> candidates, const Execution& execution) {
  return attempt<TradeReport>([&] {
    if (candidates.empty() && components.trees.empty())
      fail("no-components", "the study has no variants or components");
    trade_detail::StudyRunner runner(study, components);
    for (const TradeCandidate& candidate : candidates) runner.add_variant(candidate);
    if (candidates.empty()) {
      for (const ComponentTree& tree : components.trees) runner.add_variant({tree.variant});
    }
    return std::move(runner).finish(execution);
  });
}

}  // namespace warrant
