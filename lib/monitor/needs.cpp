#include "monitor/needs.hpp"

#include <algorithm>
#include <unordered_set>

#include <warrant/monitor/check.hpp>

namespace warrant {
namespace monitoring {

std::vector<Expr> free_variables(const Specification& specification, const Requirement& requirement) {
  std::vector<Expr> pending;
  if (const auto* formula = std::get_if<Formula>(&requirement.meaning)) pending = {formula->body};
  if (const auto* pattern = std::get_if<Pattern>(&requirement.meaning)) {
    pending = {pattern->response, pattern->stop, pattern->trigger, pattern->mode};
  }
  std::vector<Expr> variables;
  std::unordered_set<std::uint32_t> seen;
  while (!pending.empty()) {
    const Expr expr = pending.back();
    pending.pop_back();
    if (!expr || !seen.insert(expr.index).second) continue;
    const Node& node = specification.graph[expr];
    pending.insert(pending.end(), node.operands().rbegin(), node.operands().rend());
    if (node.op != Op::variable) continue;
    const Expr definition = specification.declarations[node.reference].definition;
    (definition ? pending : variables).push_back(definition ? definition : expr);
  }
  return variables;
}

bool is_probabilistic(const Requirement& requirement) {
  const auto* pattern = std::get_if<Pattern>(&requirement.meaning);
  return pattern != nullptr && pattern->probability;
}

}  // namespace monitoring

std::vector<std::string> signals_needed(const Specification& specification, std::span<const std::size_t> selection) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> named;
  const auto add_needs_of = [&](std::size_t requirement) {
    for (const Expr variable : monitoring::free_variables(specification, specification.requirements.at(requirement))) {
      const std::string& name = specification.graph.name(variable);
      if (named.insert(name).second) names.push_back(name);
    }
  };
  const Assumptions assumptions(specification);
  std::unordered_set<const std::size_t*> groups;
  for (const std::size_t requirement : selection) {
    add_needs_of(requirement);
    const std::span<const std::size_t> group = assumptions.on(specification.requirements[requirement]);
    if (groups.insert(group.data()).second) std::ranges::for_each(group, add_needs_of);
  }
  return names;
}

}  // namespace warrant
