#pragma once
#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/decide/arena.hpp"

namespace warrant::analysis {

/// Some guarantees of an arena, by their places in it, in order.
using Subset = std::vector<std::size_t>;

/// What the system owes: `kept` at every step, and again and again a step without `pending`.
struct Goal {
  Predicate kept;
  Predicate pending;
};

[[nodiscard]] Goal goal_of(Arena& arena, const Subset& subset);

/// Of the guarantees whose selectors are true.
[[nodiscard]] Goal selected_goal(Arena& arena);

/// Who makes the guesses, and so what can be believed.
enum class Stance {
  cautious,     ///< The environment does, and no output may be what breaks an assumption: a win is real.
  hopeful,      ///< The system does: a loss is real.
  cooperative,  ///< The system does, and also chooses the inputs within the assumptions.
};

/// At each step the environment chooses the inputs, and then the system the outputs. The system wins if it meets its
/// goal, or an assumption is violated no later than the goal, or an assumption stays pending while `kept` holds.
class Game {
 public:
  /// In a hopeful game, the inputs in `held` have these values at every step.
  Game(Arena& arena, Goal goal, Stance stance, Valuation held = {});

  /// The states from which the system wins.
  [[nodiscard]] Predicate winning_states();

  /// The values of the selectors for which it wins from the initial state.
  [[nodiscard]] Predicate winning_selections();

  /// Whether it wins from the initial state. @pre The goal has no selectors.
  [[nodiscard]] bool is_won() { return winning_selections().is_true(); }

  /// Whether the environment can force a violation, and not only keep an obligation pending. @pre It is lost.
  [[nodiscard]] bool is_lost_in_finite_time() const { return is_lost_in_finite_time_; }

  /// The inputs that win soonest, against the outputs that hold out longest. The inputs come to rest as early
  /// as they can, and the last outputs meet as many of `subset` as they can. @pre It is lost.
  [[nodiscard]] Run losing_run(const Subset& subset);

 private:
  [[nodiscard]] Predicate can_ensure(Predicate step);
  [[nodiscard]] Predicate safe_states(bool starts_initially);
  [[nodiscard]] Predicate can_settle_in(Predicate states);
  [[nodiscard]] Predicate live_states(Predicate safe);
  [[nodiscard]] std::vector<Predicate> steps_lasting_at_rest();
  [[nodiscard]] Run run_to_violation(const Subset& subset);

  Arena* arena_;
  Goal goal_;
  Stance stance_;
  Valuation held_;
  std::vector<Predicate> lasting_steps_;  ///< Element k: the steps that are kept, and leave the system k more.
  bool is_lost_in_finite_time_ = false;
  Predicate can_settle_once_;
  Predicate winning_;
};

/// A shortest run whose last step meets `target` and whose others meet `path`. If guesses are involved, the absence
/// of one is certain but the run may not be real.
[[nodiscard]] std::optional<Run> shortest_run(Arena& arena, Predicate path, Predicate target);

/// Follows the shortest runs of `path` and `target` without ever going back, and also meets `more_on_path` at each
/// step and `more_at_target` at the last. It is far cheaper than shortest_run with all four, but may find nothing.
[[nodiscard]] std::optional<Run> guided_run(Arena& arena, Predicate path, Predicate target, Predicate more_on_path,
                                            Predicate more_at_target);

/// Whether shortest_run finds one.
[[nodiscard]] bool is_reachable(Arena& arena, Predicate path, Predicate target);

}  // namespace warrant::analysis
