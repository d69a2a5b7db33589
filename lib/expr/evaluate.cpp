#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include <warrant/expr/evaluate.hpp>
#include <warrant/expr/traverse.hpp>

namespace warrant {

Evaluator::Evaluator(const Graph& graph, std::span<const Expr> results, Arithmetic arithmetic)
    : arithmetic_(arithmetic) {
  std::unordered_map<std::uint32_t, std::uint32_t> places;
  for (const Expr expr : nodes_under(graph, results)) {
    places[expr.index] = static_cast<std::uint32_t>(nodes_.size());
    Node& node = nodes_.emplace_back(graph[expr]);
    for (Expr& operand : node.slots) {
      if (operand) operand.index = places.at(operand.index);
    }
    if (node.op != Op::variable) continue;
    node.reference = static_cast<std::uint32_t>(variables_.size());
    variables_.push_back(expr);
  }
  for (const Expr result : results) result_nodes_.push_back(places.at(result.index));
  values_.resize(nodes_.size() + results.size());
}

std::span<const double> Evaluator::evaluate(std::span<const double> values) {
  constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    std::array<double, 3> operands{};
    std::ranges::transform(node.operands(), operands.begin(), [&](Expr operand) { return values_[operand.index]; });
    double value = node.op == Op::variable ? values[node.reference] : node.value;
    if (!node.operands().empty()) value = compute(node.op, operands[0], operands[1], operands[2]);
    if (arithmetic_ == Arithmetic::strict) {
      const auto needed = std::span(operands).first(node.op == Op::select ? 1 : operands.size());
      if (!std::isfinite(value) || std::ranges::any_of(needed, [](double x) { return std::isnan(x); }))
        value = undefined;
    }
    values_[i] = value;
  }
  const std::span results = std::span(values_).subspan(nodes_.size());
  std::ranges::transform(result_nodes_, results.begin(), [&](std::size_t node) { return values_[node]; });
  return results;
}

}  // namespace warrant
