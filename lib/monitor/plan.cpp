#include "monitor/plan.hpp"

#include <fmt/core.h>

#include "monitor/explain.hpp"

namespace warrant::monitoring {

Plan::Plan(const Specification& specification, std::span<const std::size_t> selection, MonitorOptions options,
           std::optional<std::span<const std::string>> available, const Admission& admit)
    : specification_(&specification),
      options_(std::move(options)),
      selection_(selection.begin(), selection.end()),
      assumptions_(specification),
      signal_finder_(specification),
      circuit_(options_.period, !available || std::ranges::find(*available, time_column) != available->end()) {
  validate(options_).flawless();
  options_.track_missing = true;
  const ColumnNames names(specification, options_, available);
  if (circuit_.clock()) input_by_column_.emplace(time_column, circuit_.clock());
  Translator translator(circuit_, specification, options_,
                        [&](Expr variable) { return input_for(names.of(variable)); });

  std::unordered_set<const std::size_t*> groups;
  for (const std::size_t requirement : selection) {
    watch(requirement, translator, names, admit);
    const std::span<const std::size_t> group = assumptions_on(requirement);
    if (!subject_of(requirement) || !groups.insert(group.data()).second) continue;
    for (const std::size_t assumption : group) watch(assumption, translator, names, admit);
  }
  const bool needs_clock = circuit_.clock() && circuit_.uses_real_time();
  if (available ? names.has(time_column) : needs_clock) time_index_ = read_column(std::string(time_column));
}

void Plan::watch(std::size_t requirement, Translator& translator, const ColumnNames& names, const Admission& admit) {
  if (subject_indices_.contains(requirement) || refusals_.contains(requirement)) return;
  const Requirement& subject = requirement_at(*specification_, requirement);
  if (!subject.is_formal()) {
    refusals_[requirement] = why_not_formal(subject);
    return;
  }
  const std::vector<Expr> variables = signal_finder_.signals_of(subject);
  const auto is_constant = [&](Expr variable) {
    return options_.constants.contains(specification_->graph.name(variable));
  };
  Diagnostics problems;
  const auto note = [&](const auto& result) {
    problems.insert(problems.end(), result.diagnostics().begin(), result.diagnostics().end());
  };
  for (const Expr variable : variables) {
    if (is_constant(variable)) continue;
    note(attempt([&] { blaming(subject, [&] { static_cast<void>(names.of(variable)); }); }));
  }
  Subject added;
  if (problems.empty()) {
    note(attempt([&] {
      added.watch = make_watch(translator, requirement);
      if (admit) blaming(subject, [&] { admit(circuit_, added.watch); });
    }));
  }
  if (!problems.empty()) {
    refusals_[requirement] = problems.front().message.substr(subject.id.size() + 2);
    diagnostics_.insert(diagnostics_.end(), problems.begin(), problems.end());
    return;
  }
  for (const Expr variable : variables) {
    Reading& reading = added.readings.emplace_back(variable);
    if (is_constant(variable)) continue;
    reading.column = read_column(names.of(variable));
    note_type(*reading.column, variable);
  }
  subject_indices_[requirement] = subjects_.size();
  subjects_.push_back(std::move(added));
}

Expr Plan::input_for(const std::string& column) {
  Expr& input = input_by_column_[column];
  if (!input) input = circuit_.system().add_input(column);
  return input;
}

std::size_t Plan::read_column(const std::string& column) {
  const auto [entry, is_new] = column_indices_.try_emplace(column, columns_.size());
  if (is_new) {
    columns_.push_back(column);
    inputs_.push_back(input_for(column));
  }
  return entry->second;
}

void Plan::note_type(std::size_t column, Expr variable) {
  const Node& node = specification_->graph[variable];
  Graph& graph = circuit_.graph();
  const Expr input = inputs_[column];
  const auto equals = [&](double value) { return graph.apply(Op::equal, input, graph.constant(value)); };
  TypedColumn typed{column, variable};
  if (node.type == Type::boolean) {
    typed.is_one = equals(1);
    typed.is_zero = equals(0);
    typed.suspect = graph.negation(graph.either(typed.is_one, typed.is_zero));
  } else if (node.type == Type::integer && specification_->declarations[node.reference].type_is_declared) {
    typed.suspect = graph.apply(Op::less, graph.apply(Op::floor, input), input);
  }
  if (typed.suspect && suspects_.insert(typed.suspect.index).second) typed_columns_.push_back(typed);
}

Diagnostic Plan::misfit_warning(const TypedColumn& typed, double value, std::size_t step) const {
  const Graph& graph = specification_->graph;
  const bool is_boolean = graph.type(typed.variable) == Type::boolean;
  const std::string& name = graph.name(typed.variable);
  return Diagnostic{
      .code = "bad-value",
      .message = fmt::format("'{}' is {}, but the column '{}' holds {} at step {}; such values count as missing", name,
                             describe(graph.type(typed.variable)), columns_[typed.column], format_number(value), step),
      .hint = is_boolean ? fmt::format("a Boolean is 0 or 1; if any other number means true, write '{} != 0'", name)
                         : fmt::format("if '{}' may have a fraction, declare it real", name),
      .severity = Severity::warning};
}

std::optional<std::size_t> Plan::subject_of(std::size_t requirement) const {
  const auto found = subject_indices_.find(requirement);
  return found == subject_indices_.end() ? std::nullopt : std::optional(found->second);
}

std::string Plan::objection_to(std::span<const std::size_t> assumptions, std::span<const Outcome> outcomes,
                               Moment last) const {
  std::string objection;
  for (const std::size_t assumption : assumptions) {
    const std::string& id = specification_->requirements[assumption].id;
    const std::optional<std::size_t> subject = subject_of(assumption);
    if (!subject) {
      objection = fmt::format("the assumption {} cannot be checked", id);
    } else if (const auto failure = failure_in(outcomes[*subject].evidence, last)) {
      return fmt::format("the trace breaks the assumption {} at step {}", id, failure->step);
    } else if (is_in_doubt(outcomes[*subject].evidence)) {
      const char* const cause = outcomes[*subject].evidence.gap ? "a gap in the trace" : "a missing value";
      objection = fmt::format("{} leaves the assumption {} undecided", cause, id);
    }
  }
  return objection;
}

std::vector<Finding> Plan::conclude(std::span<const Outcome> outcomes, Moment last) const {
  std::unordered_map<const std::size_t*, std::string> objections;
  std::vector<Finding> findings;
  findings.reserve(selection_.size());
  for (const std::size_t requirement : selection_) {
    const std::optional<std::size_t> subject = subject_of(requirement);
    if (!subject) {
      findings.push_back({.requirement = requirement, .explanation = refusals_.at(requirement), .is_checked = false});
      continue;
    }
    Finding& finding =
        findings.emplace_back(explain(*specification_, options_, subjects_[*subject], outcomes[*subject], last));
    const std::span<const std::size_t> group = assumptions_on(requirement);
    const auto [entry, is_new] = objections.try_emplace(group.data());
    if (is_new) entry->second = objection_to(group, outcomes, last);
    if (entry->second.empty()) continue;
    if (finding.verdict == Verdict::failed) {
      finding.explanation += fmt::format(" (but {})", entry->second);
    } else {
      finding = {.requirement = requirement, .explanation = entry->second + ", so the run verifies nothing"};
    }
  }
  return findings;
}

}  // namespace warrant::monitoring
