#include "monitor/unroll.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "monitor/realise.hpp"

namespace warrant::monitoring {
namespace {

/// The nodes of a watch that look ahead, and their operands.
std::vector<Expr> late_cone(const Circuit& circuit, const Watch& watch) {
  return circuit.cone(watch.signals, [&](Expr expr) { return !circuit.traits(expr).looks_ahead; });
}

/// Evaluates a watch at each of the last steps. Position 0 is the oldest, and the last position is this step.
class Unroller {
 public:
  Unroller(const Circuit& circuit, const Watch& watch, System& target, std::span<const Expr> inputs)
      : circuit_(&circuit),
        watch_(&watch),
        target_(&target),
        graph_(&target.graph),
        nodes_(late_cone(circuit, watch)),
        length_(look_ahead_of(circuit, watch) + 1) {
    std::vector<Expr> feeds;
    const auto is_feed = [&](Expr expr) { return !circuit.traits(expr).looks_ahead; };
    std::ranges::copy_if(nodes_, std::back_inserter(feeds), is_feed);
    if (!watch.looks_ahead) feeds.push_back(watch.exhausted);
    const std::vector<Expr> copies = realise(circuit, feeds, target, inputs);
    for (std::size_t i = 0; i < feeds.size(); ++i) rows_[feeds[i].index] = history_of(copies[i], true);
    exhausted_ = watch.looks_ahead ? graph_->boolean(false) : copies.back();
    exists_ = history_of(graph_->boolean(true), false);
  }

  Knowledge run() {
    Knowledge knowledge{.exhausted = exhausted_};
    evaluate(false, knowledge.recent_if_open, knowledge.now_if_open);
    evaluate(true, knowledge.recent_if_ended, knowledge.now_if_ended);
    for (std::size_t i = 0; i < signal_count; ++i) {
      knowledge.settled[i] = graph_->both(exists_.front(), rows_.at(watch_->signals[i].index).front());
    }
    return knowledge;
  }

 private:
  using Row = std::vector<Expr>;

  Row history_of(Expr now, bool may_be_constant) {
    Row row(length_, now);
    if (may_be_constant && graph_->constant_value(now)) return row;
    for (std::size_t j = length_ - 1; j-- > 0;) {
      row[j] = target_->delayed("look_ahead.earlier", row[j + 1], 1, graph_->boolean(false));
    }
    return row;
  }

  void evaluate(bool has_ended, BySignal<Expr>& recent, BySignal<Expr>& now) {
    for (const Expr expr : nodes_) {
      if (circuit_->traits(expr).looks_ahead) rows_[expr.index] = row_of(expr, has_ended);
    }
    for (std::size_t i = 0; i < signal_count; ++i) {
      const Row& row = rows_.at(watch_->signals[i].index);
      now[i] = row.back();
      recent[i] = graph_->boolean(false);
      for (std::size_t j = 1; j < length_; ++j) recent[i] = graph_->either(recent[i], graph_->both(exists_[j], row[j]));
    }
  }

  [[nodiscard]] Expr at(Expr expr, std::size_t position) const {
    return expr ? rows_.at(expr.index)[position] : Expr{};
  }

  Row row_of(Expr expr, bool has_ended) {
    if (const Gate* gate = circuit_->gate(expr)) {
      if (gate->direction == Direction::past) return looking_back(expr, *gate);
      return looking_ahead(*gate, has_ended ? gate->outside : gate->unseen);
    }
    const Node& node = circuit_->graph()[expr];
    Row row(length_);
    for (std::size_t j = 0; j < length_; ++j)
      row[j] = graph_->apply(node.op, at(node.slots[0], j), at(node.slots[1], j));
    return row;
  }

  Row looking_ahead(const Gate& gate, bool beyond) {
    Row row(length_);
    Expr state = initial_state(*graph_, gate, beyond);
    for (std::size_t j = length_; j-- > 0;) {
      if (gate.kind == Gate::Kind::delay) {
        const std::size_t source = j + static_cast<std::size_t>(gate.farthest);
        row[j] = source < length_ ? at(gate.event, source) : state;
      } else {
        const GateStep step = step_gate(*graph_, gate, state, at(gate.event, j), at(gate.hold, j), {});
        row[j] = step.output;
        state = step.next;
      }
    }
    return row;
  }

  /// The gate's states are those before position 0, where nothing is in doubt any more.
  Row looking_back(Expr expr, const Gate& gate) {
    const Expr initial = initial_state(*graph_, gate, gate.outside);
    const std::size_t count = gate.kind == Gate::Kind::delay ? static_cast<std::size_t>(gate.farthest) : 1;
    const auto [entry, is_new] = first_states_.try_emplace(expr.index, target_->states.size());
    for (std::size_t k = 0; is_new && k < count; ++k) {
      target_->add_state(circuit_->graph().name(expr), graph_->type(initial), initial);
    }
    const std::span states = std::span(target_->states).subspan(entry->second, count);

    // What the gate holds before each position, and then after the last.
    Row held(count + length_);
    std::ranges::transform(states, held.begin(), &System::State::variable);
    Row row(length_);
    for (std::size_t j = 0; j < length_; ++j) {
      const GateStep step = gate.kind == Gate::Kind::delay
                                ? GateStep{held[j], at(gate.event, j)}
                                : step_gate(*graph_, gate, held[j], at(gate.event, j), at(gate.hold, j), {});
      row[j] = step.output;
      held[count + j] = graph_->select(exists_[j], step.next, initial);
    }
    for (std::size_t k = 0; k < count; ++k) states[k].next = held[k + 1];
    return row;
  }

  const Circuit* circuit_;
  const Watch* watch_;
  System* target_;
  Graph* graph_;
  std::vector<Expr> nodes_;
  std::size_t length_;
  Row exists_;  ///< The position is not before the start of the run.
  Expr exhausted_;
  std::unordered_map<std::uint32_t, Row> rows_;
  std::unordered_map<std::uint32_t, std::size_t> first_states_;
};

}  // namespace

std::size_t look_ahead_of(const Circuit& circuit, const Watch& watch) {
  std::unordered_map<std::uint32_t, double> distances;
  double farthest = 0;
  double longest_delay = 0;
  for (const Expr expr : late_cone(circuit, watch)) {
    if (!circuit.traits(expr).looks_ahead) continue;
    double distance = 0;
    for (const Expr source : circuit.sources(expr)) distance = std::max(distance, distances[source.index]);
    if (const Gate* gate = circuit.gate(expr)) {
      if (gate->is_timed) fail("needs-period", "it looks ahead on irregular time stamps", {}, "state the period");
      if (gate->direction == Direction::future) distance += gate->farthest;
      if (gate->kind == Gate::Kind::delay) longest_delay = std::max(longest_delay, gate->farthest);
    }
    distances[expr.index] = distance;
    farthest = std::max(farthest, distance);
  }
  const char* hint = "say it with a timing such as 'within' or 'eventually', or check it on a recorded trace";
  if (std::isinf(farthest)) fail("look-ahead", "it looks ahead without bound", {}, hint);
  if (const double steps = std::max(farthest, longest_delay); steps > max_observer_look_ahead) {
    fail("look-ahead",
         fmt::format("its look-ahead spans {} steps, and the limit is {}", steps, max_observer_look_ahead), {}, hint);
  }
  return static_cast<std::size_t>(farthest);
}

Knowledge unroll(const Circuit& circuit, const Watch& watch, System& target, std::span<const Expr> inputs) {
  return Unroller(circuit, watch, target, inputs).run();
}

}  // namespace warrant::monitoring
