#include "sim/obligations.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant {

Subject find_subject(Rig& rig, const Experiment& experiment, const Requirement& requirement, std::string_view name) {
  const auto name_of_measure = [](const Assignment& measure) { return std::string_view(measure.name.text); };
  const auto measure = std::ranges::find(experiment.measures, name, name_of_measure);
  if (measure != experiment.measures.end()) return {static_cast<std::size_t>(measure - experiment.measures.begin())};
  if (const Expr signal = rig.find(name)) return {std::nullopt, signal};
  const std::string hint = did_you_mean(name, experiment.measures, name_of_measure);
  fail("unknown-name",
       fmt::format("{} speaks of '{}', which is neither a signal of {} nor a measure of this run", requirement.id, name,
                   rig.equations.name),
       requirement.where, hint.empty() ? rig.equations.suggest(name) : hint);
}

Obligations all_obligations(const Specification& specification, double tolerance) {
  Obligations obligations{.specification = &specification, .tolerance = tolerance};
  for (std::size_t i = 0; i < specification.requirements.size(); ++i) {
    const Requirement& requirement = specification.requirements[i];
    if (!requirement.is_assumption && !std::holds_alternative<Prose>(requirement.meaning))
      obligations.requirements.push_back(i);
  }
  return obligations;
}

void require_formal(const Obligations& obligations) {
  for (const std::size_t index : obligations.requirements) {
    if (obligations.specification == nullptr || index >= obligations.specification->requirements.size()) {
      fail("unknown-requirement", fmt::format("there is no requirement number {}", index));
    }
    const Requirement& requirement = obligations.specification->requirements[index];
    if (!requirement.is_formal())
      fail("not-formal", fmt::format("{} has no formal text to check", requirement.id), requirement.where);
  }
}

void require_used(const Rig& rig, const Experiment& experiment, std::size_t variable) {
  if (rig.knobs[variable].is_used) return;
  const SourceText& name = experiment.variables[variable].name;
  fail("unknown-name",
       fmt::format("'{}' is no parameter, input or state of {}, and no expression uses it", name.text,
                   rig.equations.name),
       name.origin, rig.equations.suggest(name.text));
}

}  // namespace warrant
