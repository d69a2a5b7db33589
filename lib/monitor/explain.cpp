#include "monitor/explain.hpp"

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/expr/traverse.hpp>
#include <warrant/monitor/obligation.hpp>

namespace warrant::monitoring {
namespace {

constexpr std::size_t most_values_shown = 12;
constexpr std::size_t longest_expression_shown = 200;

class Explainer {
 public:
  Explainer(const Specification& specification, const MonitorOptions& options, const Subject& subject,
            const Outcome& outcome)
      : graph_(&specification.graph),
        requirement_(&specification.requirements[subject.watch.requirement]),
        pattern_(std::get_if<Pattern>(&requirement_->meaning)),
        period_(options.period),
        subject_(&subject),
        outcome_(&outcome),
        evidence_(&outcome.evidence) {}

  [[nodiscard]] std::optional<double> time_of(Moment moment) const {
    return moment.time || !period_ ? moment.time : static_cast<double>(moment.step) * *period_;
  }

  /// The trigger whose obligation was broken at `broken`.
  [[nodiscard]] std::optional<Moment> trigger_of(Moment broken) const {
    if (pattern_ == nullptr) return broken;
    if (const auto distance = subject_->watch.trigger_distance) return Moment{broken.step - *distance};
    if (obligation_of(*pattern_).kind == Obligation::Kind::not_after) return std::nullopt;
    const bool is_oldest = evidence_->oldest_waiting && !evidence_->latest(Signal::too_early);
    return is_oldest ? evidence_->oldest_waiting : evidence_->newest_trigger;
  }

  [[nodiscard]] std::string failure(Moment broken, Moment certain) const {
    std::string text = pattern_ != nullptr ? pattern_failure(broken) : "the formula is false at " + at(broken);
    if (certain.step != broken.step) text += fmt::format(", as is certain at {}", at(certain));
    return text + values();
  }

  [[nodiscard]] std::string doubt(Moment last) const {
    if (const std::optional<Lapse>& gap = evidence_->gap) {
      return fmt::format(
          "the trace has no sample between {:.15g} s and {:.15g} s (step {}), so it cannot show what held for a "
          "duration; if it records only changes, allow the gap with --max-gap",
          gap->from, gap->to, gap->step);
    }
    const Moment moment = evidence_->first(Signal::maybe_violated).value_or(last);
    return fmt::format("a missing or undefined value may hide a failure at {}{}", at(moment), values());
  }

  [[nodiscard]] std::string vacuity() const {
    if (evidence_->first(Signal::maybe_discharged))
      return "missing or undefined values hide whether an obligation was met";
    if (pattern_ == nullptr)
      return "it held only vacuously: " + why_vacuous(std::get<Formula>(requirement_->meaning).body);
    if (evidence_->first(Signal::maybe_triggered) && !evidence_->first(Signal::triggered)) {
      return "missing or undefined values hide whether there was a trigger";
    }
    if (!evidence_->first(Signal::entered)) return fmt::format("the run has no step {}", scope());
    if (pattern_->trigger && !evidence_->first(Signal::triggered))
      return fmt::format("there was no trigger: {} never held{}", trigger(), in_scope());
    if (evidence_->first(Signal::met)) return "it held only vacuously: " + why_vacuous(pattern_->response);
    if (pattern_->timing == Timing::until || pattern_->timing == Timing::before) {
      return obligation_of(*pattern_).kind == Obligation::Kind::until
                 ? fmt::format("{} held at every trigger, so nothing was required", stop())
                 : fmt::format("neither {} nor {} came after a trigger", response(), stop());
    }
    return fmt::format("the end of the {} cut every obligation short",
                       pattern_->scope == Scope::none ? "run" : "scope");
  }

 private:
  [[nodiscard]] std::string quoted(const std::string& words, Expr expr) const {
    static const Syntax syntax = fretish_syntax();
    return "'" + (words.empty() ? print(*graph_, expr, syntax, {.max_length = longest_expression_shown}) : words) + "'";
  }

  [[nodiscard]] std::string trigger() const { return quoted(requirement_->words.trigger, pattern_->trigger); }
  [[nodiscard]] std::string stop() const { return quoted(requirement_->words.stop, pattern_->stop); }
  [[nodiscard]] std::string response() const { return quoted(requirement_->words.response, pattern_->response); }
  [[nodiscard]] std::string in_scope() const { return pattern_->scope == Scope::none ? "" : " " + scope(); }

  [[nodiscard]] std::string duration() const {
    if (!requirement_->words.duration.empty()) return requirement_->words.duration;
    return fmt::format("{} {}", format_number(pattern_->duration.amount), spelling_of(pattern_->duration.unit));
  }

  /// The steps that the requirement is about.
  [[nodiscard]] std::string scope() const {
    const std::string mode = quoted(requirement_->words.mode, pattern_->mode);
    switch (pattern_->scope) {
      case Scope::in: return "in " + mode;
      case Scope::after: return "after the end of " + mode;
      case Scope::before: return "before " + mode;
      case Scope::only_after: return "before the end of " + mode;
      case Scope::only_before: return "from the start of " + mode;
      default: return "outside " + mode;
    }
  }

  [[nodiscard]] std::string at(Moment moment) const {
    const std::optional<double> time = time_of(moment);
    return time ? fmt::format("step {} ({:.15g} s)", moment.step, *time) : fmt::format("step {}", moment.step);
  }

  [[nodiscard]] std::string values() const {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(outcome_->values.size(), most_values_shown); ++i) {
      const Expr variable = subject_->readings[i].variable;
      const double value = outcome_->values[i];
      std::string text = std::isnan(value) ? "missing" : format_number(value);
      if (graph_->type(variable) == Type::boolean && (value == 0 || value == 1)) text = value == 1 ? "true" : "false";
      parts.push_back(fmt::format("{} = {}", graph_->name(variable), text));
    }
    if (outcome_->values.size() > most_values_shown) parts.emplace_back("...");
    return parts.empty() ? "" : "; there " + join(parts);
  }

  [[nodiscard]] std::string cause(Moment broken) const {
    const std::optional<Moment> moment = trigger_of(broken);
    const std::string when = moment ? " at " + at(*moment) : "";
    if (pattern_->condition != Condition::none) return fmt::format("{} held{}{}, so ", trigger(), when, in_scope());
    return pattern_->scope == Scope::none ? "" : fmt::format("the stretch {} began{}, so ", scope(), when);
  }

  [[nodiscard]] std::string pattern_failure(Moment broken) const {
    const auto [kind, wanted] = obligation_of(*pattern_);
    const auto [when, outcome] = deadline_and_outcome(kind, wanted);
    return fmt::format("{}{} had to be {} {}, but {} at {}", cause(broken), response(), wanted, when, outcome,
                       at(broken));
  }

  [[nodiscard]] std::pair<std::string, std::string> deadline_and_outcome(Obligation::Kind kind, bool wanted) const {
    using enum Obligation::Kind;
    const bool from_start = pattern_->scope == Scope::none && pattern_->condition == Condition::none;
    const std::string wrong = fmt::format("was {}", !wanted);
    const char* ending = evidence_->first(Signal::violated) ? "scope" : "run";
    switch (kind) {
      case immediately: return {from_start ? "at the first step" : "at once", wrong};
      case next: return {from_start ? "at the second step" : "at the next step", wrong};
      case always: return {from_start ? "at every step" : "from then on", wrong};
      case during: return {"for " + duration(), wrong};
      case until: return {"until " + stop(), wrong};
      case finally:
        return {fmt::format("at the last step of the {}", ending), fmt::format("was not when the {} ended", ending)};
      case eventually: return {"eventually", fmt::format("had not been when the {} ended", ending)};
      case within: return {"within " + duration(), "had not been when that time was up"};
      case before: return {"before " + stop(), "had not been when that held"};
      case after:
        return {fmt::format("after {} and no earlier", duration()),
                evidence_->latest(Signal::too_early) ? "came too early" : "was not when it was due"};
      case not_after: break;
    }
    return {fmt::format("within {} or not at the step after", duration()), "first came just then"};
  }

  [[nodiscard]] std::string why_vacuous(Expr expr) const {
    const Node& node = (*graph_)[expr];
    const bool has_window = std::ranges::any_of(nodes_under(*graph_, {&expr, 1}),
                                                [&](Expr part) { return is_temporal((*graph_)[part].op); });
    if (node.op == Op::implies && !has_window && (*graph_)[node.slots[1]].op != Op::implies) {
      return fmt::format("the guard {} was never true where it mattered", quoted("", node.slots[0]));
    }
    if (const Expr denial = denial_of_guard(*graph_, expr); denial && !has_window) {
      return fmt::format("{} was true wherever it mattered, so the rest was never needed", quoted("", denial));
    }
    return has_window ? "a guard was never true, or every window was cut short" : "no guard was true where it mattered";
  }

  const Graph* graph_;
  const Requirement* requirement_;
  const Pattern* pattern_;
  std::optional<double> period_;
  const Subject* subject_;
  const Outcome* outcome_;
  const Evidence* evidence_;
};

}  // namespace

Finding explain(const Specification& specification, const MonitorOptions& options, const Subject& subject,
                const Outcome& outcome, Moment last) {
  const Evidence& evidence = outcome.evidence;
  const Explainer explainer(specification, options, subject, outcome);
  Finding finding{.requirement = subject.watch.requirement};
  const std::optional<Moment> failure = failure_in(evidence, last);
  if (is_probabilistic(specification.requirements[finding.requirement])) {
    finding.explanation = "one run cannot decide a probability";
    if (failure) finding.explanation += fmt::format("; this one breaks the sentence at step {}", failure->step);
  } else if (failure) {
    const Moment broken = evidence.first(Signal::violated).value_or(last);
    finding.verdict = Verdict::failed;
    finding.step = failure->step;
    finding.time = explainer.time_of(*failure);
    finding.explanation = explainer.failure(broken, *failure);
    if (const auto trigger = explainer.trigger_of(broken)) finding.trigger_step = trigger->step;
    if (outcome.margin && *outcome.margin <= 0) finding.margin = outcome.margin;
  } else if (is_in_doubt(evidence)) {
    finding.explanation = explainer.doubt(last);
  } else if (verdict_in(evidence) == Verdict::passed) {
    finding.verdict = Verdict::passed;
    if (outcome.margin && *outcome.margin >= 0) finding.margin = outcome.margin;
  } else {
    finding.explanation = explainer.vacuity();
  }
  return finding;
}

}  // namespace warrant::monitoring
