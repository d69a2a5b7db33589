#include <cstring>
#include <numeric>
#include <regex>
#include <sstream>

#include <fmt/core.h>

#include "render/suite.hpp"

// LTL and Lustre are executed by reading them back with our own parsers.

namespace warrant::test::read_back {

Verdicts execute_formulas(const Suite& suite, const Rendering& rendering) {
  std::map<std::string, std::map<std::string, const RenderedRequirement*>> members;
  for (const RenderedRequirement& result : rendering.results) members[result.model][result.name] = &result;
  Verdicts verdicts;
  for (std::size_t i = 0; i < rendering.files.size(); ++i) {
    const Specification formulas = parse_text(rendering.files[i].content, Notation::mtl);
    const auto& results = members.at(rendering.models[i].name);
    std::vector<std::size_t> selection(formulas.requirements.size());
    std::iota(selection.begin(), selection.end(), 0);
    const std::vector<Trace>& traces = suite.traces.at(results.begin()->second->component);
    for (std::size_t run = 0; run < traces.size(); ++run) {
      for (const Finding& finding : check(formulas, selection, traces[run].view(), {.margins = false}).flawless()) {
        verdicts[{results.at(formulas.requirements[finding.requirement].id)->id, run}] = finding.verdict;
      }
    }
  }
  return verdicts;
}

class Ltl : public ::testing::TestWithParam<Target> {};

TEST_P(Ltl, AgreesWithFretOnEveryTemplate) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const Suite suite = vector_suite(Extent::whole);
  const Rendering rendering = suite.render_to(GetParam());
  EXPECT_EQ(count_templates(suite, rendering), 288U);
  const std::size_t compared =
      expect_agreement(suite, rendering, execute_formulas(suite, rendering), Agreement::on_failure);
  EXPECT_GE(compared, GetParam() == Target::ltl_future ? 12204U : 11000U);
  RecordProperty("traces", static_cast<int>(compared));

  const std::regex other_tense(GetParam() == Target::ltl_past ? R"(\b(X|F|G|U|LAST)\b)" : R"(\b(Y|Z|O|H|S|FTP)\b)");
  for (std::size_t i = 0; i < rendering.results.size(); ++i) {
    const RenderedRequirement& result = rendering.results[i];
    const bool looks_back = suite.specification.requirements[i].text.find("pre") != std::string::npos;
    if (looks_back || !result.id.starts_with("v-key")) continue;
    EXPECT_FALSE(std::regex_search(result.text, other_tense)) << result.text;
  }
}

TEST_P(Ltl, AgreesWithOurMonitorOnOtherFeatures) {
  Suite suite = feature_suite();
  if (!conformance_dir().empty()) {
    for (const Specification& study : case_studies(true)) suite.add(study, study.requirements.front().project + ".");
  }
  suite.add_random_traces(30);
  const Rendering rendering = suite.render_to(GetParam());
  EXPECT_GT(expect_agreement(suite, rendering, execute_formulas(suite, rendering), Agreement::on_failure), 900U);
}

INSTANTIATE_TEST_SUITE_P(Both, Ltl, ::testing::Values(Target::ltl_past, Target::ltl_future),
                         [](const auto& target) { return target.param == Target::ltl_past ? "past" : "future"; });

/// A FRET export in which each equation of a node is an Internal variable, and its result must always hold.
Specification as_export(const std::string& node) {
  std::vector<std::pair<std::string, std::string>> equations;
  std::istringstream lines(node);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t sign = line.find(" = ");
    if (sign == std::string::npos) continue;
    for (const auto& [from, to] : {std::pair{"(real ", "("}, std::pair{"(int ", "floor("}}) {
      while (line.find(from) != std::string::npos) line.replace(line.find(from), std::strlen(from), to);
    }
    equations.emplace_back(line.substr(2, sign - 2), line.substr(sign + 3, line.size() - sign - 4));
  }
  JsonWriter json;
  json.object([&] {
    json.key("requirements").objects(std::array{"R"}, [&](const char* id) {
      json.field("reqid", id).field("project", "p").field("fulltext", "node shall always satisfy holds");
    });
    json.key("variables").objects(equations, [&](const auto& equation) {
      json.field("project", "p").field("component_name", "node").field("idType", "Internal");
      json.field("variable_name", equation.first).field("assignment", equation.second);
    });
  });
  return parse_text(std::move(json).text(), Notation::fret_export);
}

TEST(Lustre, NodesAgreeWithFretOnEveryTemplate) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const Suite suite = vector_suite(Extent::whole);
  const Rendering rendering = suite.render_to(Target::lustre);
  EXPECT_EQ(count_templates(suite, rendering), 288U);
  Verdicts verdicts;
  auto model = rendering.models.begin();
  for (const RenderedRequirement& result : rendering.results) {
    if (!result.is_rendered) continue;
    SCOPED_TRACE(result.text);
    const Specification node = as_export(result.text);
    MonitorOptions options{.margins = false};
    for (const RenderedSymbol& symbol : (model++)->symbols) {
      if (!symbol.variable.empty()) options.columns[symbol.name] = symbol.variable;
    }
    std::size_t run = 0;
    for (Trace trace : suite.traces.at(result.component)) {
      trace.columns.push_back({"last_step", std::vector<double>(trace.steps())});
      trace.columns.back().values.back() = 1;
      verdicts[{result.id, run++}] =
          check(node, std::array<std::size_t, 1>{}, trace.view(), options).flawless()[0].verdict;
    }
  }
  EXPECT_GT(expect_agreement(suite, rendering, verdicts, Agreement::on_failure), 11800U);
}

}  // namespace warrant::test::read_back
