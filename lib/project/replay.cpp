#include "project/replay.hpp"

#include <algorithm>
#include <limits>

#include "project/plot_layout.hpp"

namespace warrant::detail {
namespace {

/// A close-up shows at least this many steps on each side of what happens.
constexpr double close_up_margin_steps = 10;

/// There is none if it would show more than this share of the run.
constexpr double widest_close_up = 0.25;

/// Thins the part of one signal that lies in a window, into one curve of a plot.
struct Tap {
  std::string signal;
  Curve* curve;
  double from = -std::numeric_limits<double>::infinity();
  double to = std::numeric_limits<double>::infinity();
  CurveThinner thinner{};  // NOLINT(readability-redundant-member-init): its constructor is explicit.
};

struct TimeAxis {
  double period = 0;
  double end = 0;
};

Run run_with_taps(const Replay& replay, const Obligations& obligations, std::vector<Tap>& taps, TimeAxis& axis,
                  const Execution& execution) {
  RunOptions options{.record = {"time"}, .execution = execution};
  for (const Tap& tap : taps) options.record.push_back(tap.signal);
  options.on_record = [&](const TraceView& piece) {
    const std::span times(piece.columns.front().values, piece.steps);
    for (const double time : times.first(std::min<std::size_t>(2, piece.steps))) {
      if (axis.period == 0) axis.period = time;
    }
    if (!times.empty()) axis.end = times.back();
    for (Tap& tap : taps) {
      const double* const values = std::ranges::find(piece.columns, tap.signal, &TraceView::Column::name)->values;
      for (std::size_t step = 0; step < times.size(); ++step) {
        if (times[step] >= tap.from && times[step] <= tap.to) tap.thinner.add(times[step], values[step]);
      }
    }
  };
  Run run = simulate(*replay.model, replay.experiment, obligations, options).flawless();
  for (const Tap& tap : taps) *tap.curve = tap.thinner.curve();
  return run;
}

/// A failure shows its own trigger. Otherwise the first stands for all.
std::vector<PlotMark> marks_of(const Requirement& statement, const Finding& finding, const Finding* probe,
                               TimeAxis axis) {
  std::vector<PlotMark> marks;
  const auto time_of = [&](std::size_t step) { return static_cast<double>(step) * axis.period; };
  const bool fails = finding.verdict == Verdict::failed;
  std::optional<std::size_t> trigger = fails ? finding.trigger_step : std::nullopt;
  if (!fails && probe != nullptr && probe->verdict == Verdict::failed) trigger = probe->step;
  if (trigger && probe != nullptr)
    marks.push_back({PlotMark::Kind::trigger, time_of(*trigger), fails ? "" : "the first"});
  if (probe == nullptr) trigger = 0;
  if (const auto deadline = trigger ? deadline_mark(statement, *trigger, axis.period) : std::nullopt) {
    marks.push_back(*deadline);
  }
  if (fails && finding.step)
    marks.push_back({PlotMark::Kind::violation, finding.time.value_or(time_of(*finding.step))});
  return marks;
}

/// @pre The plot has no mark of a fault yet.
void add_close_up_taps(ReportPlot& plot, TimeAxis axis, std::vector<Tap>& taps) {
  if (plot.marks.empty()) return;
  const auto [first, last] = std::ranges::minmax_element(plot.marks, {}, &PlotMark::time);
  const double margin = std::max((last->time - first->time) / 2, close_up_margin_steps * axis.period);
  if (last->time - first->time + 2 * margin > widest_close_up * axis.end) return;
  for (PlotSignal& signal : plot.signals) {
    taps.push_back({signal.name, &signal.close_up, first->time - margin, last->time + margin});
  }
}

}  // namespace

ProbedSpecifications::Probed ProbedSpecifications::add_probes(const Obligations& obligations,
                                                              const std::vector<std::size_t>& plotted) {
  Specification& copy = copies_.try_emplace(obligations.specification, *obligations.specification).first->second;
  Probed probed{{&copy, obligations.requirements, obligations.tolerance}};
  for (const std::size_t position : plotted) {
    std::optional<Requirement> probe = trigger_probe(copy.requirements[obligations.requirements[position]], copy.graph);
    if (!probe) continue;
    probed.probe_of[position] = probed.obligations.requirements.size();
    probed.obligations.requirements.push_back(copy.requirements.size());
    copy.requirements.push_back(*std::move(probe));
  }
  return probed;
}

Replayed run_replay(const Replay& replay, const Execution& execution) {
  const Obligations& obligations = replay.probed.obligations;
  const Specification& specification = *obligations.specification;
  const SignalTypes signals = changing_signals(*replay.model);
  Replayed replayed;
  replayed.plots.reserve(replay.plotted.size() + replay.of_measures.size());
  for (const std::size_t position : replay.plotted) {
    replayed.plots.push_back(
        lay_out_plot(specification, obligations.requirements[position], replay.experiment, signals));
  }
  for (const ReportPlot& plot : replay.of_measures)
    replayed.plots.push_back(lay_out_plot(plot, replay.experiment, signals));
  std::vector<Tap> taps;
  for (ReportPlot& plot : replayed.plots) {
    for (PlotSignal& signal : plot.signals) taps.push_back({signal.name, &signal.whole});
  }
  TimeAxis axis;
  Run& run = replayed.run = run_with_taps(replay, obligations, taps, axis, execution);

  taps.clear();
  for (std::size_t i = 0; i < replay.plotted.size(); ++i) {
    ReportPlot& plot = replayed.plots[i];
    const Finding& finding = run.findings[replay.plotted[i]];
    plot.verdict = finding.verdict;
    plot.explanation = finding.explanation;

    if (reads_signals(specification, finding.requirement, signals)) {
      const auto probe = replay.probed.probe_of.find(replay.plotted[i]);
      plot.marks = marks_of(specification.requirements[finding.requirement], finding,
                            probe != replay.probed.probe_of.end() ? &run.findings[probe->second] : nullptr, axis);
      add_close_up_taps(plot, axis, taps);
    }
  }
  for (ReportPlot& plot : replayed.plots) {
    for (PlotMeasure& measure : plot.measures) measure.value = run.measure(measure.name);
    for (const FaultActivity& fault : run.faults) {
      if (fault.start) plot.marks.push_back({PlotMark::Kind::fault, *fault.start, fault.name});
    }
    std::ranges::stable_sort(plot.marks, {}, [](const PlotMark& mark) { return std::pair(mark.time, mark.kind); });
  }
  if (!taps.empty()) run_with_taps(replay, {}, taps, axis, execution);
  run.findings.resize(replay.statement_count);
  return replayed;
}

}  // namespace warrant::detail
