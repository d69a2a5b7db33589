#include <map>
#include <string_view>
#include <unordered_map>

#include <fmt/core.h>

#include "logic/assemble.hpp"

namespace warrant::logic {
namespace {

bool say_the_same(const DraftRequirement& a, const DraftRequirement& b) {
  const bool same_component = a.dialect == Dialect::fretish || a.requirement.component == b.requirement.component;
  return on_one_line(a.requirement.text) == on_one_line(b.requirement.text) && a.dialect == b.dialect &&
         a.anchor == b.anchor && a.requirement.is_assumption == b.requirement.is_assumption && same_component;
}

}  // namespace

void check_ids(Draft& draft) {
  std::unordered_map<std::string_view, const DraftRequirement*> first_with_id;
  first_with_id.reserve(draft.requirements.size());
  std::map<std::pair<std::string_view, std::string_view>, const DraftRequirement*> first_in_later_project;
  for (DraftRequirement& entry : draft.requirements) {
    const Requirement& later = entry.requirement;
    const DraftRequirement* first = first_with_id.try_emplace(later.id, &entry).first->second;
    if (first == &entry || entry.mistake) continue;
    const auto report = [&](const char* fault, const char* hint, Severity severity) {
      return Diagnostic{
          "duplicate-id",
          fmt::format("the id '{}' is also given at {}, {}", later.id, to_string(first->requirement.where), fault),
          later.where, hint, severity};
    };
    const std::string& project = first->requirement.project;
    if (!project.empty() && !later.project.empty() && project != later.project) {
      const auto [found, is_new] = first_in_later_project.try_emplace({later.id, later.project}, &entry);
      if (is_new) {
        draft.diagnostics.push_back(
            report("in another project", "both are kept; select a project to tell them apart", Severity::warning));
        continue;
      }
      first = found->second;
    }
    entry.is_repetition = say_the_same(*first, entry);
    if (entry.is_repetition) {
      draft.diagnostics.push_back(report("with the same text", "it is listed once", Severity::warning));
    } else {
      entry.mistake = report("with a different text", "give each requirement an id of its own", Severity::error);
    }
  }
  std::erase_if(draft.requirements, [](const DraftRequirement& entry) { return entry.is_repetition; });
}

}  // namespace warrant::logic
