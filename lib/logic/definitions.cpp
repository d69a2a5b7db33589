#include <warrant/expr/traverse.hpp>
#include <warrant/logic/definitions.hpp>

namespace warrant {
namespace {

/// Keeping longer lists for every link of a chain, each with a signal of its own, would take quadratic memory.
constexpr std::size_t few_signals = 64;

bool is_defined(const Specification& specification, Expr expr) {
  return specification.graph[expr].op == Op::variable && declaration_of(specification, expr).definition;
}

}  // namespace

std::span<const Expr> parts_of(const Specification& specification, Expr expr) {
  if (is_defined(specification, expr)) return {&declaration_of(specification, expr).definition, 1};
  return specification.graph[expr].operands();
}

std::vector<Expr> variables_reached(const Specification& specification, std::span<const Expr> roots) {
  std::vector<Expr> variables;
  walk_definitions(roots, [&](Expr expr) {
    if (specification.graph[expr].op == Op::variable) variables.push_back(expr);
    return parts_of(specification, expr);
  });
  return variables;
}

std::vector<Expr> SignalFinder::signals_of(const Requirement& requirement) {
  const std::vector<Expr> roots = expressions_of(requirement);
  for (const Expr expr : nodes_under(specification_->graph, roots)) {
    if (!is_defined(*specification_, expr)) continue;
    learn_definitions_under(expr);
    if (!behind_.at(expr.index)) behind_.at(expr.index) = gather({&expr, 1}, false);
  }
  return gather(roots, false).value();
}

/// Takes each definition after those that it uses, so that gather() finds their lists. Within a cycle it walks on.
void SignalFinder::learn_definitions_under(Expr variable) {
  visit_parts_first(
      *specification_, variable, [&](Expr expr) { return learnt_.insert(expr.index).second; },
      [&](Expr expr) {
        if (is_defined(*specification_, expr)) behind_.emplace(expr.index, gather({&expr, 1}, true));
      });
}

std::optional<SignalFinder::Signals> SignalFinder::gather(std::span<const Expr> roots, bool only_if_few) const {
  Signals signals;
  bool gives_up = false;
  walk_definitions(roots, [&](Expr expr) -> std::span<const Expr> {
    const std::span<const Expr> parts = parts_of(*specification_, expr);
    if (parts.empty() && specification_->graph[expr].op == Op::variable) signals.push_back(expr);
    const auto known = behind_.find(expr.index);
    const bool is_listed = known != behind_.end() && known->second;
    const bool has_many = known != behind_.end() && (!is_listed || known->second->size() > few_signals);
    gives_up = gives_up || (only_if_few && (has_many || signals.size() > few_signals));
    if (gives_up) return {};
    return is_listed ? std::span<const Expr>(*known->second) : parts;
  });
  if (gives_up) return std::nullopt;
  return signals;
}

}  // namespace warrant
