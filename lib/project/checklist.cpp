#include "project/checklist.hpp"

#include <algorithm>

namespace warrant::detail {

Checklist::Checklist(const Project& project, const Case& one)
    : obligations_{&project.specification, {}, one.tolerance} {
  const auto add = [&](std::size_t index) {
    const Requirement& statement = obligations_.specification->requirements[index];
    if (!statement.is_formal()) return;
    obligations_.requirements.push_back(index);
    ids_.push_back(statement.id);
  };
  std::vector<std::string> wanted = verified_by(project, one.name);
  for (const SourceText& id : one.requirements) {
    if (std::ranges::count(wanted, id.text) == 0) wanted.push_back(id.text);
  }
  for (const std::string& id : wanted) {
    if (const auto formal = project.formal.find(id); formal != project.formal.end()) add(formal->second);
  }
  requirement_count_ = ids_.size();
  // Assumptions speak of the system's signals, which the model of a component's test need not have.
  const bool are_alone = requirement_count_ == 0 && one.criteria_alone;
  if (are_alone) obligations_.specification = one.criteria_alone.get();
  for (std::size_t i = 0; i < one.criteria.size(); ++i) add(are_alone ? i : one.criteria[i]);
}

}  // namespace warrant::detail
