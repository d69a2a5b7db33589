#include "analysis/decide/model.hpp"

#include <warrant/monitor/obligation.hpp>
#include <warrant/monitor/observer.hpp>

namespace warrant::analysis {

bool can_stay_pending(const Requirement& requirement) {
  const auto* pattern = std::get_if<Pattern>(&requirement.meaning);
  if (pattern == nullptr) return std::get<Formula>(requirement.meaning).anchor == Formula::Anchor::last_step;
  const Obligation::Kind kind = obligation_of(*pattern).kind;
  return kind == Obligation::Kind::eventually || kind == Obligation::Kind::finally;
}

Modeller::Modeller(const Specification& specification, std::optional<double> period)
    : specification_(specification), period_(period) {
  for (std::size_t index = 0; index < specification.requirements.size(); ++index) {
    specification_.requirements[index].is_assumption = false;
    if (const auto* pattern = std::get_if<Pattern>(&specification.requirements[index].meaning)) {
      add_probe(index, *pattern);
      add_hastened(index, *pattern);
    }
  }
}

std::size_t Modeller::add_variant(std::size_t index, const Pattern& pattern) {
  std::vector<Requirement>& requirements = specification_.requirements;
  requirements.push_back({.id = requirements[index].id, .meaning = pattern, .where = requirements[index].where});
  return requirements.size() - 1;
}

void Modeller::add_probe(std::size_t index, const Pattern& pattern) {
  if (pattern.scope == Scope::none && pattern.condition == Condition::none) return;
  Pattern probe{.scope = pattern.scope,
                .mode = pattern.mode,
                .condition = pattern.condition,
                .trigger = pattern.trigger,
                .timing = Timing::immediately};
  probe.response = specification_.graph.boolean(!obligation_of(probe).wanted);
  probes_[index] = add_variant(index, probe);
}

void Modeller::add_hastened(std::size_t index, const Pattern& pattern) {
  const bool is_deadline = pattern.timing == Timing::within && obligation_of(pattern).kind == Obligation::Kind::within;
  if (!is_deadline || (pattern.duration.unit != TimeUnit::ticks && !period_)) return;
  const double length = steps_in(pattern.duration, period_.value_or(1));
  for (const double steps : trial_deadlines) {
    Pattern sooner = pattern;
    sooner.duration = {steps, TimeUnit::ticks};
    if (length >= 2 * steps) hastened_[{index, steps}] = add_variant(index, sooner);
  }
}

std::optional<Group> Modeller::hastened(Group group, double steps) const {
  bool has_changed = false;
  for (std::size_t& index : group.guarantees) {
    const auto variant = hastened_.find({index, steps});
    if (variant == hastened_.end()) continue;
    index = variant->second;
    has_changed = true;
  }
  return has_changed ? std::optional(std::move(group)) : std::nullopt;
}

Model Modeller::model(const Group& group) const {
  Model model;
  std::unordered_map<std::uint32_t, Expr> inputs;
  const SignalBinding bind = [&](Expr variable) {
    Expr& input = inputs[variable.index];
    if (!input) {
      input = model.system.add_input(specification_.graph.name(variable), specification_.graph.type(variable));
      model.variables[input.index] = specification_.graph[variable].reference;
    }
    return input;
  };
  const auto observer_of = [&](std::size_t index) {
    return observe(model.system, specification_, index, bind, {.period = period_, .track_missing = false}).flawless();
  };
  const auto watch = [&](std::size_t index) {
    const Observer observer = observer_of(index);
    const auto probe = probes_.find(index);
    // A trigger that looks ahead is known late, at a step that would mislead.
    Expr triggered;
    if (probe != probes_.end()) {
      const Observer probing = observer_of(probe->second);
      if (model.system.graph.constant_value(probing.open)) triggered = probing.violated;
    }
    return Model::Watched{index,           observer.violated, observer.failed,
                          observer.passed, triggered,         can_stay_pending(specification_.requirements[index])};
  };
  for (const std::size_t index : group.assumptions) model.assumptions.push_back(watch(index));
  for (const std::size_t index : group.guarantees) model.guarantees.push_back(watch(index));
  for (const System::State& state : model.system.states) {
    const std::string& name = model.system.graph.name(state.variable);
    if (name.ends_with(".violated") && !name.starts_with("previous_")) model.violation_flags.push_back(state.variable);
  }
  return model;
}

}  // namespace warrant::analysis
