#include <algorithm>
#include <cmath>

#include "sim/run_plan.hpp"

namespace warrant {
namespace {

/// Fills `samples` with a tap's values from step `first` on. After its last row, a table holds.
void sample(const RunPlan& plan, const RunPlan::Tap& tap, std::uint64_t first, std::span<double> samples) {
  const std::vector<double>& values = tap.feed->column->values;
  const Trace::Column* const time = tap.feed->table->find("time");
  const auto time_of = [&](std::size_t row) {
    return time != nullptr ? time->values[row] : plan.seconds_at(static_cast<double>(row));
  };
  // A stamp that rounding has put just after a step, as 0.30000000000000004 is, counts for that step.
  const double slack = 1e-6 * plan.seconds_at(1);

  std::size_t row = std::min<std::uint64_t>(first, values.size() - 1);
  if (time != nullptr) {
    const auto later = std::ranges::upper_bound(time->values, plan.seconds_at(static_cast<double>(first)));
    row = static_cast<std::size_t>(later - time->values.begin()) - 1;
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double now = plan.seconds_at(static_cast<double>(first + i) + tap.offset);
    while (row + 1 < values.size() && time_of(row + 1) <= now + slack) ++row;
    samples[i] = values[row];
    if (tap.feed->interpolates && row + 1 < values.size() && now > time_of(row)) {
      samples[i] = std::lerp(values[row], values[row + 1], (now - time_of(row)) / (time_of(row + 1) - time_of(row)));
    }
  }
}

}  // namespace

Stepper::Stepper(const RunPlan& plan) : plan_(&plan), samples_(plan.taps.size(), std::vector<double>(chunk_steps)) {
  for (const std::vector<double>& samples : samples_) inputs_.push_back(samples.data());
}

void Stepper::advance(Block& block, std::uint64_t from, std::uint64_t to, std::span<double* const> records) {
  while (from < to) {
    const std::uint64_t steps = std::min(to - from, chunk_steps);
    for (std::size_t i = 0; i < samples_.size(); ++i)
      sample(*plan_, plan_->taps[i], from, std::span(samples_[i]).first(steps));
    block.advance(steps, inputs_, records);
    from += steps;
  }
}

}  // namespace warrant
