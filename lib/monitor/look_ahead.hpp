#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "monitor/evidence.hpp"

namespace warrant::monitoring {

/// Checks a watch that looks ahead. It keeps, as bits, the steps whose value still depends on later ones.
///
/// An operator without a bound may leave a step undecided for ever. Rather than keep such steps, it then goes on with
/// one *world* for each value that those operators may turn out to have, and drops the worlds that are refuted.
class LookAhead {
 public:
  /// With more endless latches than this there would be too many worlds, so undecided steps are kept instead.
  static constexpr std::size_t most_guesses = 8;

  LookAhead(const Circuit& circuit, const Watch& watch, bool has_times);

  /// The signals that it must be given. None of them looks ahead.
  [[nodiscard]] std::span<const Expr> feeds() const { return machine_.leaves(); }

  /// Throws Failure if there is no bound to the memory that it needs. @pre It is not timed.
  void require_bound() const;

  /// Allocates all that it will ever need. @pre require_bound() accepts it.
  void preallocate();

  /// Takes the next steps of each feed, from `column_of(feed)`.
  template <class ColumnOf>
  void append(const Stretch& stretch, ColumnOf column_of) {
    for (std::size_t done = 0; done < stretch.steps && !failure_;) {
      const std::size_t count = std::min(stretch.steps - done, machine_.capacity() - kept_.steps);
      for (std::size_t i = 0; i < feeds().size(); ++i)
        copy_bits(machine_.column(i), kept_.steps, column_of(i), done, count);
      if (has_times_) std::copy_n(stretch.times + done, count, &times_[kept_.steps]);
      done += count;
      grown_by(count);
    }
  }

  /// Whether the steps so far break the requirement, whatever follows.
  bool has_failed();

  /// The same, but looked at anew only so often that the cost for each step does not grow with the look-ahead.
  bool poll();

  /// What is known if the run goes on, or if it has ended. @pre There was a step.
  [[nodiscard]] Evidence evidence(bool has_ended);

  void restart();

 private:
  struct World {
    BitMachine::Memory memory;  ///< Before the first step that is kept.
    Evidence evidence;          ///< Of the steps before that.
    std::uint32_t guess = 0;    ///< The values that the endless latches have at `pins_`.
  };

  [[nodiscard]] std::span<World> worlds() { return std::span(worlds_).first(world_count_); }
  void resize(std::size_t steps);
  void grown_by(std::size_t steps);
  void evaluate(const World& world, std::size_t steps, Edge edge);
  [[nodiscard]] bool is_refuted(const World& world, Edge edge) const;
  [[nodiscard]] const World* failing_world(std::size_t steps, Edge edge);
  [[nodiscard]] Evidence evidence_in(const World& world, std::size_t steps) const;
  void record_failure();
  void make_room();
  void fork(std::size_t steps);
  void commit(World& world, std::size_t steps);
  void drop(std::size_t steps);

  BitMachine machine_;
  WatchColumns columns_;
  bool has_times_;
  std::vector<double> times_;
  Stretch kept_;
  std::size_t unpolled_steps_ = 0;

  std::vector<World> worlds_;
  std::size_t world_count_ = 1;
  std::vector<World> next_worlds_;
  std::vector<std::optional<std::size_t>> pins_;  ///< For each endless latch, the kept step that is guessed, if any.
  BitMachine::Memory scratch_;
  std::optional<Evidence> failure_;
};

}  // namespace warrant::monitoring
