#include "analysis/decide/counter.hpp"

#include <cmath>
#include <optional>

namespace warrant::analysis {
namespace {

constexpr double highest_count = 0x1p53;

bool is_count(std::optional<double> value) {
  return value && *value >= 0 && *value <= highest_count && *value == std::floor(*value);
}

/// For each node, its uses other than as the left side of `<=` with a constant.
std::vector<std::size_t> count_other_uses(const System& system) {
  const Graph& graph = system.graph;
  std::vector<std::size_t> uses(graph.size());
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const Node& node = graph[Expr{index}];
    if (node.op == Op::less_equal && is_count(graph.constant_value(node.slots[1]))) {
      if (graph[node.slots[0]].op == Op::select) continue;
    }
    for (const Expr operand : node.operands()) ++uses[operand.index];
  }
  for (const System::State& state : system.states) ++uses[state.next.index];
  for (const System::DelayLine& line : system.delay_lines) ++uses[line.input.index];
  return uses;
}

/// Of `op(rest, constant)`, in either order.
std::optional<std::pair<Expr, double>> split_constant(const Graph& graph, Expr expr, Op op) {
  if (graph[expr].op != op) return std::nullopt;
  const auto [a, b, unused] = graph[expr].slots;
  if (const auto value = graph.constant_value(b)) return std::pair(a, *value);
  if (const auto value = graph.constant_value(a)) return std::pair(b, *value);
  return std::nullopt;
}

}  // namespace

std::unordered_map<std::uint32_t, Counter> find_counters(const System& system) {
  const Graph& graph = system.graph;
  const std::vector<std::size_t> uses = count_other_uses(system);
  std::unordered_map<std::uint32_t, Counter> counters;
  for (const System::State& state : system.states) {
    if (graph[state.next].op != Op::select || graph.type(state.next) != Type::integer) continue;
    const auto [condition, if_true, if_false] = graph[state.next].slots;
    const bool restarts_if = graph.constant_value(if_true) == 0;
    if (!restarts_if && graph.constant_value(if_false) != 0) continue;
    const Expr older = restarts_if ? if_false : if_true;
    const auto limited = split_constant(graph, older, Op::minimum);
    if (!limited || split_constant(graph, limited->first, Op::add) != std::pair(state.variable, 1.0)) continue;
    const auto initial = graph.constant_value(state.initial);
    if (!is_count(limited->second) || !is_count(initial) || limited->second < std::max(*initial, 1.0)) continue;
    const auto is_private = [&](Expr expr) { return uses[expr.index] == 1; };
    if (!is_private(state.next) || !is_private(older) || !is_private(limited->first) || !is_private(state.variable)) {
      continue;
    }
    counters[state.next.index] = {condition, restarts_if, older, static_cast<std::uint64_t>(*initial),
                                  static_cast<std::uint64_t>(limited->second)};
  }
  return counters;
}

Predicate is_at_most(std::span<const Predicate> bits, double bound) {
  const auto whole = static_cast<std::uint64_t>(bound);
  Predicate fits = bits.front().diagrams->constant(true);
  if (whole >> bits.size() != 0) return fits;
  for (std::size_t i = 0; i < bits.size(); ++i) fits = ((whole >> i) & 1U) != 0 ? ~bits[i] | fits : ~bits[i] & fits;
  return fits;
}

std::vector<Predicate> count_on(std::span<const Predicate> bits, std::uint64_t limit, Predicate restarts) {
  Diagrams& diagrams = *restarts.diagrams;
  const Predicate has_room = is_at_most(bits, static_cast<double>(limit - 1));
  Predicate carry = diagrams.constant(true);
  std::vector<Predicate> next;
  next.reserve(bits.size());
  for (std::size_t i = 0; i < bits.size(); ++i) {
    next.push_back(~restarts & has_room.choose(bits[i] ^ carry, diagrams.constant(((limit >> i) & 1U) != 0)));
    carry &= bits[i];
  }
  return next;
}

}  // namespace warrant::analysis
