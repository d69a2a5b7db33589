#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/sim/experiment.hpp>
#include <warrant/sim/model.hpp>

namespace warrant {

inline constexpr std::uint64_t max_campaign_runs = 1'000'000'000'000;
inline constexpr std::size_t max_fault_combinations = 1'000'000;

/// A variable whose value differs from scenario to scenario.
struct Factor {
  enum class Kind {
    values,       ///< An axis of the grid, with these values.
    even,         ///< Evenly from numbers[0] in the first scenario to numbers[1] in the last.
    uniform,      ///< Drawn between numbers[0] and numbers[1].
    log_uniform,  ///< The same, on a logarithmic scale.
    normal,       ///< Drawn with the mean numbers[0] and the standard deviation numbers[1].
  };

  SourceText name;
  Kind kind = Kind::values;
  std::vector<double> numbers;
};

/// Asks for the faults that drive a measure furthest.
struct WorstFaultQuery {
  SourceText measure;
  bool lowest = true;
  double tolerance = 1e-9;  ///< Faults this close to the worst tie with it.
};

/// Asks where, on its way from one value to another, a variable first breaks each requirement.
struct ThresholdQuery {
  SourceText variable;
  double from = 0;
  double to = 0;
  std::optional<double> tolerance;  ///< A millionth of the range by default.
};

/// Many runs of one model. Scenario i is point i, modulo their number, of the grid that the fault combinations, the
/// list and the `values` factors span, and has random draws of its own. See docs/campaigns.md.
struct Campaign {
  enum class Sampling { monte_carlo, latin_hypercube };

  Experiment experiment;  ///< What all scenarios share, faults included.
  std::vector<Factor> factors;
  std::vector<std::vector<Variable>> list;  ///< Rows of values, each with the same names.
  std::vector<Fault> candidates;            ///< Each site that one matches is a fault of its own.
  std::size_t order = 1;                    ///< A scenario has from one to this many of those faults.
  Sampling sampling = Sampling::monte_carlo;
  std::optional<std::uint64_t> runs;  ///< By default, the size of the grid.
  double confidence = 0.95;

  std::optional<SourceText> detection;  ///< The condition by which the model says that it has noticed a fault.
  std::vector<WorstFaultQuery> worst;
  std::vector<ThresholdQuery> thresholds;
};

[[nodiscard]] ContentHash hash_of(const Campaign& campaign);

/// The keys that read_campaign reads: those of an experiment, and its own.
inline constexpr std::array<std::string_view, 20> campaign_keys{
    "solver",   "step",     "stop",       "may_end_early", "set",   "inputs",     "tables",
    "faults",   "measures", "seed",       "vary",          "list",  "candidates", "order",
    "sampling", "runs",     "confidence", "detection",     "worst", "thresholds"};

/// As read_experiment.
[[nodiscard]] Result<Campaign> read_campaign(const Json& object, const std::filesystem::path& folder,
                                             Experiment inherited = {});

/// Scenario `number`, from 0, as an experiment of its own, which simulate() runs to the same bits.
[[nodiscard]] Result<Experiment> scenario_of(const Model& model, const Campaign& campaign, std::uint64_t number);

}  // namespace warrant
