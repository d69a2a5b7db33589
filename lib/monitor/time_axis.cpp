#include "monitor/time_axis.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warrant::monitoring {
namespace {

/// The share of a period by which a stamp may be off, as jitter or rounding puts it.
constexpr double most_jitter = 0.25;

// By default a gap is long both beside the other lapses and beside the duration. So neither slow sampling nor the
// varying step of a solver makes one.
constexpr double usual_lapses_in_a_gap = 10;
constexpr double harmless_share_of_duration = 0.1;

/// In a trace with fewer, a gap is also longer than the whole duration.
constexpr std::size_t steps_that_show_a_rate = 10;

}  // namespace

void TimeAxis::refuse(double before, double now, std::size_t step) {
  if (!std::isfinite(now)) fail("bad-time", fmt::format("step {} has no finite time", step));
  fail("bad-time",
       fmt::format("time runs backwards at step {}, from {} to {}", step, format_number(before), format_number(now)));
}

void TimeAxis::advance(const Stretch& stretch) {
  const double first = steps_ == 0 ? stretch.times[0] : first_;
  double before = steps_ == 0 ? std::max(beginning, first) : last_;
  double longest = longest_lapse_;
  for (std::size_t step = 0; step < stretch.steps; ++step) {
    const double now = stretch.times[step];
    if (!may_follow(before, now)) refuse(before, now, stretch.start + step);
    longest = std::max(longest, now - before);
    before = now;
  }
  if (period_) compare_with_period(stretch, first);
  steps_ += stretch.steps;
  first_ = first;
  last_ = before;
  longest_lapse_ = longest;
}

/// Each stamp is compared with the first, so that a period that is slightly wrong cannot add up unseen.
void TimeAxis::compare_with_period(const Stretch& stretch, double first) const {
  for (std::size_t offset = 0; offset < stretch.steps; ++offset) {
    const std::size_t step = stretch.start + offset;
    const double elapsed = stretch.times[offset] - first;
    const double expected = static_cast<double>(step) * *period_;
    if (std::abs(elapsed - expected) <= most_jitter * *period_ + stamp_slack * std::abs(first)) continue;
    fail("period-mismatch",
         fmt::format("with a period of {} s, step {} comes {:.9g} s after the first, but the time column says {:.9g} s",
                     format_number(*period_), step, expected, elapsed),
         {}, "leave out the period to measure durations on the time column, or remove that column if it is wrong");
  }
}

double TimeAxis::harmless_lapse(double duration) const {
  return max_gap_.value_or(harmless_share_of_duration * duration);
}

bool TimeAxis::is_gap(const Lapse& lapse, double duration) const {
  const auto exceeds = [&](double seconds) { return lapse.seconds() > seconds + slack_at(lapse.to, seconds); };
  if (!exceeds(harmless_lapse(duration))) return false;
  if (max_gap_) return true;
  if (steps_ <= 2 || (steps_ < steps_that_show_a_rate && !exceeds(duration))) return false;
  const double usual = (last_ - first_ - longest_lapse_) / static_cast<double>(steps_ - 2);
  return exceeds(usual_lapses_in_a_gap * usual);
}

void LapseMeter::absorb(const Stretch& stretch, Filter filter, const TimeAxis& axis, double duration) {
  const auto time_if_pending = [&](std::size_t offset) {
    const bool is_pending = filter.pending == nullptr || bit_at(filter.pending, offset);
    return is_pending ? std::optional(stretch.times[offset]) : std::nullopt;
  };
  // On evenly spaced stamps there is seldom anything to look for.
  if (axis.longest_lapse() > std::max(longest_.seconds(), axis.harmless_lapse(duration))) {
    for (std::size_t offset = 0; offset < stretch.steps; ++offset) {
      if (filter.harmless != nullptr && bit_at(filter.harmless, offset)) continue;
      const std::optional<double> from = offset == 0 ? pending_since_ : time_if_pending(offset - 1);
      const double to = stretch.times[offset];
      if (from && to - *from > longest_.seconds()) longest_ = {stretch.start + offset, *from, to};
    }
  }
  pending_since_ = time_if_pending(stretch.steps - 1);
}

}  // namespace warrant::monitoring
