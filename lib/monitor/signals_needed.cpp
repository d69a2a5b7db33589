#include <algorithm>
#include <unordered_set>

#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/definitions.hpp>
#include <warrant/monitor/check.hpp>

namespace warrant {

std::vector<std::string> signals_needed(const Specification& specification, std::span<const std::size_t> selection) {
  std::vector<Expr> roots;
  const auto add_roots_of = [&](std::size_t requirement) {
    for_each_expression(specification.requirements.at(requirement), [&](Expr expr) { roots.push_back(expr); });
  };
  const Assumptions assumptions(specification);
  std::unordered_set<const std::size_t*> groups;
  for (const std::size_t requirement : selection) {
    add_roots_of(requirement);
    const std::span<const std::size_t> group = assumptions.on(specification.requirements[requirement]);
    if (groups.insert(group.data()).second) std::ranges::for_each(group, add_roots_of);
  }

  std::vector<std::string> names;
  std::unordered_set<std::string_view> named;
  for (const Expr variable : variables_reached(specification, roots)) {
    const std::string& name = specification.graph.name(variable);
    if (!declaration_of(specification, variable).definition && named.insert(name).second) names.push_back(name);
  }
  return names;
}

}  // namespace warrant
