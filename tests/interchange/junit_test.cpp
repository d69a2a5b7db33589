#include "interchange/imported.hpp"

namespace warrant::test {
namespace {

Result<Imported> import_suite(std::string_view cases, std::string_view mapping = "{}") {
  return import_text("results.xml", fmt::format("<testsuite name='S'>{}</testsuite>", cases), mapping);
}

}  // namespace

TEST(Junit, PassesOnlyWhatRanAndPassed) {
  const std::pair<std::string_view, std::string_view> rows[] = {
      {"time='0'/>", "passed"},
      {"status='run'/>", "passed"},
      {"time='0'><flakyFailure/></testcase>", "passed"},
      {"/>", "skipped"},
      {"time='0' status='notrun'/>", "skipped"},
      {"time='0' status='disabled'/>", "skipped"},
      {"time='0' status='run' result='suppressed'/>", "skipped"},
      {"time='0' status='inconclusive'/>", "skipped"},
      {"time='0' ignored='true'/>", "skipped"},
      {"time='0'><skipped/></testcase>", "skipped"},
      {"time='0'><system-out>[  PASSED  ] 0 tests.</system-out></testcase>", "skipped"},
      {"time='0' status='FAILED'/>", "failed"},
      {"time='0'><error/></testcase>", "failed"},
      {"time='0'><skipped/><failure/></testcase>", "failed"},
      {"time='0'><rerunFailure/></testcase>", "failed"},
      {"time='0'/><testcase name='t' time='0'><failure/></testcase>", "failed"},
      {"time='0'><failure/></testcase><testcase name='t' time='0'/>", "failed"},
      {"time='0'/><testcase name='t' time='0'><skipped/></testcase>", "skipped"},
      {"time='0'/><error message='tear-down'/>", "failed"},
  };
  for (const auto& [rest, outcome] : rows) {
    EXPECT_EQ(results_of(import_suite(fmt::format("<testcase name='t' {}", rest))),
              Lines{fmt::format("S.t {}", outcome)})
        << rest;
  }
  EXPECT_EQ(results_of(import_suite("<testcase name='t'/>", R"({"untimed_tests_ran": true})")), Lines{"S.t passed"});
}

TEST(Junit, ASectionCountsForTheTestsAboveIt) {
  const auto imported = import_suite(R"(
      <testcase name="a" time="0"/><testcase name="a b" time="0"/><testcase name="a/x" time="0"/>
      <testcase name="a/x/hot" time="0"><failure/></testcase><testcase name="a/y" time="0"/>
      <testcase name="b/x" time="0"><skipped/></testcase><testcase name="b" time="0"/>
      <testcase classname="Other" name="a" time="0"/>)");
  EXPECT_EQ(results_of(imported), (Lines{"S.a failed", "S.a b passed", "S.a/x failed", "S.a/x/hot failed",
                                         "S.a/y passed", "S.b/x skipped", "S.b skipped", "Other.a passed"}));
}

TEST(Junit, AFailedTearDownOfASuiteFailsItsTests) {
  EXPECT_EQ(results_of(import_suite("<testcase name='t' time='0'/><testcase name='' time='0'><failure/></testcase>")),
            (Lines{"S.t failed", "S failed"}));
}

TEST(Junit, LosesNoTestOrPropertyInAnUnusualPlace) {
  const auto imported = import_suite(R"(
      <testcase name="whole" time="0"><testcase name="part" time="0"><failure/></testcase></testcase>
      <testcases><testcase name="grouped" time="0"><property name="req" value="R1"/></testcase></testcases>)");
  EXPECT_EQ(results_of(imported), (Lines{"S.part failed", "S.whole failed", "S.grouped passed"}));
  EXPECT_EQ(links_of(imported), Lines{"S.grouped verify R1"});
}

TEST(Junit, AnInterruptedTestDoesNotPass) {
  EXPECT_EQ(results_of(import_suite("<testcase time='0.1'/>")), Lines{"S skipped"});
}

TEST(Junit, TellsNamesakesInDifferentSuitesApart) {
  const auto imported = import_text("results.xml", R"(<testsuites>
      <testsuite name="x86"><testcase classname="C" name="t" time="0"/></testsuite>
      <testsuite name="arm"><testcase classname="C" name="t" time="0"><failure/></testcase></testsuite></testsuites>)");
  EXPECT_EQ(results_of(imported), (Lines{"x86/C.t passed", "arm/C.t failed"}));
  EXPECT_EQ(TestIndex(imported->results).find("C.t").size(), 2U);
}

TEST(Junit, TakesIdsFromPropertiesOfTestsAndSuites) {
  const std::string_view report = R"(<testsuite name="S" requirement="R9"><testcase name="t" time="0"><properties>
      <property name="Requirement" value="R1, R2"/><property name="req_id" value="['R2', 'R3']"/>
      <property name="trace" value="R4"/></properties></testcase></testsuite>)";
  const auto imported = import_text("results.xml", report);
  EXPECT_EQ(links_of(imported), (Lines{"S.t verify R9", "S.t verify R1", "S.t verify R2", "S.t verify R3"}));
  EXPECT_EQ(imported->mentioned.at(0).kind, ItemKind::test);
  EXPECT_EQ(links_of(import_text("results.xml", report, R"({"properties": "trace"})")), Lines{"S.t verify R4"});
}

TEST(Junit, FindsIdsInNamesByPattern) {
  const std::pair<std::string_view, Lines> rows[] = {
      {"tests::sr_050_mixes", {"SR-050"}}, {"testSR7Opens", {"SR-7"}}, {"SR-1 and SR-2.1", {"SR-1", "SR-2.1"}},
      {"[sr-gs-002]", {"SR-GS-002"}},      {"SR-1O", {"SR-1O"}},       {"usr_5", {}},
  };
  for (const auto& [name, ids] : rows) {
    const auto imported =
        import_suite(fmt::format("<testcase name='{}' time='0'/>", name), R"({"id_patterns": ["SR-#", "SR-@-#"]})");
    EXPECT_EQ(imported->results.at(0).requirements, ids) << name;
  }
}

TEST(Junit, RefusesWhatIsNoWholeReport) {
  EXPECT_EQ(first_problem(import_text("results.xml", "\n<project/>")), "wrong-format@2:1");
  EXPECT_FALSE(import_text("results.xml", "<testsuite><testcase name='t' time='0'/>").has_value());
  EXPECT_EQ(codes_of(import_text("results.xml", "<testsuite failures='1'/>")), (Lines{"totals-disagree", "no-tests"}));
}

TEST(TestIndex, FindsEverySectionWhateverItIsCalled) {
  const std::vector<TestResult> results = {{.name = "b.global.parse/empty"},
                                           {.name = "b.global.parse/std::string"},
                                           {.name = "b.global.parse/v1.2/f(x)"},
                                           {.name = "b.global.adds (small)/zero"}};
  const TestIndex index(results);
  EXPECT_EQ(index.find("parse").size(), 3U);
  EXPECT_EQ(index.find("adds (small)").size(), 1U);
  EXPECT_TRUE(index.find("adds").empty());
}

TEST(TestIndex, FindsResultsByTheNameInTheSource) {
  const std::vector<TestResult> results = {
      {.name = "Range/Speed.Limit/0"}, {.name = "Range/Speed.Limit/1"},
      {.name = "Gain/0.Unity"},        {.name = "pkg.pump.test_a[1.5]"},
      {.name = "mixer.tests::mixes"},  {.name = "vt.global.valve opens/cold"},
      {.name = "Speed.LimitReached"},  {.name = "vt.global.holds 1.5 bar/at 2.5 s"}};
  const std::pair<std::string_view, std::vector<std::size_t>> rows[] = {
      {"Speed.Limit", {0, 1}}, {"Range/Speed.Limit/1", {1}},
      {"Gain.Unity", {2}},     {"pump.test_a", {3}},
      {"mixes", {4}},          {"valve opens", {5}},
      {"Speed", {}},           {"eed.Limit", {}},
      {"opens", {}},           {"cold", {}},
      {"holds 1.5 bar", {7}},
  };
  const TestIndex index(results);
  for (const auto& [name, positions] : rows) {
    EXPECT_EQ(std::vector(index.find(name).begin(), index.find(name).end()), positions) << name;
  }
}

}  // namespace warrant::test
