#include "render/suite.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/support/files.hpp>

namespace warrant::test {
namespace {

Trace trace_of_signals(const Json& signals) {
  Trace trace;
  for (const Json& signal : signals.members()) {
    Trace::Column& column = trace.columns.emplace_back(signal.key());
    for (const Json& value : signal.elements()) column.values.push_back(value.number());
  }
  return trace;
}

double random_sample(std::mt19937& random, Type type, bool with_nan) {
  constexpr std::array values{0.0, 1.0, 2.0, 0.0, 1.0, 3.0, -2.0, 60.0, 0.5, -1.25, 2.5};
  if (type == Type::boolean) return static_cast<double>(random() % 2);
  if (type == Type::real && with_nan && random() % 12 == 0) return NAN;
  return values.at(random() % (type == Type::integer ? 8 : values.size()));
}

std::vector<Finding> reference_findings(const Suite& suite, std::span<const std::size_t> selection,
                                        const Trace& trace) {
  const MonitorOptions options{.period = suite.options.period, .tolerance = suite.options.tolerance, .margins = false};
  return check(suite.specification, selection, trace.view(), options).value();
}

/// Whether a NaN may be why a finding is untested. One that blames an assumption does not say.
bool is_doubtful(const Finding& finding, const Trace& trace) {
  const auto says = [&](const char* word) { return finding.explanation.find(word) != std::string::npos; };
  const auto has_nan = [](const Trace::Column& column) {
    return std::ranges::any_of(column.values, [](double value) { return std::isnan(value); });
  };
  return finding.verdict == Verdict::untested &&
         (says("missing") || (says("assumption") && std::ranges::any_of(trace.columns, has_nan)));
}

bool agrees(Verdict theirs, const Finding& ours, const Trace& trace, const RenderedRequirement& result,
            Agreement agreement) {
  const bool is_in_doubt = is_doubtful(ours, trace);
  const bool is_direct_row = result.target == Target::requirements_table && result.is_direct;
  if (is_in_doubt && (agreement == Agreement::on_failure || is_direct_row)) return true;
  if (is_in_doubt && agreement == Agreement::doubt_may_fail) return theirs != Verdict::passed;
  if (agreement != Agreement::on_failure && result.shows_untested) return theirs == ours.verdict;
  return (theirs == Verdict::failed) == (ours.verdict == Verdict::failed);
}

}  // namespace

void Suite::add(const Specification& part, const std::string& prefix) {
  Substitution copies(part.graph, specification.graph);
  const std::size_t first = specification.declarations.size();
  for (Declaration declaration : part.declarations) {
    const Expr original = declaration.variable;
    declaration.variable = specification.graph.variable(part.graph.name(original), part.graph.type(original));
    declaration.component.insert(0, prefix);
    copies.bind(original, declaration.variable);
    specification.declarations.push_back(std::move(declaration));
  }
  const auto move = [&](Expr& expr) { expr = expr ? copies.copy(expr, [](Expr) { return Expr{}; }) : expr; };
  for (Declaration& declaration : std::span(specification.declarations).subspan(first)) move(declaration.definition);
  for (Requirement requirement : part.requirements) {
    requirement.id.insert(0, prefix);
    requirement.component.insert(0, prefix);
    if (auto* formula = std::get_if<Formula>(&requirement.meaning)) move(formula->body);
    if (auto* pattern = std::get_if<Pattern>(&requirement.meaning)) {
      for (Expr* field : {&pattern->mode, &pattern->trigger, &pattern->stop, &pattern->response}) move(*field);
    }
    specification.requirements.push_back(std::move(requirement));
  }
}

void Suite::add_random_traces(std::size_t count, bool with_nan) {
  std::mt19937 random(6);
  for (const Requirement& requirement : specification.requirements) {
    for (std::vector<Trace>& runs = traces[requirement.component]; runs.size() < count;) {
      const std::size_t steps = 1 + random() % 9;
      Trace& trace = runs.emplace_back();
      trace.columns.push_back({"unused", std::vector<double>(steps)});
      for (const Declaration& declaration : specification.declarations) {
        if (declaration.component != requirement.component || declaration.definition) continue;
        Trace::Column& column = trace.columns.emplace_back(specification.graph.name(declaration.variable));
        const Type type = specification.graph.type(declaration.variable);
        for (std::size_t step = 0; step < steps; ++step) column.values.push_back(random_sample(random, type, with_nan));
      }
    }
  }
}

Rendering Suite::render_to(Target target, bool merge) const {
  RenderOptions chosen = options;
  chosen.merge = merge;
  return render_all(specification, target, chosen).flawless();
}

Specification parse_text(const std::string& text, Notation notation) {
  const Document document{notation, Source("requirements", text)};
  return parse_specification({&document, 1}).flawless();
}

Result<Rendering> render_all(const Specification& specification, Target target, const RenderOptions& options) {
  std::vector<std::size_t> selection(specification.requirements.size());
  std::iota(selection.begin(), selection.end(), 0);
  return render(specification, selection, {&target, 1}, options);
}

Suite vector_suite(Extent extent) {
  const bool is_sample = extent == Extent::sample && std::getenv("WARRANT_ALL_VECTORS") == nullptr;
  Suite suite;
  std::set<std::string> templates;
  std::istringstream lines(read_file(conformance_dir() / "fret/verdicts.jsonl").value());
  for (std::string line; std::getline(lines, line);) {
    const Json sentence = parse_json(Source("verdicts.jsonl", line)).value();
    const std::string& id = sentence.at("id").string();
    if (is_sample && id.starts_with("v-key") && !templates.insert(sentence.at("key").string()).second) continue;
    suite.add(parse_requirement(sentence.at("text").string()).value(), id + "-");
    const Requirement& requirement = suite.specification.requirements.back();
    std::vector<Trace>& traces = suite.traces[requirement.component];
    std::map<bool, std::size_t> outcomes;
    for (const Json& vector : sentence.at("traces").elements()) {
      const bool holds = vector.at("holds").boolean();
      if (is_sample && ++outcomes[holds] % 3 != 1) continue;
      suite.holds[{requirement.id, traces.size()}] = holds;
      traces.push_back(trace_of_signals(vector.at("signals")));
    }
  }
  return suite;
}

std::vector<Specification> case_studies(bool with_supplement) {
  std::vector<Specification> studies;
  for (const char* name : {"fsm_reqts_and_vars.json", "LM_reqts_and_vars.json", "LM_requirements.json"}) {
    std::vector<std::filesystem::path> paths{conformance_dir() / "fret/case-studies" / name};
    if (with_supplement && studies.size() == 2)
      paths.push_back(source_dir() / "tests/logic/nonlinear_guidance.fretish");
    studies.push_back(load_specification(paths).value());
  }
  return studies;
}

Suite feature_suite() {
  Suite suite;
  suite.options = {.period = 0.4, .tolerance = 0.5};
  const std::filesystem::path folder = source_dir() / "tests/render";
  for (const char* name : {"features.fretish", "features.mtl"}) {
    suite.add(load_specification(std::array{folder / name}).flawless(), "");
  }
  return suite;
}

std::size_t expect_agreement(const Suite& suite, const Rendering& rendering, const Verdicts& verdicts,
                             Agreement agreement) {
  std::map<std::string, std::vector<std::size_t>> components;
  for (std::size_t i = 0; i < rendering.results.size(); ++i) {
    if (rendering.results[i].is_rendered) components[rendering.results[i].component].push_back(i);
  }
  std::size_t compared = 0;
  std::set<std::string> wrong;
  for (const auto& [component, selection] : components) {
    const std::vector<Trace>& traces = suite.traces.at(component);
    for (std::size_t run = 0; run < traces.size() && wrong.size() < 8; ++run) {
      for (const Finding& finding : reference_findings(suite, selection, traces[run])) {
        const RenderedRequirement& result = rendering.results[finding.requirement];
        const auto found = verdicts.find({result.id, run});
        const Verdict verdict = found == verdicts.end() ? Verdict::untested : found->second;
        const auto holds = suite.holds.find({result.id, run});
        const bool agrees_with_fret = holds == suite.holds.end() || holds->second == (verdict != Verdict::failed);
        ++compared;
        if ((agrees_with_fret && agrees(verdict, finding, traces[run], result, agreement)) ||
            !wrong.insert(result.id).second)
          continue;
        ADD_FAILURE() << result.id << ": " << suite.specification.requirements[finding.requirement].text << "\nrun "
                      << run << " is " << name_of(verdict) << ", but our monitor says " << name_of(finding.verdict)
                      << ": " << finding.explanation << "\n"
                      << result.precondition << "\n"
                      << result.postcondition << "\n"
                      << result.text;
      }
    }
  }
  return compared;
}

std::string template_of(const Pattern& pattern) {
  return fmt::format("{},{},{}", key_of(pattern.scope), key_of(pattern.condition), key_of(pattern.timing));
}

std::size_t count_templates(const Suite& suite, const Rendering& rendering) {
  std::set<std::string> templates;
  for (std::size_t i = 0; i < rendering.results.size(); ++i) {
    const Requirement& requirement = suite.specification.requirements[i];
    if (rendering.results[i].is_rendered) {
      templates.insert(template_of(std::get<Pattern>(requirement.meaning)));
    } else {
      const auto has = [&](const char* word) { return lower_case(requirement.text).find(word) != std::string::npos; };
      EXPECT_TRUE(has("persists") || has("occurs") || has("nextocc") || has("next occurrence"))
          << requirement.text << ": " << rendering.results[i].reason;
    }
  }
  return templates.size();
}

const std::vector<double>& column_of(const Trace& trace, const RenderedSymbol& symbol, std::size_t element) {
  const std::string name = symbol.size == 0 ? symbol.variable : fmt::format("{}[{}]", symbol.variable, element + 1);
  const auto found = std::ranges::find(trace.columns, name, &Trace::Column::name);
  if (found == trace.columns.end()) fail("no-column", "the trace has no column " + name);
  return found->values;
}

bool is_installed(const std::string& program) {
  return run_program({"sh", "-c", "command -v \"$0\"", program}).code == 0;
}

}  // namespace warrant::test
