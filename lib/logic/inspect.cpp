#include <array>
#include <cmath>

#include <warrant/logic/inspect.hpp>

namespace warrant {
namespace {

/// Whether `expr` is `!a`, or `!a | !b` and so on. It looks only so far, so that asking about each node of a long
/// disjunction takes linear time.
bool only_denies(const Graph& graph, Expr expr) {
  constexpr int most_denials = 64;
  const auto is_negation = [&](Expr part) { return graph[part].op == Op::logical_not; };
  for (int count = 1; count < most_denials && graph[expr].op == Op::logical_or; ++count) {
    if (!is_negation(graph[expr].slots[1])) return false;
    expr = graph[expr].slots[0];
  }
  return is_negation(expr);
}

}  // namespace

std::vector<Expr> expressions_of(const Requirement& requirement) {
  std::vector<Expr> expressions;
  for_each_expression(requirement, [&](Expr expr) { expressions.push_back(expr); });
  return expressions;
}

const Requirement& requirement_at(const Specification& specification, std::size_t index) {
  if (index >= specification.requirements.size()) {
    fail("unknown-requirement", "there is no requirement with the index " + std::to_string(index));
  }
  return specification.requirements[index];
}

std::string why_not_formal(const Requirement& requirement) {
  if (const auto* mistaken = std::get_if<Mistaken>(&requirement.meaning))
    return "it has a mistake: " + mistaken->reason;
  return requirement.is_formal() ? "" : "it is prose";
}

bool is_probabilistic(const Requirement& requirement) {
  const auto* const pattern = std::get_if<Pattern>(&requirement.meaning);
  return pattern != nullptr && pattern->probability;
}

bool restricts_each_run(const Requirement& requirement) {
  return requirement.is_assumption && !std::holds_alternative<Prose>(requirement.meaning) &&
         !is_probabilistic(requirement);
}

bool looks_ahead(Op op) {
  return op == Op::next || op == Op::eventually || op == Op::always || op == Op::until || op == Op::persists ||
         op == Op::occurs || op == Op::next_occurrence;
}

Formula without_outer_always(const Graph& graph, Formula formula) {
  using enum Formula::Anchor;
  const Node& node = graph[formula.body];
  const bool faces_the_run = (node.op == Op::always && formula.anchor != last_step) ||
                             (node.op == Op::historically && formula.anchor != first_step);
  if (!faces_the_run) return formula;
  const Interval bounds = graph.interval(formula.body);
  return bounds.lower == 0 && std::isinf(bounds.upper) ? Formula{node.slots[0], every_step} : formula;
}

Expr denial_of_guard(const Graph& graph, Expr expr) {
  if (graph[expr].op != Op::logical_or) return {};
  const auto [left, right, unused] = graph[expr].slots;
  const bool left_denies = only_denies(graph, left);
  if (left_denies == only_denies(graph, right)) return {};
  return left_denies ? left : right;
}

const std::string& column_of(const Specification& specification, const Declaration& declaration) {
  return declaration.column.empty() ? specification.graph.name(declaration.variable) : declaration.column;
}

std::string_view keyword_of(Type type) {
  constexpr std::array keywords{"boolean", "integer", "real"};
  return keywords.at(static_cast<std::size_t>(type));
}

}  // namespace warrant
