#include <set>
#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "render/suite.hpp"

namespace warrant::test::simulink {

#define SKIP_WITHOUT_OCTAVE() \
  if (!is_installed("octave-cli")) GTEST_SKIP() << "GNU Octave (octave-cli) is not installed"

Exit run_octave(const ScratchDir& scratch, const std::string& statements) {
  const std::string folder = source_dir() / "tests/render";
  const std::string script = scratch.write("driver.m", fmt::format("cd('{}');\nsource('{}/simulink_double.m');\n{}",
                                                                   scratch.path().string(), folder, statements));
  return run_program({"octave-cli", "--norc", "--no-history", "--quiet", "--path", folder, script});
}

std::string signals_of(const RenderedModel& model, const Trace& trace) {
  std::vector<std::string> fields;
  for (const RenderedSymbol& symbol : model.symbols) {
    if (symbol.variable.empty()) continue;
    std::string matrix;
    for (std::size_t i = 0; i < std::max<std::size_t>(symbol.size, 1); ++i) {
      for (const double value : column_of(trace, symbol, i)) matrix += format_number(value) + ",";
      matrix.back() = ';';
    }
    fields.push_back(fmt::format("'{}', [{}]", symbol.name, matrix));
  }
  return "struct(" + join(fields) + ")";
}

/// Builds each model in the double, and simulates it on the traces of its component.
Verdicts execute(const Suite& suite, const Rendering& rendering) {
  std::map<std::string, std::vector<const RenderedRequirement*>> members;
  for (const RenderedRequirement& result : rendering.results) members[result.model].push_back(&result);
  const ScratchDir scratch;
  std::string statements;
  for (const RenderedFile& file : rendering.files) scratch.write(file.name, file.content);
  for (const RenderedModel& model : rendering.models) {
    statements += fmt::format("build('build_{}.m');\n", model.name);
    const std::vector<Trace>& traces = suite.traces.at(members[model.name].front()->component);
    for (std::size_t run = 0; run < traces.size(); ++run) {
      statements += fmt::format("simulate('{} {}', {}, {});\n", model.name, run, traces[run].steps(),
                                signals_of(model, traces[run]));
    }
  }
  const Exit exit = run_octave(scratch, statements);
  EXPECT_EQ(exit.code, 0) << exit.err;

  Verdicts verdicts;
  std::set<RunKey> invalid_runs;
  std::istringstream lines(exit.out);
  std::size_t run = 0;
  bool holds = false;
  for (std::string model, label; std::getline(lines >> model >> run >> holds >> std::ws, label);) {
    for (const RenderedRequirement* result : members.at(model)) {
      const bool is_row = result->target == Target::requirements_table;
      if (label != (is_row ? result->id : result->name)) continue;
      if (is_row && result->is_assumption && !holds) invalid_runs.emplace(model, run);
      verdicts[{result->id, run}] = holds ? Verdict::passed : Verdict::failed;
    }
  }
  // A table reports a broken assumption in a row of its own, and leaves the conclusion to its reader.
  for (const auto& [model, invalid_run] : invalid_runs) {
    for (const RenderedRequirement* result : members.at(model)) {
      const auto found = verdicts.find({result->id, invalid_run});
      if (!result->is_assumption && found != verdicts.end() && found->second == Verdict::passed) verdicts.erase(found);
    }
  }
  return verdicts;
}

class SimulinkBlock : public ::testing::TestWithParam<Target> {};

TEST_P(SimulinkBlock, AgreesWithFretAndOurMonitorOnEveryTemplate) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  SKIP_WITHOUT_OCTAVE();
  const Suite suite = vector_suite(Extent::sample);
  const Rendering rendering = suite.render_to(GetParam());
  EXPECT_EQ(count_templates(suite, rendering), 288U);
  std::set<std::string> exact;
  for (std::size_t i = 0; i < rendering.results.size(); ++i) {
    const auto& pattern = std::get<Pattern>(suite.specification.requirements[i].meaning);
    if (rendering.results[i].is_rendered && rendering.results[i].shows_untested) exact.insert(template_of(pattern));
  }
  EXPECT_EQ(exact.size(), 288U);
  const std::size_t compared = expect_agreement(suite, rendering, execute(suite, rendering), Agreement::exact);
  EXPECT_GT(compared, 2500U);
  RecordProperty("traces", static_cast<int>(compared));
}

TEST_P(SimulinkBlock, AgreesWithOurMonitorOnOtherFeatures) {
  SKIP_WITHOUT_OCTAVE();
  Suite suite = feature_suite();
  suite.add_random_traces(30, GetParam() == Target::test_assessment);
  if (!conformance_dir().empty()) {
    for (const Specification& study : case_studies(true)) suite.add(study, study.requirements.front().project + ".");
  }
  suite.add_random_traces(4);
  const Rendering rendering = suite.render_to(GetParam());
  EXPECT_GT(expect_agreement(suite, rendering, execute(suite, rendering), Agreement::doubt_may_fail), 1000U);
}

INSTANTIATE_TEST_SUITE_P(Both, SimulinkBlock, ::testing::Values(Target::requirements_table, Target::test_assessment),
                         [](const auto& target) { return std::string(name_of(target.param)); });

TEST(SimulinkDouble, RefusesWhatTheBlocksForbid) {
  SKIP_WITHOUT_OCTAVE();
  struct Row {
    Target target;
    std::string right, wrong, complaint;
  };
  const Row rows[] = {
      {Target::requirements_table, "getRequirementRows", "addRequirementRow", "a row is blank"},
      {Target::requirements_table, "prev(go)", "prev(~go)", "unknown names: prev"},
      {Target::requirements_table, "go && ~prev(go)", "spin == true", "a precondition reads a design output"},
      {Target::requirements_table, "{'spin == true", "{'go == true", "design outputs are wrong"},
      {Target::requirements_table, "spin == true", "spin", "a bare name"},
      {Target::requirements_table, "symbol.InitialValue", "%", "prev(go) is not allowed"},
      {Target::test_assessment, "sltest.testsequence.deleteStep", "%", "the default steps are still there"},
      {Target::test_assessment, "'A_holds = ", "'spin = ", "only a Local can be assigned"},
      {Target::test_assessment, "'if A_due", "'for A_due", "unknown names: for"}};
  const Specification specification = parse_text("A: upon go the fan shall immediately satisfy spin");
  const ScratchDir scratch;
  std::string statements;
  for (const Row& row : rows) {
    std::string script = render_all(specification, row.target)->files.front().content;
    script.replace(script.find(row.right), row.right.size(), row.wrong);
    const std::string path = scratch.write(fmt::format("wrong{}.m", statements.size()), script);
    statements +=
        fmt::format("try\nbuild('{}');\ndisp('accepted');\ncatch problem\ndisp(problem.message);\nend\n", path);
  }
  std::istringstream lines(run_octave(scratch, statements).out);
  for (const Row& row : rows) {
    std::string line;
    std::getline(lines, line);
    EXPECT_THAT(line, ::testing::HasSubstr(row.complaint));
  }
}

}  // namespace warrant::test::simulink
