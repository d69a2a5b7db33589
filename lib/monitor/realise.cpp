#include "monitor/realise.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <warrant/monitor/observer.hpp>

namespace warrant::monitoring {
namespace {

class Realiser {
 public:
  Realiser(const Circuit& circuit, System& target, std::span<const Expr> inputs)
      : circuit_(&circuit), target_(&target) {
    const System& source = circuit.system();
    for (std::size_t i = 0; i < inputs.size(); ++i) copies_[source.inputs[i].index] = inputs[i];
    for (const System::State& state : source.states) states_[state.variable.index] = &state;
    if (circuit.clock()) now_ = copies_.at(circuit.clock().index);
  }

  std::vector<Expr> copy(std::span<const Expr> roots) {
    copy_cone(roots);
    while (!unfinished_.empty()) {
      const auto [index, next] = unfinished_.back();
      unfinished_.pop_back();
      copy_cone({&next, 1});
      target_->states[index].next = at(next);
    }
    std::vector<Expr> result(roots.size());
    std::ranges::transform(roots, result.begin(), [&](Expr root) { return at(root); });
    return result;
  }

 private:
  [[nodiscard]] Expr at(Expr expr) const { return expr ? copies_.at(expr.index) : Expr{}; }

  void copy_cone(std::span<const Expr> roots) {
    const auto is_copied = [&](Expr expr) { return copies_.contains(expr.index); };
    for (const Expr expr : circuit_->cone(roots, is_copied)) {
      if (!is_copied(expr)) copies_[expr.index] = copy_node(expr);
    }
  }

  Expr copy_node(Expr expr) {
    const Graph& source = circuit_->graph();
    const Node& node = source[expr];
    Graph& graph = target_->graph;
    if (node.op == Op::constant) return graph.constant(node.value, node.type);
    if (node.op != Op::variable) return graph.apply(node.op, at(node.slots[0]), at(node.slots[1]), at(node.slots[2]));
    if (const Gate* gate = circuit_->gate(expr)) return copy_gate(*gate, source.name(expr));

    const System::State& state = *states_.at(expr.index);
    const Expr initial = graph.constant(source[state.initial].value, node.type);
    unfinished_.emplace_back(target_->add_state(source.name(expr), node.type, initial), state.next);
    return target_->states.back().variable;
  }

  Expr copy_gate(const Gate& gate, const std::string& name) {
    Graph& graph = target_->graph;
    const Expr initial = initial_state(graph, gate, gate.outside);
    const Expr event = at(gate.event);
    if (gate.kind == Gate::Kind::delay) {
      if (gate.farthest > 1) return target_->delayed(name, event, static_cast<std::size_t>(gate.farthest), initial);
      Expr& held = earlier_[{event, initial}];
      if (!held) held = target_->delayed(name, event, 1, initial);
      return held;
    }
    const std::size_t index = target_->add_state(name, graph.type(initial), initial);
    const Expr state = target_->states[index].variable;
    const auto [output, next] = step_gate(graph, gate, state, event, at(gate.hold), now_);
    target_->states[index].next = next;
    earlier_.try_emplace({next, initial}, state);
    return output;
  }

  const Circuit* circuit_;
  System* target_;
  Expr now_;
  std::unordered_map<std::uint32_t, Expr> copies_;
  std::unordered_map<std::uint32_t, const System::State*> states_;
  std::vector<std::pair<std::size_t, Expr>> unfinished_;  ///< States of the target, and their next values' originals.
  std::map<std::pair<Expr, Expr>, Expr> earlier_;         ///< The state with a given next and initial value.
};

}  // namespace

Expr initial_state(Graph& graph, const Gate& gate, bool outside) {
  if (gate.kind != Gate::Kind::recent) return graph.boolean(outside);
  if (gate.is_timed) return graph.constant(std::numeric_limits<double>::lowest());
  return graph.constant(outside ? 0 : gate.farthest + 1, Type::integer);
}

GateStep step_gate(Graph& graph, const Gate& gate, Expr state, Expr event, Expr hold, Expr now) {
  if (gate.kind == Gate::Kind::latch) {
    const Expr set = graph.either(event, graph.both(hold, state));
    return {set, set};
  }
  if (!gate.is_timed) {
    const auto count = [&](double value) { return graph.constant(value, Type::integer); };
    const Expr older = graph.apply(Op::minimum, graph.apply(Op::add, state, count(1)), count(gate.farthest + 1));
    const Expr age = graph.select(event, count(0), older);
    return {graph.apply(Op::less_equal, age, count(gate.farthest)), age};
  }
  const Expr newest = graph.select(event, now, state);
  const Expr age = graph.apply(Op::subtract, now, newest);
  const Expr slack = graph.apply(Op::add, graph.constant(duration_slack(gate.farthest)),
                                 graph.apply(Op::multiply, graph.constant(stamp_slack), graph.apply(Op::abs, now)));
  const Expr limit = graph.apply(gate.excludes_farthest ? Op::subtract : Op::add, graph.constant(gate.farthest), slack);
  return {graph.apply(gate.excludes_farthest ? Op::less : Op::less_equal, age, limit), newest};
}

void require_bounded_memory(const Circuit& circuit, std::span<const Expr> roots) {
  for (const Expr expr : circuit.cone(roots, [&](Expr node) { return !circuit.traits(node).has_gate; })) {
    const Gate* gate = circuit.gate(expr);
    if (gate == nullptr) continue;
    if (gate->needs_queue() || (gate->is_timed && gate->direction == Direction::future)) {
      fail("needs-period", "on irregular time stamps it must remember any number of steps", {},
           "state the period, or check the whole trace at once");
    }
    if (gate->kind == Gate::Kind::delay && gate->farthest > static_cast<double>(max_observer_delay)) {
      fail("too-long",
           fmt::format("it needs a delay of {} steps, and the limit is {}", gate->farthest, max_observer_delay), {},
           "check the whole trace at once");
    }
  }
}

std::vector<Expr> realise(const Circuit& circuit, std::span<const Expr> roots, System& target,
                          std::span<const Expr> inputs) {
  return Realiser(circuit, target, inputs).copy(roots);
}

}  // namespace warrant::monitoring
