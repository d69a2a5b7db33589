#include "analysis/decide/game.hpp"

namespace warrant::analysis {
namespace {

/// Element k: the steps from which `target` is at most k steps away. The last is one that can be taken first.
std::optional<std::vector<Predicate>> approaches(Arena& arena, Predicate path, Predicate target) {
  std::vector<Predicate> steps{target};
  for (Predicate near = arena.theory.constant(false);;) {
    if (arena.is_exact() && arena.theory.is_possible(arena.theory.given(steps.back(), arena.initial))) return steps;
    const Predicate added = arena.exists(steps.back(), all_of_a_step);
    if (arena.theory.holds(added, arena.initial)) return steps;
    if (arena.theory.implies(added, near)) return std::nullopt;
    near |= added;
    steps.push_back(path & arena.leading_to(near));
  }
}

}  // namespace

Goal goal_of(Arena& arena, const Subset& subset) {
  return {arena.all(subset.size(), [&](std::size_t i) { return arena.guarantees[subset[i]].kept; }),
          ~arena.all(subset.size(), [&](std::size_t i) { return ~arena.guarantees[subset[i]].pending; })};
}

Goal selected_goal(Arena& arena) {
  const auto is_out = [&](std::size_t i) { return ~arena.theory.flag(arena.guarantees[i].selector); };
  const std::size_t count = arena.guarantees.size();
  return {arena.all(count, [&](std::size_t i) { return is_out(i) | arena.guarantees[i].kept; }),
          ~arena.all(count, [&](std::size_t i) { return is_out(i) | ~arena.guarantees[i].pending; })};
}

Game::Game(Arena& arena, Goal goal, Stance stance, Valuation held)
    : arena_(&arena), goal_(goal), stance_(stance), held_(std::move(held)) {
  if (stance == Stance::cooperative) goal_.pending |= arena.excused;
}

/// The states in which the system can make the step one of these.
Predicate Game::can_ensure(Predicate step) {
  if (stance_ == Stance::cooperative) return arena_->exists(arena_->assumed & step, all_of_a_step);
  const Predicate assumed = arena_->assumed;
  if (stance_ == Stance::hopeful) {
    const Predicate suffices = held_.empty() ? ~assumed | step : arena_->theory.given(~assumed | step, held_);
    return arena_->for_all(arena_->exists(suffices, guesses | Owner::output, held_), 0U | Owner::input);
  }
  const Predicate suffices = (assumed & step) | ~arena_->theory.exists(assumed, arena_->owned_by(0U | Owner::output));
  const Predicate whatever_follows = arena_->for_all(suffices, 0U | Owner::late_guess);
  return arena_->for_all(arena_->exists(whatever_follows, 0U | Owner::output), Owner::input | Owner::early_guess);
}

/// If only the initial state matters, all states are given up for selectors with which that one is lost.
Predicate Game::safe_states(bool starts_initially) {
  lasting_steps_.clear();
  for (Predicate safe = arena_->theory.constant(true);;) {
    lasting_steps_.push_back(goal_.kept & arena_->leading_to(safe));
    Predicate safer = can_ensure(lasting_steps_.back());
    if (starts_initially) safer &= arena_->theory.given(safer, arena_->initial);
    is_lost_in_finite_time_ = safer.is_false();
    if (is_lost_in_finite_time_ || arena_->theory.implies(safe, safer)) return safer;
    safe = safer;
  }
}

/// The states from which the system can reach a step where nothing is pending and `states` come next, or else keep
/// an assumption pending for ever.
Predicate Game::can_settle_in(Predicate states) {
  Theory& theory = arena_->theory;
  const Predicate settles = ~goal_.pending & arena_->leading_to(states);
  const Predicate excused = stance_ == Stance::cooperative ? theory.constant(false) : arena_->excused;
  for (Predicate near = theory.constant(false);;) {
    const Predicate progresses = settles | arena_->leading_to(near);
    Predicate waiting = states;
    for (bool is_stable = false; !is_stable;) {
      const Predicate waits = excused.is_false() ? excused : excused & arena_->leading_to(waiting);
      const Predicate fewer = states & can_ensure(goal_.kept & (progresses | waits));
      is_stable = excused.is_false() || theory.implies(waiting, fewer);
      waiting = fewer;
    }
    if (theory.implies(waiting, near)) return near;
    near = waiting;
  }
}

Predicate Game::live_states(Predicate safe) {
  if (goal_.pending.is_false()) return safe;
  can_settle_once_ = can_settle_in(safe);
  Predicate fewer = can_settle_once_;
  for (Predicate live = safe; !arena_->theory.implies(live, fewer); fewer = can_settle_in(live)) live = fewer;
  return fewer;
}

Predicate Game::winning_states() { return live_states(safe_states(false)); }

Predicate Game::winning_selections() {
  winning_ = live_states(safe_states(true));
  return arena_->theory.given(winning_, arena_->initial);
}

Run Game::losing_run(const Subset& subset) {
  if (is_lost_in_finite_time_) return run_to_violation(subset);
  const Predicate lawful = arena_->assumed & goal_.kept;
  const Predicate path = lawful & ~arena_->leading_to(winning_);
  const Predicate hopeless = lawful & goal_.pending & ~arena_->leading_to(can_settle_once_);
  const Predicate is_forced = ~arena_->exists(goal_.kept & ~goal_.pending, guesses | Owner::output);
  for (const Predicate target : {hopeless & is_forced, hopeless}) {
    if (std::optional<Run> run = shortest_run(*arena_, path, target)) return std::move(*run);
  }
  throw Undecided("no witness was found");
}

/// Like lasting_steps_, against inputs that are false or zero from the next step on.
std::vector<Predicate> Game::steps_lasting_at_rest() {
  Valuation rest;
  for (const auto& [variable, symbol] : arena_->signals) {
    if (arena_->owner_of(symbol) == Owner::input) rest[symbol] = Term::zero;
  }
  if (rest.empty()) return lasting_steps_;
  Game resting(*arena_, goal_, Stance::hopeful, std::move(rest));
  std::vector<Predicate> steps{goal_.kept};
  while (steps.size() < lasting_steps_.size())
    steps.push_back(goal_.kept & arena_->leading_to(resting.can_ensure(steps.back())));
  return steps;
}

Run Game::run_to_violation(const Subset& subset) {
  Theory& theory = arena_->theory;
  const std::vector<Predicate> lasting_at_rest = steps_lasting_at_rest();
  Run run;
  Valuation state = arena_->initial;
  const auto inputs_against = [&](Predicate steps) {
    return ~arena_->exists(~theory.given(arena_->assumed, state) | theory.given(steps, state), guesses | Owner::output,
                           state);
  };
  for (std::size_t left = lasting_steps_.size(); left-- > 0;) {
    Predicate traps = inputs_against(lasting_at_rest[left]);
    if (!theory.is_possible(traps)) traps = inputs_against(lasting_steps_[left]);
    const Valuation known = arena_->part_of(arena_->complete(state, traps), Owner::state | Owner::input);
    Predicate allowed = theory.given(left > 0 ? lasting_steps_[left - 1] : theory.constant(true), known);
    if (left == 0) {
      for (const std::size_t i : subset) {
        const Predicate better = allowed & theory.given(arena_->guarantees[i].kept, known);
        if (arena_->exists(better, all_of_a_step, known).is_true()) allowed = better;
      }
    }
    run.push_back(arena_->complete(known, allowed));
    state = arena_->after(run.back());
  }
  return run;
}

std::optional<Run> shortest_run(Arena& arena, Predicate path, Predicate target) {
  const Predicate nothing = arena.theory.constant(true);
  return guided_run(arena, path, target, nothing, nothing);
}

std::optional<Run> guided_run(Arena& arena, Predicate path, Predicate target, Predicate more_on_path,
                              Predicate more_at_target) {
  const auto steps = approaches(arena, path, target);
  if (!steps) return std::nullopt;
  Run run;
  for (std::size_t left = steps->size(); left-- > 0;) {
    const Valuation state = run.empty() ? arena.initial : arena.after(run.back());
    const Predicate allowed =
        arena.theory.given((*steps)[left], state) & arena.theory.given(left > 0 ? more_on_path : more_at_target, state);
    if (!arena.theory.is_possible(allowed)) return std::nullopt;
    run.push_back(arena.complete(state, allowed));
  }
  return run;
}

bool is_reachable(Arena& arena, Predicate path, Predicate target) {
  return approaches(arena, path, target).has_value();
}

}  // namespace warrant::analysis
