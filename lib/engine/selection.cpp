#include <algorithm>
#include <bit>

#include "engine/dataflow.hpp"
#include "engine/kernels.hpp"

namespace warrant::engine {
namespace {

class Selector {
 public:
  explicit Selector(Graph& graph) : graph_(graph), all_bits_(graph.boolean(true)), sign_bit_(graph.constant(-0.0)) {}

  /// The graph is simplified, so it has no `>`, `>=`, `implies` or `iff`.
  [[nodiscard]] Value select(const Node& node) const {
    const auto [a, b, c] = node.slots;
    switch (node.op) {
      case Op::logical_not: return instruction(Code::bit_xor, a, all_bits_);
      case Op::negate: return instruction(Code::bit_xor, a, sign_bit_);
      case Op::abs: return instruction(Code::and_not, sign_bit_, a);
      case Op::logical_and:
        if (graph_[a].op == Op::logical_not) return instruction(Code::and_not, graph_[a].slots[0], b);
        if (graph_[b].op == Op::logical_not) return instruction(Code::and_not, graph_[b].slots[0], a);
        return instruction(Code::bit_and, a, b);
      case Op::select:
        if (has_no_bits(c)) return instruction(Code::bit_and, a, b);
        if (has_no_bits(b)) return instruction(Code::and_not, a, c);
        return instruction(Code::select, a, b, c);
      default: break;
    }
    Value value = instruction(code_of(node.op), a, b ? b : a);
    if (value.code == Code::call) value.function = node.op;
    return value;
  }

 private:
  static Value instruction(Code code, Expr a, Expr b, Expr c = {}) {
    return {.code = code, .sources = {a.index, b.index, c.index}};
  }

  [[nodiscard]] bool has_no_bits(Expr expr) const {
    const auto value = graph_.constant_value(expr);
    return value && std::bit_cast<std::uint64_t>(*value) == 0;
  }

  const Graph& graph_;
  Expr all_bits_;
  Expr sign_bit_;
};

void count_uses(Dataflow& flow) {
  for (const Index state : flow.states) ++flow.values[flow.values[state].next].uses;
  for (const Index result : flow.results) ++flow.values[result].uses;
  for (std::size_t i = flow.values.size(); i-- > 0;) {
    if (flow.values[i].uses == 0) continue;
    for (const Index operand : flow.values[i].operands()) ++flow.values[operand].uses;
  }
}

}  // namespace

Dataflow select_instructions(Reduced& reduced, bool hoist_states) {
  const System& system = reduced.system;
  const Selector selector(reduced.system.graph);
  Dataflow flow;
  flow.values.resize(system.graph.size(), {.role = Role::invariant});
  for (const Expr input : system.inputs) flow.values[input.index].role = Role::fed;
  for (const System::DelayLine& line : system.delay_lines) flow.values[line.variable.index].role = Role::fed;
  for (const System::State& state : system.states) {
    if (hoist_states && state.next == state.variable) continue;
    flow.values[state.variable.index] = {.role = Role::state, .next = state.next.index};
    flow.states.push_back(state.variable.index);
  }

  const auto varies = [&](Expr expr) { return flow.values[expr.index].role != Role::invariant; };
  for (Index index = 0; index < flow.values.size(); ++index) {
    const Node& node = system.graph[Expr{index}];
    if (std::ranges::any_of(node.operands(), varies)) flow.values[index] = selector.select(node);
    flow.values[index].is_boolean = node.type == Type::boolean;
  }

  // A state is overwritten during the step, so what is read after that needs a copy. Outputs get theirs from
  // the Block, and only when they are wanted.
  const auto lasting = [&](Index value) {
    if (flow.values[value].role != Role::state) return value;
    const Index copy = flow.add_copy(value);
    flow.values[copy].uses = 0;
    return copy;
  };
  for (const Index state : flow.states) {
    const Index next = lasting(flow.values[state].next);
    flow.values[state].next = next;
  }
  for (const Expr output : reduced.outputs) flow.results.push_back(output.index);
  for (const System::DelayLine& line : system.delay_lines) flow.results.push_back(lasting(line.input.index));
  count_uses(flow);
  return flow;
}

}  // namespace warrant::engine
