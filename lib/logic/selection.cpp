#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/logic/parse.hpp>
#include <warrant/logic/selection.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

/// One list of a filter, and the field that it is about.
struct Criterion {
  const char* noun;
  const std::vector<std::string>& wanted;
  std::string Requirement::* field;

  [[nodiscard]] bool matches(const std::string& pattern, const Requirement& requirement) const {
    if (field == &Requirement::status) return matches_wildcard(lower_case(pattern), lower_case(requirement.status));
    return matches_wildcard(pattern, requirement.*field);
  }

  /// A mistake may hide the component of a sentence, which could then be any.
  [[nodiscard]] bool accepts(const Requirement& requirement) const {
    const bool is_mistaken = std::holds_alternative<Mistaken>(requirement.meaning);
    if (is_mistaken && field == &Requirement::component && requirement.component.empty()) return true;
    return wanted.empty() ||
           std::ranges::any_of(wanted, [&](const std::string& pattern) { return matches(pattern, requirement); });
  }

  void report_unmatched(const std::vector<Requirement>& requirements, Diagnostics& problems) const {
    for (const std::string& pattern : wanted) {
      if (std::ranges::any_of(requirements,
                              [&](const Requirement& requirement) { return matches(pattern, requirement); }))
        continue;
      problems.push_back({"empty-selection",
                          fmt::format("no requirement has the {} '{}'", noun, pattern),
                          {},
                          did_you_mean(pattern, requirements, field)});
    }
  }
};

/// For each diagnostic, whether it is the mistake of a requirement that surely has no bearing on the selection.
std::vector<bool> find_irrelevant_mistakes(const SelectedRequirements& selected, std::size_t diagnostic_count) {
  const std::vector<Requirement>& requirements = selected.specification.requirements;
  std::set<std::string_view> components{""};
  std::set<ComponentKey> judged;
  std::set<std::size_t> assumed;
  const Assumptions assumptions(selected.specification);
  for (const std::size_t index : selected.selection) {
    const Requirement& chosen = requirements[index];
    components.insert(chosen.component);
    if (chosen.is_assumption || !judged.insert(component_of(chosen)).second) continue;
    const std::span<const std::size_t> on_it = assumptions.on(chosen);
    assumed.insert(on_it.begin(), on_it.end());
  }
  std::vector<bool> is_irrelevant(diagnostic_count);
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const auto* const mistake = std::get_if<Mistaken>(&requirements[i].meaning);
    if (mistake == nullptr || !mistake->diagnostic || std::ranges::binary_search(selected.selection, i)) continue;
    is_irrelevant.at(*mistake->diagnostic) =
        !assumed.contains(i) && (!requirements[i].is_assumption || !components.contains(requirements[i].component));
  }
  return is_irrelevant;
}

Diagnostics keep_relevant(const Diagnostics& diagnostics, SelectedRequirements& selected) {
  if (diagnostics.empty()) return {};
  const std::vector<bool> is_irrelevant = find_irrelevant_mistakes(selected, diagnostics.size());
  Diagnostics kept;
  std::vector<std::optional<std::size_t>> new_index(diagnostics.size());
  for (std::size_t i = 0; i < diagnostics.size(); ++i) {
    if (is_irrelevant[i]) continue;
    new_index[i] = kept.size();
    kept.push_back(diagnostics[i]);
  }
  for (Requirement& requirement : selected.specification.requirements) {
    auto* const mistake = std::get_if<Mistaken>(&requirement.meaning);
    if (mistake != nullptr && mistake->diagnostic) mistake->diagnostic = new_index.at(*mistake->diagnostic);
  }
  return kept;
}

}  // namespace

Result<std::vector<std::size_t>> select_requirements(const Specification& specification,
                                                     const RequirementFilter& filter) {
  const std::vector<Requirement>& requirements = specification.requirements;
  if (requirements.empty()) {
    return Failure(Diagnostic{"empty-selection",
                              "there are no requirements",
                              {},
                              "a .fretish or .mtl file holds entries of the form 'ID: text'"});
  }
  const std::array criteria{Criterion{"id", filter.ids, &Requirement::id},
                            Criterion{"component", filter.components, &Requirement::component},
                            Criterion{"project", filter.projects, &Requirement::project},
                            Criterion{"status", filter.statuses, &Requirement::status}};
  Diagnostics problems;
  for (const Criterion& criterion : criteria) criterion.report_unmatched(requirements, problems);
  if (!problems.empty()) return Failure(std::move(problems));

  std::vector<std::size_t> selection;
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const auto accepts = [&](const Criterion& criterion) { return criterion.accepts(requirements[i]); };
    if (std::ranges::all_of(criteria, accepts)) selection.push_back(i);
  }
  if (selection.empty())
    return Failure(Diagnostic{"empty-selection", "no requirement matches all parts of the filter"});
  return selection;
}

Result<SelectedRequirements> narrow(Result<Specification> parsed, const RequirementFilter& filter) {
  if (!parsed.has_value()) return Failure(parsed.diagnostics());
  auto selection = select_requirements(parsed.value(), filter);
  if (!selection.has_value()) {
    Diagnostics all = parsed.diagnostics();
    const bool is_explained = parsed->requirements.empty() && has_errors(all);
    if (!is_explained) all.insert(all.end(), selection.diagnostics().begin(), selection.diagnostics().end());
    return Failure(std::move(all));
  }
  SelectedRequirements selected{std::move(parsed.value()), std::move(selection).value()};
  Diagnostics diagnostics = keep_relevant(parsed.diagnostics(), selected);
  return {std::move(selected), std::move(diagnostics)};
}

Result<SelectedRequirements> load_requirements(std::span<const std::filesystem::path> paths,
                                               const RequirementFilter& filter) {
  return narrow(load_specification(paths), filter);
}

}  // namespace warrant
