#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <warrant/monitor/report.hpp>
#include <warrant/signals/trace_file.hpp>

namespace warrant {
namespace {

/// What is wrong with the call is wrong for every trace, and a cancellation ends them all.
bool ends_all_traces(const Diagnostic& diagnostic) {
  constexpr std::array codes{"cancelled", "bad-period", "bad-tolerance", "bad-gap", "unknown-name"};
  return std::ranges::find(codes, diagnostic.code) != codes.end();
}

/// Says which trace a diagnostic is about.
Diagnostics placed_in(const std::string& file, Diagnostics diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (ends_all_traces(diagnostic)) continue;
    if (diagnostic.where.file.empty()) diagnostic.where.file = file;
    if (diagnostic.where.file != file) diagnostic.message += fmt::format(" (in {})", file);
  }
  return diagnostics;
}

}  // namespace

Result<std::vector<Finding>> check_file(const Specification& specification, std::span<const std::size_t> selection,
                                        const std::filesystem::path& path, const MonitorOptions& options,
                                        const Execution& execution) {
  return attempt<std::vector<Finding>>([&]() -> Result<std::vector<Finding>> {
    Diagnostics diagnostics;
    MonitorOptions for_checker = options;
    const auto clock = for_checker.columns.extract("time");
    TraceReader reader = TraceReader::open(path, {.time_column = clock ? clock.mapped() : ""}).collect(diagnostics);
    std::vector<std::string> names;
    for (const TraceHeading& heading : reader.headings()) {
      names.push_back(heading.name);
      if (heading.title != heading.name && reader.has(heading.title)) names.push_back(heading.title);
    }
    Checker checker = Checker::create(specification, selection, names, for_checker).value();
    reader.select(checker.columns()).collect(diagnostics);
    for (std::uint64_t done = 0;;) {
      const TraceView chunk = reader.next().collect(diagnostics);
      if (chunk.steps == 0) break;
      if (const Result<> fed = checker.feed(chunk); !fed.ok())
        return Failure(placed_in(reader.where(0).file, fed.diagnostics()));
      execution.report(done += chunk.steps, 0);
    }
    Result<std::vector<Finding>> findings = checker.findings();
    const Diagnostics own = placed_in(reader.where(0).file, findings.diagnostics());
    diagnostics.insert(diagnostics.end(), own.begin(), own.end());
    if (!findings.has_value()) return Failure(std::move(diagnostics));
    return {std::move(findings).value(), std::move(diagnostics)};
  });
}

Result<CheckReport> check_files(const Specification& specification, std::span<const std::size_t> selection,
                                std::span<const std::filesystem::path> paths, const MonitorOptions& options,
                                const Execution& execution) {
  if (paths.empty()) return Failure(Diagnostic{"no-trace", "there is no trace to check"});
  CheckReport report;
  Diagnostics diagnostics;
  for (const std::filesystem::path& path : paths) {
    Result<std::vector<Finding>> findings = check_file(specification, selection, path, options, execution);
    if (!findings.has_value() && std::ranges::any_of(findings.diagnostics(), ends_all_traces)) {
      return Failure(findings.diagnostics());
    }
    diagnostics.insert(diagnostics.end(), findings.diagnostics().begin(), findings.diagnostics().end());
    if (findings.has_value()) report.add(specification, path.string(), std::move(findings).value());
  }
  if (report.rows.empty() && has_errors(diagnostics)) return Failure(std::move(diagnostics));
  return {std::move(report), std::move(diagnostics)};
}

}  // namespace warrant
