#include "project/checklist.hpp"

#include <algorithm>

#include <warrant/expr/traverse.hpp>

#include "project/fingerprints.hpp"

namespace warrant::detail {
namespace {

/// Criteria stand alone: they get variables of their own, and no assumption bears on them.
void append_criteria(Specification& joined, const Specification& criteria) {
  Substitution copier(criteria.graph, joined.graph);
  for (Declaration declaration : criteria.declarations) {
    const Expr original = declaration.variable;
    declaration.variable = joined.graph.variable(criteria.graph.name(original), criteria.graph.type(original));
    copier.bind(original, declaration.variable);
    joined.declarations.push_back(std::move(declaration));
  }
  for (Requirement criterion : criteria.requirements) {
    criterion.project = "the criteria of a case";
    for_each_root(criterion, [&](Expr& root) {
      if (root) root = copier.copy(root, [](Expr) { return Expr{}; });
    });
    joined.requirements.push_back(std::move(criterion));
  }
}

}  // namespace

Checklist::Checklist(const Project& project, const Case& one)
    : borrowed_(&project.specification), tolerance_(one.tolerance) {
  std::vector<std::string> wanted = verified_by(project, one.name);
  for (const SourceText& id : one.requirements) {
    if (std::ranges::count(wanted, id.text) == 0) wanted.push_back(id.text);
  }
  for (std::string& id : wanted) {
    const auto formal = project.formal.find(id);
    if (formal == project.formal.end() || !project.specification.requirements[formal->second].is_formal()) continue;
    indices_.push_back(formal->second);
    ids_.push_back(std::move(id));
  }
  requirement_count_ = ids_.size();

  std::size_t next_index = 0;
  if (ids_.empty()) {
    borrowed_ = &one.criteria;
  } else if (!one.criteria.requirements.empty()) {
    next_index = project.specification.requirements.size();
    append_criteria(joined_.emplace(project.specification), one.criteria);
  }
  for (const Requirement& criterion : one.criteria.requirements) {
    if (criterion.is_formal()) {
      indices_.push_back(next_index);
      ids_.push_back(criterion.id);
    }
    ++next_index;
  }
}

Obligations Checklist::obligations() const { return {joined_ ? &*joined_ : borrowed_, indices_, tolerance_}; }

}  // namespace warrant::detail
