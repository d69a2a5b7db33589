#pragma once
#include <limits>
#include <optional>

#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// Checks the time stamps of a trace as they come, and learns how far apart they usually are.
class TimeAxis {
 public:
  explicit TimeAxis(const Plan& plan)
      : period_(plan.circuit().uses_real_time() ? plan.options().period : std::nullopt),
        max_gap_(plan.options().max_gap) {}

  /// Whether the stamp `now` may follow `before`.
  [[nodiscard]] static bool may_follow(double before, double now) {
    return now >= before && now <= std::numeric_limits<double>::max();
  }
  [[noreturn]] static void refuse(double before, double now, std::size_t step);
  static constexpr double beginning = std::numeric_limits<double>::lowest();

  /// Throws Failure, and changes nothing, if a stamp is not finite, is less than the one before, or contradicts a
  /// period in which durations are counted.
  void advance(const Stretch& stretch);

  /// Whether a lapse is too long to count towards a `duration` in seconds.
  [[nodiscard]] bool is_gap(const Lapse& lapse, double duration) const;

  /// The seconds of a lapse up to which is_gap() is false, whatever the other stamps are.
  [[nodiscard]] double harmless_lapse(double duration) const;

  [[nodiscard]] double longest_lapse() const { return longest_lapse_; }

 private:
  void compare_with_period(const Stretch& stretch, double first) const;

  std::optional<double> period_;
  std::optional<double> max_gap_;
  std::size_t steps_ = 0;
  double first_ = 0;
  double last_ = beginning;
  double longest_lapse_ = 0;
};

/// Follows the longest lapse during which a requirement needed samples: see Watch::coverage.
class LapseMeter {
 public:
  /// The lapses that count. A null column rules out none.
  struct Filter {
    const Word* pending = nullptr;   ///< The steps after which one does,
    const Word* harmless = nullptr;  ///< unless it ends at one of these.
  };

  /// @pre The axis has advanced over the stretch.
  void absorb(const Stretch& stretch, Filter filter, const TimeAxis& axis, double duration);

  /// The longest, if it is a gap.
  [[nodiscard]] std::optional<Lapse> gap(const TimeAxis& axis, double duration) const {
    return axis.is_gap(longest_, duration) ? std::optional(longest_) : std::nullopt;
  }

 private:
  Lapse longest_;
  std::optional<double> pending_since_;  ///< The time of the latest step, if it was pending.
};

}  // namespace warrant::monitoring
