#include "analysis/decide/subject.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <warrant/logic/definitions.hpp>

#include "analysis/decide/encode.hpp"

namespace warrant::analysis {

Subject::Subject(const Specification& specification, const Group& group, const Modeller& modeller,
                 const AnalysisOptions& options, const std::atomic<bool>& is_cancelled)
    : specification_(&specification),
      group_(&group),
      modeller_(&modeller),
      model_(modeller.model(group)),
      options_(&options),
      budget_(options.time_limit, is_cancelled),
      all_(group.guarantees.size()) {
  std::iota(all_.begin(), all_.end(), 0);
}

const Requirement& Subject::guarantee(std::size_t place) const {
  return specification_->requirements[group_->guarantees[place]];
}

Arena& Subject::arena() {
  const auto is_crowded = [](const Diagrams& diagrams) {
    return diagrams.size() > max_analysis_nodes / 4 || diagrams.test_count() > max_analysis_tests * 3 / 4;
  };
  if (arena_ && is_crowded(arena_->theory.diagrams())) arena_.reset();
  if (!arena_) arena_ = encode(*specification_, model_, budget_);
  return *arena_;
}

std::unique_ptr<Arena> Subject::hastened_arena(double steps) const {
  const std::optional<Group> hastened = modeller_->hastened(*group_, steps);
  return hastened ? encode(*specification_, modeller_->model(*hastened), budget_) : nullptr;
}

std::vector<std::string> Subject::ids(const Subset& subset) const {
  std::vector<std::string> ids(subset.size());
  std::ranges::transform(subset, ids.begin(), [&](std::size_t place) { return guarantee(place).id; });
  return ids;
}

const std::string& Subject::name_of(std::size_t variable) const {
  return specification_->graph.name(specification_->declarations[variable].variable);
}

std::vector<std::size_t> Subject::outputs_demanded(const Subset& subset) const {
  std::set<std::size_t> outputs;
  for (const std::size_t place : subset) {
    for (const std::size_t variable : variables_demanded(*specification_, guarantee(place))) {
      if (specification_->declarations[variable].role == Declaration::Role::output) outputs.insert(variable);
    }
  }
  return {outputs.begin(), outputs.end()};
}

Trace Subject::trace_of(const Run& run, const Subset& subset) const {
  std::vector<Expr> roots;
  const auto add_root = [&](Expr expr) { roots.push_back(expr); };
  for (const std::size_t place : subset) for_each_expression(guarantee(place), add_root);
  for (const std::size_t index : group_->assumptions)
    for_each_expression(specification_->requirements[index], add_root);
  std::set<std::pair<Declaration::Role, std::size_t>> variables;
  for (const Expr variable : variables_reached(*specification_, roots)) {
    const Declaration& declaration = declaration_of(*specification_, variable);
    if (!declaration.definition) variables.emplace(declaration.role, specification_->graph[variable].reference);
  }

  Trace trace;
  for (const auto& [role, variable] : variables) {
    std::vector<double> values(run.size());
    if (const auto signal = arena_->signals.find(variable); signal != arena_->signals.end()) {
      std::ranges::transform(run, values.begin(), [&](const Valuation& step) {
        return arena_->theory.value(step.at(signal->second)).value();
      });
    }
    trace.columns.push_back({column_of(*specification_, specification_->declarations[variable]), std::move(values)});
  }
  if (trace.columns.empty() || (options_->period && trace.find("time") == nullptr)) {
    Trace::Column clock{options_->period ? "time" : "step", std::vector<double>(run.size())};
    for (std::size_t step = 0; step < run.size(); ++step) {
      clock.values[step] = static_cast<double>(step) * options_->period.value_or(1);
    }
    trace.columns.insert(trace.columns.begin(), std::move(clock));
  }
  return trace;
}

std::vector<Finding> Subject::replay(const Trace& trace, const Subset& subset) const {
  std::vector<std::size_t> selection(subset.size());
  std::ranges::transform(subset, selection.begin(), [&](std::size_t place) { return group_->guarantees[place]; });
  std::ranges::copy_if(group_->assumptions, std::back_inserter(selection),
                       [&](std::size_t index) { return !can_stay_pending(specification_->requirements[index]); });
  auto checked = check(*specification_, selection, trace.view(), {.period = options_->period, .margins = false});
  if (!checked.ok()) throw Undecided("its trace cannot be checked: " + checked.diagnostics().front().message);
  std::vector<Finding> findings = std::move(checked).value();
  for (const Finding& assumption : std::span(findings).subspan(subset.size())) {
    if (assumption.verdict == Verdict::failed && assumption.step != trace.steps() - 1) reject_replay();
  }
  findings.resize(subset.size());
  return findings;
}

void Subject::reject_replay() const {
  throw Undecided(arena_->is_exact() ? "the trace that was found does not hold in floating-point numbers"
                                     : depends_on_guesses);
}

Answer Subject::answer(const std::function<bool()>& decide) {
  budget_.restart();
  Answer answer;
  answer.reason = obstacle_to([&] { answer.holds = decide(); }).value_or("");
  return answer;
}

std::vector<std::string> Subject::ask_each(std::size_t count, const std::function<void(std::size_t)>& ask) {
  std::vector<std::string> obstacles(count);
  double wasted = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (wasted >= budget_.limit()) {
      obstacles[i] = Budget::limit_reached(budget_.limit());
      continue;
    }
    budget_.restart(share_of_one_item);
    obstacles[i] = obstacle_to([&] { ask(i); }).value_or("");
    if (!obstacles[i].empty()) wasted += budget_.seconds_used();
  }
  return obstacles;
}

}  // namespace warrant::analysis
