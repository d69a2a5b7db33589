#include "monitor/tabled_alarm.hpp"

#include <warrant/expr/traverse.hpp>

#include "monitor/arithmetic.hpp"

namespace warrant::monitoring {

std::optional<TabledAlarm> TabledAlarm::create(const Plan& plan, std::span<const Expr> signals) {
  const Circuit& circuit = plan.circuit();
  const auto is_boolean = [](const Plan::TypedColumn& typed) { return static_cast<bool>(typed.is_one); };
  if (std::ranges::count_if(plan.typed_columns(), is_boolean) != std::ssize(plan.columns())) return std::nullopt;
  if (!circuit.system().states.empty()) return std::nullopt;
  const std::vector<Expr> nodes = circuit.cone(signals, [](Expr) { return false; });
  std::size_t key_bits = plan.columns().size();
  for (const Expr expr : nodes) {
    if (circuit.traits(expr).is_timed) return std::nullopt;
    if (circuit.gate(expr) != nullptr) ++key_bits;
  }
  if (key_bits > most_key_bits) return std::nullopt;
  return TabledAlarm(plan, signals, nodes);
}

TabledAlarm::TabledAlarm(const Plan& plan, std::span<const Expr> signals, std::span<const Expr> nodes)
    : width_(plan.columns().size()), block_(build(plan, signals, nodes)) {
  restart();
}

Program TabledAlarm::build(const Plan& plan, std::span<const Expr> signals, std::span<const Expr> nodes) {
  const Circuit& circuit = plan.circuit();
  System system;
  Graph& graph = system.graph;
  Substitution copies(circuit.graph(), graph);
  const std::vector<Expr> inputs = add_column_inputs(plan, system);
  for (std::size_t i = 0; i < inputs.size(); ++i) copies.bind(circuit.system().inputs[i], inputs[i]);
  const auto copy = [&](Expr expr) { return copies.copy(expr, [](Expr) { return Expr{}; }); };

  std::vector<Expr> outputs;
  for (const Expr expr : nodes) {
    const Gate* gate = circuit.gate(expr);
    if (gate == nullptr) continue;
    const Expr brought = system.add_input(circuit.graph().name(expr), Type::boolean);
    const Expr event = copy(gate->event);
    Expr output = brought;
    if (gate->kind != Gate::Kind::delay) {
      output = graph.either(event, gate->hold ? graph.both(copy(gate->hold), brought) : brought);
    }
    copies.bind(expr, output);
    add_memory(*gate, 1U << outputs.size());
    outputs.push_back(gate->kind == Gate::Kind::latch ? output : event);
  }
  Expr any = graph.boolean(false);
  for (const Expr signal : signals) any = graph.either(any, copy(signal));
  outputs.push_back(any);

  inputs_.resize(system.inputs.size());
  outputs_.resize(outputs.size());
  table_.resize(std::size_t{1} << system.inputs.size());
  return Program::build(system, outputs, {.backend = Backend::scalar}).value();
}

void TabledAlarm::add_memory(const Gate& gate, Bits bit) {
  if (gate.kind == Gate::Kind::recent) {
    const auto reach = static_cast<std::uint64_t>(gate.farthest);
    timers_.push_back({bit, reach, gate.outside ? reach : 0, 0});
  } else if (gate.kind == Gate::Kind::delay && gate.farthest > 1) {
    const auto length = static_cast<std::size_t>(gate.farthest);
    lines_.push_back({bit, length - 1, std::vector<std::uint16_t>(length)});
  } else {
    flag_mask_ |= bit;
    if (gate.outside) initial_flags_ |= bit;
  }
}

TabledAlarm::Bits TabledAlarm::work_out(Bits key, const double* values, bool is_remembered) {
  std::copy_n(values, width_, inputs_.begin());
  for (std::size_t i = width_; i < inputs_.size(); ++i) inputs_[i] = (key >> i) & 1U;
  block_.step(inputs_.data(), outputs_.data());
  Bits answer = known_bit | (outputs_.back() != 0 ? alarm_bit : 0);
  for (std::size_t i = 0; i + 1 < outputs_.size(); ++i) answer |= outputs_[i] != 0 ? 1U << i : 0;
  if (is_remembered) table_[key] = answer;
  return answer;
}

void TabledAlarm::restart() {
  flags_ = initial_flags_;
  steps_ = 0;
  for (Timer& timer : timers_) timer.end = timer.initial_end;
  for (Line& line : lines_) std::ranges::fill(line.ring, 0);
}

}  // namespace warrant::monitoring
