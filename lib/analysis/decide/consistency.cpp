#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "analysis/decide/explain.hpp"
#include "analysis/decide/questions.hpp"

namespace warrant::analysis {
namespace {

/// The inputs of each step.
using Word = std::vector<Valuation>;

/// Whether outputs can serve given inputs when they know all of them beforehand.
class Foresight {
 public:
  Foresight(Subject& subject, Subset subset)
      : subject_(&subject),
        arena_(&subject.arena()),
        theory_(&arena_->theory),
        subset_(std::move(subset)),
        goal_(goal_of(*arena_, subset_)) {}

  /// The inputs of the losing run, if foresight is of no help against them. @pre The game is lost.
  std::optional<Witness> try_losing_run() {
    Game game(*arena_, goal_, Stance::hopeful);
    static_cast<void>(game.is_won());
    const Run lost = game.losing_run(subset_);
    Word word(lost.size());
    std::ranges::transform(lost, word.begin(), [&](const Valuation& step) { return inputs_of(step); });
    if (!can_serve(word, theory_->constant(true))) return witness_for(lost);
    if (game.is_lost_in_finite_time() ||
        can_serve(word, Game(*arena_, goal_, Stance::hopeful, word.back()).winning_states())) {
      return std::nullopt;
    }
    return Witness{failing_trace(*subject_, lost, subject_->all()),
                   fmt::format("No outputs serve these inputs if those of step {} last for ever.", word.size() - 1)};
  }

  /// Inputs that no outputs can serve, or nothing if there are none.
  std::optional<Witness> find_witness() {
    if (const std::optional<Word> found = search()) return witness_for(play(*found));
    if (!arena_->is_exact()) throw Undecided(depends_on_guesses);
    if (!goal_.pending.is_false()) throw Undecided("it depends on whether foresight can end a pending obligation");
    return std::nullopt;
  }

 private:
  /// The states from which some word can be served.
  struct Served {
    Predicate states;
    Valuation first;   ///< The word is these inputs,
    std::size_t rest;  ///< and then that of this element.
  };

  [[nodiscard]] Valuation inputs_of(const Valuation& step) const { return arena_->part_of(step, 0U | Owner::input); }

  /// The states and inputs for which some outputs lead to `states`.
  Predicate served_before(Predicate states, const Valuation& inputs = {}) {
    const Predicate suffices = ~arena_->assumed | (goal_.kept & arena_->leading_to(states));
    return arena_->exists(theory_->given(suffices, inputs), guesses | Owner::output, inputs);
  }

  bool can_serve(std::span<const Valuation> word, Predicate ending) {
    for (const Valuation& inputs : std::views::reverse(word)) ending = served_before(ending, inputs);
    return arena_->theory.holds(ending, arena_->initial);
  }

  /// Builds words from their ends, shortest first, and keeps one only if no other is served from fewer states.
  std::optional<Word> search() {
    std::vector<Served> served{{theory_->constant(true)}};
    for (std::size_t next = 0; next < served.size(); ++next) {
      const Predicate options = served_before(served[next].states);
      Predicate untried = theory_->constant(true);
      while (theory_->is_possible(untried)) {
        Valuation inputs = inputs_of(arena_->complete({}, untried));
        const Predicate states = theory_->given(options, inputs);
        if (!arena_->theory.holds(states, arena_->initial)) {
          Word word{std::move(inputs)};
          for (std::size_t i = next; i != 0; i = served[i].rest) word.push_back(served[i].first);
          return word;
        }
        untried &= arena_->exists(states & ~options, 0U | Owner::state);
        const auto is_harder = [&](const Served& known) { return theory_->implies(known.states, states); };
        if (std::ranges::none_of(served, is_harder)) served.push_back({states, std::move(inputs), next});
      }
    }
    return std::nullopt;
  }

  /// With outputs that last as long as they can without foresight.
  Run play(const Word& word) {
    Run run;
    bool has_failed = false;
    for (Valuation known : word) {
      known.merge(run.empty() ? Valuation(arena_->initial) : arena_->after(run.back()));
      has_failed = has_failed || arena_->exists(theory_->given(goal_.kept, known), all_of_a_step, known).is_false();
      run.push_back(arena_->complete(known, has_failed ? theory_->constant(true) : goal_.kept));
    }
    return run;
  }

  [[nodiscard]] Witness witness_for(const Run& run) const {
    return {failing_trace(*subject_, run, subject_->all()),
            fmt::format("No outputs serve these inputs up to step {}.", run.size() - 1)};
  }

  Subject* subject_;
  Arena* arena_;
  Theory* theory_;
  Subset subset_;
  Goal goal_;
};

bool is_satisfiable(Subject& subject, const ComponentAnalysis& report) {
  if (report.realizable.holds == true && (report.assumptions.empty() || subject.arena().is_exact())) return true;
  Arena& arena = subject.arena();
  if (!Game(arena, goal_of(arena, subject.all()), Stance::cooperative).is_won()) return false;
  if (!arena.is_exact()) throw Undecided(depends_on_guesses);
  return true;
}

bool is_consistent(Subject& subject, ComponentAnalysis& report) {
  if (!report.realizable.holds) throw Undecided(report.realizable.reason);
  if (*report.realizable.holds) return true;
  for (const Conflict& conflict : report.conflicts) {
    Subset members;
    std::ranges::copy_if(subject.all(), std::back_inserter(members), [&](std::size_t place) {
      return std::ranges::count(conflict.requirements, subject.guarantee(place).id) != 0;
    });
    report.inconsistency = Foresight(subject, std::move(members)).try_losing_run();
    if (report.inconsistency) return false;
  }
  report.inconsistency = Foresight(subject, subject.all()).find_witness();
  return !report.inconsistency;
}

}  // namespace

void decide_consistency(Subject& subject, ComponentAnalysis& report) {
  report.satisfiable = subject.answer([&] { return is_satisfiable(subject, report); });
  report.consistent = subject.answer([&] { return is_consistent(subject, report); });
}

}  // namespace warrant::analysis
