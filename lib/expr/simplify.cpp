#include <algorithm>
#include <cmath>
#include <utility>

#include <warrant/expr/graph.hpp>
#include <warrant/expr/opposites.hpp>

// Every rule here keeps each bit of the result, for signed zeros and infinities too, and keeps a NaN a NaN.
// So x + 0 stays (-0 + 0 is +0), and so does x * 0.

namespace warrant {
namespace {

bool is_constant(const Graph& graph, Expr expr, double value) {
  const auto found = graph.constant_value(expr);
  return found == value && std::signbit(*found) == std::signbit(value);
}

/// `and` has the neutral element true, and `or` has false.
Expr simplify_connective(Graph& graph, Expr a, Expr b, bool neutral) {
  if (const auto value = graph.constant_value(a)) return (*value != 0) == neutral ? b : a;
  if (const auto value = graph.constant_value(b)) return (*value != 0) == neutral ? a : b;
  if (are_opposites(graph, a, b)) return graph.boolean(!neutral);
  return a == b ? a : Expr{};
}

Expr simplify_xor(Graph& graph, Expr a, Expr b) {
  if (const auto value = graph.constant_value(a)) return *value != 0 ? graph.negation(b) : b;
  if (const auto value = graph.constant_value(b)) return *value != 0 ? graph.negation(a) : a;
  return a == b ? graph.boolean(false) : Expr{};
}

Expr simplify_select(Graph& graph, Expr condition, Expr a, Expr b) {
  if (const auto value = graph.constant_value(condition)) return *value != 0 ? a : b;
  if (a == b) return a;
  if (const auto value = graph.constant_value(a); value && is_constant(graph, b, *value)) return a;
  if (graph[condition].op == Op::logical_not) return graph.select(graph[condition].slots[0], b, a);
  if (graph.type(a) != Type::boolean) return {};
  if (const auto value = graph.constant_value(a)) {
    return *value != 0 ? graph.either(condition, b) : graph.both(graph.negation(condition), b);
  }
  if (const auto value = graph.constant_value(b)) {
    return *value != 0 ? graph.either(graph.negation(condition), a) : graph.both(condition, a);
  }
  return {};
}

Expr simplify_division(Graph& graph, Expr a, Expr b) {
  const auto divisor = graph.constant_value(b);
  int exponent = 0;
  const bool has_exact_inverse =
      divisor && std::abs(std::frexp(*divisor, &exponent)) == 0.5 && std::isnormal(1 / *divisor);
  return has_exact_inverse ? graph.apply(Op::multiply, a, graph.constant(1 / *divisor)) : Expr{};
}

/// The simpler form of a node, or nothing.
Expr rewrite(Graph& graph, const Node& node) {
  const auto [a, b, c] = node.slots;
  switch (node.op) {
    case Op::logical_not:
    case Op::negate: return graph[a].op == node.op ? graph[a].slots[0] : Expr{};
    case Op::logical_and: return simplify_connective(graph, a, b, true);
    case Op::logical_or: return simplify_connective(graph, a, b, false);
    case Op::logical_xor: return simplify_xor(graph, a, b);
    case Op::implies: return graph.either(graph.negation(a), b);
    case Op::iff: return graph.negation(graph.apply(Op::logical_xor, a, b));
    case Op::greater: return graph.apply(Op::less, b, a);
    case Op::greater_equal: return graph.apply(Op::less_equal, b, a);
    case Op::equal: return is_number(graph.type(a)) ? Expr{} : graph.apply(Op::iff, a, b);
    case Op::not_equal: return is_number(graph.type(a)) ? Expr{} : graph.apply(Op::logical_xor, a, b);
    case Op::select: return simplify_select(graph, a, b, c);
    case Op::subtract: return is_constant(graph, b, 0) ? a : Expr{};
    case Op::multiply:
      if (is_constant(graph, a, 1)) return b;
      return is_constant(graph, b, 1) ? a : Expr{};
    case Op::divide: return simplify_division(graph, a, b);
    case Op::power: return is_constant(graph, b, 2) ? graph.apply(Op::multiply, a, a) : Expr{};
    case Op::minimum:
    case Op::maximum: return a == b ? a : Expr{};
    default: return {};
  }
}

bool is_commutative(Op op) {
  return op == Op::logical_and || op == Op::logical_or || op == Op::logical_xor || op == Op::add ||
         op == Op::multiply || op == Op::equal || op == Op::not_equal;
}

}  // namespace

Expr Graph::simplify(const Node& node) {
  if (std::ranges::all_of(node.operands(), [&](Expr operand) { return (*this)[operand].op == Op::constant; })) {
    std::array<double, 3> values{};
    std::ranges::transform(node.operands(), values.begin(), [&](Expr operand) { return (*this)[operand].value; });
    return constant(compute(node.op, values[0], values[1], values[2]), node.type);
  }
  if (const Expr simpler = rewrite(*this, node)) return simpler;
  Node ordered = node;
  if (is_commutative(node.op) && node.slots[1] < node.slots[0]) std::swap(ordered.slots[0], ordered.slots[1]);
  return intern(ordered);
}

}  // namespace warrant
