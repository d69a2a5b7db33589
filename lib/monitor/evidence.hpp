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

/// What the signals of a Watch have shown. Nothing is added after the first violation.
struct Evidence {
  std::array<std::optional<Moment>, milestone_count> milestones;
  BySignal<bool> latest{};  ///< At the violation, or else at the last step.
  std::optional<Moment> newest_trigger;
  std::optional<Moment> oldest_waiting;
  std::optional<Moment> certain;  ///< When the violation became certain, if it looks ahead.

  [[nodiscard]] const std::optional<Moment>& first(Signal milestone) const {
    return milestones[static_cast<std::size_t>(milestone)];
  }
};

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
