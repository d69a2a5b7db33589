#pragma once
#include <cstdint>
#include <vector>

#include <warrant/expr/graph.hpp>

namespace warrant {

/// Whether `accept` takes every variable under `expr`. `known` keeps the answers, by node, from call to call.
template <class Accept>
bool depends_only_on(const Graph& graph, Expr expr, std::vector<bool>& known, Accept accept) {
  for (auto index = static_cast<std::uint32_t>(known.size()); index <= expr.index; ++index) {
    const Node& node = graph[Expr{index}];
    bool accepted = node.op != Op::variable || accept(node);
    for (const Expr operand : node.operands()) accepted = accepted && known[operand.index];
    known.push_back(accepted);
  }
  return known[expr.index];
}

/// By node: whether it is one of `roots` or under one. `sources_of(variable)` gives what lies under a variable.
template <class Sources>
std::vector<bool> mark_under(const Graph& graph, std::vector<Expr> roots, Sources sources_of) {
  std::vector<bool> marked(graph.size());
  while (!roots.empty()) {
    const Expr expr = roots.back();
    roots.pop_back();
    if (!expr || marked[expr.index]) continue;
    marked[expr.index] = true;
    const Node& node = graph[expr];
    roots.insert(roots.end(), node.slots.begin(), node.slots.end());
    if (node.op != Op::variable) continue;
    for (const Expr source : sources_of(expr)) roots.push_back(source);
  }
  return marked;
}

}  // namespace warrant
