#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/json.hpp>
#include <warrant/trade/report.hpp>

namespace warrant {

/// Holds a total or a measure against the limit in a requirement.
struct GateRow {
  std::string name;
  SourceText metric;
  std::string unit;  ///< Of the metric.
  std::string requirement;
  SourceText prose;                         ///< The requirement's text.
  std::optional<Result<GateLimit>> formal;  ///< limit_from_formal(), if it has formal text. That then counts.
  std::vector<std::string> accounts_for;    ///< See ProseOptions.
  std::string variant;                      ///< The one that it applies to; empty for all.

  [[nodiscard]] bool applies_to(std::string_view candidate) const { return variant.empty() || variant == candidate; }
};

/// Roll-ups, a gate and a scored choice. Each part may be empty.
struct TradeStudy {
  RollUpRules rules;
  std::vector<GateRow> gate;
  std::vector<UnitDefinition> units;
  char decimal_mark = 0;  ///< Of the requirements' prose. See ProseOptions.

  std::vector<TradeCriterion> criteria;
  std::vector<WeightScenario> scenarios;
  WeightSampling sampling;  ///< With no samples, there are no win shares.
  bool score_all = false;   ///< Scores the variants that do not pass the gate too.
};

/// A variant, and what is known of it besides its components.
struct TradeCandidate {
  std::string name;
  std::vector<VariantFigure> measures;
};

/// With no `candidates`, it takes the variants of `components`, which may itself be empty if no total needs it.
/// A mistake in one row or total is an error that comes with the rest of the report, and then nothing is scored.
[[nodiscard]] Result<TradeReport> evaluate_trade(const TradeStudy& study, const ComponentTable& components,
                                                 std::span<const TradeCandidate> candidates = {},
                                                 const Execution& execution = {});

inline constexpr std::array<std::string_view, 13> trade_study_keys{
    "description", "columns",  "properties", "groups",  "totals", "units",    "decimal_mark",
    "gate",        "criteria", "scenarios",  "samples", "seed",   "score_all"};

/// Reads those keys, and leaves the others, and "scenarios" unless that is an object, to the caller. The rows get the
/// ids of their requirements, but no text. Throws Failure.
[[nodiscard]] TradeStudy read_trade_study(const Json& json);

/// Throws Failure if it has more than 32 bits.
[[nodiscard]] std::uint32_t to_weight_seed(std::uint64_t seed, const Location& where = {});

/// Reads the key "columns" of a study. Throws Failure.
[[nodiscard]] ComponentLayout read_component_layout(const Json& study);

/// A study that stands alone. `definition` has the keys above, `requirements: {id: text or {text, formal}}` and
/// `variants: {name: {measure: number}}`. `components` are the bytes of a CSV or xlsx file, or empty.
[[nodiscard]] Result<TradeReport> evaluate_trade(const Json& definition, std::string_view components,
                                                 const Execution& execution = {});

}  // namespace warrant
