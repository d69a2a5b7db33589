#include "monitor/time_axis.hpp"

#include <fmt/core.h>

namespace warrant::monitoring {

void TimeAxis::refuse(double before, double now, std::size_t step) {
  if (!std::isfinite(now)) fail("bad-time", fmt::format("step {} has no finite time", step));
  fail("bad-time",
       fmt::format("time runs backwards at step {}, from {} to {}", step, format_number(before), format_number(now)));
}

void TimeAxis::advance(const Stretch& stretch) {
  double before = last_;
  for (std::size_t step = 0; step < stretch.steps; ++step) {
    const double now = stretch.times[step];
    if (!may_follow(before, now)) refuse(before, now, stretch.start + step);
    before = now;
  }
  if (period_ && !warning_) compare_with_period(stretch);
  last_ = before;
}

void TimeAxis::compare_with_period(const Stretch& stretch) {
  constexpr double jitter = 0.25;
  for (std::size_t step = stretch.start == 0 ? 1 : 0; step < stretch.steps; ++step) {
    const double taken = stretch.times[step] - (step == 0 ? last_ : stretch.times[step - 1]);
    if (std::abs(taken - *period_) <= jitter * *period_) continue;
    warning_ = {.code = "period-mismatch",
                .message = fmt::format(
                    "durations are counted in periods of {} s, but step {} comes {:.6g} s after the one before",
                    format_number(*period_), stretch.start + step, taken),
                .hint = "leave out the period to measure them on the time column",
                .severity = Severity::warning};
    return;
  }
}

}  // namespace warrant::monitoring
