#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <warrant/sim/simulate.hpp>

#include "sim/stepper.hpp"

namespace warrant {

/// A run plan with its requirements and measures evaluated inside the lanes, so that no trace is kept.
///
/// A measure is known only at the end of a run, so requirements that read one are watched by a second pass, to which
/// the measures are parameters. That pass keeps none of the model unless they read signals too.
class LaneProgram {
 public:
  /// Where the signals of one requirement's observer are among the outputs of its pass.
  struct Watch {
    enum Output : std::size_t { failed, passed, unknown, settled, first_violation };

    bool in_second_pass = false;
    bool reads_signals = false;
    std::size_t first_output = 0;
  };

  /// The faults of `experiment` from `first_candidate` on are the candidates. Throws Failure.
  LaneProgram(const Model& model, const Experiment& experiment, std::size_t first_candidate,
              const std::optional<SourceText>& detection, const Obligations& obligations);

  /// Makes the programs. Throws Failure.
  void compile(Backend backend, std::size_t runs);

  RunPlan plan;
  std::optional<Program> first_pass;
  std::optional<Program> second_pass;
  Wiring first_wiring;
  Wiring second_wiring;
  std::optional<MeasureReader> measures;
  std::vector<Watch> watches;
  std::vector<std::size_t> measure_parameters;
  std::size_t first_fault_output = 0;
  std::optional<std::size_t> detection_output;  ///< The step at which a fault was noticed; infinite if it was not.

  /// The second pass reads nothing that changes, so it can stop once these, its states, repeat.
  std::optional<std::vector<std::size_t>> settling_states;

 private:
  void watch(std::size_t requirement, const Experiment& experiment, const Obligations& obligations);
  void watch_detection(const SourceText& condition, std::size_t first_candidate);
  Expr first_step_of(Expr condition);

  std::vector<Expr> first_outputs_;
  std::vector<Expr> second_outputs_;
};

}  // namespace warrant
