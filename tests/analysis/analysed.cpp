#include "analysed.hpp"

#include <algorithm>

#include <warrant/logic/parse.hpp>
#include <warrant/monitor/check.hpp>

namespace warrant::test {
namespace {

std::vector<Finding> monitor_trace(const Specification& specification, const std::vector<std::string>& ids,
                                   const Trace& trace, const AnalysisOptions& options) {
  const auto selection = select_requirements(specification, {.ids = ids}).flawless();
  return check(specification, selection, trace.view(), {.period = options.period}).flawless();
}

bool has_failure(const std::vector<Finding>& findings, std::size_t before = SIZE_MAX) {
  return std::ranges::any_of(
      findings, [&](const Finding& finding) { return finding.verdict == Verdict::failed && finding.step < before; });
}

void replay_witnesses(const Specification& specification, const ComponentAnalysis& component,
                      const AnalysisOptions& options) {
  EXPECT_EQ(component.realizable.holds == false, !component.conflicts.empty());
  EXPECT_EQ(component.consistent.holds == false, component.inconsistency.has_value());
  EXPECT_EQ(component.complete.holds == false, !component.gaps.empty());
  for (const auto& [ids, is_minimal, witness] : component.conflicts) {
    const auto findings = monitor_trace(specification, ids, witness.trace, options);
    EXPECT_TRUE(has_failure(findings)) << witness.explanation;
    EXPECT_FALSE(has_failure(findings, witness.trace.steps() - 1)) << witness.explanation;
  }
  if (component.inconsistency) {
    EXPECT_TRUE(
        has_failure(monitor_trace(specification, component.requirements, component.inconsistency->trace, options)));
  }
  for (const auto& [output, witness] : component.gaps) {
    const auto findings = monitor_trace(specification, component.requirements, witness.trace, options);
    EXPECT_FALSE(has_failure(findings, witness.trace.steps() - 1)) << witness.explanation;
  }
}

void replay_test(const Specification& specification, const Analysis& analysis, const GeneratedTest& test,
                 const AnalysisOptions& options) {
  const Finding own = monitor_trace(specification, {test.requirement}, *test.trace, options).front();
  EXPECT_EQ(own.verdict, Verdict::passed) << test.requirement;
  for (const ComponentAnalysis& component : analysis.components) {
    if (component.component != specification.requirements[own.requirement].component) continue;
    EXPECT_FALSE(has_failure(monitor_trace(specification, component.requirements, *test.trace, options)))
        << test.requirement;
  }
}

}  // namespace

Result<SelectedRequirements> read_requirements(std::string text, std::string_view name) {
  const Document document{name.ends_with(".mtl") ? Notation::mtl : Notation::fretish,
                          Source(std::string(name), std::move(text))};
  return narrow(parse_specification({&document, 1}));
}

Analysis replayed_analysis(const Result<SelectedRequirements>& loaded, const AnalysisOptions& options) {
  Analysis analysis = analyze(loaded, options).flawless();
  for (const ComponentAnalysis& component : analysis.components)
    replay_witnesses(loaded->specification, component, options);
  for (const GeneratedTest& test : analysis.tests) {
    if (test.trace) replay_test(loaded->specification, analysis, test, options);
  }
  return analysis;
}

ComponentAnalysis only_component(const std::string& text, const AnalysisOptions& options) {
  Analysis analysis = replayed_analysis(read_requirements(text), options);
  EXPECT_EQ(analysis.components.size(), 1U);
  return analysis.components.at(0);
}

std::set<Ids> conflicts_of(const ComponentAnalysis& component) {
  std::set<Ids> conflicts;
  for (const Conflict& conflict : component.conflicts) {
    conflicts.emplace(conflict.requirements.begin(), conflict.requirements.end());
  }
  return conflicts;
}

std::vector<double> column_of(const Witness& witness, std::string_view name) {
  const Trace::Column* column = witness.trace.find(name);
  return column != nullptr ? column->values : std::vector<double>{};
}

}  // namespace warrant::test
