#include "monitor/ledger.hpp"

namespace warrant::monitoring {
namespace {

// A piece is as long as lets all its columns stay in the processor's cache.
constexpr std::size_t working_bits = std::size_t{1} << 22U;
constexpr std::size_t least_piece_steps = 512;
constexpr std::size_t most_piece_steps = 8192;

bool is_arithmetic(const Circuit& circuit, Expr expr) {
  return info(circuit.graph()[expr].op).signature != Signature::logical && circuit.gate(expr) == nullptr;
}

}  // namespace

Ledger::Ledger(const Plan& plan)
    : plan_(&plan),
      tracks_(make_tracks(plan)),
      machine_(plan.circuit(), shared_signals(), [&](Expr expr) { return is_arithmetic(plan.circuit(), expr); }),
      memory_(machine_.initial_memory()),
      arithmetic_(plan, arithmetic_results()),
      time_axis_(plan),
      misfits_(plan.typed_columns().size()),
      piece_(plan.columns().size()),
      last_row_(plan.columns().size()) {
  for (std::size_t i = 0; i < tracks_.size(); ++i) connect(tracks_[i], plan.subjects()[i].watch);
  const std::size_t bits = machine_.column_count() + word_bits * (arithmetic_.column_count() + distances_.size());
  piece_steps_ = std::clamp(working_bits / (bits + 1), least_piece_steps, most_piece_steps) / word_bits * word_bits;
}

std::vector<Ledger::Track> Ledger::make_tracks(const Plan& plan) {
  std::vector<Track> tracks(plan.subjects().size());
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const Watch& watch = plan.subjects()[i].watch;
    if (!watch.looks_ahead) continue;
    tracks[i].look_ahead = std::make_unique<LookAhead>(plan.circuit(), watch, plan.time_index().has_value());
  }
  return tracks;
}

std::vector<Expr> Ledger::shared_signals() const {
  std::vector<Expr> signals;
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    const Watch& watch = plan_->subjects()[i].watch;
    const auto own = watch.looks_ahead ? tracks_[i].look_ahead->feeds() : std::span<const Expr>(watch.signals);
    signals.insert(signals.end(), own.begin(), own.end());
    for (const Gauge& gauge : watch.gauges) signals.insert(signals.end(), {gauge.due, gauge.stop});
  }
  for (const Plan::TypedColumn& typed : plan_->typed_columns()) signals.push_back(typed.suspect);
  return signals;
}

std::vector<Expr> Ledger::arithmetic_results() {
  std::vector<Expr> results(machine_.leaves().begin(), machine_.leaves().end());
  for (const Subject& subject : plan_->subjects()) {
    for (const Gauge& gauge : subject.watch.gauges) {
      if (distances_.try_emplace(gauge.distance.index, results.size()).second) results.push_back(gauge.distance);
    }
  }
  results_.resize(results.size());
  return results;
}

void Ledger::connect(Track& track, const Watch& watch) {
  if (watch.looks_ahead) {
    for (const Expr feed : track.look_ahead->feeds()) track.feeds.push_back(machine_.slot_of(feed));
    return;
  }
  track.columns.emplace(plan_->circuit(), watch, machine_);
  for (const Gauge& gauge : watch.gauges) {
    track.meters.push_back({MarginMeter(gauge), distances_.at(gauge.distance.index), machine_.slot_of(gauge.due),
                            gauge.stop ? std::optional(machine_.slot_of(gauge.stop)) : std::nullopt});
  }
}

void Ledger::preallocate(std::size_t steps) {
  make_room(steps);
  memory_ = machine_.initial_memory(true);
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    Track& track = tracks_[i];
    track.outcome.values.reserve(plan_->subjects()[i].readings.size());
    if (track.look_ahead) track.look_ahead->preallocate();
    for (Meter& meter : track.meters) meter.meter.preallocate();
  }
}

void Ledger::restart() {
  machine_.forget(memory_);
  arithmetic_.restart();
  time_axis_ = TimeAxis(*plan_);
  std::ranges::fill(misfits_, std::nullopt);
  steps_ = 0;
  for (Track& track : tracks_) {
    track.outcome.evidence = {};
    track.outcome.values.clear();
    track.lapses = {};
    if (track.look_ahead) track.look_ahead->restart();
    for (Meter& meter : track.meters) meter.meter.restart();
  }
}

void Ledger::make_room(std::size_t steps) {
  if (steps <= machine_.capacity()) return;
  machine_.reserve(steps);
  const std::size_t capacity = machine_.capacity();
  arithmetic_.reserve(capacity);
  distance_values_.resize(distances_.size() * capacity);
  const std::size_t leaves = machine_.leaves().size();
  for (std::size_t i = 0; i < leaves; ++i) results_[i].truth = machine_.column(i);
  for (std::size_t i = 0; i < distances_.size(); ++i) results_[leaves + i].values = &distance_values_[i * capacity];
}

void Ledger::append(std::span<const double* const> columns, std::size_t steps) {
  if (steps == 0) return;
  const std::optional<std::size_t> time = plan_->time_index();
  if (time) time_axis_.advance({steps_, steps, columns[*time]});
  make_room(std::min(steps, piece_steps_));
  for (std::size_t done = 0; done < steps; done += piece_steps_) {
    std::ranges::transform(columns, piece_.begin(), [&](const double* column) { return column + done; });
    append_piece({steps_ + done, std::min(piece_steps_, steps - done), time ? piece_[*time] : nullptr});
  }
  steps_ += steps;
  std::ranges::transform(columns, last_row_.begin(), [&](const double* column) { return column[steps - 1]; });
}

void Ledger::append_piece(const Stretch& stretch) {
  arithmetic_.evaluate(stretch.steps, piece_, results_);
  machine_.run(memory_, stretch.steps, stretch.times);
  for (std::size_t i = 0; i < tracks_.size(); ++i) follow(tracks_[i], plan_->subjects()[i], stretch);
  for (std::size_t i = 0; i < misfits_.size(); ++i) {
    if (!misfits_[i]) misfits_[i] = find_misfit(plan_->typed_columns()[i], stretch);
  }
}

void Ledger::follow(Track& track, const Subject& subject, const Stretch& stretch) {
  if (const std::optional<Coverage>& coverage = subject.watch.coverage) {
    LapseMeter::Filter filter;
    if (track.columns && coverage->gaps != Coverage::Gaps::all) {
      filter.pending = track.columns->of(Signal::open, machine_);
      if (coverage->gaps == Coverage::Gaps::at_scope_end)
        filter.harmless = track.columns->of(Signal::entered, machine_);
    }
    track.lapses.absorb(stretch, filter, time_axis_, coverage->seconds);
  }
  if (track.look_ahead) {
    track.look_ahead->append(stretch, [&](std::size_t feed) { return machine_.column(track.feeds[feed]); });
    return;
  }
  track.columns->absorb(track.outcome.evidence, machine_, stretch);
  if (const auto step = decisive_step(track.outcome.evidence); step >= stretch.start) {
    plan_->read_values(subject, track.outcome.values,
                       [&](std::size_t column) { return piece_[column][*step - stretch.start]; });
  }
  for (auto& [meter, distance, due, stop] : track.meters) {
    meter.absorb({results_[distance].values, machine_.column(due), track.columns->of(Signal::triggered, machine_),
                  stop ? machine_.column(*stop) : nullptr},
                 stretch);
  }
}

std::optional<Ledger::Misfit> Ledger::find_misfit(const Plan::TypedColumn& typed, const Stretch& stretch) const {
  const Word* suspects = machine_.column(machine_.slot_of(typed.suspect));
  const double* values = piece_[typed.column];
  for (std::size_t step = first_set(suspects, stretch.steps).value_or(stretch.steps); step < stretch.steps; ++step) {
    if (bit_at(suspects, step) && !std::isnan(values[step])) return Misfit{values[step], stretch.start + step};
  }
  return std::nullopt;
}

bool Ledger::has_failed(std::size_t subject) {
  Track& track = tracks_[subject];
  return track.look_ahead ? track.look_ahead->has_failed() : track.outcome.evidence.first(Signal::violated).has_value();
}

Evidence Ledger::evidence(std::size_t subject, bool has_ended) {
  Track& track = tracks_[subject];
  Evidence evidence = track.look_ahead && steps_ != 0 ? track.look_ahead->evidence(has_ended) : track.outcome.evidence;
  const std::optional<Coverage>& coverage = plan_->subjects()[subject].watch.coverage;
  if (coverage) evidence.gap = track.lapses.gap(time_axis_, coverage->seconds);
  return evidence;
}

Outcome Ledger::final_outcome(std::size_t subject) {
  const Track& track = tracks_[subject];
  Outcome outcome{evidence(subject, true), track.outcome.values};
  if (track.look_ahead) return outcome;
  if (is_decided_at_end(outcome.evidence)) {
    plan_->read_values(plan_->subjects()[subject], outcome.values,
                       [&](std::size_t column) { return last_row_[column]; });
  }
  double margin = std::numeric_limits<double>::infinity();
  for (const Meter& meter : track.meters) margin = std::min(margin, meter.meter.margin());
  // Adding zero makes a negative zero positive.
  if (std::isfinite(margin)) outcome.margin = margin + 0.0;
  return outcome;
}

Result<std::vector<Finding>> Ledger::findings() {
  if (steps_ == 0) fail("empty-trace", "the trace has no steps", {}, "it needs a row of values below the names");
  std::vector<Outcome> outcomes(tracks_.size());
  for (std::size_t i = 0; i < tracks_.size(); ++i) outcomes[i] = final_outcome(i);
  Diagnostics diagnostics = plan_->diagnostics();
  for (std::size_t i = 0; i < misfits_.size(); ++i) {
    if (const auto& misfit = misfits_[i]) {
      diagnostics.push_back(plan_->misfit_warning(plan_->typed_columns()[i], misfit->value, misfit->step));
    }
  }
  const std::optional<std::size_t> time = plan_->time_index();
  const Moment last{steps_ - 1, time ? std::optional(last_row_[*time]) : std::nullopt};
  return {plan_->conclude(outcomes, last), std::move(diagnostics)};
}

}  // namespace warrant::monitoring
