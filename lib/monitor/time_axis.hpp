#pragma once
#include <optional>

#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// Checks the time stamps of a trace as they come.
class TimeAxis {
 public:
  explicit TimeAxis(const Plan& plan)
      : period_(plan.circuit().uses_real_time() ? plan.options().period : std::nullopt) {}

  /// Whether the stamp `now` may follow `before`.
  [[nodiscard]] static bool may_follow(double before, double now) {
    return now >= before && now <= std::numeric_limits<double>::max();
  }
  [[noreturn]] static void refuse(double before, double now, std::size_t step);
  static constexpr double beginning = std::numeric_limits<double>::lowest();

  /// Throws Failure, and changes nothing, if a stamp is not finite or is less than the one before.
  void advance(const Stretch& stretch);

  /// If a stated period is used in place of stamps that disagree with it.
  [[nodiscard]] const std::optional<Diagnostic>& warning() const { return warning_; }

 private:
  void compare_with_period(const Stretch& stretch);

  std::optional<double> period_;
  double last_ = beginning;
  std::optional<Diagnostic> warning_;
};

}  // namespace warrant::monitoring
