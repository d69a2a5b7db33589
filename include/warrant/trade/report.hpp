#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/json_writer.hpp>
#include <warrant/trade/limit.hpp>
#include <warrant/trade/roll_up.hpp>
#include <warrant/trade/scoring.hpp>

namespace warrant {

/// Worst first.
enum class GateOutcome : std::uint8_t {
  error,  ///< The limit cannot be read, or the value cannot be computed.
  failed,
  undecided,  ///< A measure is undefined, stale, or from a run that was no fair test.
  passed,
};

[[nodiscard]] constexpr std::string_view name_of(GateOutcome outcome) {
  constexpr std::array<std::string_view, 4> names{"error", "failed", "undecided", "passed"};
  return names[static_cast<std::size_t>(outcome)];
}

/// One row of the gate for one variant.
struct GateCheck {
  std::string row;
  std::string requirement;
  std::string metric;
  std::string unit;  ///< Of the value and the limit.
  std::optional<double> value;
  std::optional<GateLimit> limit;
  GateOutcome outcome = GateOutcome::error;
  std::string reason;  ///< Such as "mass_kg is 14320 kg, and must be at most 15000 kg". Never empty.
};

struct TradeVariant {
  std::string name;                   ///< Empty if there are no variants.
  std::vector<VariantFigure> totals;  ///< The measures, then the totals.
  std::vector<GateCheck> gate;        ///< Without the rows whose requirement belongs to another variant.
  bool is_compliant = false;          ///< Whether it passes each of them.

  std::vector<std::optional<double>> criteria;  ///< Raw values, in the order of TradeReport::criteria.

  bool is_scored = false;          ///< Otherwise the next two are empty, and it has no wins.
  std::vector<double> normalised;  ///< From 0, the worst of the scored variants, to 1, the best.
  std::vector<double> scores;      ///< In the order of TradeReport::scenarios.
  std::uint64_t wins = 0;
  std::optional<double> win_share;  ///< Empty if no weights were drawn.
};

struct ScenarioRanking {
  std::string name;
  std::vector<double> weights;       ///< They add up to 1.
  std::vector<std::string> winners;  ///< More than one in a tie; none if nothing was scored.
};

struct TradeReport {
  std::vector<TradeVariant> variants;
  std::vector<TradeCriterion> criteria;
  std::vector<ScenarioRanking> scenarios;
  WeightSampling sampling;
  std::string unscored_because;  ///< Empty unless there are criteria and nothing was scored.
};

/// `variants: [{name, totals: {}, gate: {row: bool}, win_share, ...}]`, `gate_checks`, `criteria`, `scenarios`,
/// `samples` and `seed`.
void write_fields(JsonWriter& json, const TradeReport& report);
[[nodiscard]] std::string describe(const TradeReport& report);

}  // namespace warrant
