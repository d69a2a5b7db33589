#pragma once
#include <limits>
#include <vector>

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

  /// Whether preallocate() can give a meter all the memory that it will need.
  [[nodiscard]] static bool is_bounded(const Gauge& gauge) { return !gauge.is_timed && gauge.limit <= 1e6; }
  void preallocate() { searches_.reserve(2 * (static_cast<std::size_t>(gauge_.limit) + 3)); }
  void restart();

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
  void expire_beyond(double now, double age);
  [[nodiscard]] bool is_searching() const { return searches_.size() > expired_; }
  void end_searches(bool are_due);
  [[nodiscard]] double least_of_searches(bool are_due) const;
  [[nodiscard]] bool excuses_the_end() const { return gauge_.limit > 0 || gauge_.stop; }

  Gauge gauge_;
  double least_ = std::numeric_limits<double>::infinity();
  std::vector<Search> searches_;  ///< From old to new, and so from the greatest `best` to the least.
  std::size_t expired_ = 0;       ///< How many of the first have run out.
};

}  // namespace warrant::monitoring
