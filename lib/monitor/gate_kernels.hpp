#pragma once
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "monitor/bits.hpp"
#include "monitor/circuit.hpp"

namespace warrant::monitoring {

/// What a gate carries from one run of steps to the next. Each kind of gate uses its own fields.
struct GateMemory {
  bool flag = false;            ///< Of a latch, or a delay: its last output or input; or the value outside the trace.
  std::uint64_t remaining = 0;  ///< For how many more steps the last event is recent.
  std::vector<Word> history;    ///< The inputs of a delay,
  std::size_t stored = 0;       ///< and how many there are; or how many events have left the queue.
  double newest = -std::numeric_limits<double>::infinity();  ///< The time of the last event that is old enough.
  std::vector<double> queue;                                 ///< The times of those that are not.

  /// Forgets everything: the event was `outside` at all earlier steps.
  void reset(const Gate& gate, bool outside);
};

struct GateColumns {
  const Word* event;
  const Word* hold;
  const double* times;
  Word* output;
  std::size_t steps;  ///< At least one.
};

/// Runs a gate forwards over some steps, 64 at a time. The cost does not depend on its bounds.
void run_gate(const Gate& gate, GateMemory& memory, const GateColumns& columns);

/// How far from `seconds` the age of something may be at the time `now`, and still count as exactly that.
[[nodiscard]] inline double slack_at(double now, double seconds) {
  return duration_slack(seconds) + stamp_slack * std::abs(now);
}

}  // namespace warrant::monitoring
