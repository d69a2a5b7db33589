#include <algorithm>
#include <random>

#include <warrant/logic/selection.hpp>
#include <warrant/monitor/monitor.hpp>

#include "monitor/runs.hpp"

namespace warrant::test {
namespace {

/// How many requirements both monitors judge, alike, on a random trace.
std::size_t count_monitored(std::vector<std::filesystem::path> paths) {
  paths.front() = conformance_dir() / "fret/case-studies" / paths.front();
  const auto [specification, selection] = load_requirements(paths).value();
  const MonitorOptions options{.period = 1, .expected_steps = 1};
  Monitor monitor = Monitor::create(specification, selection, options).flawless();
  Trace trace;
  for (const std::string& name : monitor.signals()) trace.columns.push_back({name});
  std::mt19937 random(11);
  std::vector<double> row(trace.columns.size());
  for (int step = 0; step < 300; ++step) {
    for (std::size_t i = 0; i < row.size(); ++i)
      trace.columns[i].values.push_back(row[i] = static_cast<double>(random() % 2));
    monitor.step(row.data());
  }
  const std::vector<Finding> findings = check(specification, selection, trace.view(), options).flawless();
  for (std::size_t i = 0; i < findings.size(); ++i) EXPECT_EQ(monitor.verdict(i), findings[i].verdict);
  return static_cast<std::size_t>(std::ranges::count_if(findings, &Finding::is_checked));
}

}  // namespace

TEST(CaseStudies, AreMonitored) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  EXPECT_EQ(count_monitored({"fsm_reqts_and_vars.json"}), 13U);
  EXPECT_EQ(count_monitored({"LM_reqts_and_vars.json"}), 12U);
  EXPECT_GE(count_monitored({"LM_requirements.json"}), 88U);
  EXPECT_EQ(count_monitored({"LM_requirements.json", source_dir() / "tests/logic/nonlinear_guidance.fretish"}), 95U);
  EXPECT_EQ(count_monitored({"LPC_mini_reqts_and_vars.json"}), 19U);
  EXPECT_EQ(count_monitored({"LPC_full_reqts_and_vars.json"}), 57U);
}

TEST(Definitions, MayUseEachOtherAndTheirOwnPast) {
  const Document document{Notation::fret_export, Source("export.json", R"json({
    "requirements": [{"reqid": "R", "project": "P", "fulltext": "u shall always satisfy seen => total < 6.0"}],
    "variables": [
      {"project": "P", "component_name": "u", "variable_name": "x", "idType": "Input", "dataType": "double"},
      {"project": "P", "component_name": "u", "variable_name": "seen", "idType": "Internal", "dataType": "boolean",
       "assignment": "total > 2.0 or (false -> pre seen)"},
      {"project": "P", "component_name": "u", "variable_name": "total", "idType": "Internal", "dataType": "double",
       "assignment": "x + (0.0 -> pre total)"}]})json")};
  const Specification specification = parse_specification({&document, 1}).flawless();
  const std::pair<const char*, Answer> rows[] = {
      {"x=101", untested}, {"x=122", passed}, {"x=12211", failed_at(3)}, {"x=3?0", untested}};
  for (const auto& [columns, answer] : rows) {
    EXPECT_EQ(by_chunks(specification, trace_of(columns), 2), answer) << columns;
    EXPECT_EQ(by_steps(specification, trace_of(columns)), answer) << columns;
    EXPECT_EQ(by_observer(specification, trace_of(columns)), answer) << columns;
  }
}

}  // namespace warrant::test
