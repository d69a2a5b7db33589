#include "sim/run_plan.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "sim/dependence.hpp"

namespace warrant {

RunPlan::RunPlan(const Model& model, const Experiment& experiment, bool varied) : rig(model, experiment, varied) {
  Equations& equations = rig.equations;
  numerator_ = equations.graph[equations.signals[Equations::step_numerator].value].value;
  denominator_ = equations.graph[equations.signals[Equations::step_denominator].value].value;
  bound_initial_values();
  while (!lower_signals()) {
  }
  advance_states(experiment.solver);
  check_preconditions();
}

Expr RunPlan::lower(Substitution& stage, Expr expr) {
  return stage.copy(expr, [](Expr) -> Expr { throw std::logic_error("a signal was read before it was lowered"); });
}

void RunPlan::bound_initial_values() {
  Equations& equations = rig.equations;
  for (Signal& signal : equations.signals) {
    const bool has_lower = signal.lower && equations.reads_only_parameters(signal.lower);
    const bool has_upper = signal.upper && equations.reads_only_parameters(signal.upper);
    if (has_lower) signal.value = equations.graph.apply(Op::maximum, signal.lower, signal.value);
    if (has_upper) signal.value = equations.graph.apply(Op::minimum, signal.upper, signal.value);
    if (has_lower && has_upper) {
      rig.require(equations.graph.apply(Op::less_equal, signal.lower, signal.upper), "bad-limits",
                  fmt::format("the lower limit of '{}' is above its upper limit", signal.path), signal.where);
    }
  }
}

/// Returns false if a delay turned out to have no length, or may have none. Its input is then read in the same step,
/// and the order has changed.
bool RunPlan::lower_signals() {
  Equations& equations = rig.equations;
  system = {};
  taps.clear();
  invariant_.clear();
  is_parameter_.clear();
  present_ = std::make_unique<Substitution>(equations.graph, system.graph);
  order_ = evaluation_order(equations);
  slots_.assign(equations.signals.size(), 0);
  for (const std::size_t index : order_) {
    const Signal& signal = equations.signals[index];
    present_->bind(signal.variable, lower_signal(signal));
    if (index == Equations::step_denominator) {
      last_step = static_cast<std::uint64_t>(system.graph[lower(equations.steps_in(equations.number(rig.stop)))].value);
    }
  }
  std::vector<Expr> empty_delays;
  std::vector<Expr> varied_delays;
  for (const Signal& signal : equations.signals) {
    if (signal.kind != Signal::Kind::delay || signal.is_bypassed) continue;
    const std::optional<double> length = system.graph.constant_value(lower(signal.length));
    if (length.value_or(0) == 0) (length ? empty_delays : varied_delays).push_back(signal.variable);
  }
  for (const Expr delay : empty_delays) {
    Signal& signal = equations[delay];
    signal.kind = Signal::Kind::equation;
    signal.value = std::exchange(signal.update, {});
    signal.length = {};
  }
  for (const Expr delay : varied_delays) bypass(delay);
  return empty_delays.empty() && varied_delays.empty();
}

/// Lets the input of a delay through in the runs in which it has no length, unless that could close a loop.
void RunPlan::bypass(Expr delay) {
  Equations& equations = rig.equations;
  const Symbolic line = equations.detach(delay);
  equations[line].is_bypassed = true;
  const Symbolic length = equations.wrap(equations[line].length);
  const Symbolic is_empty = length.equals(equations.number(0));
  equations[delay].value = is_empty.choose(equations[line].update, line);
  if (attempt([&] { static_cast<void>(evaluation_order(equations)); }).ok()) {
    equations[line].length = is_empty.choose(equations.number(1), length);
  } else {
    equations[delay].value = line;
  }
}

Expr RunPlan::lower_signal(const Signal& signal) {
  const Node& variable = rig.equations.graph[signal.variable];
  switch (signal.kind) {
    case Signal::Kind::varied:
      slots_[variable.reference] = system.parameters.size();
      is_parameter_.resize(system.graph.variable_count());
      is_parameter_.push_back(true);
      return system.add_parameter(signal.path, variable.type);
    case Signal::Kind::column: return tap(signal, 0);
    case Signal::Kind::external:
      taps.push_back({.port = signal.port});
      return system.add_input(signal.path, variable.type);
    case Signal::Kind::continuous:
    case Signal::Kind::discrete: return lower_state(signal);
    case Signal::Kind::delay: return lower_delay(signal);
    default: return lower(signal.value);
  }
}

Expr RunPlan::tap(const Signal& signal, double offset) {
  const Rig::Feed& feed = *std::ranges::find(rig.feeds, signal.variable, &Rig::Feed::variable);
  if (offset != 0 && !feed.interpolates) return lower(signal.variable);
  taps.push_back({&feed, offset});
  return system.add_input(signal.path, rig.equations.graph.type(signal.variable));
}

Expr RunPlan::lower_state(const Signal& signal) {
  const Node& variable = rig.equations.graph[signal.variable];
  const Expr initial = lower(signal.value);
  const bool is_known_early = is_invariant(initial);
  const std::size_t index =
      system.add_state(signal.path, variable.type, is_known_early ? initial : system.graph.constant(0, variable.type));
  slots_[variable.reference] = index;
  const Expr stored = system.states[index].variable;
  return is_known_early ? stored : lowered(rig.equations.clock(Equations::started)).choose(stored, initial);
}

Expr RunPlan::lower_delay(const Signal& signal) {
  const Node& variable = rig.equations.graph[signal.variable];
  const Symbolic steps = lowered(signal.length);
  if (!is_invariant(steps)) {
    fail("bad-fault", fmt::format("a fault cannot change the length of the delay '{}'", signal.path), signal.where,
         "use a fault of the kind delay on its output");
  }
  const auto longest = static_cast<double>(last_step + 1);
  const Symbolic whole = steps.apply(Op::ceil);
  const Symbolic length = (whole >= number(1)).choose(number(longest).apply(Op::minimum, whole), number(1));
  const auto capacity = static_cast<std::size_t>(system.graph.constant_value(length).value_or(longest));

  const Expr initial = lower(signal.value);
  const bool is_known_early = is_invariant(initial);
  const Expr zero = system.graph.constant(0, variable.type);
  const Expr line = system.graph.variable(signal.path, variable.type);
  slots_[variable.reference] = system.delay_lines.size();
  system.delay_lines.push_back({line, is_known_early ? initial : zero, {}, length, capacity});
  if (is_known_early) return line;
  const Symbolic started = lowered(rig.equations.clock(Equations::started));
  const Expr first =
      system.accumulate(signal.path, variable.type, zero, [&](Expr held) { return started.choose(held, initial); });
  return (lowered(rig.equations.clock(Equations::step_count)) < length).choose(first, line);
}

bool RunPlan::is_invariant(Expr expr) {
  is_parameter_.resize(system.graph.variable_count());
  return depends_only_on(system.graph, expr, invariant_,
                         [&](const Node& variable) -> bool { return is_parameter_[variable.reference]; });
}

void RunPlan::check_preconditions() {
  for (const Signal& signal : rig.equations.signals) {
    const Symbolic value = rig.equations.wrap(signal.variable);
    if (signal.kind == Signal::Kind::parameter && is_number(value.type())) {
      const auto known = system.graph.constant_value(lower(value));
      if (known && !std::isnan(*known)) continue;
      rig.require(value.equals(value), "not-a-number", fmt::format("the parameter '{}' is NaN", signal.path),
                  signal.where);
    } else if (signal.kind == Signal::Kind::delay) {
      rig.require(rig.equations.wrap(signal.length) > rig.equations.number(0), "bad-delay",
                  fmt::format("the delay '{}' must be 0 or more", signal.path), signal.where);
    }
  }
  for (const Rig::Precondition& precondition : rig.preconditions) {
    const Expr holds = lower(precondition.holds);
    const auto known = system.graph.constant_value(holds);
    if (known == 0) throw Failure(precondition.otherwise);
    if (known || !is_invariant(holds)) continue;
    open_preconditions.push_back(
        precondition.applies ? system.graph.apply(Op::implies, lower(precondition.applies), holds) : holds);
  }
  for (const auto& [value, where] : rig.fixed_values) {
    if (!is_invariant(lower(value)))
      fail("bad-fault", "this must be fixed for the run, but depends on a parameter that has a fault", where);
  }
}

std::optional<std::size_t> RunPlan::state_of(Expr signal) const {
  const Signal::Kind kind = rig.equations[signal].kind;
  if (kind != Signal::Kind::continuous && kind != Signal::Kind::discrete) return std::nullopt;
  return slots_[rig.equations.graph[signal].reference];
}

void RunPlan::keep_checked_states(std::vector<Expr>& outputs) const {
  for (const CheckedState& checked : checked_states) outputs.push_back(system.states[checked.state].variable);
}

const RunPlan::CheckedState* RunPlan::find_diverged(const Block& block, std::size_t lane) const {
  const auto found = std::ranges::find_if(
      checked_states, [&](const CheckedState& checked) { return !std::isfinite(block.state(checked.state, lane)); });
  return found == checked_states.end() ? nullptr : &*found;
}

MeasureReader::MeasureReader(RunPlan& plan, std::vector<Expr>& outputs)
    : evaluator_(plan.rig.equations.graph, plan.rig.measures, Evaluator::Arithmetic::strict),
      first_output_(outputs.size()) {
  for (const Expr variable : evaluator_.variables()) {
    outputs.push_back(plan.lower(variable));
    states_.push_back(plan.state_of(variable));
  }
  values_.resize(states_.size());
}

std::span<const double> MeasureReader::read(const Block& block, std::size_t lane) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    values_[i] = states_[i] ? block.state(*states_[i], lane) : block.output(first_output_ + i, lane);
  }
  return evaluator_.evaluate(values_);
}

}  // namespace warrant
