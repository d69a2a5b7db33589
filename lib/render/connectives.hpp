#pragma once
#include <warrant/expr/graph.hpp>

namespace warrant::rendering {

/// Builds Boolean expressions with no constant operand and no double negation, and otherwise as they are given:
/// a reader finds the operands in the order of the sentence.
class Connectives {
 public:
  explicit Connectives(Graph& graph) : graph_(&graph) {}

  [[nodiscard]] bool is(Expr expr, bool truth) const { return graph_->constant_value(expr) == (truth ? 1 : 0); }

  [[nodiscard]] Expr negation(Expr a) const {
    if (graph_->constant_value(a)) return graph_->boolean(is(a, false));
    return (*graph_)[a].op == Op::logical_not ? (*graph_)[a].slots[0] : graph_->negation(a);
  }

  [[nodiscard]] Expr both(Expr a, Expr b) const { return connect(Op::logical_and, true, a, b); }
  [[nodiscard]] Expr either(Expr a, Expr b) const { return connect(Op::logical_or, false, a, b); }

  [[nodiscard]] Expr implies(Expr a, Expr b) const {
    const bool has_constant = graph_->constant_value(a) || graph_->constant_value(b);
    return has_constant ? either(negation(a), b) : graph_->apply(Op::implies, a, b);
  }

  [[nodiscard]] Expr choose(Expr condition, Expr a, Expr b) const {
    if (a == b) return a;
    if (is(a, true)) return either(condition, b);
    if (is(b, true)) return either(negation(condition), a);
    return either(both(condition, a), both(negation(condition), b));
  }

 private:
  [[nodiscard]] Expr connect(Op op, bool neutral, Expr a, Expr b) const {
    if (a == b || is(b, neutral) || is(a, !neutral)) return a;
    return is(a, neutral) || is(b, !neutral) ? b : graph_->apply(op, a, b);
  }

  Graph* graph_;
};

}  // namespace warrant::rendering
