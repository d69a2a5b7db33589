#include "analysis/decide/explain.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant::analysis {
namespace {

/// "a, b and c".
std::string listed(std::span<const std::string> parts) {
  return parts.size() < 2 ? join(parts) : join(parts.first(parts.size() - 1)) + " and " + parts.back();
}

/// "step 3", or "steps 0, 2 and 5 to 9".
std::string describe_steps(std::span<const std::size_t> steps) {
  constexpr std::size_t most_parts = 6;
  std::vector<std::string> parts;
  for (std::size_t first = 0; first < steps.size();) {
    std::size_t last = first;
    while (last + 1 < steps.size() && steps[last + 1] == steps[last] + 1) ++last;
    if (last == first + 1) last = first;
    parts.push_back(last == first ? std::to_string(steps[first]) : fmt::format("{} to {}", steps[first], steps[last]));
    first = last + 1;
  }
  if (parts.size() > most_parts) {
    parts.erase(parts.begin() + most_parts - 1, parts.end() - 1);
    parts[most_parts - 2] = "...";
  }
  return (steps.size() == 1 ? "step " : "steps ") + listed(parts);
}

class Explainer {
 public:
  Explainer(const Subject& subject, Arena& arena, const Run& run)
      : subject_(&subject),
        arena_(&arena),
        run_(&run),
        situation_(arena.part_of(run.back(), Owner::state | Owner::input | Owner::early_guess)) {}

  [[nodiscard]] std::string explain(const Subset& conflict) const {
    Subset culprits = find_clash(conflict);
    const bool is_pending = culprits.empty();
    if (is_pending) {
      std::ranges::copy_if(conflict, std::back_inserter(culprits), [&](std::size_t i) {
        return arena_->theory.holds(arena_->guarantees[i].pending, run_->back());
      });
    }
    Subset others;
    std::ranges::set_difference(conflict, culprits, std::back_inserter(others));
    if (is_pending) {
      return fmt::format("From step {} on, the inputs can keep {} pending for ever{}.", last_step(), describe(culprits),
                         others.empty() ? "" : ", given " + describe(others));
    }
    return describe_clash(culprits) + (others.empty() ? "." : ". What leads there: " + describe(others) + ".");
  }

 private:
  [[nodiscard]] std::size_t last_step() const { return run_->size() - 1; }

  /// The outputs that `subset` allows at the last step.
  [[nodiscard]] Predicate allowed_by(const Subset& subset) const {
    const Predicate kept = arena_->theory.given(goal_of(*arena_, subset).kept, situation_);
    return arena_->exists(kept, 0U | Owner::late_guess, situation_);
  }

  /// A minimal part that allows none. It is empty if there is no such part.
  [[nodiscard]] Subset find_clash(const Subset& conflict) const {
    if (arena_->theory.is_possible(allowed_by(conflict))) return {};
    Subset clash = conflict;
    for (const std::size_t place : conflict) {
      Subset rest = clash;
      std::erase(rest, place);
      if (!arena_->theory.is_possible(allowed_by(rest))) clash = std::move(rest);
    }
    return clash;
  }

  [[nodiscard]] std::string describe_clash(const Subset& clash) const {
    const std::vector<std::size_t> outputs = subject_->outputs_demanded(clash);
    std::vector<std::string> names(outputs.size());
    std::ranges::transform(outputs, names.begin(), [&](std::size_t output) { return subject_->name_of(output); });
    if (outputs.size() == 1) {
      if (const auto sides = describe_sides(clash, outputs.front())) {
        return fmt::format("Step {} both needs and forbids {}: {}", last_step(), names.front(), *sides);
      }
    }
    const char* quantity = clash.size() == 2 ? "both " : "all of ";
    return fmt::format("At step {}, {} {}{}", last_step(),
                       names.empty() ? "nothing meets" : "no choice of " + listed(names) + " meets",
                       clash.size() == 1 ? "" : quantity, describe(clash));
  }

  /// Who needs a Boolean output and who forbids it, if that is the clash.
  [[nodiscard]] std::optional<std::string> describe_sides(const Subset& clash, std::size_t output) const {
    const Specification& specification = subject_->specification();
    const Expr variable = specification.declarations[output].variable;
    const auto signal = arena_->signals.find(output);
    if (specification.graph.type(variable) != Type::boolean || signal == arena_->signals.end()) return std::nullopt;
    if (clash.size() == 1) {
      const auto* pattern = std::get_if<Pattern>(&subject_->guarantee(clash.front()).meaning);
      if (pattern == nullptr || pattern->timing != Timing::after || pattern->response != variable) return std::nullopt;
      return describe(clash) + " needs it for an earlier trigger and forbids it for a later one";
    }
    const Predicate is_on = arena_->theory.flag(signal->second);
    for (std::size_t side = 0; side < 2 && clash.size() == 2; ++side) {
      const Subset needing{clash[side]};
      const Subset forbidding{clash[1 - side]};
      if (allowed_by(needing) == is_on && allowed_by(forbidding) == ~is_on) {
        return fmt::format("{} needs it, and {} forbids it", describe(needing), describe(forbidding));
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string describe(const Subset& subset) const {
    std::vector<std::string> parts(subset.size());
    std::ranges::transform(subset, parts.begin(), [&](std::size_t place) {
      const std::string cause = describe_cause(place);
      return subject_->guarantee(place).id + (cause.empty() ? "" : " (" + cause + ")");
    });
    return listed(parts);
  }

  /// Its triggers, or else its response, which holds the guard if it has one.
  [[nodiscard]] std::string describe_cause(std::size_t place) const {
    const Wording& words = subject_->guarantee(place).words;
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < run_->size(); ++step) {
      if (arena_->theory.holds(arena_->guarantees[place].triggered, (*run_)[step])) steps.push_back(step);
    }
    if (steps.empty()) return words.trigger.empty() ? words.response : "";
    return fmt::format("triggered by {} at {}", words.trigger.empty() ? "its scope" : words.trigger,
                       describe_steps(steps));
  }

  const Subject* subject_;
  Arena* arena_;
  const Run* run_;
  Valuation situation_;  ///< What is settled at the last step before the outputs are chosen.
};

}  // namespace

std::string explain_conflict(const Subject& subject, Arena& arena, const Subset& conflict, const Run& run) {
  return Explainer(subject, arena, run).explain(conflict);
}

Trace failing_trace(const Subject& subject, const Run& run, const Subset& subset) {
  Trace trace = subject.trace_of(run, subset);
  const auto has_failed = [](const Finding& finding) { return finding.verdict == Verdict::failed; };
  if (std::ranges::none_of(subject.replay(trace, subset), has_failed)) subject.reject_replay();
  return trace;
}

}  // namespace warrant::analysis
