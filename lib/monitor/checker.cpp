#include <fmt/core.h>

#include <warrant/monitor/check.hpp>

#include "monitor/arithmetic.hpp"
#include "monitor/look_ahead.hpp"
#include "monitor/margin.hpp"
#include "monitor/time_axis.hpp"

namespace warrant {

using namespace monitoring;

/// One machine computes all that looks back, for all requirements. Each that looks ahead is fed from it.
class Checker::State {
 public:
  State(const Specification& specification, std::span<const std::size_t> selection,
        std::span<const std::string> columns, const MonitorOptions& options)
      : plan_(specification, selection, options, columns),
        tracks_(make_tracks(plan_)),
        machine_(plan_.circuit(), shared_signals(), [&](Expr expr) { return is_arithmetic(expr); }),
        memory_(machine_.initial_memory()),
        arithmetic_(plan_, arithmetic_results()),
        time_axis_(plan_),
        outcomes_(tracks_.size()),
        misfits_(plan_.typed_columns().size()),
        piece_(plan_.columns().size()),
        last_row_(plan_.columns().size()) {
    for (std::size_t i = 0; i < tracks_.size(); ++i) connect(tracks_[i], plan_.subjects()[i].watch);
    const std::size_t bits = machine_.column_count() + word_bits * (arithmetic_.column_count() + distances_.size());
    piece_steps_ = std::clamp(working_bits / (bits + 1), least_piece_steps, most_piece_steps) / word_bits * word_bits;
  }

  [[nodiscard]] std::span<const std::string> columns() const { return plan_.columns(); }

  void feed(const TraceView& chunk) {
    if (chunk.steps == 0) return;
    const std::vector<const double*> columns = find_columns(chunk);
    const std::optional<std::size_t> time = plan_.time_index();
    if (time) time_axis_.advance({steps_, chunk.steps, columns[*time]});
    make_room(std::min(chunk.steps, piece_steps_));
    for (std::size_t done = 0; done < chunk.steps; done += piece_steps_) {
      std::ranges::transform(columns, piece_.begin(), [&](const double* column) { return column + done; });
      check_piece({steps_ + done, std::min(piece_steps_, chunk.steps - done), time ? piece_[*time] : nullptr});
    }
    steps_ += chunk.steps;
    std::ranges::transform(columns, last_row_.begin(), [&](const double* column) { return column[chunk.steps - 1]; });
  }

  Result<std::vector<Finding>> findings() {
    if (steps_ == 0) fail("empty-trace", "the trace has no steps", {}, "it needs a row of values below the names");
    std::vector<Outcome> outcomes = outcomes_;
    for (std::size_t i = 0; i < tracks_.size(); ++i) complete(outcomes[i], tracks_[i], plan_.subjects()[i]);
    Diagnostics diagnostics = plan_.diagnostics();
    for (const std::optional<Diagnostic>& misfit : misfits_) {
      if (misfit) diagnostics.push_back(*misfit);
    }
    if (time_axis_.warning()) diagnostics.push_back(*time_axis_.warning());
    const std::optional<std::size_t> time = plan_.time_index();
    const Moment last{steps_ - 1, time ? std::optional(last_row_[*time]) : std::nullopt};
    return {plan_.conclude(outcomes, last), std::move(diagnostics)};
  }

 private:
  // A piece is as long as lets all its columns stay in the processor's cache.
  static constexpr std::size_t working_bits = std::size_t{1} << 22U;
  static constexpr std::size_t least_piece_steps = 512;
  static constexpr std::size_t most_piece_steps = 8192;

  struct Meter {
    MarginMeter meter;
    std::size_t distance;
    std::size_t due;
    std::optional<std::size_t> stop;
  };

  /// How one subject is followed.
  struct Track {
    std::optional<WatchColumns> columns;
    std::unique_ptr<LookAhead> look_ahead;
    std::vector<std::size_t> feeds;
    std::vector<Meter> meters;
  };

  static std::vector<Track> make_tracks(const Plan& plan) {
    std::vector<Track> tracks(plan.subjects().size());
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      const Watch& watch = plan.subjects()[i].watch;
      if (watch.looks_ahead)
        tracks[i].look_ahead = std::make_unique<LookAhead>(plan.circuit(), watch, plan.time_index().has_value());
    }
    return tracks;
  }

  [[nodiscard]] bool is_arithmetic(Expr expr) const {
    return info(plan_.circuit().graph()[expr].op).signature != Signature::logical &&
           plan_.circuit().gate(expr) == nullptr;
  }

  [[nodiscard]] std::vector<Expr> shared_signals() const {
    std::vector<Expr> signals;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const Watch& watch = plan_.subjects()[i].watch;
      const auto own = watch.looks_ahead ? tracks_[i].look_ahead->feeds() : std::span<const Expr>(watch.signals);
      signals.insert(signals.end(), own.begin(), own.end());
      for (const Gauge& gauge : watch.gauges) signals.insert(signals.end(), {gauge.due, gauge.stop});
    }
    for (const Plan::TypedColumn& typed : plan_.typed_columns()) signals.push_back(typed.suspect);
    return signals;
  }

  /// The leaves of the machine, then the distances of the gauges.
  std::vector<Expr> arithmetic_results() {
    std::vector<Expr> results(machine_.leaves().begin(), machine_.leaves().end());
    for (const Subject& subject : plan_.subjects()) {
      for (const Gauge& gauge : subject.watch.gauges) {
        if (distances_.try_emplace(gauge.distance.index, results.size()).second) results.push_back(gauge.distance);
      }
    }
    results_.resize(results.size());
    return results;
  }

  void connect(Track& track, const Watch& watch) {
    if (watch.looks_ahead) {
      for (const Expr feed : track.look_ahead->feeds()) track.feeds.push_back(machine_.slot_of(feed));
      return;
    }
    track.columns.emplace(plan_.circuit(), watch, machine_);
    for (const Gauge& gauge : watch.gauges) {
      track.meters.push_back({MarginMeter(gauge), distances_.at(gauge.distance.index), machine_.slot_of(gauge.due),
                              gauge.stop ? std::optional(machine_.slot_of(gauge.stop)) : std::nullopt});
    }
  }

  [[nodiscard]] std::vector<const double*> find_columns(const TraceView& chunk) const {
    std::unordered_map<std::string_view, const double*> given;
    std::unordered_set<std::string_view> repeated;
    for (const auto& [name, values] : chunk.columns) {
      if (!given.emplace(name, values).second) repeated.insert(name);
    }
    std::vector<const double*> columns;
    columns.reserve(plan_.columns().size());
    for (const std::string& name : plan_.columns()) {
      if (given[name] == nullptr) fail("missing-column", fmt::format("the chunk has no column '{}'", name));
      if (repeated.contains(name)) fail("duplicate-column", fmt::format("the trace has two columns named '{}'", name));
      columns.push_back(given[name]);
    }
    return columns;
  }

  void make_room(std::size_t steps) {
    machine_.reserve(steps);
    distance_values_.resize(distances_.size() * machine_.capacity());
    const std::size_t leaves = machine_.leaves().size();
    for (std::size_t i = 0; i < leaves; ++i) results_[i].truth = machine_.column(i);
    for (std::size_t i = 0; i < distances_.size(); ++i)
      results_[leaves + i].values = &distance_values_[i * machine_.capacity()];
  }

  void check_piece(const Stretch& stretch) {
    arithmetic_.evaluate(stretch.steps, piece_, results_);
    machine_.run(memory_, stretch.steps, stretch.times);
    for (std::size_t i = 0; i < tracks_.size(); ++i) follow(tracks_[i], plan_.subjects()[i], outcomes_[i], stretch);
    for (std::size_t i = 0; i < misfits_.size(); ++i) {
      if (!misfits_[i]) misfits_[i] = find_misfit(plan_.typed_columns()[i], stretch);
    }
  }

  void follow(Track& track, const Subject& subject, Outcome& outcome, const Stretch& stretch) {
    if (track.look_ahead) {
      track.look_ahead->append(stretch, [&](std::size_t feed) { return machine_.column(track.feeds[feed]); });
      return;
    }
    track.columns->absorb(outcome.evidence, machine_, stretch);
    if (const auto step = decisive_step(outcome.evidence); step >= stretch.start) {
      plan_.read_values(subject, outcome.values,
                        [&](std::size_t column) { return piece_[column][*step - stretch.start]; });
    }
    for (auto& [meter, distance, due, stop] : track.meters) {
      meter.absorb({results_[distance].values, machine_.column(due), track.columns->of(Signal::triggered, machine_),
                    stop ? machine_.column(*stop) : nullptr},
                   stretch);
    }
  }

  [[nodiscard]] std::optional<Diagnostic> find_misfit(const Plan::TypedColumn& typed, const Stretch& stretch) const {
    const Word* suspects = machine_.column(machine_.slot_of(typed.suspect));
    for (std::size_t step = first_set(suspects, stretch.steps).value_or(stretch.steps); step < stretch.steps; ++step) {
      if (!bit_at(suspects, step)) continue;
      if (auto misfit = plan_.misfit(typed, piece_[typed.column][step], stretch.start + step)) return misfit;
    }
    return std::nullopt;
  }

  void complete(Outcome& outcome, Track& track, const Subject& subject) const {
    if (track.look_ahead) {
      outcome.evidence = track.look_ahead->evidence(true);
      return;
    }
    if (is_decided_at_end(outcome.evidence)) {
      plan_.read_values(subject, outcome.values, [&](std::size_t column) { return last_row_[column]; });
    }
    double margin = std::numeric_limits<double>::infinity();
    for (const Meter& meter : track.meters) margin = std::min(margin, meter.meter.margin());
    // Adding zero makes a negative zero positive.
    if (std::isfinite(margin)) outcome.margin = margin + 0.0;
  }

  Plan plan_;
  std::vector<Track> tracks_;
  BitMachine machine_;
  BitMachine::Memory memory_;
  std::unordered_map<std::uint32_t, std::size_t> distances_;  ///< Where each is among the results.
  std::vector<ColumnResult> results_;
  Arithmetic arithmetic_;
  std::vector<double> distance_values_;
  TimeAxis time_axis_;
  std::vector<Outcome> outcomes_;
  std::vector<std::optional<Diagnostic>> misfits_;
  std::vector<const double*> piece_;
  std::vector<double> last_row_;
  std::size_t piece_steps_ = 0;
  std::size_t steps_ = 0;
};

Checker::Checker(std::unique_ptr<State> state) : state_(std::move(state)) {}
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;
Checker::~Checker() = default;

Result<Checker> Checker::create(const Specification& specification, std::span<const std::size_t> selection,
                                std::span<const std::string> columns, const MonitorOptions& options) {
  return attempt<Checker>([&] { return Checker(std::make_unique<State>(specification, selection, columns, options)); });
}

std::span<const std::string> Checker::columns() const { return state_->columns(); }

Result<> Checker::feed(const TraceView& chunk) {
  return attempt([&] { state_->feed(chunk); });
}

Result<std::vector<Finding>> Checker::findings() {
  return attempt<std::vector<Finding>>([&] { return state_->findings(); });
}

Result<std::vector<Finding>> check(const Specification& specification, std::span<const std::size_t> selection,
                                   const TraceView& trace, const MonitorOptions& options) {
  return attempt<std::vector<Finding>>([&] {
    std::vector<std::string> names;
    names.reserve(trace.columns.size());
    for (const TraceView::Column& column : trace.columns) names.emplace_back(column.name);
    Checker checker = Checker::create(specification, selection, names, options).value();
    checker.feed(trace).value();
    return checker.findings();
  });
}

}  // namespace warrant
