#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <warrant/links/integrity.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/sim/campaign.hpp>
#include <warrant/sim/experiment.hpp>
#include <warrant/support/hash.hpp>

namespace warrant {

/// The suite and tag of the integrity checks.
inline constexpr std::string_view traceability_tier = "traceability";

/// The suite and tag of the roll-ups, the gate and the trade study.
inline constexpr std::string_view analysis_tier = "analysis";

/// The part of Project::trade that a case checks.
enum class TradePart : std::uint8_t {
  totals,  ///< Of the case's variant.
  gate,    ///< The same. It verifies the requirements of its rows.
  study,   ///< The scores of all variants.
};

/// The value that a measure is expected to keep. It guards against drift and verifies nothing.
struct Baseline {
  SourceText measure;
  double value = 0;
  double tolerance = 1e-9;
};

/// In the order of the alternatives of Case::work.
enum class CaseKind : std::uint8_t { simulation, campaign, integrity, analysis };

[[nodiscard]] constexpr std::string_view name_of(CaseKind kind) {
  constexpr std::array<std::string_view, 4> names{"simulation", "campaign", "integrity", "analysis"};
  return names[static_cast<std::size_t>(kind)];
}

/// A run, a campaign, an integrity check or an analysis, with all that it inherits from its suites.
struct Case {
  std::string name;
  std::string suite;  ///< The names of the suites around it, joined by " / ".
  std::vector<std::string> tags;
  std::string variant;  ///< A variant, all_variants, or empty.
  std::variant<Experiment, Campaign, IntegrityCheck, TradePart> work;

  SourceText model;       ///< A path from the project's folder.
  std::string component;  ///< Empty for the last one in the file.
  std::vector<Baseline> baselines;
  std::vector<std::size_t> criteria;                    ///< Indices in Project::specification.
  std::shared_ptr<const Specification> criteria_alone;  ///< The same, for a run that checks no requirement.
  std::vector<SourceText> requirements;  ///< The ids that a campaign checks without being their evidence.
  double tolerance = 0;                  ///< Of `=` on reals.

  Diagnostics problems;  ///< Errors in it that keep it from running.
  ContentHash hash;      ///< Of all above that can change a result. The model counts by its path only.
  Location where;

  [[nodiscard]] CaseKind kind() const { return static_cast<CaseKind>(work.index()); }
};

}  // namespace warrant
