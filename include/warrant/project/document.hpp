#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include <warrant/project/project.hpp>
#include <warrant/report/document.hpp>
#include <warrant/report/write.hpp>
#include <warrant/support/execution.hpp>

namespace warrant {

/// The most signals in one plot. It names the others.
inline constexpr std::size_t max_plot_signals = 8;

/// What may be spent on plots. Failures come first, and a case whose plots are left out says so.
struct PlotBudget {
  std::size_t plots = 200;
  std::uint64_t steps = 50'000'000;  ///< Of all the runs that are replayed.
};

struct ReportOptions {
  PlotBudget budget;
  Execution execution;  ///< Progress counts replays.
};

/// What a report shows of a project: the statuses that status_of() gives, the stored campaigns, and plots. For those it
/// replays cases whose evidence is up to date. A replay never changes a status or the evidence; one that differs from
/// the stored result gives no plot, and the warning "replay-differs".
[[nodiscard]] Result<ReportDocument> make_document(const Project& project, const ReportOptions& options = {});

/// Writes that document to each file, in the format of its extension. It replaces no file that the project reads.
[[nodiscard]] Result<WrittenReport> write_report(const Project& project, std::span<const std::filesystem::path> files,
                                                 const ReportOptions& options = {});

}  // namespace warrant
