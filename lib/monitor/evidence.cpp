#include "monitor/evidence.hpp"

namespace warrant::monitoring {

WatchColumns::WatchColumns(const Circuit& circuit, const Watch& watch, const BitMachine& machine) {
  for (std::size_t i = 0; i < signal_count; ++i) {
    slots_[i] = machine.slot_of(watch.signals[i]);
    is_never_true_[i] = circuit.graph().constant_value(watch.signals[i]) == 0;
  }
}

void WatchColumns::absorb(Evidence& evidence, const BitMachine& machine, const Stretch& stretch) const {
  if (evidence.first(Signal::violated)) return;
  std::size_t steps = stretch.steps;
  for (std::size_t i = 0; i < milestone_count; ++i) {
    if (evidence.milestones[i] || is_never_true_[i]) continue;
    const std::optional<std::size_t> offset = first_set(machine.column(slots_[i]), steps);
    if (!offset) continue;
    evidence.milestones[i] = stretch.moment(*offset);
    if (static_cast<Signal>(i) == Signal::violated) steps = *offset + 1;
  }
  const auto note_last = [&](std::optional<Moment>& moment, Signal signal) {
    if (is_never_true_(signal)) return;
    if (const auto offset = last_set(of(signal, machine), steps)) moment = stretch.moment(*offset);
  };
  note_last(evidence.newest_trigger, Signal::triggered);
  note_last(evidence.oldest_waiting, Signal::waits_from);
  for (std::size_t i = 0; i < signal_count; ++i) evidence.latest[i] = bit_at(machine.column(slots_[i]), steps - 1);
}

std::optional<std::size_t> decisive_step(const Evidence& evidence) {
  for (const Signal signal : {Signal::violated, Signal::maybe_violated}) {
    if (const auto& moment = evidence.first(signal)) return moment->step;
  }
  return std::nullopt;
}

std::optional<Moment> failure_in(const Evidence& evidence, Moment last) {
  if (const auto& violation = evidence.first(Signal::violated)) return evidence.certain.value_or(*violation);
  return evidence.latest(Signal::fails_at_end) ? std::optional(last) : std::nullopt;
}

bool is_in_doubt(const Evidence& evidence) {
  return evidence.first(Signal::maybe_violated) || evidence.latest(Signal::may_fail_at_end) || evidence.gap;
}

Verdict verdict_in(const Evidence& evidence) {
  if (failure_in(evidence, {})) return Verdict::failed;
  const bool is_met = evidence.first(Signal::discharged) || evidence.latest(Signal::meets_at_end);
  return is_met && !is_in_doubt(evidence) ? Verdict::passed : Verdict::untested;
}

}  // namespace warrant::monitoring
