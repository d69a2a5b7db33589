#include "monitor/coverage.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>
#include <vector>

#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/obligation.hpp>

#include "monitor/circuit.hpp"

namespace warrant::monitoring {
namespace {

constexpr double no_claim = std::numeric_limits<double>::infinity();

/// An expression, and a value of it on which a pass may rest.
using Reliance = std::pair<Expr, bool>;

double claimed_seconds(double amount, TimeUnit unit) {
  return unit == TimeUnit::ticks || amount == 0 ? no_claim : to_seconds(amount, unit);
}

/// Whether an operator has `value` only if something is so at all steps of its window.
bool speaks_of_all_steps(Op op, bool value) {
  if (op == Op::historically || op == Op::always || op == Op::persisted || op == Op::persists) return value;
  if (op == Op::once || op == Op::eventually || op == Op::occurred || op == Op::occurs) return !value;
  return op == Op::since || op == Op::until;
}

/// Adds the values of its operands on which the `value` of a node rests.
void rely_on_operands(const Node& node, bool value, std::vector<Reliance>& pending) {
  const bool is_monotone = node.op == Op::logical_and || node.op == Op::logical_or || node.op == Op::implies ||
                           (is_temporal(node.op) && node.op < Op::previous_occurrence);
  for (std::size_t i = 0; i < node.operands().size(); ++i) {
    const bool is_negated = node.op == Op::logical_not || (node.op == Op::implies && i == 0);
    if (!is_negated) pending.emplace_back(node.slots.at(i), value);
    if (is_negated || !is_monotone) pending.emplace_back(node.slots.at(i), !value);
  }
}

/// Definitions have no windows, so they are not looked at.
double shortest_claim(const Graph& graph, std::vector<Reliance> pending) {
  double shortest = no_claim;
  std::set<Reliance> seen;
  while (!pending.empty()) {
    const auto [expr, value] = pending.back();
    pending.pop_back();
    if (!seen.emplace(expr, value).second) continue;
    if (speaks_of_all_steps(graph[expr].op, value)) {
      const auto [lower, upper, unit] = graph.interval(expr);
      shortest = std::min(shortest, claimed_seconds(upper > lower ? upper - lower : upper, unit));
    }
    rely_on_operands(graph[expr], value, pending);
  }
  return shortest;
}

}  // namespace

std::optional<Coverage> coverage_of(const Graph& graph, const Requirement& requirement) {
  const std::vector<Expr> expressions = expressions_of(requirement);
  const auto* const pattern = std::get_if<Pattern>(&requirement.meaning);
  const auto [kind, wanted] = pattern != nullptr ? obligation_of(*pattern) : Obligation{};
  const bool rests_on_absence = kind == Obligation::Kind::after || kind == Obligation::Kind::not_after;

  std::vector<Reliance> roots{{expressions.back(), wanted}};
  for (const Expr expr : std::span(expressions).first(expressions.size() - (rests_on_absence ? 0 : 1))) {
    roots.insert(roots.end(), {{expr, true}, {expr, false}});
  }
  const double of_windows = shortest_claim(graph, std::move(roots));
  const bool lasts = rests_on_absence || kind == Obligation::Kind::during;
  const bool may_be_excused = kind == Obligation::Kind::within && pattern->scope != Scope::none;
  const double of_timing =
      lasts || may_be_excused ? claimed_seconds(pattern->duration.amount, pattern->duration.unit) : no_claim;
  if (!std::isinf(of_windows)) return Coverage{std::min(of_windows, of_timing), Coverage::Gaps::all};
  if (std::isinf(of_timing)) return std::nullopt;
  return Coverage{of_timing, lasts ? Coverage::Gaps::while_open : Coverage::Gaps::at_scope_end};
}

}  // namespace warrant::monitoring
