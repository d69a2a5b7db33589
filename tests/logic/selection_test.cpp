#include <warrant/logic/selection.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

Result<SelectedRequirements> chosen_by(const RequirementFilter& filter) {
  return narrow(read_all({export_file(R"([
    {"reqid": "P-1", "project": "A", "status": "completed", "fulltext": "pump shall satisfy a"},
    {"reqid": "P-2", "project": "A", "status": "paused", "fulltext": "pump shall satisfy"},
    {"reqid": "F-1", "project": "B", "status": "completed", "fulltext": "fan shall satisfy a"},
    {"reqid": "F-assumption", "project": "B", "fulltext": "fan shall satisfy"}])")}),
                filter);
}

}  // namespace

TEST(Selection, ListsWidenAndFieldsNarrow) {
  using testing::ElementsAre;
  EXPECT_THAT(chosen_by({})->selection, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(chosen_by({.ids = {"F-1", "P-*"}})->selection, ElementsAre(0, 1, 2));
  EXPECT_THAT(chosen_by({.components = {"pump"}, .statuses = {"Completed"}})->selection, ElementsAre(0));
  EXPECT_THAT(chosen_by({.projects = {"B"}})->selection, ElementsAre(2, 3));
}

TEST(Selection, AnEmptySelectionOrAnIdleEntryIsAnError) {
  EXPECT_FALSE(chosen_by({.ids = {"P-1"}, .projects = {"B"}}).has_value());
  const auto misspelt = chosen_by({.components = {"fan", "pmup"}});
  EXPECT_FALSE(misspelt.has_value());
  EXPECT_EQ(misspelt.diagnostics().back().message, "no requirement has the component 'pmup'");
  EXPECT_FALSE(select_requirements(Specification()).has_value());
}

TEST(Selection, KeepsOnlyTheMistakesThatBearOnIt) {
  EXPECT_TRUE(chosen_by({.ids = {"P-1"}}).ok());
  const auto under_bad_assumption = chosen_by({.ids = {"F-1"}});
  EXPECT_EQ(first_problem(under_bad_assumption), "missing-operand@5:77");
  EXPECT_EQ(std::get<Mistaken>(under_bad_assumption->specification.requirements[3].meaning).diagnostic, 0U);
}

TEST(Selection, NeverLosesASentenceWhoseMistakeComesBeforeItsComponent) {
  const auto chosen =
      narrow(read_all({fretish_file("A: pump shall satisfy a\nB: when && the pump shall satisfy a\n"
                                    "C: when && the fan shall satisfy a\nD: the fuel pump shall satisfy a")}),
             {.components = {"pump"}});
  EXPECT_THAT(chosen->selection, testing::ElementsAre(0, 1, 3));
  EXPECT_EQ(chosen.diagnostics().size(), 2U);
}

TEST(Validate, ChecksAPatternBuiltInCode) {
  Graph graph;
  const Expr on = graph.variable("on", Type::boolean);
  const Expr level = graph.variable("level", Type::real);
  const auto code_of = [&](const Pattern& pattern) {
    const auto checked = validate(graph, pattern);
    return checked.ok() ? "" : checked.diagnostics()[0].code;
  };
  EXPECT_EQ(code_of({.scope = Scope::in, .mode = on, .timing = Timing::within, .duration = {2}, .response = on}), "");
  EXPECT_EQ(code_of({}), "invalid-pattern");
  EXPECT_EQ(code_of({.timing = Timing::until, .response = on}), "invalid-pattern");
  EXPECT_EQ(code_of({.trigger = on, .response = on}), "invalid-pattern");
  EXPECT_EQ(code_of({.response = Expr{99}}), "invalid-pattern");
  EXPECT_EQ(code_of({.response = graph.apply(Op::logical_and, on)}), "invalid-pattern");
  EXPECT_EQ(code_of({.response = level}), "type-mismatch");
  EXPECT_EQ(code_of({.response = graph.both(on, level)}), "type-mismatch");
  EXPECT_EQ(code_of({.response = graph.apply(Op::once, Interval{3, 2}, on)}), "bad-interval");
  EXPECT_EQ(code_of({.timing = Timing::after, .duration = {0.5}, .response = on}), "bad-duration");
  EXPECT_EQ(code_of({.response = on, .probability = ProbabilityBound{Op::less, 2}}), "probability-range");
  EXPECT_FALSE(validate(graph, Formula{level}).ok());
}

}  // namespace warrant::test
