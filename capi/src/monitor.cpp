#include "monitor.hpp"

#include <limits>
#include <memory>

#include <warrant/monitor/check_typed.hpp>
#include <warrant/monitor/constants.hpp>
#include <warrant/monitor/monitor.hpp>

#include "barrier.hpp"
#include "trace.hpp"

warrant_findings::warrant_findings(const warrant_specification& specification,
                                   warrant::Result<warrant::CheckReport> checked)
    : report(warrant::preceded_by(specification.diagnostics(), std::move(checked))) {
  const auto step_or_none = [](std::optional<std::size_t> step) { return step ? static_cast<int64_t>(*step) : -1; };
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  rows.reserve(report->rows.size());
  for (const warrant::CheckReport::Row& row : report->rows) {
    const warrant::Finding& finding = row.finding;
    rows.push_back({row.requirement.c_str(), row.component.c_str(), row.trace.c_str(), finding.explanation.c_str(),
                    static_cast<warrant_verdict>(finding.verdict), finding.is_checked ? 1 : 0,
                    step_or_none(finding.step), step_or_none(finding.trigger_step), finding.time.value_or(none),
                    finding.margin.value_or(none)});
  }
}

struct warrant_checker {
  std::unique_ptr<const warrant_specification> specification;
  warrant::Checker checker;
  std::uint64_t steps = 0;
  bool has_lost_its_place = false;
};

struct warrant_monitor {
  std::unique_ptr<const warrant_specification> specification;
  warrant::Monitor monitor;
  std::size_t signal_count;
};

namespace warrant::capi {
namespace {

static_assert(WARRANT_STANDING_FAILED - WARRANT_STANDING_IDLE == static_cast<int>(Standing::failed));

MonitorOptions to_monitor_options(const warrant_monitor_options& given, const warrant_specification& chosen) {
  MonitorOptions options{.period = unless_zero(given.period),
                         .tolerance = given.tolerance,
                         .margins = given.no_margins == 0,
                         .expected_steps = given.expected_steps,
                         .max_gap = unless_zero(given.max_gap)};
  for (const auto& [variable, column] : require(given.column_names, given.column_name_count, "column_names")) {
    if (!options.columns.emplace(text_of(variable, "variable"), text_of(column, "column")).second) {
      refuse(variable, "is given two columns");
    }
  }
  for (const auto& [variable, value] : require(given.constants, given.constant_count, "constants")) {
    if (!options.constants.emplace(text_of(variable, "variable"), value).second)
      refuse(variable, "is given two values");
  }
  validate_constants(chosen.specification(), options.constants).value();
  return options;
}

warrant_checker& sound_checker(warrant_checker* checker) {
  if (require(checker, "checker")->has_lost_its_place) throw std::bad_alloc();
  return *checker;
}

Monitor& monitor_with_index(warrant_monitor* monitor, std::size_t index) {
  if (index >= require(monitor, "monitor")->specification->selection().size()) refuse("index", "is out of range");
  return monitor->monitor;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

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

warrant_status warrant_specification_check_columns(const warrant_specification* specification,
                                                   const warrant_column* columns, size_t column_count, size_t steps,
                                                   const warrant_monitor_options* options, warrant_findings** out,
                                                   warrant_error** error) {
  return create(out, error, [&] {
    const warrant_specification& chosen = *require(specification, "specification");
    const warrant_monitor_options given = read_options(options);
    return warrant_findings(
        chosen,
        check_typed(chosen.specification(), chosen.selection(), to_typed_trace(columns, column_count, steps),
                    to_monitor_options(given, chosen), to_execution(1, given.progress, given.progress_context)));
  });
}

warrant_status warrant_specification_check_files(const warrant_specification* specification, const char* const* paths,
                                                 size_t path_count, const warrant_monitor_options* options,
                                                 warrant_findings** out, warrant_error** error) {
  return create(out, error, [&] {
    const warrant_specification& chosen = *require(specification, "specification");
    const warrant_monitor_options given = read_options(options);
    return warrant_findings(chosen, check_files(chosen.specification(), chosen.selection(),
                                                to_paths(paths, path_count, "paths"), to_monitor_options(given, chosen),
                                                to_execution(1, given.progress, given.progress_context)));
  });
}

warrant_status warrant_checker_create(const warrant_specification* specification, const char* const* column_names,
                                      size_t column_count, const warrant_monitor_options* options,
                                      warrant_checker** out, warrant_error** error) {
  return create(out, error, [&] {
    auto copy = std::make_unique<const warrant_specification>(*require(specification, "specification"));
    Checker checker = Checker::create(copy->specification(), copy->selection(),
                                      to_strings(column_names, column_count, "column_names"),
                                      to_monitor_options(read_options(options), *copy))
                          .value();
    return warrant_checker{std::move(copy), std::move(checker)};
  });
}

size_t warrant_checker_column_count(const warrant_checker* checker) {
  return checker != nullptr ? checker->checker.columns().size() : 0;
}

const char* warrant_checker_column_name(const warrant_checker* checker, size_t index) {
  return index < warrant_checker_column_count(checker) ? checker->checker.columns()[index].c_str() : nullptr;
}

warrant_status warrant_checker_feed(warrant_checker* checker, const warrant_column* columns, size_t column_count,
                                    size_t steps, warrant_error** error) {
  const DefaultArithmetic arithmetic;
  return barrier(error, [&] {
    warrant_checker& handle = sound_checker(checker);
    const TypedTrace chunk = to_typed_trace(columns, column_count, steps);
    const Execution counting{1, [&handle, before = handle.steps](std::uint64_t done, std::uint64_t) {
                               handle.steps = before + done;
                               return true;
                             }};
    handle.has_lost_its_place = true;  // Only a Result says where it stands.
    const Result<> fed = feed_typed(handle.checker, chunk, counting);
    handle.has_lost_its_place = false;
    fed.value();
  });
}

uint64_t warrant_checker_steps(const warrant_checker* checker) { return checker != nullptr ? checker->steps : 0; }

warrant_status warrant_checker_findings(warrant_checker* checker, warrant_findings** out, warrant_error** error) {
  return create(out, error, [&] {
    warrant_checker& handle = sound_checker(checker);
    return warrant_findings(*handle.specification, handle.checker.findings());
  });
}

void warrant_checker_free(warrant_checker* checker) { delete checker; }

warrant_status warrant_monitor_create(const warrant_specification* specification,
                                      const warrant_monitor_options* options, warrant_monitor** out,
                                      warrant_error** error) {
  return create(out, error, [&] {
    auto copy = std::make_unique<const warrant_specification>(require(specification, "specification")->flawless());
    Monitor monitor =
        Monitor::create(copy->specification(), copy->selection(), to_monitor_options(read_options(options), *copy))
            .flawless();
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

warrant_status warrant_monitor_step(warrant_monitor* monitor, const double* values, size_t value_count, int32_t* failed,
                                    warrant_error** error) {
  bool has_failed = true;
  const warrant_status status = barrier(error, [&] {
    if (value_count != require(monitor, "monitor")->signal_count) refuse("value_count", "is not the number of signals");
    if (values == nullptr && value_count != 0) refuse("values", "is NULL");
    has_failed = monitor->monitor.step(values);
  });
  if (failed != nullptr) *failed = has_failed ? 1 : 0;
  return status;
}

uint64_t warrant_monitor_steps(const warrant_monitor* monitor) {
  return monitor != nullptr ? monitor->monitor.steps() : 0;
}

warrant_status warrant_monitor_standing(warrant_monitor* monitor, size_t index, warrant_standing* out,
                                        warrant_error** error) {
  return give(out, error, [&] {
    return WARRANT_STANDING_IDLE + static_cast<warrant_standing>(monitor_with_index(monitor, index).standing(index));
  });
}

warrant_status warrant_monitor_verdict(warrant_monitor* monitor, size_t index, warrant_verdict* out,
                                       warrant_error** error) {
  return give(out, error,
              [&] { return static_cast<warrant_verdict>(monitor_with_index(monitor, index).verdict(index)); });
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
