#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/sim/simulate.hpp>

#include "sim/obligations.hpp"

namespace warrant {
namespace {

/// One run on lane 0. Its outputs are the recorded signals, then those that requirements read, then the rest.
class Simulation {
 public:
  Simulation(const Model& model, const Experiment& experiment, const Obligations& obligations,
             const RunOptions& options)
      : experiment_(experiment), obligations_(obligations), options_(options), plan_(model, experiment, false) {}

  Result<Run> run() && {
    choose_recorded();
    const std::size_t shown = outputs_.size();
    choose_watched();
    allocate_columns(shown);
    const std::size_t first_fault = outputs_.size();
    for (const Rig::RiggedFault& fault : plan_.rig.faults) outputs_.push_back(plan_.lower(fault.start));
    MeasureReader measures(plan_, outputs_);
    // A single run keeps every state, so that none can diverge unseen.
    for (const RunPlan::CheckedState& checked : plan_.checked_states)
      outputs_.push_back(plan_.system.states[checked.state].variable);

    Run run{plan_.last_step + 1};
    const Program program = Program::build(plan_.system, outputs_, {options_.backend, 1, run.steps}).value();
    Block block(program);
    block.restart();
    take_steps(program, block, shown);

    const std::span<const double> values = measures.read(block, 0);
    for (std::size_t i = 0; i < values.size(); ++i) {
      run.measures.push_back(
          {experiment_.measures[i].name.text, std::isnan(values[i]) ? std::nullopt : std::optional(values[i])});
    }
    for (std::size_t i = 0; i < plan_.rig.faults.size(); ++i) {
      const double start = block.output(first_fault + i, 0);
      run.faults.push_back({plan_.rig.faults[i].name});
      if (start <= static_cast<double>(plan_.last_step)) run.faults.back().start = plan_.seconds_at(std::abs(start));
    }
    if (!obligations_.requirements.empty()) check_obligations(run, values, shown);
    columns_.resize(options_.on_record ? 0 : shown);
    run.trace.columns = std::move(columns_);
    return {std::move(run), std::move(plan_.rig.warnings)};
  }

 private:
  void add_column(std::string name, Expr signal) {
    columns_.push_back({std::move(name)});
    outputs_.push_back(plan_.lower(signal));
  }

  void choose_recorded() {
    if (options_.record.empty() && !options_.record_interface) return;
    Equations& equations = plan_.rig.equations;
    std::vector<Expr> signals{equations.clock(Equations::time)};
    const auto append = [&](const std::vector<Expr>& more) { signals.insert(signals.end(), more.begin(), more.end()); };
    if (options_.record_interface) {
      append(equations.match("*", [](const Signal& each) {
        return each.role != SignalInfo::Role::parameter && each.role != SignalInfo::Role::local &&
               each.path.find('.') == std::string::npos;
      }));
    }
    for (const std::string& pattern : options_.record) {
      const Expr exact = equations.find(pattern);
      const std::vector<Expr> found =
          exact ? std::vector{exact}
                : equations.match(pattern, [](const Signal& each) { return each.role != SignalInfo::Role::parameter; });
      if (found.empty()) {
        fail("unknown-name", fmt::format("{} has no signal '{}' to record", equations.name, pattern), {},
             equations.suggest(pattern));
      }
      append(found);
    }
    NameMap<bool> seen;
    for (const Expr signal : signals) {
      if (seen.emplace(equations[signal].path, true).second) add_column(equations[signal].path, signal);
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

  [[nodiscard]] bool is_streamed(std::size_t column, std::size_t shown) const {
    return options_.on_record && column < shown;
  }

  void allocate_columns(std::size_t shown) {
    const std::uint64_t steps = plan_.last_step + 1;
    const std::size_t kept = columns_.size() - (options_.on_record ? shown : 0);
    if (kept * steps > max_recorded_values) {
      fail("too-large",
           fmt::format("{} over {} steps are more than the {} values that a run can keep", counted(kept, "signal"),
                       steps, max_recorded_values),
           experiment_.where, "a campaign checks requirements without keeping signals");
    }
    for (std::size_t i = 0; i < columns_.size(); ++i)
      columns_[i].values.resize(is_streamed(i, shown) ? std::min(steps, chunk_steps) : steps);
  }

  void take_steps(const Program& program, Block& block, std::size_t shown) {
    Stepper stepper(plan_);
    std::vector<double*> records(columns_.empty() ? 0 : outputs_.size());
    const std::uint64_t last = plan_.last_step;
    for (std::uint64_t from = 0; from <= last;) {
      // The last step goes alone: the states that it leads to lie past the stop, and may be anything.
      const std::uint64_t to = from == last ? last + 1 : std::min(from + chunk_steps, last);
      TraceView piece{to - from};
      for (std::size_t i = 0; i < columns_.size(); ++i) {
        records[i] = &columns_[i].values[is_streamed(i, shown) ? 0 : from];
        if (is_streamed(i, shown)) piece.columns.push_back({columns_[i].name, records[i]});
      }
      if (from == last) require_finite(program, block, last - std::min(last, chunk_steps));
      stepper.advance(block, from, to, records);
      if (to < last) require_finite(program, block, from);
      if (!piece.columns.empty()) options_.on_record(piece);
      options_.execution.report(to, last + 1);
      from = to;
    }
  }

  /// If a state has diverged, runs again to find the step, which is `sound` or later, and the state that went first.
  void require_finite(const Program& program, Block& block, std::uint64_t sound) const {
    if (plan_.find_diverged(program, block, 0) == nullptr) return;
    Stepper stepper(plan_);
    block.restart();
    stepper.advance(block, 0, sound);
    for (std::uint64_t step = sound;; ++step) {
      if (const RunPlan::CheckedState* found = plan_.find_diverged(program, block, 0)) {
        const Signal& signal = plan_.rig.equations[found->signal];
        fail("diverged",
             fmt::format("the state '{}' is {} at {} s", signal.path,
                         std::isnan(block.state(found->state, 0)) ? "NaN" : "infinite",
                         format_number(plan_.seconds_at(static_cast<double>(step)))),
             signal.where, "look for a division by zero, or take a smaller step");
      }
      stepper.advance(block, step, step + 1);
    }
  }

  void check_obligations(Run& run, std::span<const double> measures, std::size_t shown) {
    MonitorOptions options{.period = experiment_.step, .tolerance = obligations_.tolerance};
    for (std::size_t i = 0; i < measures.size(); ++i) options.constants[run.measures[i].name] = measures[i];
    TraceView watched{run.steps};
    for (const Trace::Column& column : std::span(columns_).subspan(shown))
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
  RunPlan plan_;
  std::vector<Expr> outputs_;
  std::vector<Trace::Column> columns_;
};

}  // namespace

Result<Run> simulate(const Model& model, const Experiment& experiment, const Obligations& obligations,
                     const RunOptions& options) {
  return attempt<Run>([&] { return Simulation(model, experiment, obligations, options).run(); });
}

}  // namespace warrant
