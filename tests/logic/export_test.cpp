

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

std::string requirement_record(std::string_view id, std::string_view text, std::string_view project = "P") {
  return fmt::format(R"({{"reqid": "{}", "project": "{}", "fulltext": "{}"}})", id, project, text);
}

std::string variable_record(std::string_view name, std::string_view role, std::string_view type,
                            std::string_view definition = "", std::string_view project = "P") {
  return fmt::format(R"({{"variable_name": "{}", "project": "{}", "component_name": "rig", "idType": "{}",
                          "dataType": "{}", "{}": "{}", "modeldoc": false}})",
                     name, project, role, type, role == "Mode" ? "modeRequirement" : "assignment", definition);
}

Document export_of(const std::vector<std::string>& requirements, const std::vector<std::string>& variables) {
  return export_file(
      fmt::format(R"({{"requirements": [{}], "variables": [{}]}})", join(requirements), join(variables)));
}

/// The values that a Lustre assignment has on x = 1, 2, 4, 8 and p = 0, 1, 1, 0.
std::vector<double> values_of_assignment(std::string_view type, std::string_view assignment) {
  const auto parsed = read_all(
      {export_of({requirement_record("A", "rig shall satisfy y = y")},
                 {variable_record("y", "Internal", type, assignment), variable_record("x", "Input", "int32")})});
  EXPECT_TRUE(parsed.ok()) << to_string(parsed.diagnostics());
  const Expr y = parsed->graph[last_body(parsed.value())].slots[0];
  std::vector<double> values(4);
  for (std::size_t step = 0; step < values.size(); ++step) {
    values[step] = value_at(parsed.value(), y, {{"x", {1, 2, 4, 8}}, {"p", {0, 1, 1, 0}}}, step);
  }
  return values;
}

}  // namespace

TEST(Export, ABareArrayLoadsWithItsProseAndInferredTypes) {
  const auto parsed = read_all({export_file(R"([
    {"reqid": "A", "fulltext": "", "semantics": {}},
    {"reqid": "B", "fulltext": "\"It is quiet.\"", "status": null},
    {"reqid": "C", "fulltext": "pump\nshall satisfy a &", "semantics": {"component_name": "old"}},
    {"reqid": "D_assumption", "parent_reqid": "A", "status": "completed", "rationale": "Why.",
     "fulltext": " rig shall always\n satisfy x > 1 ", "semantics": {"timing": "never"}}])")});
  EXPECT_EQ(kinds_of(parsed), "A=prose B=prose C=mistaken D_assumption=formal");
  EXPECT_EQ(first_problem(parsed), "missing-operand@4:56");
  EXPECT_EQ(parsed->requirements[2].component, "pump");
  const Requirement& last = parsed->requirements[3];
  EXPECT_EQ(std::get<Pattern>(last.meaning).timing, Timing::always);
  EXPECT_TRUE(last.is_assumption);
  EXPECT_EQ(last.parent + last.status + last.rationale, "AcompletedWhy.");
  EXPECT_FALSE(declaration_of(parsed.value(), "x").type_is_declared);
}

TEST(Export, VariablesMayComeInAnotherFile) {
  const std::string requirements = "[" + requirement_record("A", "in hot mode rig shall satisfy n < top") + "]";
  const std::string variables = join(std::vector{
      variable_record("n", "Output", "unsigned integer"), variable_record("top", "Internal", "double", "2.5"),
      variable_record("hot", "Mode", "", "n > 1 and not cold"),
      std::string(R"({"modeldoc": true, "variable_name": "n", "dataType": ["double"]})")});
  for (const std::string& layout : {"[" + variables + "]", "{\"variables\": [" + variables + "]}"}) {
    const auto parsed = read_all({export_file(requirements), export_file(layout)});
    EXPECT_EQ(shape_of(parsed), "(< n 2.5)");
    EXPECT_EQ(declaration_of(parsed.value(), "n").role, Declaration::Role::output);
    EXPECT_EQ(to_prefix(parsed->graph, declaration_of(parsed.value(), "hot").definition), "(and (> n 1) (not cold))");
  }
}

TEST(Export, NamesMatchWithoutTheirQuotes) {
  const auto parsed =
      read_all({export_file(R"([{"reqid": "A", "fulltext": "\"fuel pump\" shall satisfy \"top speed\" > 1"},
    {"variable_name": "\"top speed\"", "component_name": "\"fuel pump\"", "idType": "Output", "dataType": "single"}])")});
  ASSERT_EQ(parsed->declarations.size(), 1U);
  EXPECT_EQ(declaration_of(parsed.value(), "top speed").role, Declaration::Role::output);
}

TEST(Export, EachProjectHasItsOwnIdsAndVariables) {
  const auto parsed = read_all({export_of(
      {requirement_record("A", "rig shall satisfy v"), requirement_record("A", "rig shall satisfy v > 1", "Q")},
      {variable_record("v", "Input", "boolean"), variable_record("v", "Output", "double", "", "Q")})});
  EXPECT_TRUE(parsed.ok());
  EXPECT_EQ(kinds_of(parsed), "A=formal A=formal");
  EXPECT_EQ(parsed->declarations.size(), 2U);
}

TEST(Export, ASupplementOverridesItAndSharesItsVariables) {
  const auto parsed = read_all(
      {export_of({requirement_record("A", "rig shall satisfy mag(v) < k & n > 0")},
                 {variable_record("v", "Input", "double"), variable_record("n", "Input", "integer"),
                  variable_record("k", "Internal", "double", "1 +")}),
       fretish_file(
           "input n: boolean\ncomponent rig\nvariable v: real[2]\nconstant k = 3\nB: rig shall satisfy n < k")});
  EXPECT_TRUE(parsed.ok()) << to_string(parsed.diagnostics());
  EXPECT_EQ(parsed->declarations.size(), 3U);
  EXPECT_EQ(declaration_of(parsed.value(), "v[2]").role, Declaration::Role::input);
  EXPECT_EQ(parsed->requirements[1].project, "P");
}

TEST(Export, ABrokenAssignmentMattersOnlyWhereItIsUsed) {
  for (const char* broken : {"1 +", "true", "bad + 1", "nowhere(1)"}) {
    SCOPED_TRACE(broken);
    const std::vector variables{variable_record("bad", "Internal", "double", broken),
                                variable_record("via", "Internal", "double", "0 -> pre bad")};
    const auto unused = read_all({export_of({requirement_record("A", "rig shall satisfy a")}, variables)});
    EXPECT_TRUE(unused.ok());
    EXPECT_EQ(unused.diagnostics().size(), 1U);
    const auto used = read_all({export_of(
        {requirement_record("A", "rig shall satisfy a"), requirement_record("B", "rig shall satisfy via > 0")},
        variables)});
    EXPECT_FALSE(used.ok());
    EXPECT_EQ(kinds_of(used), "A=formal B=mistaken");
  }
}

TEST(Export, ABadRecordIsReportedAndTheOthersAreRead) {
  const auto parsed = read_all({export_file(
      R"([7, {"reqid": "A"}, {"reqid": "B", "fulltext": []}, {"reqid": 3, "fulltext": "rig shall satisfy a"}])")});
  EXPECT_EQ(kinds_of(parsed), "A=mistaken B=mistaken 3=formal");
  EXPECT_EQ(parsed.diagnostics().size(), 3U);
  EXPECT_EQ(first_problem(read_all({export_file("{}")})), "not-an-export@1:1");
  EXPECT_FALSE(read_all({export_file("[{")}).ok());
}

TEST(Lustre, AssignmentsHaveTheValuesThatTheLanguageDefines) {
  using testing::ElementsAre;
  EXPECT_THAT(values_of_assignment("double", "0.0 -> (x - pre x) * 10.0"), ElementsAre(0, 10, 20, 40));
  EXPECT_THAT(values_of_assignment("integer", "x -> pre y + x"), ElementsAre(1, 3, 7, 15));
  EXPECT_THAT(values_of_assignment("double", "5 -> pre(-6 -> pre(7.))"), ElementsAre(5, -6, 7, 7));
  EXPECT_THAT(values_of_assignment("double", "5 -> 6 -> x"), ElementsAre(5, 2, 4, 8));
  EXPECT_THAT(values_of_assignment("double", "x -> if (p and not pre p) then x else pre y"), ElementsAre(1, 2, 2, 2));
  EXPECT_THAT(values_of_assignment("double", "if x > 4 then 1 else if p then 2 else 3 + 1;"), ElementsAre(4, 2, 2, 1));
  EXPECT_THAT(values_of_assignment("boolean", "p xor x <> 2 or x = 4 => false"), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(values_of_assignment("integer", "x / 3 + x div 2 + x mod 2"), ElementsAre(1, 1, 3, 6));
  EXPECT_THAT(values_of_assignment("integer", "x * 0.5"), ElementsAre(0.5, 1, 2, 4));
  EXPECT_THAT(values_of_assignment("double", "x / 2"), ElementsAre(0.5, 1, 2, 4));
  EXPECT_THAT(values_of_assignment("double", "[x, 0][0]"), ElementsAre(1, 2, 4, 8));
  EXPECT_THAT(values_of_assignment("double", "0 -> pre pre x"), ElementsAre(0, testing::IsNan(), 1, 2));
}

TEST(Lustre, ABooleanNeedsAValueAtTheFirstStep) {
  const auto parsed = read_all({export_of({requirement_record("A", "rig shall satisfy y")},
                                          {variable_record("y", "Internal", "boolean", "pre p")})});
  EXPECT_EQ(kinds_of(parsed), "A=mistaken");
  EXPECT_EQ(parsed.diagnostics().back().code, "no-initial-value");
}

TEST(Lustre, ATableMayBeThousandsOfValuesDeep) {
  constexpr std::size_t depth = 5000;
  std::string table;
  for (std::size_t i = 0; i < depth; ++i) table += fmt::format("{}.5 -> pre(", i);
  EXPECT_THAT(values_of_assignment("double", table + "0.0" + repeated(")", depth)),
              testing::ElementsAre(0.5, 1.5, 2.5, 3.5));
}

}  // namespace warrant::test
