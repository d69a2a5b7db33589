#include <limits>

#include "sim/run_plan.hpp"

namespace warrant {

void RunPlan::advance_states(Solver solver) {
  const Equations& equations = rig.equations;
  for (std::size_t index = 0; index < equations.signals.size(); ++index) {
    const Signal& signal = equations.signals[index];
    if (signal.is_checked) checked_states.push_back({slots_[index], signal.variable});
    if (signal.kind == Signal::Kind::continuous) continuous_.push_back(&signal);
    if (signal.kind == Signal::Kind::delay) system.delay_lines[slots_[index]].input = lower(signal.update);
    if (signal.kind != Signal::Kind::discrete) continue;
    Symbolic next = lowered(signal.update);
    if (signal.is_checked) {
      // x - x is 0, but NaN once x is not finite. That makes divergence last, so it need not be sought at every step.
      const Symbolic present = lowered(signal.variable);
      next = next - (present - present);
    }
    system.states[slots_[index]].next = limited(signal, next);
  }

  const Symbolic step = lowered(equations.signals[Equations::step_size].variable);
  const std::vector<Symbolic> increments = solver == Solver::rk4 ? rk4_increments() : std::vector<Symbolic>{};
  for (std::size_t i = 0; i < continuous_.size(); ++i) {
    const Signal& signal = *continuous_[i];
    const Symbolic increment = solver == Solver::rk4 ? increments[i] : step * lowered(signal.update);
    system.states[*state_of(signal.variable)].next = limited(signal, lowered(signal.variable) + increment);
  }
}

Symbolic RunPlan::limited(const Signal& signal, Symbolic value) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (!signal.lower) return value;
  const Symbolic least = lowered(signal.lower);
  const Symbolic most = lowered(signal.upper);
  if (system.graph.constant_value(least) != -infinity) value = least.apply(Op::maximum, value);
  if (system.graph.constant_value(most) != infinity) value = most.apply(Op::minimum, value);
  return value;
}

std::vector<Symbolic> RunPlan::rk4_increments() {
  std::vector<Symbolic> first;
  first.reserve(continuous_.size());
  for (const Signal* signal : continuous_) first.push_back(lowered(signal->update));
  const std::vector<Symbolic> second = slopes_at(0.5, first);
  const std::vector<Symbolic> third = slopes_at(0.5, second);
  const std::vector<Symbolic> fourth = slopes_at(1, third);
  const Symbolic sixth = lowered(rig.equations.clock(Equations::step_size)) / number(6);
  for (std::size_t i = 0; i < first.size(); ++i)
    first[i] = sixth * (first[i] + number(2) * (second[i] + third[i]) + fourth[i]);
  return first;
}

/// The derivatives at `offset` steps ahead, where the states have moved along `slopes`. All that is discrete holds.
std::vector<Symbolic> RunPlan::slopes_at(double offset, const std::vector<Symbolic>& slopes) {
  Equations& equations = rig.equations;
  Substitution stage(equations.graph, system.graph);
  const Symbolic span = number(offset) * lowered(equations.clock(Equations::step_size));
  for (std::size_t i = 0; i < continuous_.size(); ++i) {
    const Signal& signal = *continuous_[i];
    stage.bind(signal.variable, limited(signal, lowered(signal.variable) + span * slopes[i]));
  }
  for (const std::size_t index : order_) {
    const Signal& signal = equations.signals[index];
    using enum Signal::Kind;
    if (index == Equations::time) {
      stage.bind(signal.variable,
                 lower(equations.seconds_in(equations.clock(Equations::step_count) + equations.number(offset))));
    } else if (signal.kind == parameter || signal.kind == input || signal.kind == equation) {
      stage.bind(signal.variable, lower(stage, signal.value));
    } else if (signal.kind != continuous) {
      stage.bind(signal.variable, signal.kind == column ? tap(signal, offset) : lower(signal.variable));
    }
  }
  std::vector<Symbolic> result;
  result.reserve(continuous_.size());
  for (const Signal* signal : continuous_) result.push_back({&system.graph, lower(stage, signal->update)});
  return result;
}

}  // namespace warrant
