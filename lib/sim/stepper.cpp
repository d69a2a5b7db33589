#include "sim/stepper.hpp"

#include <algorithm>
#include <cmath>

namespace warrant {
namespace {

constexpr std::array<double, chunk_steps> unread{};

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

Stepper::Stepper(const RunPlan& plan, const Wiring& wiring, std::atomic<std::uint64_t>* pulse)
    : plan_(&plan),
      wiring_(&wiring),
      pulse_(pulse != nullptr ? pulse : &unwatched_pulse_),
      step_seconds_(plan.rig.step),
      samples_(plan.taps.size()),
      input_row_(plan.taps.size()),
      output_row_(wiring.output_count) {
  for (std::size_t input = 0; input < plan.taps.size(); ++input) {
    if (plan.taps[input].feed != nullptr) sampled_inputs_.push_back(input);
  }
  for (const Wiring::Part& part : wiring.parts) {
    has_writes_ |= !part.writes.empty();
    for (const Wiring::Wire read : part.reads) sampled_inputs_.push_back(read.port);
  }
  for (const std::size_t input : sampled_inputs_) samples_[input].resize(chunk_steps);
  for (const std::vector<double>& samples : samples_)
    inputs_.push_back(samples.empty() ? unread.data() : samples.data());
}

template <class Action>
void Stepper::for_each_part(Action action) {
  for (Running& running : running_) running.wires->part->guard([&] { action(running); });
}

void Stepper::sample_tables(std::uint64_t from, std::size_t steps) {
  for (const std::size_t input : sampled_inputs_) {
    if (plan_->taps[input].feed != nullptr)
      sample(*plan_, plan_->taps[input], from, std::span(samples_[input]).first(steps));
  }
}

void Stepper::restart(Block& block) {
  if (!wiring_->parts.empty()) initialise(block);
  block.restart();
}

/// Tries the first step again and again, so that values can pass through each part in turn before time starts.
void Stepper::initialise(Block& block) {
  release();
  for (const Wiring::Part& wires : wiring_->parts)
    running_.push_back({&wires, nullptr, std::vector<double>(wires.reads.size())});
  const auto try_first_step = [&] {
    block.restart();
    step_block(block, 0);
  };
  sample_tables(0, 1);
  try_first_step();
  for_each_part([&](Running& running) {
    const ExternalPart& part = *running.wires->part;
    running.instance = part.model->instantiate(part.name(), [this, &part](std::string_view message) {
      if (warnings_.size() == max_model_warnings) return;
      warnings_.push_back(part.diagnostic("model-log", message, Severity::warning));
    });
    std::vector<std::size_t> variables(running.values.size());
    std::ranges::transform(running.wires->reads, variables.begin(), &Wiring::Wire::variable);
    running.instance->watch(variables);
    give(running, running.wires->constants);
    running.instance->begin_initialisation(
        std::max(plan_->rig.stop, plan_->seconds_at(static_cast<double>(plan_->last_step))));
  });
  for (std::size_t round = 0; has_writes_ && round < running_.size(); ++round) {
    for_each_part([&](Running& running) { read_part(running, 0); });
    try_first_step();
    for_each_part([&](Running& running) { give(running, running.wires->writes); });
  }
  for_each_part([](Running& running) { running.instance->end_initialisation(); });
}

void Stepper::give(Running& running, std::span<const Wiring::Wire> wires) {
  for (const Wiring::Wire wire : wires) running.instance->set(wire.variable, output_row_[wire.port]);
}

inline void Stepper::read_part(Running& running, std::size_t sample) {
  running.instance->read(running.values.data());
  const double* value = running.values.data();
  for (const Wiring::Wire read : running.wires->reads) samples_[read.port][sample] = *value++;
  ExternalInstance::beat(*pulse_);
}

/// @param step The one that a part was brought to.
void Stepper::require_going_on(ExternalInstance::Progress progress, std::uint64_t step) const {
  if (progress == ExternalInstance::Progress::goes_on) return;
  const std::uint64_t last = progress == ExternalInstance::Progress::has_ended ? step : step - 1;
  if (last < plan_->last_step) throw EndedEarly{last};
}

/// Brings a part to `step` from the one before, and reads it there.
inline void Stepper::step_part(Running& running, std::uint64_t step, std::size_t sample) {
  if (step > 0)
    require_going_on(running.instance->step(plan_->seconds_at(static_cast<double>(step - 1)), step_seconds_), step);
  read_part(running, sample);
}

/// As step_part for each step, in fewer calls.
void Stepper::run_ahead(Running& running, std::uint64_t from, std::size_t steps) {
  const std::size_t first = from == 0 ? 1 : 0;
  if (from == 0) read_part(running, 0);
  const std::size_t width = running.values.size();
  times_.resize(steps - first);
  rows_.resize(times_.size() * width);
  auto before = static_cast<double>(from + first - 1);
  for (double& time : times_) time = plan_->seconds_at(before++);
  const auto [taken, progress] = running.instance->step_and_read(times_, step_seconds_, rows_.data(), width, *pulse_);
  require_going_on(progress, from + first + taken - 1);
  for (std::size_t i = 0; i < width; ++i) {
    double* const column = samples_[running.wires->reads[i].port].data() + first;
    for (std::size_t row = 0; row < taken; ++row) column[row] = rows_[row * width + i];
  }
}

void Stepper::step_block(Block& block, std::size_t sample) {
  for (const std::size_t input : sampled_inputs_) input_row_[input] = samples_[input][sample];
  block.step(input_row_.data(), output_row_.data());
}

void Stepper::advance_coupled(Block& block, std::uint64_t from, std::size_t steps, std::span<double* const> records) {
  for (std::size_t sample = 0; sample < steps; ++sample) {
    for_each_part([&](Running& running) { step_part(running, from + sample, sample); });
    step_block(block, sample);
    for_each_part([&](Running& running) { give(running, running.wires->writes); });
    // Those that are recorded come first.
    for (std::size_t i = 0; i < records.size() && records[i] != nullptr; ++i) records[i][sample] = output_row_[i];
  }
}

void Stepper::advance(Block& block, std::uint64_t from, std::uint64_t to, std::span<double* const> records) {
  for (std::size_t steps = 0; from < to; from += steps) {
    steps = std::min(to - from, chunk_steps);
    sample_tables(from, steps);
    if (has_writes_) {
      advance_coupled(block, from, steps, records);
      continue;
    }
    // Nothing flows back to the parts, so each can run ahead alone.
    for_each_part([&](Running& running) { run_ahead(running, from, steps); });
    block.advance(steps, inputs_, records);
  }
}

void Stepper::save() {
  for_each_part([](Running& running) { running.instance->save(); });
}

void Stepper::restore() {
  for_each_part([](Running& running) { running.instance->restore(); });
}

void Stepper::finish() {
  for_each_part([](Running& running) { running.instance->finish(); });
}

}  // namespace warrant
