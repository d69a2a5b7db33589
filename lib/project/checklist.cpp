#include "project/checklist.hpp"

#include <algorithm>

namespace warrant::detail {

Checklist::Checklist(const Project& project, const Case& one)
    : obligations_{&project.specification, {}, one.tolerance} {
  const auto add = [&](std::size_t index) {
    const Requirement& statement = project.specification.requirements[index];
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
  std::ranges::for_each(one.criteria, add);
}

}  // namespace warrant::detail
