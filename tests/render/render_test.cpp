#include <cmath>

#include <gmock/gmock.h>

#include <warrant/logic/specify.hpp>
#include <warrant/support/files.hpp>

#include "render/suite.hpp"

namespace warrant::test::render_calls {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Target table = Target::requirements_table;

Rendering rendered(const std::string& text, Target target, const RenderOptions& options = {}) {
  return render_all(parse_text(text), target, options).flawless();
}

std::vector<std::string> symbol_names(const RenderedModel& model) {
  std::vector<std::string> names(model.symbols.size());
  std::ranges::transform(model.symbols, names.begin(), &RenderedSymbol::name);
  return names;
}

TEST(CaseStudies, RenderToBothBlocks) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for (const bool with_supplement : {false, true}) {
    const std::vector<Specification> studies = case_studies(with_supplement);
    for (const Target target : all_targets) {
      SCOPED_TRACE(name_of(target));
      RenderCount total;
      for (const Specification& study : studies) {
        const RenderCount count = count_results(render_all(study, target, {.period = 1}).flawless()).front();
        total.direct += count.direct;
        total.through_helpers += count.through_helpers;
        total.not_rendered += count.not_rendered;
      }
      EXPECT_EQ(total.direct + total.through_helpers, with_supplement ? 120U : 113U);
      EXPECT_EQ(total.not_rendered, with_supplement ? 2U : 9U);
      EXPECT_GE(total.direct, target == table ? 91U : 0U);
    }
  }
}

TEST(TableRow, IsDirectWhereTheBlockAllows) {
  struct Row {
    const char *sentence, *precondition, *postcondition;
  };
  constexpr Row rows[] = {
      {"p shall always satisfy lit", "", "lit == true"},
      {"p shall never satisfy y > 2", "", "~(y > 2)"},
      {"p shall immediately satisfy lit", "isStartup == true", "lit == true"},
      {"in m p shall always satisfy x > limit -> y = 0", "m && x > 3", "y == 0"},
      {"upon go p shall immediately satisfy !lit", "go && ~prev(go)", "~lit"},
      {"upon x > 1 p shall immediately satisfy lit", "x > 1 && ~(~isStartup && prev(x) > 1)", "lit == true"},
      {"whenever go p shall at the next timepoint satisfy lit", "prev(go) == true", "lit == true"},
      {"whenever preBool(false, lit) p shall immediately satisfy y > 0", "prev(lit) == true", "y > 0"},
      {"p shall always satisfy lit -> y > 0", "", "~lit || y > 0"},
      {"p shall always satisfy y > 0 | !go", "go == true", "y > 0"},
      {"p shall always satisfy lit <-> go", "", "lit == go"},
      {"p shall always satisfy y > preReal(7.0, x)", "", "y > prev(x)"},
      {"p shall always satisfy y = ite(go, x, 0)", "", "(go && y == x) || (~go && y == 0)"},
      {"p shall always satisfy y <= twice * 3", "", "y <= (x + x) * 3"},
      {"p shall always satisfy v[2] < i / 2", "", "v(2) < double(i) / 2"}};
  for (const Row& row : rows) {
    SCOPED_TRACE(row.sentence);
    const std::string declarations =
        "input go, m: boolean\ninput x: real\ninput i: integer\noutput lit: boolean\noutput y: real\n"
        "output v: real[4]\nconstant limit = 3\ninternal twice = x + x\nR: ";
    const RenderedRequirement result = rendered(declarations + row.sentence, table).results.front();
    EXPECT_TRUE(result.is_direct) << result.reason;
    EXPECT_EQ(result.precondition, row.precondition);
    EXPECT_EQ(result.postcondition, row.postcondition);
  }
}

TEST(TableRow, OwnsUpToAGuardInsideADefinition) {
  const std::string text = "input go\noutput lit\ninternal ok = go -> lit\nR: p shall always satisfy ok";
  EXPECT_FALSE(rendered(text, table).results.front().shows_untested);
}

TEST(English, NamesAGuardThatIsSpeltAsADisjunction) {
  const auto english = [](const char* text) { return rendered(text, Target::english).results.front().text; };
  EXPECT_THAT(english("R: p shall always satisfy !go | lit"), HasSubstr("`!go` is false"));
  EXPECT_THAT(english("R: p shall eventually satisfy !go | lit"), ::testing::Not(HasSubstr("`!go` is false")));
}

TEST(TableRow, DeclaresTypesSizesRolesAndInitialValues) {
  const Rendering rendering = rendered(
      "component p\ninput x: real\noutput v: real[4]\nR: p shall always satisfy v[2] > preReal(7.0, x)", table);
  EXPECT_THAT(rendering.files[0].content, HasSubstr("'Name', 'v', 'Scope', 'Input', 'Type', 'double');\n"
                                                    "symbol.Size = '4';\nsymbol.IsDesignOutput = true;\n"));
  EXPECT_THAT(rendering.files[0].content, HasSubstr("symbol.Size = '1';\nsymbol.InitialValue = '7';\n"));
}

TEST(Render, AppliesTheToleranceToRealsAlone) {
  const std::string text = "input i: integer\noutput y: real\nR: p shall always satisfy i = 1 -> y != 2";
  const RenderedRequirement row = rendered(text, table, {.tolerance = 0.25}).results.front();
  EXPECT_EQ(row.precondition, "double(i) == 1");
  EXPECT_EQ(row.postcondition, "abs(y - 2) > 0.25");
}

TEST(Render, WritesTheFormulasOfTheDefinitions) {
  const std::string text = "R: upon go the arm shall within 3 ticks satisfy home";
  EXPECT_EQ(rendered(text, Target::ltl_past).results[0].text, "H (!((!home) S[3,3] (go & !(Y go) & !home)))");
  EXPECT_EQ(rendered("R: whenever go the arm shall eventually satisfy home", Target::ltl_future).results[0].text,
            "G (go -> F home)");
}

TEST(English, SpellsOutWhatSurprises) {
  const auto english = [](const std::string& sentence) {
    std::string words;
    const Rendering rendering = rendered("R: " + sentence, Target::english);
    for (const char c : rendering.results[0].text) {
      if (!trim({&c, 1}).empty() || !words.ends_with(' ')) words += c == '\n' ? ' ' : c;
    }
    return words;
  };
  EXPECT_THAT(english("the fan shall for 1 tick satisfy spin"),
              HasSubstr("`spin` must be true (that covers 2 samples)"));
  EXPECT_THAT(english("the fan shall after 2 ticks satisfy spin"), HasSubstr("must be false (that covers 3 samples)"));
  EXPECT_THAT(english("the fan shall satisfy spin"), HasSubstr("The obligation falls due"));
  EXPECT_THAT(english("only in eco the fan shall always satisfy spin"),
              HasSubstr("at some later step of the interval, `spin` must be false"));
  EXPECT_THAT(english("the fan shall within 2 seconds satisfy spin"), HasSubstr("at most 2 seconds after it"));
  EXPECT_THAT(english("the fan shall never satisfy persisted(3, hot)"), HasSubstr("n + 1 samples"));
  EXPECT_THAT(english("the fan shall with probability >= 0.9 always satisfy spin"), HasSubstr("must be >= 0.9"));
}

TEST(English, DiffersBetweenTemplatesThatDiffer) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const Suite suite = vector_suite(Extent::sample);
  EXPECT_EQ(count_templates(suite, suite.render_to(Target::english)), 288U);
  std::map<std::string, std::string> formulas;  // By the English.
  for (int key = 0; key < 288; ++key) {
    PatternForm form{.scope = Scope(key / 36), .condition = Condition(key / 12 % 3), .timing = Timing(key % 12)};
    form.mode = form.scope == Scope::none ? "" : "m";
    form.trigger = form.condition == Condition::none ? "" : "c";
    form.stop = form.timing >= Timing::until ? "s" : "";
    form.duration.amount = form.timing >= Timing::within && form.timing <= Timing::after ? 2 : 0;
    form.response = "r";
    const Specification specification = specify(form).value();
    const std::string formula = render_all(specification, Target::ltl_past)->results[0].text;
    EXPECT_EQ(formulas.try_emplace(render_all(specification, Target::english)->results[0].text, formula).first->second,
              formula);
  }
  EXPECT_EQ(formulas.size(), 288U - 24U);  // No timing means `eventually`.
}

TEST(Render, GivesAReasonForAllThatItLeavesOut) {
  const Document document{Notation::fretish, Source("a.fretish", R"(
A: "The fan is quiet."
B: the fan shall always satisfy spin &
C: the fan shall with probability > 0.5 always satisfy spin
D: the fan shall within 2 seconds satisfy spin
E: the fan shall always satisfy nextOcc(spin, hot)
F: the fan shall always satisfy spin
G [assumption]: the pump shall always satisfy nextOcc(a, b)
H: the pump shall always satisfy on)")};
  const Result<Rendering> result = render(narrow(parse_specification({&document, 1})), std::array{Target::c});
  const auto reason = [](const char* part) { return Field(&RenderedRequirement::reason, HasSubstr(part)); };
  EXPECT_THAT(result->results, ElementsAre(reason("prose"), reason("mistake"), reason("probability"), reason("period"),
                                           reason("ahead"), Field(&RenderedRequirement::is_rendered, true),
                                           reason("ahead"), reason("rests on the assumption G")));
  EXPECT_THAT(result->files[0].content, HasSubstr("Left out: B, because it has a mistake"));
  ASSERT_EQ(result.diagnostics().size(), 2U);
  EXPECT_EQ(result.diagnostics()[1].code, "no-period");
  EXPECT_EQ(result.diagnostics()[1].where.line, 5U);
  EXPECT_THAT(describe(result.value()), HasSubstr("c: 1 of 8 rendered (1 direct, 0 through helpers), 7 not rendered"));
}

TEST(Render, BringsTheAssumptionsOfWhatIsChosen) {
  const Specification specification = parse_text(
      "A [assumption]: p shall always satisfy a\nB: p shall always satisfy b\nC: p shall always satisfy c\n"
      "D [assumption]: q shall always satisfy d\nE: q shall always satisfy e");
  const auto id = [](const char* text) { return Field(&RenderedRequirement::id, text); };
  EXPECT_THAT(render(specification, std::array<std::size_t, 1>{2}, std::array{table})->results,
              ElementsAre(id("A"), id("C")));
  EXPECT_EQ(render(specification, std::array<std::size_t, 1>{3}, std::array{table})->results[0].reason,
            "a table cannot hold assumptions alone");
}

TEST(Render, PutsEachComponentUnderAGeneralAssumption) {
  const std::string components = "P: the pump shall always satisfy wet -> run\nF: the fan shall always satisfy spin\n";
  const std::string general = "A [assumption]: the environment shall always satisfy !(wet & cold)";
  const Rendering rendering = rendered(components + general, Target::c);
  ASSERT_EQ(rendering.models.size(), 2U);
  EXPECT_THAT(symbol_names(rendering.models[0]), ElementsAre("wet", "cold", "run"));
  EXPECT_THAT(symbol_names(rendering.models[1]), ElementsAre("wet", "cold", "spin"));

  const std::string own = "A [assumption]: the pump shall always satisfy !(wet & cold)";
  EXPECT_EQ(rendering.results[0].text, rendered(components + own, Target::c).results[0].text);
  EXPECT_THAT(rendering.results[1].text, HasSubstr("assumed"));

  const Rendering refused = rendered(components + "A [assumption]: the sky shall always satisfy nextOcc(a, b)", table);
  EXPECT_THAT(refused.results[1].reason, HasSubstr("rests on the assumption A"));
}

TEST(Render, GivesAVectorItsDeclaredSize) {
  const Rendering rendering = rendered(
      "output v: real[4]\ninput w: real[3]\nR: the arm shall always satisfy v[2] > 0\n"
      "A [assumption]: the world shall always satisfy w[1] > 0",
      Target::c);
  EXPECT_THAT(rendering.models.at(0).symbols,
              ElementsAre(Field(&RenderedSymbol::size, 3U), Field(&RenderedSymbol::size, 4U)));
}

TEST(Render, KeepsTheSignalsOfMergedComponentsApart) {
  const std::string text = "A: the fan shall always satisfy hot -> on\nB: the pump shall always satisfy on";
  const Rendering apart = rendered(text, table);
  ASSERT_EQ(apart.models.size(), 2U);
  EXPECT_THAT(symbol_names(apart.models[1]), ElementsAre("on_1"));  // `on` is a word of Stateflow.
  const Rendering merged = rendered(text, table, {.merge = true, .merged_name = "plant"});
  EXPECT_THAT(merged.files, ElementsAre(Field(&RenderedFile::name, "build_plant_rt.m")));
  EXPECT_THAT(symbol_names(merged.models[0]), ElementsAre("hot", "fan_on", "pump_on"));
}

TEST(Render, KeepsUsersTextInsideCommentsAndStrings) {
  const std::string hostile = "x\nINJECTED\rINJECTED\xE2\x80\xA8INJECTED */ /* ?\?/\nINJECTED '' \xFF \\";
  Graph graph;
  const Pattern pattern{.timing = Timing::within, .duration = {2}, .response = graph.variable(hostile, Type::boolean)};
  Specification specification = specify(graph, pattern, hostile, "../" + hostile).value();
  specification.requirements[0].text = hostile;
  for (const Target target : all_targets) {
    for (const RenderedFile& file : render_all(specification, target).flawless().files) {
      SCOPED_TRACE(file.content);
      EXPECT_THAT(file.name, ::testing::MatchesRegex("[A-Za-z0-9_]+\\.[a-z]+"));
      EXPECT_FALSE(find_invalid_text(file.content));
      for (const char* escape : {"\r", "\xE2\x80\xA8"}) EXPECT_THAT(file.content, Not(HasSubstr(escape)));
      EXPECT_TRUE(target == Target::english || file.content.find("\nINJECTED") == std::string::npos);
      if (target != Target::c) continue;
      for (const char* escape : {"?\?", "\\\n"}) EXPECT_THAT(file.content, Not(HasSubstr(escape)));
    }
  }
}

TEST(Render, GivesComponentsFilesThatDifferInMoreThanCase) {
  const Rendering rendering = rendered("A: Fan shall satisfy a\nB: fan shall satisfy b", Target::lustre);
  EXPECT_THAT(rendering.files, ElementsAre(Field(&RenderedFile::name, "Fan_contract.lus"),
                                           Field(&RenderedFile::name, "fan_1_contract.lus")));
}

TEST(Render, TakesAPatternThatIsBuiltInCode) {
  Graph graph;
  const Expr go = graph.variable("go", Type::boolean);
  Pattern pattern{.condition = Condition::regular,
                  .trigger = go,
                  .timing = Timing::within,
                  .duration = {3},
                  .response = graph.variable("home", Type::boolean)};
  const Specification built = specify(graph, pattern, "R", "arm").value();
  const PatternForm form{.component = "arm",
                         .condition = Condition::regular,
                         .trigger = "go",
                         .timing = Timing::within,
                         .duration = {3},
                         .response = "home"};
  for (const Target target : all_targets) {
    const std::string written =
        rendered("R: upon go the arm shall within 3 ticks satisfy home", target).results[0].text;
    EXPECT_EQ(render_all(built, target)->results[0].text, written);
    EXPECT_EQ(render_all(specify(form).value(), target)->results[0].text, written);
  }
  pattern.trigger = {};
  EXPECT_EQ(first_problem(specify(graph, pattern)), "invalid-pattern@0:0");
}

TEST(Render, ReportsTheMistakesOfRequirementsWithItsOwn) {
  const Document document{Notation::fretish, Source("a.fretish", "A: p shall satisfy a\nB: p shall b")};
  const auto result = render(narrow(parse_specification({&document, 1})), all_targets, {.period = 0});
  EXPECT_THAT(result.diagnostics(),
              ElementsAre(Field(&Diagnostic::code, "missing-satisfy"), Field(&Diagnostic::code, "bad-period")));
}

TEST(Render, RefusesWrongOptions) {
  const Specification specification = parse_text("R: p shall satisfy a");
  EXPECT_EQ(first_problem(render_all(specification, table, {.period = 0})), "bad-period@0:0");
  EXPECT_EQ(first_problem(render_all(specification, table, {.tolerance = -1})), "bad-tolerance@0:0");
  EXPECT_EQ(first_problem(render_all(specification, table, {.stop_time = NAN})), "bad-stop-time@0:0");
  EXPECT_EQ(first_problem(render(specification, {}, all_targets)), "no-requirements@0:0");
  EXPECT_EQ(find_targets(std::array<std::string, 1>{"ltl_past"}).diagnostics()[0].hint, "did you mean 'ltl-past'?");
}

TEST(Render, CopesWithDeepAndExplosiveExpressions) {
  Graph graph;
  const Expr x = graph.variable("x", Type::real);
  Expr sum = x;
  for (int i = 0; i < 5000; ++i) sum = graph.apply(Op::add, graph.apply(Op::multiply, sum, sum), x);
  const Expr response = graph.apply(Op::less, sum, x);
  const Specification specification = specify(graph, {.timing = Timing::always, .response = response}).value();
  for (const Target target : all_targets) {
    const RenderedRequirement result = render_all(specification, target)->results[0];
    EXPECT_EQ(result.is_rendered, target != Target::ltl_past && target != Target::ltl_future) << result.reason;
    EXPECT_LT(result.text.size(), 500'000U);
  }
}

TEST(WriteFiles, ReplacesItsOwnFilesAndNoOthers) {
  const ScratchDir scratch;
  const Rendering rendering = rendered("R: the fan shall always satisfy spin", Target::c);
  EXPECT_TRUE(write_files(rendering, scratch.path() / "new").ok());
  EXPECT_TRUE(write_files(rendering, scratch.path() / "new").ok());
  EXPECT_EQ(read_file(scratch.path() / "new/fan_monitor.c").value(), rendering.files[1].content);

  const std::string path = scratch.write("fan_monitor.c", "int mine;\n");
  EXPECT_EQ(first_problem(write_files(rendering, scratch.path())), "foreign-file@0:0");
  EXPECT_EQ(read_file(path).value(), "int mine;\n");
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "fan_monitor.h"));
}

}  // namespace warrant::test::render_calls
