#include "engine/reduce.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include <warrant/support/result.hpp>

namespace warrant::engine {
namespace {

class Reducer {
 public:
  Reducer(const System& system, bool merge_states)
      : system_(system),
        graph_(system.graph),
        merge_states_(merge_states),
        definitions_(graph_.variable_count()),
        positions_(graph_.size(), no_index) {
    for (Index i = 0; i < system.parameters.size(); ++i) definition(system.parameters[i]) = {Kind::parameter, i};
    for (Index i = 0; i < system.inputs.size(); ++i) definition(system.inputs[i]) = {Kind::input, i};
    for (Index i = 0; i < system.states.size(); ++i) definition(system.states[i].variable) = {Kind::state, i};
    for (Index i = 0; i < system.delay_lines.size(); ++i) definition(system.delay_lines[i].variable) = {Kind::line, i};
  }

  Reduced reduce(std::span<const Expr> outputs) && {
    find_live_nodes(outputs);
    std::vector<Index> firsts(live_.size());
    std::iota(firsts.begin(), firsts.end(), 0);
    if (merge_states_) firsts = find_congruent_terms(terms());

    for (const Expr parameter : system_.parameters) result_.system.add_parameter({}, graph_.type(parameter));
    for (const Expr input : system_.inputs) result_.system.add_input({}, graph_.type(input));
    copies_.reserve(live_.size());
    for (Index i = 0; i < live_.size(); ++i) copies_.push_back(firsts[i] == i ? rebuild(live_[i]) : copies_[firsts[i]]);
    for (System::State& state : result_.system.states) redirect({&state.initial, &state.next});
    for (System::DelayLine& line : result_.system.delay_lines) redirect({&line.initial, &line.input, &line.length});

    for (const Expr output : outputs) result_.outputs.push_back(copy_of(output));
    for (const System::State& state : system_.states) result_.original_states.push_back(copy_of(state.variable));
    return std::move(result_);
  }

 private:
  enum class Kind : std::uint8_t { undefined, parameter, input, state, line };

  struct Definition {
    Kind kind = Kind::undefined;
    Index number = 0;
  };

  Definition& definition(Expr variable) { return definitions_[graph_[variable].reference]; }

  /// What the value of a node comes from, in this step or an earlier one.
  std::array<Expr, 3> sources(Expr expr) {
    const Node& node = graph_[expr];
    if (is_temporal(node.op)) {
      fail("invalid-system", fmt::format("a system cannot run the temporal operator '{}'", info(node.op).name));
    }
    if (node.op != Op::variable) return node.slots;
    const auto [kind, number] = definition(expr);
    if (kind == Kind::undefined) {
      fail("invalid-system", fmt::format("'{}' is not a parameter, input, state or delay line", graph_.name(expr)));
    }
    if (kind == Kind::state) {
      const System::State& state = system_.states[number];
      require_like(expr, {state.next, state.initial});
      return {state.next, state.initial};
    }
    if (kind != Kind::line) return {};
    const System::DelayLine& line = system_.delay_lines[number];
    require_like(expr, {line.input, line.initial});
    if (!line.length || line.capacity == 0) {
      fail("invalid-system", fmt::format("the delay line '{}' has no length", graph_.name(expr)));
    }
    return {line.input, line.initial, line.length};
  }

  void require_like(Expr variable, std::initializer_list<Expr> values) const {
    for (const Expr value : values) {
      if (value && is_number(graph_.type(value)) == is_number(graph_.type(variable))) continue;
      fail("invalid-system", fmt::format("the initial and the next value of '{}' must each be {}",
                                         graph_.name(variable), describe(graph_.type(variable))));
    }
  }

  void find_live_nodes(std::span<const Expr> outputs) {
    std::vector<Expr> pending(outputs.begin(), outputs.end());
    if (std::ranges::count(pending, Expr{}) != 0) fail("invalid-system", "an output has no expression");
    while (!pending.empty()) {
      const Expr expr = pending.back();
      pending.pop_back();
      if (!expr || std::exchange(positions_[expr.index], 0) == 0) continue;
      for (const Expr source : sources(expr)) pending.push_back(source);
    }
    for (Index index = 0; index < positions_.size(); ++index) {
      if (positions_[index] == no_index) continue;
      positions_[index] = static_cast<Index>(live_.size());
      live_.push_back(Expr{index});
    }
  }

  std::vector<Term> terms() {
    std::vector<Term> terms(live_.size());
    for (Index i = 0; i < live_.size(); ++i) {
      const Node& node = graph_[live_[i]];
      Term& term = terms[i];
      term.label = {static_cast<std::uint64_t>(node.op), is_number(node.type), 0};
      term.is_commutative = node.op == Op::add || node.op == Op::multiply || node.op == Op::logical_and ||
                            node.op == Op::logical_or || node.op == Op::logical_xor || node.op == Op::equal ||
                            node.op == Op::not_equal;
      std::ranges::transform(sources(live_[i]), term.operands.begin(),
                             [&](Expr source) { return source ? positions_[source.index] : no_index; });
      if (term.operands[0] == no_index) {
        term.label[2] = max_capacity + i + 1;  // Constants, parameters and inputs are like nothing else.
      } else if (node.op == Op::variable && definition(live_[i]).kind == Kind::line) {
        term.label[2] = std::min(system_.delay_lines[definition(live_[i]).number].capacity, max_capacity);
      }
    }
    return terms;
  }

  /// States and delay lines still refer to the original graph after this, until they are redirected.
  Expr rebuild(Expr expr) {
    const Node& node = graph_[expr];
    System& target = result_.system;
    if (node.op == Op::constant) return target.graph.constant(node.value, node.type);
    if (node.op != Op::variable) {
      return target.graph.apply(node.op, copy_of(node.slots[0]), copy_of(node.slots[1]), copy_of(node.slots[2]));
    }
    const auto [kind, number] = definition(expr);
    if (kind == Kind::parameter) return target.parameters[number];
    if (kind == Kind::input) return target.inputs[number];
    if (kind == Kind::line) {
      return target.delay_lines.emplace_back(system_.delay_lines[number]).variable =
                 target.graph.variable({}, node.type);
    }
    const System::State& state = system_.states[number];
    const auto initial = graph_.constant_value(state.initial);
    if (merge_states_ && initial && (state.next == state.variable || state.next == state.initial)) {
      return target.graph.constant(*initial, node.type);
    }
    return target.states.emplace_back(state).variable = target.graph.variable({}, node.type);
  }

  [[nodiscard]] Expr copy_of(Expr original) const {
    return original && positions_[original.index] != no_index ? copies_[positions_[original.index]] : Expr{};
  }

  void redirect(std::initializer_list<Expr*> references) const {
    for (Expr* reference : references) *reference = copy_of(*reference);
  }

  static constexpr std::size_t max_capacity = std::size_t{1} << 31U;

  const System& system_;
  const Graph& graph_;
  bool merge_states_;
  std::vector<Definition> definitions_;
  std::vector<Index> positions_;  ///< Of each node in live_.
  std::vector<Expr> live_;
  std::vector<Expr> copies_;  ///< Of live_.
  Reduced result_;
};

}  // namespace

Reduced reduce(const System& system, std::span<const Expr> outputs, bool merge_states) {
  return Reducer(system, merge_states).reduce(outputs);
}

}  // namespace warrant::engine
