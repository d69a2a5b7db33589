#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "analysis/decide/explain.hpp"
#include "analysis/decide/questions.hpp"

namespace warrant::analysis {
namespace {

/// The share of the time limit for a game that the search for conflicts can do without.
constexpr double share_of_one_game = 0.125;

bool wins(Subject& subject, const Subset& subset, Stance stance) {
  Arena& arena = subject.arena();
  return Game(arena, goal_of(arena, subset), stance).is_won();
}

Subset without(Subset subset, std::size_t place) {
  std::erase(subset, place);
  return subset;
}

/// The subsets that are not yet known to be realizable or to hold a conflict that was found.
class SubsetMap {
 public:
  SubsetMap(std::size_t count, const Budget& budget)
      : diagrams_(budget), count_(count), open_(diagrams_.constant(true)) {
    for (std::size_t i = 0; i < count; ++i) diagrams_.add_test(diagrams_.add_chain(0));
  }

  [[nodiscard]] bool is_exhausted() const { return open_.is_false(); }

  /// One to which nothing can be added, or else one from which nothing can be taken.
  [[nodiscard]] Subset pick(bool largest) const {
    Subset subset;
    Predicate node = open_;
    for (std::size_t i = 0; i < count_; ++i) {
      bool is_member = largest;
      if (!node.is_constant() && node.test() == i) {
        is_member = largest ? !node.high().is_false() : node.low().is_false();
        node = is_member ? node.high() : node.low();
      }
      if (is_member) subset.push_back(i);
    }
    return subset;
  }

  void close_supersets(const Subset& conflict) {
    Predicate holds_it = diagrams_.constant(true);
    for (const std::size_t i : conflict) holds_it &= has(i);
    open_ &= ~holds_it;
  }

  void close_subsets(const Subset& realizable) {
    Predicate has_more = diagrams_.constant(false);
    for (std::size_t i = count_; i-- > 0;) {
      if (!std::ranges::binary_search(realizable, i)) has_more |= has(i);
    }
    open_ &= has_more;
  }

  /// `realizable` is a predicate of the arena's selectors.
  void close(Arena& arena, Predicate realizable) {
    std::map<Test, std::size_t> places;
    for (std::size_t i = 0; i < count_; ++i) places[arena.theory.flag(arena.guarantees[i].selector).test()] = i;
    open_ &= ~Diagrams::compose(realizable, [&](Test test) { return has(places.at(test)); });
  }

 private:
  Predicate has(std::size_t place) { return diagrams_.holds(static_cast<Test>(place)); }

  Diagrams diagrams_;
  std::size_t count_;
  Predicate open_;
};

/// Finds the minimal conflicts of an unrealizable subject.
class Diagnosis {
 public:
  explicit Diagnosis(Subject& subject) : subject_(&subject), map_(subject.all().size(), subject.budget()) {}

  /// Plays each guarantee alone and then each pair, which stays cheap however large the whole is.
  void search_pairs() {
    subject_->budget().restart();
    Subset sound;
    const auto is_won = [&](const Subset& subset) {
      std::optional<bool> outcome;
      subject_->budget().try_for(share_of_one_game, [&] { outcome = wins(*subject_, subset, Stance::hopeful); });
      if (outcome == false) add(subset);
      return outcome == true;
    };
    for (const std::size_t place : subject_->all()) {
      if (is_won({place})) sound.push_back(place);
    }
    for (std::size_t second = 0; second < sound.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) is_won({sound[first], sound[second]});
    }
  }

  /// One game in which the selectors are parameters gives all conflicts. If that is too large, each largest open
  /// subset is played by itself, and shrunk to a conflict if it is lost (the MARCO algorithm).
  void search() {
    subject_->budget().restart(share_of_one_game);
    const bool knows_all = !obstacle_to([&] {
      Arena& arena = subject_->arena();
      map_.close(arena, Game(arena, selected_goal(arena), Stance::hopeful).winning_selections());
    });
    subject_->budget().restart();
    if (!knows_all) search_pairs();
    while (!map_.is_exhausted()) {
      Subset subset = map_.pick(!knows_all);
      if (!knows_all && wins(*subject_, subset, Stance::hopeful)) {
        map_.close_subsets(subset);
        continue;
      }
      if (!knows_all) shrink(subset);
      add(subset);
    }
  }

  [[nodiscard]] std::vector<Subset> conflicts() && {
    std::ranges::sort(found_,
                      [](const Subset& a, const Subset& b) { return std::pair(a.size(), a) < std::pair(b.size(), b); });
    return std::move(found_);
  }

 private:
  void add(const Subset& conflict) {
    if (found_.size() == subject_->options().max_conflicts) {
      throw Undecided(fmt::format("the limit of {} was reached", counted(found_.size(), "conflict")));
    }
    found_.push_back(conflict);
    map_.close_supersets(conflict);
  }

  /// Drops runs of members, of halving length, as long as the rest is lost.
  void shrink(Subset& lost) {
    for (std::size_t length = std::max<std::size_t>(lost.size() / 2, 1); length > 0; length /= 2) {
      for (std::size_t start = 0; start < lost.size();) {
        Subset rest = lost;
        const auto first = rest.begin() + static_cast<std::ptrdiff_t>(start);
        rest.erase(first, first + static_cast<std::ptrdiff_t>(std::min(length, rest.size() - start)));
        if (wins(*subject_, rest, Stance::hopeful)) {
          map_.close_subsets(rest);
          start += length;
        } else {
          lost = std::move(rest);
        }
      }
    }
  }

  Subject* subject_;
  SubsetMap map_;
  std::vector<Subset> found_;
};

/// Nothing if the game is won.
std::optional<Conflict> conflict_of(Subject& subject, const Subset& subset) {
  Arena& arena = subject.arena();
  Game game(arena, goal_of(arena, subset), Stance::hopeful);
  if (game.is_won()) return std::nullopt;
  const Run run = game.losing_run(subset);
  return Conflict{
      subject.ids(subset), false, {failing_trace(subject, run, subset), explain_conflict(subject, arena, subset, run)}};
}

bool has_assumptions(const Arena& arena) { return !arena.assumed.is_true() || !arena.excused.is_false(); }

/// A long deadline takes a round of the game for each of its steps, and is usually met with a shorter one too.
bool is_realizable_sooner(Subject& subject) {
  bool is_proved = false;
  subject.budget().restart(share_of_one_item);
  obstacle_to([&] {
    is_proved = std::ranges::any_of(trial_deadlines, [&](double steps) {
      const std::unique_ptr<Arena> arena = subject.hastened_arena(steps);
      const auto is_won = [&](Stance stance) { return Game(*arena, goal_of(*arena, subject.all()), stance).is_won(); };
      return arena && is_won(Stance::cautious) && (!has_assumptions(*arena) || is_won(Stance::cooperative));
    });
  });
  return is_proved;
}

/// Throws Undecided if the hopeful game was won only through guesses, or through broken assumptions.
void confirm_win(Subject& subject) {
  Arena& arena = subject.arena();
  const bool is_exact = arena.is_exact();
  const bool is_assuming = has_assumptions(arena);
  const bool assumes_outputs = arena.theory.mentions(arena.assumed, arena.owned_by(0U | Owner::output));
  if (is_assuming && !wins(subject, subject.all(), Stance::cooperative)) {
    throw Undecided("no endless run meets both its assumptions and its requirements");
  }
  if ((!is_exact || assumes_outputs) && !wins(subject, subject.all(), Stance::cautious)) {
    throw Undecided(is_exact ? "its requirements are met only by outputs that break its assumptions"
                             : depends_on_guesses);
  }
}

/// `whole` is the conflict of all guarantees. Without it that game was too large, and only pairs are tried.
void diagnose(Subject& subject, std::optional<Conflict> whole, ComponentAnalysis& report) {
  Diagnosis diagnosis(subject);
  std::optional<std::string> obstacle = obstacle_to([&] { whole ? diagnosis.search() : diagnosis.search_pairs(); });
  if (!whole) obstacle = report.realizable.reason;
  const std::vector<Subset> conflicts = std::move(diagnosis).conflicts();
  const auto obstacles = subject.ask_each(conflicts.size(), [&](std::size_t i) {
    const Subset& subset = conflicts[i];
    Conflict& conflict =
        report.conflicts.emplace_back(whole && subset == subject.all() ? *whole : conflict_of(subject, subset).value());
    conflict.is_minimal = subject.arena().is_exact() || std::ranges::all_of(subset, [&](std::size_t place) {
                            return wins(subject, without(subset, place), Stance::cautious);
                          });
    if (!subject.arena().is_exact()) throw Undecided(depends_on_guesses);
  });
  for (const std::string& reason : obstacles) {
    if (!obstacle && !reason.empty()) obstacle = reason;
  }
  if (report.conflicts.empty() && whole) report.conflicts.push_back(std::move(*whole));
  if (report.conflicts.empty()) return;
  report.realizable = {false};
  report.has_all_conflicts = !obstacle;
  if (obstacle) report.notes.push_back("There may be more conflicts: " + *obstacle + ".");
}

}  // namespace

void decide_realizability(Subject& subject, ComponentAnalysis& report) {
  const bool is_proved = is_realizable_sooner(subject);
  std::optional<Conflict> whole;
  bool may_be_lost = !is_proved;
  report.realizable = subject.answer([&] {
    if (is_proved) return true;
    whole = conflict_of(subject, subject.all());
    may_be_lost = whole.has_value();
    if (!whole) confirm_win(subject);
    return !whole;
  });
  report.has_all_conflicts = report.realizable.holds == true;
  const bool is_too_hard = may_be_lost && !whole;
  if (whole || (is_too_hard && subject.all().size() > 2)) diagnose(subject, std::move(whole), report);
  if (is_too_hard) subject.budget().cut_to(share_of_one_item);
}

}  // namespace warrant::analysis
