#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <warrant/engine/program.hpp>
#include <warrant/signals/typed_trace.hpp>
#include <warrant/sim/simulate.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// None of these changes a scenario's result.
struct BatchOptions {
  Execution execution;  ///< Progress counts scenarios.
  Backend backend = Backend::automatic;
  bool fork = true;  ///< Scenarios that share a history take it from one run.
};

/// What became of each scenario. Every array of values has one for each.
struct Batch {
  /// Requirements that share an id are one here, with the worst of their verdicts.
  struct OfRequirement {
    std::string id;
    std::vector<Verdict> verdicts;
    std::vector<double> failure_times;  ///< Seconds, or NaN.
  };

  /// 1 where a state diverged or the parameters make no sense. That scenario is untested, and has no measures.
  std::vector<std::uint8_t> errors;
  std::vector<OfRequirement> requirements;
  Trace measures;  ///< NaN where undefined.
};

/// Runs the experiment once for each row of `scenarios`, in the lanes of a campaign, and judges each as simulate()
/// would. A column with the name of one of the experiment's faults says, by 1 or 0, in which scenarios that fault is
/// present. Any other column is a Variable. Row i has the random numbers of Experiment::scenario i.
[[nodiscard]] Result<Batch> run_batch(const Model& model, const Experiment& experiment, const TypedTrace& scenarios,
                                      const Obligations& obligations = {}, const BatchOptions& options = {});

/// `scenarios`, `errors`, `measures: [name]` and `requirements: [{id, passed, failed, untested}]`.
void write_fields(JsonWriter& json, const Batch& batch);

/// Unsatisfied if a scenario ended in an error, a requirement fails in one, or none passes in any.
[[nodiscard]] Judgement judge(const Batch& batch);

}  // namespace warrant
