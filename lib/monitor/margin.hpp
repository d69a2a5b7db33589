#pragma once
#include <deque>
#include <limits>

#include "monitor/evidence.hpp"

namespace warrant::monitoring {

/// Follows one Gauge over a trace.
class MarginMeter {
 public:
  struct Columns {
    const double* distance;
    const Word* due;
    const Word* trigger;
    const Word* stop;  ///< Null if the gauge has none.
  };

  explicit MarginMeter(const Gauge& gauge) : gauge_(gauge) {}

  void absorb(const Columns& columns, const Stretch& stretch);

  /// The margin if the trace ends here: infinite if nothing was measured.
  [[nodiscard]] double margin() const;

 private:
  /// Triggers whose searches have found the same best distance. The oldest runs out first, so it speaks for all.
  struct Search {
    double start;
    double best;
  };

  void absorb_worst(const Columns& columns, std::size_t steps);
  void search(double now, double distance, bool is_trigger);
  void end_searches(bool are_due);
  [[nodiscard]] double least_of_searches(bool are_due) const;
  [[nodiscard]] bool excuses_the_end() const { return gauge_.limit > 0 || gauge_.stop; }

  Gauge gauge_;
  double least_ = std::numeric_limits<double>::infinity();
  std::deque<Search> searches_;  ///< From old to new, and so from the greatest `best` to the least.
};

}  // namespace warrant::monitoring
