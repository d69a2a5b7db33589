#include <memory>

#include <warrant/analysis/analyze.hpp>
#include <warrant/interchange/import.hpp>
#include <warrant/monitor/monitor.hpp>
#include <warrant/monitor/report.hpp>
#include <warrant/project/campaign.hpp>
#include <warrant/project/diff.hpp>
#include <warrant/project/document.hpp>
#include <warrant/project/query.hpp>
#include <warrant/project/simulate.hpp>
#include <warrant/project/status.hpp>
#include <warrant/project/trade.hpp>
#include <warrant/project/verify.hpp>
#include <warrant/render/render.hpp>
#include <warrant/signals/trace_file.hpp>
#include <warrant/sim/batch.hpp>
#include <warrant/support/files.hpp>

#include "jobs.hpp"

namespace warrant::bench {
namespace through_cpp {

Result<SelectedRequirements> requirements(const std::filesystem::path& path) { return load_requirements({&path, 1}); }

Project project(const char* folder) { return load_project(folder).flawless(); }

void check_log() {
  const auto [specification, selection] = requirements("drive.fretish").flawless();
  const std::filesystem::path log = "drive.csv";
  check_files(specification, selection, {&log, 1}).flawless();
}

Job check_columns() {
  return [chosen = requirements("drive.fretish").flawless(), log = read_trace("drive.csv").flawless()] {
    check(chosen.specification, chosen.selection, log.view()).flawless();
  };
}

Job step_by_step() {
  const auto chosen = std::make_shared<SelectedRequirements>(requirements("drive.fretish").flawless());
  const auto monitor = std::make_shared<Monitor>(Monitor::create(chosen->specification, chosen->selection).flawless());
  return [chosen, monitor, rows = log_rows(monitor->signals())] {
    monitor->restart();
    for (std::size_t at = 0; at < rows.size(); at += monitor->signals().size()) monitor->step(&rows[at]);
    monitor->findings().flawless();
  };
}

Job batch() {
  const Json json = parse_json(Source("experiment", read_text_file("house/experiment.json").value())).value();
  return [model = load_model("house/house.model").flawless(), experiment = read_experiment(json, {}).flawless(),
          chosen = requirements("house/comfort.fretish").flawless(),
          scenarios = read_trace("house/scenarios.csv").flawless()] {
    const TypedTrace columns{scenarios.steps(), {{"frost", scenarios.columns[0].values.data()}}};
    run_batch(model, experiment, columns, all_obligations(chosen.specification)).flawless();
  };
}

}  // namespace through_cpp

std::vector<double> log_rows(std::span<const std::string> signals) {
  const Trace log = read_trace("drive.csv").flawless();
  std::vector<double> rows;
  for (std::size_t step = 0; step < log.steps(); ++step) {
    for (const std::string& signal : signals) rows.push_back(log.find(signal)->values[step]);
  }
  return rows;
}

Jobs cpp_jobs() {
  using through_cpp::project;
  using through_cpp::requirements;
  return {
      {"parse", ready([] { requirements("gear.fretish").flawless(); })},
      {"render", ready([] { render(requirements("gear.fretish"), all_targets).flawless(); })},
      {"analyze", ready([] { analyze(requirements("doors.fretish")).flawless(); })},
      {"check", ready(through_cpp::check_log)},
      {"columns", through_cpp::check_columns},
      {"steps", through_cpp::step_by_step},
      {"simulate", ready([] { simulate({.path = "house", .case_name = "long"}).flawless(); })},
      {"batch", through_cpp::batch},
      {"campaign", ready([] { run_campaign(project("house"), {.name = "winter"}).flawless(); })},
      {"verify", ready([] { verify(project("house"), {.selection = {.tags = {"short"}}}).flawless(); })},
      {"export", ready([] { export_project(project("programme"), "programme.reqif").flawless(); })},
      {"import", ready([] { import_file("programme.reqif").flawless(); })},
      {"status", ready([] { status_of(project("programme")).flawless(); })},
      {"explain", ready([] { explain(project("programme"), "SYS-1").flawless(); })},
      {"query", ready([] { query(project("programme"), {"impact", {"SYS-1"}}).flawless(); })},
      {"diff", ready([] { diff_projects("programme", "edited").flawless(); })},
      {"trade", ready([] { run_trade(project("budget")).flawless(); })},
      {"report", ready([] {
         const std::filesystem::path page = "report.html";
         write_report(project("programme"), {&page, 1}).flawless();
       })},
  };
}

}  // namespace warrant::bench
