#include "sim/obligations.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant {
namespace {

std::string_view name_of_measure(const Assignment& measure) { return measure.name.text; }

}  // namespace

std::optional<std::size_t> find_measure(const Experiment& experiment, std::string_view name) {
  const auto found = std::ranges::find(experiment.measures, name, name_of_measure);
  if (found == experiment.measures.end()) return std::nullopt;
  return static_cast<std::size_t>(found - experiment.measures.begin());
}

std::string suggest_measure(const Experiment& experiment, std::string_view name) {
  return did_you_mean(name, experiment.measures, name_of_measure);
}

std::optional<Subject> find_subject(Rig& rig, const Experiment& experiment, std::string_view name) {
  if (const auto measure = find_measure(experiment, name)) return Subject{measure};
  if (const Expr signal = rig.find(name)) return Subject{std::nullopt, signal};
  return std::nullopt;
}

void fail_on_unknown_subject(const Rig& rig, const Experiment& experiment, const Requirement& requirement,
                             std::string_view name) {
  const std::string hint = suggest_measure(experiment, name);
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
