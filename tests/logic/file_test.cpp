#include <fmt/core.h>

#include "reading.hpp"

namespace warrant::test {

TEST(EntryFile, EntriesRunOverLinesAndAroundComments) {
  for (const std::string_view line_end : {"\n", "\r\n", "\r"}) {
    std::string text;
    for (const char* line : {"# The pump: part 1", "REQ#1 a: when go  # the button", "  # note: indented",
                             "  the pump shall satisfy", "    input & \"b # c\"", "", "\u00A0\"x: y\": \"Prose that",
                             "   says: more # of it\"", "input: the pump", "shall always satisfy", "a", "& b"}) {
      text.append(line).append(line_end);
    }
    const auto parsed = read_all({fretish_file(text)});
    ASSERT_EQ(kinds_of(parsed), "REQ#1 a=formal x: y=prose input=formal") << to_string(parsed.diagnostics());
    EXPECT_EQ(parsed->requirements[0].text, "when go the pump shall satisfy input & \"b # c\"");
    EXPECT_EQ(parsed->requirements[1].text, "\"Prose that says: more # of it\"");
    EXPECT_EQ(parsed->requirements[2].where.line, 9U);
    EXPECT_EQ(shape_of(parsed), "(and a b)");
  }
}

TEST(EntryFile, ReportsAllMistakesAndKeepsTheRest) {
  const auto parsed =
      read_all({fretish_file("A: rig shall satisfy a\nthe rig shall satisfy b\nB: rig shall satisfy \"c\nC: rig "
                             "shall\n  satisfy (d\nD: rig shall satisfy e\n")});
  EXPECT_EQ(kinds_of(parsed), "A=formal B=mistaken C=mistaken D=formal");
  ASSERT_EQ(parsed.diagnostics().size(), 3U);
  EXPECT_EQ(first_problem(parsed), "missing-id@2:1");
  EXPECT_EQ(parsed.diagnostics()[2].where, (Location{"a.fretish", 5, 11}));
  EXPECT_EQ(std::get<Mistaken>(parsed->requirements[2].meaning).diagnostic, 2U);
}

TEST(EntryFile, NoContinuationIsCutOffAndNoEntryIsTakenForADeclaration) {
  const auto parsed =
      read_all({fretish_file("Input range 1: rig shall satisfy a\nOutput 2: \"Prose.\"\nA: rig shall satisfy a\nand b\n"
                             "B: rig shall satisfy \"open\n# note: none\nC: rig shall satisfy a\n  & b# note: c\n")});
  EXPECT_EQ(kinds_of(parsed), "Input range 1=formal Output 2=prose A=mistaken B=mistaken C=formal");
  EXPECT_EQ(to_prefix(parsed->graph, last_body(parsed.value())), "(and a b)");
}

TEST(EntryFile, MarksGiveAnchorsAssumptionsAndParents) {
  const auto parsed =
      read_all({mtl_file("A: a\ncomponent arm\nB [first, parent A]: G b\nC [Last, assumption]: H c\n"
                         "D_Assumption[2] [status paused]: d\nE [frist]: e\n")});
  EXPECT_EQ(kinds_of(parsed), "A=formal B=formal C=formal D_Assumption[2]=formal E=mistaken");
  const auto& all = parsed->requirements;
  EXPECT_EQ(std::get<Formula>(all[0].meaning).anchor, Formula::Anchor::every_step);
  EXPECT_EQ(std::get<Formula>(all[1].meaning).anchor, Formula::Anchor::first_step);
  EXPECT_EQ(std::get<Formula>(all[2].meaning).anchor, Formula::Anchor::last_step);
  EXPECT_EQ(all[1].parent, "A");
  EXPECT_EQ(all[1].component, "arm");
  EXPECT_EQ(all[3].status, "paused");
  EXPECT_TRUE(!all[1].is_assumption && all[2].is_assumption && all[3].is_assumption);
  EXPECT_EQ(first_problem(parsed), "unknown-mark@6:4");
}

TEST(EntryFile, ARepeatedIdShowsBothPlaces) {
  const auto parsed =
      read_all({fretish_file("A: rig shall satisfy a\nA: rig  shall satisfy a\nA: rig shall satisfy b")});
  EXPECT_EQ(kinds_of(parsed), "A=formal A=mistaken");
  EXPECT_EQ(parsed.diagnostics()[0].severity, Severity::warning);
  EXPECT_THAT(to_string(parsed.diagnostics()[1]),
              testing::StartsWith("a.fretish:3:1: error[duplicate-id]: the id 'A' is also given at a.fretish:1:1"));
}

TEST(Declarations, ApplyToAllComponentsOrToOne) {
  const auto parsed = read_all({fretish_file(R"(
    constant limit = 1
    component pump
      constant limit = 2.5
      input speed, load: integer
      output spare: boolean[2]
      column speed = "Speed [rpm]"
    component *
    A: pump shall satisfy speed < limit
    B: fan shall satisfy speed < limit
  )")});
  ASSERT_THAT(parsed.diagnostics(), testing::IsEmpty());
  EXPECT_EQ(to_prefix(parsed->graph, std::get<Pattern>(parsed->requirements[0].meaning).response), "(< speed 2.5)");
  EXPECT_EQ(shape_of(parsed), "(< speed 1)");
  const Declaration& speed = declaration_of(parsed.value(), "speed");
  EXPECT_EQ(speed.role, Declaration::Role::input);
  EXPECT_EQ(speed.column, "Speed [rpm]");
  EXPECT_EQ(parsed->graph.type(speed.variable), Type::integer);
  EXPECT_EQ(declaration_of(parsed.value(), "spare[2]").role, Declaration::Role::output);
}

TEST(Declarations, AHeadingThatNamesNoComponentIsPointedOut) {
  const auto parsed = read_response("a", "component Rig\ninput a");
  EXPECT_EQ(first_problem(parsed), "unknown-component@2:11");
  EXPECT_EQ(parsed.diagnostics()[0].hint, "did you mean 'rig'?");
}

TEST(Declarations, AColumnThatWouldBeIgnoredIsPointedOut) {
  EXPECT_TRUE(read_response("speed > 0", "column speed = \"v\"").diagnostics().empty());
  const auto misspelt = read_response("speed > 0", "column sped = \"v\"");
  EXPECT_TRUE(misspelt.ok());
  EXPECT_EQ(misspelt.diagnostics().at(0).code, "unused-column");
  const auto clock = read_response("speed > 0", "column time = \"stamp\"");
  EXPECT_FALSE(clock.ok());
  EXPECT_THAT(clock.diagnostics().at(0).hint, ::testing::HasSubstr("--map time="));
}

TEST(Declarations, FunctionsExpandWithTheirOwnParameters) {
  const char* const functions =
      "function dist(x, y) = abs(x - y)\nfunction near(y, x) = dist(y, x) < gap\n"
      "function stable() = persisted(2, near(p, q))\nfunction head(v) = v(1)";
  EXPECT_EQ(shape_of(read_response("dist(y, dist(x, 1)) < 5.0", functions)), "(< (abs (- y (abs (- x 1)))) 5)");
  EXPECT_EQ(shape_of(read_response("stable()", functions)), "(persisted[0,2] (< (abs (- p q)) gap))");
  EXPECT_EQ(shape_of(read_response("head([a, b])", functions)), "a");
  EXPECT_EQ(first_problem(read_response("near(true, 1)", functions)), "type-mismatch@1:22");
  EXPECT_EQ(shape_of(read_response("dist(x) > 1", functions)), "argument-count");
  EXPECT_EQ(shape_of(read_response("sin(x) > 1", "function sin(a) = a")), "(> x 1)");
}

TEST(Declarations, AnInternalVariableMayUseItsPreviousValue) {
  const auto parsed =
      read_response("total >= 0", "internal total = before_now + x\ninternal before_now = preReal(0, total)");
  EXPECT_EQ(value_at(parsed.value(), declaration_of(parsed.value(), "total").variable, {{"x", {1, 2, 4}}}, 2), 7);
}

TEST(Declarations, AMistakeSpoilsWhatUsesItAndNothingElse) {
  constexpr std::pair<std::string_view, std::string_view> rows[] = {
      {"constant k = 5 +", "missing-operand"},
      {"constant k = y", "not-constant"},
      {"constant k: integer = 0.5", "type-mismatch"},
      {"input k: rael", "unknown-type"},
      {"input k: real[0]", "vector-size"},
      {"input k: real\ninput k: boolean", "duplicate-declaration"},
      {"input k: real[2]\ncolumn k = a", "column-count"},
      {"internal k = j + 1\ninternal j = k", "circular-definition"},
      {"constant k = j\nconstant j = k", "not-constant"},
      {"internal k = preReal(0, j)\ninternal j = k + i\ninternal i = !1", "type-mismatch"},
      {"internal k = ite(occurred(2, a), 1, 0)", "temporal-definition"},
      {"internal k = f(1)\nfunction f(a) = g(a)\nfunction g(a) = f(a)", "recursive-function"},
  };
  for (const auto& [declarations, code] : rows) {
    SCOPED_TRACE(declarations);
    const auto parsed =
        read_all({fretish_file(fmt::format("A: rig shall satisfy k > 1\nB: rig shall satisfy b\n{}", declarations))});
    EXPECT_EQ(kinds_of(parsed), "A=mistaken B=formal");
    EXPECT_EQ(first_problem(parsed), "broken-declaration@1:22");
    EXPECT_EQ(parsed.diagnostics().at(1).code, code);
    EXPECT_EQ(shape_of(read_response("unrelated", declarations)), code);
  }
}

TEST(Declarations, ExpansionIsBounded) {
  std::string doubling = "function f0(a) = a + 1\n";
  for (int i = 1; i <= 60; ++i) doubling += fmt::format("function f{0}(a) = f{1}(a) + f{1}(a + 1)\n", i, i - 1);
  EXPECT_TRUE(read_response("f10(x) > 0", doubling).ok());
  EXPECT_EQ(shape_of(read_response("f60(x) > 0", doubling)), "too-large");
  EXPECT_EQ(shape_of(read_response("median(v) > 0", "input v: real[10000]")), "too-large");
}

TEST(Declarations, CopyingThemIntoEachComponentIsBounded) {
  std::string text = "internal shared = x > 0 | " + repeated("true | ", 50'000) + "true\n";
  for (int i = 0; i < 100; ++i) text += fmt::format("R{0}: unit{0} shall satisfy shared\n", i);
  const auto parsed = read_all({fretish_file(text)});
  EXPECT_EQ(shape_of(parsed), "too-large");
  EXPECT_TRUE(parsed->requirements.front().is_formal());
  EXPECT_FALSE(parsed->requirements.back().is_formal());
}

TEST(Declarations, ALongChainOfDefinitionsCostsNoStack) {
  std::string chain;
  for (int i = 0; i < 20'000; ++i) chain += fmt::format("internal v{} = v{} + 1\n", i, i + 1);
  const auto parsed = read_response("v0 > 0", chain);
  EXPECT_TRUE(parsed.ok());
  EXPECT_EQ(parsed->declarations.size(), 20'001U);
}

}  // namespace warrant::test
