#pragma once
#include <span>
#include <unordered_map>
#include <vector>

#include <warrant/expr/graph.hpp>

namespace warrant {

/// Calls `visit(expr)` for `root` and all below it, operands first, leaving out what `is_done(expr)` accepts.
/// `visit` must make its node done, and may add nodes to the graph. Depth costs no stack.
template <class IsDone, class Visit>
void visit_operands_first(const Graph& graph, Expr root, IsDone&& is_done, Visit&& visit) {
  if (is_done(root)) return;
  std::vector<Expr> pending{root};
  while (!pending.empty()) {
    const Expr expr = pending.back();
    if (!is_done(expr)) {
      const std::size_t size = pending.size();
      const auto operands = graph[expr].operands();
      for (std::size_t i = operands.size(); i-- > 0;) {
        if (!is_done(operands[i])) pending.push_back(operands[i]);
      }
      if (pending.size() != size) continue;
      visit(expr);
    }
    pending.pop_back();
  }
}

/// The nodes that `roots` depend on, themselves included, operands first.
[[nodiscard]] std::vector<Expr> nodes_under(const Graph& graph, std::span<const Expr> roots);

/// The variables among nodes_under, from left to right.
[[nodiscard]] std::vector<Expr> variables_under(const Graph& graph, Expr root);

/// Copies expressions to another graph, or within one, with other expressions in place of their variables.
class Substitution {
 public:
  Substitution(const Graph& from, Graph& to) : from_(&from), to_(&to) {}

  void bind(Expr original, Expr replacement) { copies_[original.index] = replacement; }

  /// The copy of `root`. `replace(variable)` is asked once for each variable that is not bound.
  template <class Replace>
  Expr copy(Expr root, Replace&& replace) {
    visit_operands_first(
        *from_, root, [&](Expr expr) { return copies_.contains(expr.index); },
        [&](Expr expr) { bind(expr, (*from_)[expr].op == Op::variable ? replace(expr) : copy_node(expr)); });
    return copies_.at(root.index);
  }

 private:
  Expr copy_node(Expr expr);

  const Graph* from_;
  Graph* to_;
  std::unordered_map<std::uint32_t, Expr> copies_;
};

}  // namespace warrant
