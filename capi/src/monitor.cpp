#include <limits>
#include <memory>

#include <warrant/c/monitor.h>
#include <warrant/monitor/monitor.hpp>
#include <warrant/monitor/report.hpp>

#include "barrier.hpp"
#include "logic.hpp"

struct warrant_findings {
  /// Throws Failure if the report has no value.
  warrant_findings(const warrant_specification& specification, warrant::Result<warrant::CheckReport> checked)
      : report(warrant::preceded_by(specification.diagnostics(), std::move(checked))) {
    const auto step_or_none = [](std::optional<std::size_t> step) { return step ? static_cast<int64_t>(*step) : -1; };
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    for (const warrant::CheckReport::Row& row : report->rows) {
      const warrant::Finding& finding = row.finding;
      rows.push_back({row.requirement.c_str(), row.trace.c_str(), finding.explanation.c_str(),
                      static_cast<warrant_verdict>(finding.verdict), finding.is_checked ? 1 : 0,
                      step_or_none(finding.step), step_or_none(finding.trigger_step), finding.time.value_or(none),
                      finding.margin.value_or(none)});
    }
  }

  warrant_findings(const warrant_specification& specification, warrant::Result<std::vector<warrant::Finding>> findings)
      : warrant_findings(specification, warrant::report_on(specification.specification(), "", std::move(findings))) {}

  warrant::Result<warrant::CheckReport> report;
  std::vector<warrant_finding> rows;  ///< They point into the report.
};

struct warrant_checker {
  std::unique_ptr<const warrant_specification> specification;
  std::vector<std::string> names;
  warrant::Checker checker;
};

struct warrant_monitor {
  std::unique_ptr<const warrant_specification> specification;
  warrant::Monitor monitor;
  std::size_t signal_count;
};

namespace warrant::capi {
namespace {

MonitorOptions to_monitor_options(const warrant_monitor_options* given) {
  const warrant_monitor_options options = read_options(given);
  MonitorOptions result{.tolerance = options.tolerance, .expected_steps = options.expected_steps};
  if (options.period != 0) result.period = options.period;
  for (const auto& [variable, column] : require(options.column_names, options.column_name_count, "column_names")) {
    result.columns[require(variable, "variable")] = require(column, "column");
  }
  for (const auto& [variable, value] : require(options.constants, options.constant_count, "constants")) {
    result.constants[require(variable, "variable")] = value;
  }
  return result;
}

Monitor& monitor_with_index(warrant_monitor* monitor, std::size_t index) {
  if (index >= require(monitor, "monitor")->specification->selection().size()) throw Misuse("index is out of range");
  return monitor->monitor;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

extern "C" {

size_t warrant_findings_count(const warrant_findings* findings) {
  return findings != nullptr ? findings->rows.size() : 0;
}

const warrant_finding* warrant_findings_at(const warrant_findings* findings, size_t index) {
  return index < warrant_findings_count(findings) ? &findings->rows[index] : nullptr;
}

warrant_status warrant_findings_report(const warrant_findings* findings, warrant_report** out, warrant_error** error) {
  return create(out, error, [&] { return to_report(require(findings, "findings")->report); });
}

void warrant_findings_free(warrant_findings* findings) { delete findings; }

warrant_status warrant_check_columns(const warrant_specification* specification, const warrant_column* columns,
                                     size_t column_count, size_t steps, const warrant_monitor_options* options,
                                     warrant_findings** out, warrant_error** error) {
  return create(out, error, [&] {
    const warrant_specification& chosen = *require(specification, "specification");
    TraceView trace{steps};
    for (const auto& [name, values] : require(columns, column_count, "columns")) {
      trace.columns.push_back({require(name, "name"), require(values, steps, "values").data()});
    }
    return warrant_findings(chosen,
                            check(chosen.specification(), chosen.selection(), trace, to_monitor_options(options)));
  });
}

warrant_status warrant_check_files(const warrant_specification* specification, const char* const* paths,
                                   size_t path_count, const warrant_monitor_options* options, warrant_findings** out,
                                   warrant_error** error) {
  return create(out, error, [&] {
    const warrant_specification& chosen = *require(specification, "specification");
    const std::vector<std::string> names = to_strings(paths, path_count, "paths");
    const std::vector<std::filesystem::path> files(names.begin(), names.end());
    const warrant_monitor_options given = read_options(options);
    return warrant_findings(chosen,
                            check_files(chosen.specification(), chosen.selection(), files, to_monitor_options(options),
                                        to_execution(1, given.progress, given.progress_context)));
  });
}

warrant_status warrant_checker_create(const warrant_specification* specification, const char* const* column_names,
                                      size_t column_count, const warrant_monitor_options* options,
                                      warrant_checker** out, warrant_error** error) {
  return create(out, error, [&] {
    auto copy = std::make_unique<const warrant_specification>(*require(specification, "specification"));
    std::vector<std::string> names = to_strings(column_names, column_count, "column_names");
    Checker checker =
        Checker::create(copy->specification(), copy->selection(), names, to_monitor_options(options)).value();
    return warrant_checker{std::move(copy), std::move(names), std::move(checker)};
  });
}

warrant_status warrant_checker_feed(warrant_checker* checker, const double* const* columns, size_t steps,
                                    warrant_error** error) {
  return barrier(error, [&] {
    const std::vector<std::string>& names = require(checker, "checker")->names;
    const std::span<const double* const> values = require(columns, names.size(), "columns");
    TraceView chunk{steps};
    for (std::size_t i = 0; i < names.size(); ++i)
      chunk.columns.push_back({names[i], require(values[i], steps, "a column").data()});
    checker->checker.feed(chunk).value();
  });
}

warrant_status warrant_checker_findings(warrant_checker* checker, warrant_findings** out, warrant_error** error) {
  return create(out, error, [&] {
    warrant_checker& handle = *require(checker, "checker");
    return warrant_findings(*handle.specification, handle.checker.findings());
  });
}

void warrant_checker_free(warrant_checker* checker) { delete checker; }

warrant_status warrant_monitor_create(const warrant_specification* specification,
                                      const warrant_monitor_options* options, warrant_monitor** out,
                                      warrant_error** error) {
  return create(out, error, [&] {
    if (!require(specification, "specification")->loaded.ok()) throw Failure(specification->diagnostics());
    auto copy = std::make_unique<const warrant_specification>(*specification);
    Monitor monitor = Monitor::create(copy->specification(), copy->selection(), to_monitor_options(options)).flawless();
    const std::size_t signal_count = monitor.signals().size();
    return warrant_monitor{std::move(copy), std::move(monitor), signal_count};
  });
}

void warrant_monitor_free(warrant_monitor* monitor) { delete monitor; }

size_t warrant_monitor_signal_count(const warrant_monitor* monitor) {
  return monitor != nullptr ? monitor->signal_count : 0;
}

const char* warrant_monitor_signal_name(const warrant_monitor* monitor, size_t index) {
  return index < warrant_monitor_signal_count(monitor) ? monitor->monitor.signals()[index].c_str() : nullptr;
}

warrant_status warrant_monitor_step(warrant_monitor* monitor, const double* values, size_t count, int* failed,
                                    warrant_error** error) {
  return barrier(error, [&] {
    if (count != require(monitor, "monitor")->signal_count) throw Misuse("count is not the number of signals");
    if (values == nullptr && count != 0) throw Misuse("values is NULL");
    const bool has_failed = monitor->monitor.step(values);
    if (failed != nullptr) *failed = has_failed ? 1 : 0;
  });
}

warrant_status warrant_monitor_standing(warrant_monitor* monitor, size_t index, warrant_standing* standing,
                                        warrant_error** error) {
  return barrier(error, [&] {
    *require(standing, "standing") = static_cast<warrant_standing>(monitor_with_index(monitor, index).standing(index));
  });
}

warrant_status warrant_monitor_verdict(warrant_monitor* monitor, size_t index, warrant_verdict* verdict,
                                       warrant_error** error) {
  return barrier(error, [&] {
    *require(verdict, "verdict") = static_cast<warrant_verdict>(monitor_with_index(monitor, index).verdict(index));
  });
}

warrant_status warrant_monitor_findings(warrant_monitor* monitor, warrant_findings** out, warrant_error** error) {
  return create(out, error, [&] {
    warrant_monitor& handle = *require(monitor, "monitor");
    return warrant_findings(*handle.specification, handle.monitor.findings());
  });
}

warrant_status warrant_monitor_restart(warrant_monitor* monitor, warrant_error** error) {
  return barrier(error, [&] { require(monitor, "monitor")->monitor.restart(); });
}

}  // extern "C"
