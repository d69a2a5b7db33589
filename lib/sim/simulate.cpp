#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/sim/simulate.hpp>

#include "sim/obligations.hpp"
#include "sim/single_run.hpp"

namespace warrant {
namespace {

/// Records a run and checks its obligations. Its columns are those that were asked for, then those that requirements
/// read.
class Simulation {
 public:
  Simulation(const Model& model, const Experiment& experiment, const Obligations& obligations,
             const RunOptions& options)
      : experiment_(experiment),
        obligations_(obligations),
        options_(options),
        containment_(model.containment()),
        plan_(model, experiment, false) {}

  /// `streamed` counts the samples that on_record has had, and which it does not get again. Throws EndedEarly.
  Result<Run> run(std::uint64_t& streamed) {
    choose_recorded();
    shown_ = columns_.size();
    choose_watched();
    allocate_columns();
    const SingleRun::Outcome outcome =
        SingleRun(plan_, recorded_, options_.backend)
            .run(containment_, [&](const SingleRun::Piece& piece) { take(piece, streamed); }, options_.execution);

    Run run{plan_.last_step + 1};
    for (std::size_t i = 0; i < outcome.measures.size(); ++i) {
      const double value = outcome.measures[i];
      run.measures.push_back(
          {experiment_.measures[i].name.text, std::isnan(value) ? std::nullopt : std::optional(value)});
    }
    for (std::size_t i = 0; i < outcome.fault_starts.size(); ++i) {
      const double start = outcome.fault_starts[i];
      run.faults.push_back({plan_.rig.faults[i].name});
      if (start <= static_cast<double>(plan_.last_step)) run.faults.back().start = plan_.seconds_at(std::abs(start));
    }
    if (!obligations_.requirements.empty()) check_obligations(run, outcome.measures);
    columns_.resize(options_.on_record ? 0 : shown_);
    run.trace.columns = std::move(columns_);
    Diagnostics warnings = plan_.rig.warnings;
    warnings.insert(warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
    return {std::move(run), std::move(warnings)};
  }

  [[nodiscard]] double seconds_at(std::uint64_t step) const { return plan_.seconds_at(static_cast<double>(step)); }

 private:
  void add_column(std::string name, Expr signal) {
    columns_.push_back({std::move(name)});
    recorded_.push_back(plan_.lower(signal));
  }

  void choose_recorded() {
    if (options_.record.empty() && !options_.record_interface) return;
    Equations& equations = plan_.rig.equations;
    NameMap<bool> seen;
    const auto record = [&](const std::string& name, Expr signal) {
      if (seen.emplace(name, true).second) add_column(name, signal);
    };
    const auto record_all = [&](const std::vector<Expr>& signals) {
      for (const Expr signal : signals) record(equations[signal].path, signal);
      return !signals.empty();
    };
    record("time", equations.clock(Equations::time));
    if (options_.record_interface) {
      record_all(equations.match("*", [](const Signal& each) {
        return !each.is_nested && (each.role == SignalInfo::Role::output || each.role == SignalInfo::Role::state);
      }));
    }
    for (const std::string& pattern : options_.record) {
      if (const Expr exact = equations.find(pattern)) {
        record(pattern, exact);
      } else if (!record_all(equations.match(
                     pattern, [](const Signal& each) { return each.role != SignalInfo::Role::parameter; }))) {
        fail("unknown-name", fmt::format("{} has no signal '{}' to record", equations.name, pattern), {},
             equations.suggest(pattern));
      }
    }
  }

  void choose_watched() {
    require_formal(obligations_);
    NameMap<bool> seen;
    for (const std::size_t& index : obligations_.requirements) {
      for (const std::string& name : signals_needed(*obligations_.specification, {&index, 1})) {
        const Subject subject =
            find_subject(plan_.rig, experiment_, obligations_.specification->requirements[index], name);
        if (subject.signal && seen.emplace(name, true).second) add_column(name, subject.signal);
      }
    }
  }

  [[nodiscard]] std::size_t streamed_columns() const { return options_.on_record ? shown_ : 0; }

  void allocate_columns() {
    const std::uint64_t steps = plan_.last_step + 1;
    const std::size_t kept = columns_.size() - streamed_columns();
    if (kept * steps > max_recorded_values) {
      fail("too-large",
           fmt::format("{} over {} steps are more than the {} values that a run can keep", counted(kept, "signal"),
                       steps, max_recorded_values),
           experiment_.where, "a campaign checks requirements without keeping signals");
    }
    for (Trace::Column& column : std::span(columns_).last(kept)) column.values.reserve(steps);
  }

  void take(const SingleRun::Piece& piece, std::uint64_t& streamed) {
    for (std::size_t i = streamed_columns(); i < columns_.size(); ++i) {
      columns_[i].values.insert(columns_[i].values.end(), piece.column(i), piece.column(i) + piece.steps);
    }
    if (streamed_columns() == 0 || piece.first + piece.steps <= streamed) return;
    TraceView fresh{piece.first + piece.steps - streamed};
    for (std::size_t i = 0; i < shown_; ++i)
      fresh.columns.push_back({columns_[i].name, piece.column(i) + (streamed - piece.first)});
    options_.on_record(fresh);
    streamed += fresh.steps;
  }

  void check_obligations(Run& run, std::span<const double> measures) {
    MonitorOptions options{.period = plan_.rig.step, .tolerance = obligations_.tolerance};
    for (std::size_t i = 0; i < measures.size(); ++i) options.constants[run.measures[i].name] = measures[i];
    TraceView watched{run.steps};
    for (const Trace::Column& column : std::span(columns_).subspan(shown_))
      watched.columns.push_back({column.name, column.values.data()});
    run.findings = check(*obligations_.specification, obligations_.requirements, watched, options).flawless();

    const auto dormant = std::ranges::find_if(run.faults, [](const FaultActivity& fault) { return !fault.start; });
    for (Finding& finding : run.findings) {
      run.requirement_ids.push_back(obligations_.specification->requirements[finding.requirement].id);
      if (dormant == run.faults.end() || finding.verdict != Verdict::passed) continue;
      finding.verdict = Verdict::untested;
      finding.explanation = fmt::format("the fault '{}' never became active", dormant->name);
    }
  }

  const Experiment& experiment_;
  const Obligations& obligations_;
  const RunOptions& options_;
  Containment containment_;
  RunPlan plan_;
  std::vector<Expr> recorded_;
  std::vector<Trace::Column> columns_;
  std::size_t shown_ = 0;
};

}  // namespace

Result<Run> simulate(const Model& model, const Experiment& experiment, const Obligations& obligations,
                     const RunOptions& options) {
  return attempt<Run>([&] {
    // Measures and verdicts depend on when the run stops. So one that the model ends is made again, with that stop.
    std::optional<Experiment> shortened;
    for (std::uint64_t streamed = 0;;) {
      Simulation simulation(model, shortened ? *shortened : experiment, obligations, options);
      try {
        Diagnostics warnings;
        Run run = simulation.run(streamed).collect(warnings);
        if (shortened) {
          warnings.push_back({"ended-early",
                              fmt::format("the model ended the run at {} s", format_number(*shortened->stop)),
                              experiment.where, "", Severity::warning});
        }
        return Result(std::move(run), std::move(warnings));
      } catch (const EndedEarly& ended) {
        const double stop = simulation.seconds_at(ended.last_step);
        shortened.emplace(experiment).stop = stop;
      }
    }
  });
}

}  // namespace warrant
