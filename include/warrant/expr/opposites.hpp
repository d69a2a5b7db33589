#pragma once
#include <warrant/expr/graph.hpp>

namespace warrant {

/// Whether one of two expressions is written as the negation of the other.
[[nodiscard]] inline bool are_opposites(const Graph& graph, Expr a, Expr b) {
  const auto negates = [&](Expr x, Expr y) { return graph[x].op == Op::logical_not && graph[x].slots[0] == y; };
  return negates(a, b) || negates(b, a);
}

}  // namespace warrant
