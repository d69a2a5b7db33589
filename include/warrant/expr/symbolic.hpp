#pragma once
#include <warrant/expr/graph.hpp>

namespace warrant {

/// An expression with its graph, so that code which builds expressions can read like them.
/// `==` is left out on purpose: use equals().
struct Symbolic {
  Graph* graph = nullptr;
  Expr expr;

  operator Expr() const { return expr; }

  [[nodiscard]] Type type() const { return graph->type(expr); }
  [[nodiscard]] Symbolic apply(Op op, Expr b = {}, Expr c = {}) const { return {graph, graph->apply(op, expr, b, c)}; }
  [[nodiscard]] Symbolic equals(Expr other) const { return apply(Op::equal, other); }
  [[nodiscard]] Symbolic choose(Expr if_true, Expr if_false) const { return apply(Op::select, if_true, if_false); }

  Symbolic operator!() const { return apply(Op::logical_not); }
  Symbolic operator&&(Expr other) const { return apply(Op::logical_and, other); }
  Symbolic operator||(Expr other) const { return apply(Op::logical_or, other); }
  Symbolic operator-() const { return apply(Op::negate); }
  Symbolic operator+(Expr other) const { return apply(Op::add, other); }
  Symbolic operator-(Expr other) const { return apply(Op::subtract, other); }
  Symbolic operator*(Expr other) const { return apply(Op::multiply, other); }
  Symbolic operator/(Expr other) const { return apply(Op::divide, other); }
  Symbolic operator<(Symbolic other) const { return apply(Op::less, other); }
  Symbolic operator<=(Symbolic other) const { return apply(Op::less_equal, other); }
  Symbolic operator>(Symbolic other) const { return apply(Op::greater, other); }
  Symbolic operator>=(Symbolic other) const { return apply(Op::greater_equal, other); }
};

}  // namespace warrant
