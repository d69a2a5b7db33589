#pragma once
#include <array>
#include <cstddef>
#include <optional>

#include "monitor/bit_machine.hpp"
#include "monitor/watch.hpp"

namespace warrant::monitoring {

/// A step, with its time stamp if there is one.
struct Moment {
  std::size_t step = 0;
  std::optional<double> time;
};

/// Consecutive steps of a trace.
struct Stretch {
  std::size_t start = 0;
  std::size_t steps = 0;
  const double* times = nullptr;  ///< Null if there is no time column.

  [[nodiscard]] Moment moment(std::size_t offset) const {
    return {start + offset, times != nullptr ? std::optional(times[offset]) : std::nullopt};
  }
};

/// The time between the samples of two neighbouring steps.
struct Lapse {
  std::size_t step = 0;  ///< The later one.
  double from = 0;
  double to = 0;

  [[nodiscard]] double seconds() const { return to - from; }
};

/// What the signals of a Watch have shown. Nothing is added after the first violation.
struct Evidence {
  std::array<std::optional<Moment>, milestone_count> milestones;
  BySignal<bool> latest{};  ///< At the violation, or else at the last step.
  std::optional<Moment> newest_trigger;
  std::optional<Moment> oldest_waiting;
  std::optional<Moment> certain;  ///< When the violation became certain, if it looks ahead.
  std::optional<Lapse> gap;       ///< One that cuts into a duration on which the verdict rests.

  [[nodiscard]] const std::optional<Moment>& first(Signal milestone) const {
    return milestones[static_cast<std::size_t>(milestone)];
  }
};

/// When a run that ends at `last` certainly failed, if it did.
[[nodiscard]] std::optional<Moment> failure_in(const Evidence& evidence, Moment last);

/// Whether a missing value or a gap may hide a failure of a run that ends here.
[[nodiscard]] bool is_in_doubt(const Evidence& evidence);

/// The verdict of a run that ends here, before assumptions and probabilities are taken into account.
[[nodiscard]] Verdict verdict_in(const Evidence& evidence);

/// The step of the violation; else the first at which one may be hidden.
[[nodiscard]] std::optional<std::size_t> decisive_step(const Evidence& evidence);

/// Whether the last step explains the verdict, and not the decisive one.
[[nodiscard]] inline bool is_decided_at_end(const Evidence& evidence) {
  return !evidence.first(Signal::violated) && (evidence.latest(Signal::fails_at_end) || !decisive_step(evidence));
}

/// Where the signals of a watch are in a BitMachine.
class WatchColumns {
 public:
  WatchColumns(const Circuit& circuit, const Watch& watch, const BitMachine& machine);

  [[nodiscard]] const Word* of(Signal signal, const BitMachine& machine) const {
    return machine.column(slots_(signal));
  }

  /// Adds to `evidence` what the first columns of the machine show. They are for `stretch`, which is not empty.
  void absorb(Evidence& evidence, const BitMachine& machine, const Stretch& stretch) const;

 private:
  BySignal<std::size_t> slots_{};
  BySignal<bool> is_never_true_{};
};

}  // namespace warrant::monitoring
