#include <algorithm>

#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/inspect.hpp>

namespace warrant {

Assumptions::Assumptions(const Specification& specification) {
  const std::vector<Requirement>& requirements = specification.requirements;
  if (std::ranges::none_of(requirements, restricts_each_run)) return;
  for (const Requirement& requirement : requirements) {
    if (!requirement.is_assumption) by_component_.try_emplace(component_of(requirement));
  }
  for (std::size_t index = 0; index < requirements.size(); ++index) {
    const Requirement& assumption = requirements[index];
    if (!restricts_each_run(assumption)) continue;
    const auto own = by_component_.find(component_of(assumption));
    if (own != by_component_.end() && !assumption.component.empty()) {
      own->second.push_back(index);
      continue;
    }
    for (auto& [owner, group] : by_component_) {
      const std::string_view project = owner.first;
      if (project.empty() || assumption.project.empty() || project == assumption.project) group.push_back(index);
    }
  }
}

std::span<const std::size_t> Assumptions::on(const Requirement& requirement) const {
  const auto found = by_component_.find(component_of(requirement));
  if (requirement.is_assumption || found == by_component_.end()) return {};
  return found->second;
}

}  // namespace warrant
