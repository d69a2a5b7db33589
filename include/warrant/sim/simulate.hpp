#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/engine/program.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/signals/trace.hpp>
#include <warrant/sim/experiment.hpp>
#include <warrant/sim/model.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

inline constexpr std::size_t max_recorded_values = std::size_t{1} << 29U;  ///< In memory: steps times signals.

/// One number for a whole run.
struct Measure {
  std::string name;
  std::optional<double> value;  ///< Empty if it is undefined.
};

struct RunOptions {
  /// The signals to record, after `time`. `*` matches anything but parameters.
  std::vector<std::string> record;

  /// Also record the top component's outputs and states.
  bool record_interface = false;

  /// If set, it gets the recording piece by piece, and Run::trace stays empty. It may throw Failure.
  std::function<void(const TraceView&)> on_record;

  Backend backend = Backend::automatic;
  Execution execution;  ///< Progress counts steps.
};

/// Requirements to check on runs. Their variables name measures, signals or parameters.
struct Obligations {
  const Specification* specification = nullptr;
  std::vector<std::size_t> requirements;  ///< Indices of formal ones.
  double tolerance = 0;                   ///< Of `=` on reals.
};

/// Every requirement but prose and assumptions. One with a mistake is included, so that a run refuses it.
[[nodiscard]] Obligations all_obligations(const Specification& specification, double tolerance = 0);

struct Run {
  std::uint64_t steps = 0;  ///< Samples, the one at time 0 included.
  std::vector<Measure> measures;
  std::vector<FaultActivity> faults;

  /// One for each of the obligations. None is `passed` unless every fault became active.
  std::vector<Finding> findings;
  std::vector<std::string> requirement_ids;  ///< Those of the findings.
  Trace trace;

  /// Empty if it is undefined or there is none of that name.
  [[nodiscard]] std::optional<double> measure(std::string_view name) const;

  /// `untested` if no requirement of that id was checked. Of several, the worst.
  [[nodiscard]] Verdict verdict(std::string_view id) const;
};

/// Runs a model once. A state that turns NaN or infinite is an error.
[[nodiscard]] Result<Run> simulate(const Model& model, const Experiment& experiment,
                                   const Obligations& obligations = {}, const RunOptions& options = {});

/// `steps`, `measures: {name: value}`, `faults: [{name, active, start}]` and, if any were checked,
/// `requirements: [{id, verdict, step, explanation}]`.
void write_fields(JsonWriter& json, const Run& run);

/// The same, for people.
[[nodiscard]] std::string describe(const Run& run);

}  // namespace warrant
