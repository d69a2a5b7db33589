#include "render/plain_logic.hpp"

#include <algorithm>

#include <warrant/expr/opposites.hpp>

#include "render/connectives.hpp"

namespace warrant::rendering {
namespace {

Expr plainer_negation(Graph& graph, Expr operand, bool integers_may_be_nan) {
  const Node node = graph[operand];
  const Connectives logic(graph);
  const auto [a, b, unused] = node.slots;
  if (node.op == Op::logical_not) return a;
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    if (graph[a].op != Op::logical_not && graph[b].op != Op::logical_not) return {};
    const Expr not_a = logic.negation(a);
    const Expr not_b = logic.negation(b);
    return node.op == Op::logical_and ? logic.either(not_a, not_b) : logic.both(not_a, not_b);
  }
  const bool compares_counters = node.op == Op::less_equal && !integers_may_be_nan && graph.type(a) == Type::integer &&
                                 graph.type(b) == Type::integer;
  return compares_counters ? graph.apply(Op::greater, a, b) : Expr{};
}

/// `p || (p && q)` is `p`, and `p || (!p && q)` is `p || q`. The same holds with the connectives exchanged.
Expr absorbed(Graph& graph, Op op, Expr p, Expr other) {
  const Node node = graph[other];
  if (node.op != (op == Op::logical_or ? Op::logical_and : Op::logical_or)) return {};
  if (std::ranges::count(node.operands(), p) > 0) return p;
  for (const std::size_t i : {0U, 1U}) {
    if (are_opposites(graph, node.slots[i], p)) return graph.apply(op, p, node.slots[1 - i]);
  }
  return {};
}

/// `(p && q) || (p && !q)` is `p`.
Expr common_factor(const Graph& graph, Expr a, Expr b) {
  if (graph[a].op != Op::logical_and || graph[b].op != Op::logical_and) return {};
  for (const std::size_t i : {0U, 1U}) {
    for (const std::size_t j : {0U, 1U}) {
      const bool differ_in_sign = are_opposites(graph, graph[a].slots[1 - i], graph[b].slots[1 - j]);
      if (differ_in_sign && graph[a].slots[i] == graph[b].slots[j]) return graph[a].slots[i];
    }
  }
  return {};
}

}  // namespace

Expr plainer_logic(Graph& graph, Op op, Expr a, Expr b, bool integers_may_be_nan) {
  if (op == Op::logical_not) return plainer_negation(graph, a, integers_may_be_nan);
  if (op != Op::logical_and && op != Op::logical_or) return {};
  if (a == b) return a;
  if (are_opposites(graph, a, b)) return graph.boolean(op == Op::logical_or);
  if (const Expr factor = op == Op::logical_or ? common_factor(graph, a, b) : Expr{}) return factor;
  const Expr plainer = absorbed(graph, op, a, b);
  return plainer ? plainer : absorbed(graph, op, b, a);
}

}  // namespace warrant::rendering
