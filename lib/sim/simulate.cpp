#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/sim/simulate.hpp>

#include "sim/obligations.hpp"
#include "sim/single_run.hpp"

namespace warrant {
namespace {

void withhold_passes(Run& run, const std::string& reason) {
  for (Finding& finding : run.findings) {
    if (finding.verdict != Verdict::passed) continue;
    finding.verdict = Verdict::untested;
    finding.explanation = reason;
  }
}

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
    start_checker();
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
    if (!obligations_.requirements.empty()) add_findings(run);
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
    if (obligations_.requirements.empty()) return;
    for (const std::string& name : signals_needed(*obligations_.specification, obligations_.requirements)) {
      const std::optional<Subject> subject = find_subject(plan_.rig, experiment_, name);
      if (!subject) fail_on_unknown_subject(plan_.rig, experiment_, first_that_needs(name), name);
      reads_measures_ |= subject->measure.has_value();
      if (subject->signal) add_column(name, subject->signal);
    }
  }

  [[nodiscard]] const Requirement& first_that_needs(const std::string& name) const {
    const Specification& specification = *obligations_.specification;
    return specification.requirements[*std::ranges::find_if(obligations_.requirements, [&](const std::size_t& index) {
      return std::ranges::count(signals_needed(specification, {&index, 1}), name) > 0;
    })];
  }

  /// Requirements are checked as the run goes, unless they read a measure, which is known only at its end.
  void start_checker() {
    if (obligations_.requirements.empty() || reads_measures_) return;
    std::vector<std::string> names;
    for (const Trace::Column& column : std::span(columns_).subspan(shown_)) names.push_back(column.name);
    checker_ =
        Checker::create(*obligations_.specification, obligations_.requirements, names, monitor_options()).flawless();
  }

  [[nodiscard]] MonitorOptions monitor_options() const {
    return {.period = plan_.rig.step, .tolerance = obligations_.tolerance};
  }

  void allocate_columns() {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (i < shown_ ? !options_.on_record : !checker_) kept_.push_back(i);
    }
    const std::uint64_t steps = plan_.last_step + 1;
    if (kept_.size() * steps > max_recorded_values) {
      fail("too-large",
           fmt::format("{} over {} steps are more than the {} values that a run can keep",
                       counted(kept_.size(), "signal"), steps, max_recorded_values),
           experiment_.where, "a campaign checks requirements without keeping signals");
    }
    for (const std::size_t i : kept_) columns_[i].values.reserve(steps);
  }

  void take(const SingleRun::Piece& piece, std::uint64_t& streamed) {
    const auto view = [&](std::size_t first_column, std::size_t end_column, std::size_t skipped) {
      TraceView part{piece.steps - skipped};
      for (std::size_t i = first_column; i < end_column; ++i)
        part.columns.push_back({columns_[i].name, piece.column(i) + skipped});
      return part;
    };
    for (const std::size_t i : kept_)
      columns_[i].values.insert(columns_[i].values.end(), piece.column(i), piece.column(i) + piece.steps);
    if (checker_) checker_->feed(view(shown_, columns_.size(), 0)).value();
    if (!options_.on_record || shown_ == 0 || piece.first + piece.steps <= streamed) return;
    options_.on_record(view(0, shown_, streamed - piece.first));
    streamed = piece.first + piece.steps;
  }

  std::vector<Finding> check_kept_columns(const Run& run) const {
    MonitorOptions options = monitor_options();
    for (const Measure& measure : run.measures) options.constants[measure.name] = measure.value.value_or(NAN);
    TraceView watched{run.steps};
    for (const Trace::Column& column : std::span(columns_).subspan(shown_))
      watched.columns.push_back({column.name, column.values.data()});
    return check(*obligations_.specification, obligations_.requirements, watched, options).flawless();
  }

  void add_findings(Run& run) {
    run.findings = checker_ ? checker_->findings().flawless() : check_kept_columns(run);
    for (const Finding& finding : run.findings) {
      run.requirement_ids.push_back(obligations_.specification->requirements[finding.requirement].id);
    }
    for (const FaultActivity& fault : run.faults) {
      if (!fault.start) withhold_passes(run, fmt::format("the fault '{}' never became active", fault.name));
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
  std::vector<std::size_t> kept_;  ///< The columns whose values stay in memory.
  bool reads_measures_ = false;
  std::optional<Checker> checker_;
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
          const std::string ending = fmt::format("the model ended the run at {} s", format_number(*shortened->stop));
          if (!experiment.may_end_early) withhold_passes(run, ending + "; if it is meant to, set \"may_end_early\"");
          warnings.push_back({"ended-early", ending, experiment.where, "", Severity::warning});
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
