#include "engine/layout.hpp"

#include <algorithm>

#include <warrant/support/result.hpp>

namespace warrant::engine {
namespace {

class LayoutBuilder {
 public:
  LayoutBuilder(const Reduced& reduced, const Dataflow& flow, const Allocation& allocation)
      : reduced_(reduced),
        system_(reduced.system),
        flow_(flow),
        slots_(allocation.slots),
        registers_(system_.graph.size(), no_index),
        is_fixed_(system_.graph.size()) {
    layout_.slots = allocation.code.slots;
    for (const Segment& segment : allocation.code.segments) {
      if (segment.is_guarded()) layout_.unsettled_slots.push_back(segment.unsettled);
    }
  }

  Layout build() && {
    for (const Expr parameter : system_.parameters) is_fixed_[parameter.index] = true;
    for (Index index = 0; index < registers_.size(); ++index) {
      if (flow_.values[index].role == Role::invariant) add_invariant(index);
    }
    for (const Expr parameter : system_.parameters) layout_.parameters.push_back(registers_[parameter.index]);
    for (const System::State& state : system_.states) add_state(state);
    for (const Expr state : reduced_.original_states) {
      auto& original = layout_.original_states.emplace_back();
      if (state) original = {port(state.index), system_.graph.constant_value(state)};
    }
    for (Index number = 0; number < system_.inputs.size(); ++number) {
      const Port input = port(system_.inputs[number].index);
      if (input.slot != no_index) layout_.inputs.push_back({input, number});
    }
    auto result = flow_.results.begin();
    for (std::size_t i = 0; i < reduced_.outputs.size(); ++i) add_output(*result++);
    for (const System::DelayLine& line : system_.delay_lines) {
      layout_.lines.push_back(
          {claim(line.variable), port(*result++), fixed(line.initial), fixed(line.length), line.capacity});
    }
    return std::move(layout_);
  }

 private:
  [[nodiscard]] Port port(Index value) const { return {slots_[value], flow_.values[value].is_boolean}; }

  /// The port of a variable, which the step may never read.
  Port claim(Expr variable) {
    if (slots_[variable.index] == no_index) slots_[variable.index] = layout_.slots++;
    return port(variable.index);
  }

  [[nodiscard]] Index fixed(Expr expr) const {
    if (!is_fixed_[expr.index]) {
      fail("invalid-system", "initial values and the lengths of delay lines may depend on parameters only");
    }
    return registers_[expr.index];
  }

  void add_invariant(Index index) {
    const Node& node = system_.graph[Expr{index}];
    const auto number = registers_[index] = static_cast<Index>(layout_.registers.size());
    layout_.registers.push_back(node.value);
    if (slots_[index] != no_index) layout_.invariants.push_back({port(index), number});
    if (slots_[index] != no_index && node.op == Op::constant) layout_.constants.push_back({port(index), number});
    if (node.op == Op::variable) return;
    is_fixed_[index] = std::ranges::all_of(node.operands(), [&](Expr operand) { return is_fixed_[operand.index]; });
    if (node.op == Op::constant) return;
    Layout::Operation& operation = layout_.operations.emplace_back(Layout::Operation{node.op, number, {}});
    std::ranges::transform(node.operands(), operation.operands.begin(),
                           [&](Expr expr) { return registers_[expr.index]; });
  }

  void add_output(Index value) {
    Port& output = layout_.outputs.emplace_back(port(value));
    if (flow_.values[value].role != Role::state) return;
    layout_.snapshots.push_back({layout_.slots, output.slot});
    output.slot = layout_.slots++;
  }

  void add_state(const System::State& state) {
    const Port variable = claim(state.variable);
    layout_.states.push_back({variable, fixed(state.initial)});
    const Index own_register = registers_[state.variable.index];
    if (own_register != no_index) layout_.held_states.push_back({variable, own_register});
  }

  const Reduced& reduced_;
  const System& system_;
  const Dataflow& flow_;
  std::vector<Index> slots_;
  std::vector<Index> registers_;
  std::vector<bool> is_fixed_;  ///< Whether a node depends on parameters alone.
  Layout layout_;
};

}  // namespace

Layout lay_out(const Reduced& reduced, const Dataflow& flow, const Allocation& allocation) {
  return LayoutBuilder(reduced, flow, allocation).build();
}

}  // namespace warrant::engine
