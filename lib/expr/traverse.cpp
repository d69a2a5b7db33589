#include <unordered_set>

#include <warrant/expr/traverse.hpp>

namespace warrant {

std::vector<Expr> nodes_under(const Graph& graph, std::span<const Expr> roots) {
  std::vector<Expr> nodes;
  std::unordered_set<std::uint32_t> seen;
  for (const Expr root : roots) {
    visit_operands_first(
        graph, root, [&](Expr expr) { return seen.contains(expr.index); },
        [&](Expr expr) {
          seen.insert(expr.index);
          nodes.push_back(expr);
        });
  }
  return nodes;
}

std::vector<Expr> variables_under(const Graph& graph, Expr root) {
  std::vector<Expr> nodes = nodes_under(graph, {&root, 1});
  std::erase_if(nodes, [&](Expr expr) { return graph[expr].op != Op::variable; });
  return nodes;
}

Expr Substitution::copy_node(Expr expr) {
  const Node node = (*from_)[expr];
  if (node.op == Op::constant) return to_->constant(node.value, node.type);
  std::array<Expr, 3> operands{};
  for (std::size_t i = 0; i < node.operands().size(); ++i) operands[i] = copies_.at(node.slots[i].index);
  if (is_temporal(node.op)) return to_->apply(node.op, from_->interval(expr), operands[0], operands[1]);
  return to_->apply(node.op, operands[0], operands[1], operands[2]);
}

}  // namespace warrant
