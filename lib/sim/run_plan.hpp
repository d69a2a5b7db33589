#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <warrant/engine/block.hpp>
#include <warrant/expr/evaluate.hpp>
#include <warrant/expr/system.hpp>
#include <warrant/expr/traverse.hpp>

#include "sim/rig.hpp"

namespace warrant {

/// Runs advance this many steps between looks at their states.
inline constexpr std::uint64_t chunk_steps = 1024;

/// A rig and a solver, lowered to a System. Construction throws Failure.
class RunPlan {
 public:
  struct CheckedState {
    std::size_t state;
    Expr signal;
  };

  /// What one input of the System reads: a column at `offset` steps after the present one, or else an external part.
  struct Tap {
    const Rig::Feed* feed = nullptr;
    double offset = 0;
    std::optional<ExternalPort> port;
  };

  /// @param varied See Rig.
  RunPlan(const Model& model, const Experiment& experiment, bool varied);
  RunPlan(const RunPlan&) = delete;
  RunPlan& operator=(const RunPlan&) = delete;

  Rig rig;
  System system;
  std::uint64_t last_step = 0;
  std::vector<CheckedState> checked_states;
  std::vector<Tap> taps;

  /// Those of the rig's preconditions that depend on a run's parameters, as expressions of the System.
  std::vector<Expr> open_preconditions;

  /// An expression of the rig as one of the System.
  Expr lower(Expr expr) { return lower(*present_, expr); }

  /// Whether an expression of the System is fixed during a run.
  [[nodiscard]] bool is_invariant(Expr expr);

  /// The index in System::states of a signal that is a state, if it is one.
  [[nodiscard]] std::optional<std::size_t> state_of(Expr signal) const;

  /// The index in System::parameters of a signal that each run gives.
  [[nodiscard]] std::size_t parameter_of(Expr signal) const { return slots_[rig.equations.graph[signal].reference]; }

  [[nodiscard]] double seconds_at(double step) const { return step * numerator_ / denominator_; }

  /// Makes the checked states outputs, so that none can diverge unseen.
  void keep_checked_states(std::vector<Expr>& outputs) const;

  /// The first of the checked states that is not finite in a lane. @pre The block's program keeps them.
  [[nodiscard]] const CheckedState* find_diverged(const Block& block, std::size_t lane) const;

 private:
  static Expr lower(Substitution& stage, Expr expr);

  void bound_initial_values();
  bool lower_signals();
  void bypass(Expr delay);
  Expr lower_signal(const Signal& signal);
  Expr lower_state(const Signal& signal);
  Expr lower_delay(const Signal& signal);
  void check_preconditions();

  void advance_states(Solver solver);
  Symbolic limited(const Signal& signal, Symbolic value);
  std::vector<Symbolic> rk4_increments();
  std::vector<Symbolic> slopes_at(double offset, const std::vector<Symbolic>& slopes);
  Expr tap(const Signal& signal, double offset);

  Symbolic lowered(Expr expr) { return {&system.graph, lower(expr)}; }
  Symbolic number(double value) { return {&system.graph, system.graph.constant(value)}; }

  double numerator_ = 1;
  double denominator_ = 1;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> slots_;  ///< By signal: its index among the System's parameters, states or delay lines.
  std::vector<const Signal*> continuous_;
  std::vector<bool> invariant_;     ///< By node of the System, as far as it was asked for.
  std::vector<bool> is_parameter_;  ///< By variable of the System.
  std::unique_ptr<Substitution> present_;
};

/// Gives the values of a plan's measures at the end of a run.
class MeasureReader {
 public:
  /// Adds what it reads to `outputs`.
  MeasureReader(RunPlan& plan, std::vector<Expr>& outputs);

  /// NaN where one is undefined. Valid until the next call.
  std::span<const double> read(const Block& block, std::size_t lane);

 private:
  Evaluator evaluator_;
  std::size_t first_output_;
  std::vector<std::optional<std::size_t>> states_;
  std::vector<double> values_;
};

}  // namespace warrant
