#include <memory>

#include <warrant.h>
#include <warrant/support/files.hpp>

#include "jobs.hpp"

namespace warrant::bench {
namespace through_c {

/// Calls a function whose last parameters are `out` and `error`, and gives the handle with its `release`.
template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> make(void (*release)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  warrant_error* error = nullptr;
  if (function(arguments..., &handle, &error) != WARRANT_OK) fail("benchmark", warrant_error_message(error));
  return {handle, release};
}

template <class Function, class... Arguments>
void ask(Function function, Arguments... arguments) {
  const auto report = make(warrant_report_free, function, arguments...);
  if (warrant_report_exit_code(report.get()) > 1) fail("benchmark", warrant_report_json(report.get()));
}

auto requirements(const char* path) {
  return make(warrant_specification_free, warrant_specification_load, &path, 1U, nullptr);
}

auto trace(const char* path) { return make(warrant_trace_free, warrant_trace_load, path, nullptr); }

void render() {
  make(warrant_rendering_free, warrant_specification_render, requirements("gear.fretish").get(), "all", nullptr);
}

void check_log() {
  const char* const log = "drive.csv";
  make(warrant_findings_free, warrant_specification_check_files, requirements("drive.fretish").get(), &log, 1U,
       nullptr);
}

Job check_columns() {
  return [chosen = requirements("drive.fretish"), log = trace("drive.csv")] {
    make(warrant_findings_free, warrant_specification_check_columns, chosen.get(), warrant_trace_columns(log.get()),
         warrant_trace_column_count(log.get()), warrant_trace_steps(log.get()), nullptr);
  };
}

Job step_by_step() {
  const auto monitor = make(warrant_monitor_free, warrant_monitor_create, requirements("drive.fretish").get(), nullptr);
  std::vector<std::string> signals(warrant_monitor_signal_count(monitor.get()));
  for (std::size_t i = 0; i < signals.size(); ++i) signals[i] = warrant_monitor_signal_name(monitor.get(), i);
  return [monitor, width = signals.size(), rows = log_rows(signals)] {
    warrant_monitor_restart(monitor.get(), nullptr);
    for (std::size_t at = 0; at < rows.size(); at += width) {
      warrant_monitor_step(monitor.get(), &rows[at], width, nullptr, nullptr);
    }
    make(warrant_findings_free, warrant_monitor_findings, monitor.get());
  };
}

void simulate() {
  const warrant_project_simulate_options options{.struct_size = sizeof options, .case_name = "long"};
  ask(warrant_project_simulate, "house", &options);
}

Job batch() {
  return [model = make(warrant_model_free, warrant_model_load, "house/house.model", nullptr),
          experiment = read_text_file("house/experiment.json").value(), chosen = requirements("house/comfort.fretish"),
          scenarios = trace("house/scenarios.csv")] {
    const warrant_run_options options{.struct_size = sizeof options, .requirements = chosen.get()};
    make(warrant_batch_free, warrant_model_run_batch, model.get(), experiment.c_str(),
         warrant_trace_columns(scenarios.get()), 1U, warrant_trace_steps(scenarios.get()), &options);
  };
}

void verify() {
  const char* const tag = "short";
  const warrant_project_verify_options options{.struct_size = sizeof options, .tags = &tag, .tag_count = 1};
  ask(warrant_project_verify, "house", &options);
}

}  // namespace through_c

Jobs c_jobs() {
  using through_c::ask;
  using through_c::requirements;
  static constexpr const char* reqif = "programme.reqif";
  static constexpr const char* changed = "SYS-1";
  static constexpr const char* page = "report.html";
  return {
      {"parse", ready([] { requirements("gear.fretish"); })},
      {"render", ready(through_c::render)},
      {"analyze", ready([] { ask(warrant_specification_analyze, requirements("doors.fretish").get(), nullptr); })},
      {"check", ready(through_c::check_log)},
      {"columns", through_c::check_columns},
      {"steps", through_c::step_by_step},
      {"simulate", ready(through_c::simulate)},
      {"batch", through_c::batch},
      {"campaign", ready([] { ask(warrant_project_run_campaign, "house", "winter", nullptr); })},
      {"verify", ready(through_c::verify)},
      {"export", ready([] { ask(warrant_project_export, "programme", reqif, nullptr); })},
      {"import", ready([] { ask(warrant_import_files, &reqif, 1U, nullptr); })},
      {"status", ready([] { ask(warrant_project_status, "programme", nullptr); })},
      {"explain", ready([] { ask(warrant_project_explain, "programme", changed, nullptr, nullptr); })},
      {"query", ready([] { ask(warrant_project_query, "programme", "impact", &changed, 1U, nullptr); })},
      {"diff", ready([] { ask(warrant_project_diff, "programme", "edited", nullptr, nullptr); })},
      {"trade", ready([] { ask(warrant_project_trade, "budget", nullptr); })},
      {"report", ready([] { ask(warrant_project_write_report, "programme", &page, 1U, nullptr); })},
  };
}

}  // namespace warrant::bench
