#pragma once
#include <cstddef>
#include <optional>
#include <string_view>

#include <warrant/report/plot.hpp>
#include <warrant/sim/simulate.hpp>

namespace warrant::detail {

/// The signals of a model that change during a run.
using SignalTypes = NameMap<Type>;

[[nodiscard]] SignalTypes changing_signals(const Model& model);

/// The plot of a statement before any run: the measures and signals that it reads, those that its measures read, and
/// what it compares them with.
[[nodiscard]] ReportPlot lay_out_plot(const Specification& specification, std::size_t statement,
                                      const Experiment& experiment, const SignalTypes& signals);

/// The same for a plot that has no statement, but one measure with its name and limits.
[[nodiscard]] ReportPlot lay_out_plot(ReportPlot plot, const Experiment& experiment, const SignalTypes& signals);

/// Whether the statement reads a signal, and so can fail at one moment rather than over the run as a whole.
[[nodiscard]] bool reads_signals(const Specification& specification, std::size_t statement, const SignalTypes& signals);

/// A statement that fails at the first trigger of `statement`, so that the monitor itself finds that step. Empty if
/// the statement has no scope and no condition.
[[nodiscard]] std::optional<Requirement> trigger_probe(const Requirement& statement, Graph& graph);

/// When an obligation from the step `trigger` falls due, if its timing says.
[[nodiscard]] std::optional<PlotMark> deadline_mark(const Requirement& statement, std::size_t trigger, double period);

}  // namespace warrant::detail
