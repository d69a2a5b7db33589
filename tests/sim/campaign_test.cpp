#include <cmath>
#include <set>

#include <warrant/signals/trace_file.hpp>

#include "sim/helpers.hpp"

namespace warrant::test {
namespace {

CampaignReport report_of(const std::string& body, const std::string& fields, const std::string& fretish = "") {
  const Specification specification = fretish.empty() ? Specification() : requirements_of(fretish);
  return run_campaign(component(body), campaign_of(fields), all_obligations(specification)).value().report;
}

Values drawn_values(const std::string& fields, std::size_t variable = 0) {
  const Model model = component("param a = 0, b = 0");
  const Campaign campaign = campaign_of(R"("stop": 0, )" + fields);
  Values values;
  for (auto next = scenario_of(model, campaign, 0); next.has_value();
       next = scenario_of(model, campaign, values.size())) {
    values.push_back(next->variables[variable].value);
  }
  return values;
}

const char* const triplex = R"(
  let a = 1, b = 1, c = 1, bus = 1, spare = 1
  part vote = Voter(a = a, b = b, c = c, tolerance = 0.5)
  state y = 1
  der y = (bus * vote.y - y) / 2)";

}  // namespace

TEST(Sampling, GridsListsAndEvenSpreadsEnumerateTheirPoints) {
  const std::string grid = R"("vary": {"a": [1, 2], "b": {"steps": [0, 1, 3]}})";
  EXPECT_EQ(drawn_values(grid, 0), (Values{1, 2, 1, 2, 1, 2}));
  EXPECT_EQ(drawn_values(grid, 1), (Values{0, 0, 0.5, 0.5, 1, 1}));
  EXPECT_EQ(drawn_values(R"("list": [{"a": 1, "b": 5}, {"b": 6, "a": 2}])", 1), (Values{5, 6}));
  EXPECT_EQ(drawn_values(R"("runs": 5, "vary": {"a": {"even": [10, 20]}})"), (Values{10, 12.5, 15, 17.5, 20}));
}

TEST(Sampling, ALatinHypercubeHasOneDrawInEachStratum) {
  const std::string fields =
      R"("runs": 300, "sampling": "latin_hypercube", "vary": {"a": {"uniform": [0, 300]}, "b": {"uniform": [0, 300]}})";
  const Values a = drawn_values(fields, 0);
  const Values b = drawn_values(fields, 1);
  double covariance = 0;
  for (std::size_t i = 0; i < a.size(); ++i) covariance += (a[i] - 150) * (b[i] - 150) / 300;
  EXPECT_LT(std::abs(covariance / 7500), 4 / std::sqrt(300));
  for (const Values& values : {a, b}) EXPECT_EQ(std::set<int>(values.begin(), values.end()).size(), 300U);
}

TEST(Campaign, PassRatesMatchProbabilitiesKnownInClosedForm) {
  const std::pair<const char*, double> rows[] = {
      {R"("vary": {"k": {"uniform": [0, 4]}})", 0.25},
      {R"("vary": {"k": {"normal": [-1, 2]}})", 0.841344746},
      {R"("vary": {"k": {"log_uniform": [0.1, 1000]}})", 0.25},
      {R"("faults": [{"on": "y", "kind": "stuck", "value": 2, "rate": 0.05}])", std::exp(-0.5)},
      {R"("faults": [{"on": "y", "kind": "noise", "value": 0.5}])", std::pow(0.977249868, 11)},
  };
  for (const auto& [fields, probability] : rows) {
    const RequirementSummary summary =
        report_of("param k = 0 output y = k",
                  std::string(R"("stop": 10, "runs": 20000, "confidence": 0.9999, )") + fields,
                  "R: the rig shall always satisfy y < 1")
            .requirements[0];
    EXPECT_LT(summary.pass_rate_low, probability) << fields;
    EXPECT_GT(summary.pass_rate_high, probability) << fields;
    EXPECT_LT(summary.pass_rate_high - summary.pass_rate_low, 0.03) << fields;
  }
}

TEST(Campaign, TheIntervalIsClopperPearsons) {
  const auto summary = [](const char* limit) {
    return report_of("param k = 0", R"("stop": 0, "vary": {"k": {"steps": [1, 10, 10]}})",
                     std::string("R: the rig shall always satisfy k <= ") + limit)
        .requirements[0];
  };
  EXPECT_NEAR(summary("10").pass_rate_low, std::pow(0.025, 0.1), 1e-12);
  EXPECT_EQ(summary("10").pass_rate_high, 1);
  // The roots of the binomial tails for 5 of 10.
  EXPECT_NEAR(summary("5").pass_rate_low, 0.187086, 1e-6);
  EXPECT_NEAR(summary("5").pass_rate_high, 0.812914, 1e-6);
}

TEST(Campaign, TheIntervalDecidesAProbabilityOrLeavesItUntested) {
  const std::pair<const char*, Verdict> rows[] = {{">= 0.8", Verdict::passed},
                                                  {">= 0.9", Verdict::untested},
                                                  {"> 0.95", Verdict::failed},
                                                  {"<= 0.95", Verdict::passed},
                                                  {"< 0.8", Verdict::failed}};
  for (const auto& [bound, verdict] : rows) {
    const std::string text = std::string("R: the rig shall with probability ") + bound + " always satisfy k < 0.9";
    const auto verdict_with = [&](const std::string& way) {
      return report_of(
                 "param k = 0",
                 R"("stop": 1, "runs": 2000, "sampling": "latin_hypercube", "vary": {"k": {")" + way + R"(": [0, 1]}})",
                 text)
          .requirements[0]
          .verdict;
    };
    EXPECT_EQ(verdict_with("uniform"), verdict) << bound;
    EXPECT_EQ(verdict_with("even"), Verdict::untested) << bound;
  }
}

TEST(Campaign, AProbabilityIsNotAveragedOverAGrid) {
  const auto verdict = [](const std::string& last) {
    return report_of("param k = 0, spare = 0",
                     R"("stop": 0, "runs": 4000, "vary": {"spare": {"uniform": [0, 1]}, "k": {"steps": [1, )" + last +
                         ", 40]}}",
                     "R: the rig shall with probability >= 0.9 always satisfy k < 40")
        .requirements[0]
        .verdict;
  };
  EXPECT_EQ(verdict("40"), Verdict::untested);
  EXPECT_EQ(verdict("39"), Verdict::passed);
}

TEST(Campaign, ADelayCanBeSweptFromNoneUnlessItBreaksALoop) {
  const std::string sweep = R"x("stop": 5, "vary": {"lag": [0, 2]}, "measures": {"end": "final(y)"})x";
  const CampaignReport open = report_of("param lag = 1 delay y = time by lag", sweep);
  EXPECT_EQ(open.measures[0].lowest->value, 3);
  EXPECT_EQ(open.measures[0].highest->value, 5);
  const CampaignReport closed = report_of("param lag = 1 delay y = y + 1 by lag", sweep);
  EXPECT_THAT(closed.first_error, testing::HasSubstr("scenario 0: an algebraic loop"));
  EXPECT_EQ(closed.measures[0].highest->value, 2);
}

TEST(Campaign, FindsCutSetsFailureModesAndTheWorstFault) {
  const CampaignReport report =
      report_of(triplex, R"x("stop": 20, "order": 3, "detection": "vote.disagree", "measures": {"low": "minimum(y)"},
      "worst": [{"lowest": "low"}], "candidates": [{"on": "a", "kind": "stuck", "at": 5}, {"on": "b", "kind": "stuck", "at": 5},
      {"on": "c", "kind": "stuck", "at": 5}, {"on": "bus", "kind": "stuck", "at": 5}, {"on": "spare", "kind": "stuck", "at": 5}])x",
                "R: the rig shall always satisfy y > 0.2");
  using Sets = std::vector<std::vector<std::string>>;
  EXPECT_EQ(report.runs, 5U + 10 + 10);
  EXPECT_EQ(report.requirements[0].cut_sets,
            (Sets{{"bus stuck"}, {"a stuck", "b stuck"}, {"a stuck", "c stuck"}, {"b stuck", "c stuck"}}));
  EXPECT_FALSE(report.requirements[0].fails_without_candidates);
  EXPECT_EQ(report.worst[0].faults, std::vector<std::string>{"bus stuck"});
  EXPECT_EQ(report.failure_modes[0].time_to_detection, 0);
  EXPECT_EQ(report.failure_modes[0].requirements[0].passed, 1U);
  EXPECT_EQ(report.failure_modes[3].detected, 0U);
  EXPECT_EQ(report.failure_modes[3].requirements[0].time_to_violation, 3);  // 1, 0.5, 0.25, 0.125
  EXPECT_EQ(judge(report), Judgement::unsatisfied);
}

TEST(Campaign, DoesNotBlameAFaultForWhatAVariableDid) {
  const CampaignReport report =
      report_of("param k = 0 let idle = 1 output y = k + time / 100",
                R"x("stop": 9, "vary": {"k": [1, 2, 20]}, "measures": {"top": "maximum(y)"},
      "candidates": [{"on": "idle", "kind": "stuck", "at": 5}])x",
                "A: the rig shall always satisfy y < 10\nB: the rig shall always satisfy top < 10");
  EXPECT_THAT(report.requirements[0].cut_sets, testing::IsEmpty());
  EXPECT_TRUE(report.requirements[0].fails_without_candidates);
  EXPECT_TRUE(report.requirements[1].fails_without_candidates);
}

TEST(Campaign, AThresholdOfAnIntegerIsWhole) {
  const Threshold threshold =
      report_of("param n: int = 1", R"("stop": 0, "thresholds": [{"of": "n", "from": 1, "to": 2000}])",
                "A: the rig shall always satisfy n <= 10")
          .requirements[0]
          .thresholds[0];
  EXPECT_EQ(threshold.holds_at, 10);
  EXPECT_EQ(threshold.fails_at, 11);
}

TEST(Campaign, ASettingOverridesAVariableOfAReplay) {
  const Model model = component("param k = 0 output y = k");
  for (const char* setting : {"k=7", "k=3+4"}) {
    Experiment replay =
        scenario_of(model, campaign_of(R"x("stop": 0, "vary": {"k": [1]}, "measures": {"m": "final(y)"})x"), 0).value();
    override_setting(replay, parse_assignment(setting, "--set").value());
    EXPECT_EQ(simulate(model, replay)->measure("m"), 7);
  }
}

TEST(Campaign, FindsTheFirstOfSeveralThresholds) {
  const CampaignReport report =
      report_of("param k = 0 output y = sin(k)",
                R"("stop": 1, "thresholds": [{"of": "k", "from": 0, "to": 20, "tolerance": 1e-9}])",
                "A: the rig shall always satisfy y < 0.5\nB: the rig shall always satisfy y < 2\nC: the rig shall "
                "always satisfy y > 0.5");
  EXPECT_NEAR(*report.requirements[0].thresholds[0].holds_at, std::asin(0.5), 1e-9);
  EXPECT_NEAR(*report.requirements[0].thresholds[0].fails_at, std::asin(0.5), 1e-9);
  EXPECT_FALSE(report.requirements[1].thresholds[0].fails_at);
  EXPECT_FALSE(report.requirements[2].thresholds[0].holds_at);
}

TEST(Campaign, GivesNoPassThatItsScenariosDoNotSupport) {
  const std::pair<const char*, const char*> rows[] = {
      {R"("vary": {"k": [1, 0, 2]})", "ended in an error"},
      {R"("vary": {"k": [1, 100]})", "undefined"},
      {R"("vary": {"k": [1, 2, 3]}, "runs": 2)", "only 2 of the 3"},
      {R"("candidates": [{"on": "x", "kind": "gain", "value": 2}, {"on": "x", "kind": "stuck", "at": 99}])",
       "never became active"},
  };
  for (const auto& [fields, reason] : rows) {
    const RequirementSummary summary =
        report_of("param k = 1 state x = 0 der x = 1 / k",
                  std::string(R"x("stop": 10, "measures": {"full": "first_time(x >= 1)"}, )x") + fields,
                  "R: the rig shall always satisfy full < 9")
            .requirements[0];
    EXPECT_GT(summary.counts.passed, 0U) << fields;
    EXPECT_EQ(summary.verdict, Verdict::untested) << fields;
    EXPECT_THAT(summary.explanation, testing::HasSubstr(reason));
  }
}

TEST(Campaign, AScenarioThatDivergesLeavesItsNeighboursAlone) {
  const ScratchDir folder;
  for (const Backend backend : backends()) {
    const auto run =
        run_campaign(component("param k = 1\nstate x = 0 der x = 1 / k"),
                     campaign_of(R"x("stop": 8, "vary": {"k": [1, 2, 0, 4]}, "measures": {"end": "final(x)"})x"), {},
                     {.backend = backend, .results = folder.path() / "r.csv"});
    EXPECT_EQ(run->report.errors, 1U);
    EXPECT_THAT(run->report.first_error,
                testing::HasSubstr("scenario 2: the state 'x' is infinite at 1 s (m.model:3:7)"));
    EXPECT_THAT(read_trace(folder.path() / "r.csv")->find("end")->values,
                testing::ElementsAre(8, 4, testing::IsNan(), 2));
  }
}

TEST(Campaign, AStateThatNoVerdictNeedsStillMayNotDiverge) {
  for (const char* timing : {"always", "immediately"}) {
    const CampaignReport report = report_of("param pole = 0 state x = 0 der x = 1 / (time - pole) output y = 1",
                                            R"("stop": 5000, "vary": {"pole": [-1, 4000]})",
                                            std::string("R: the rig shall ") + timing + " satisfy y > 0");
    EXPECT_EQ(report.errors, 1U) << timing;
    EXPECT_EQ(report.requirements[0].verdict, Verdict::untested) << timing;
  }
}

TEST(Campaign, StopsOnceAllIsDecided) {
  // To its stop, this would take minutes.
  const CampaignReport report = report_of("param k = 1 state y = 0 der y = k", R"("stop": 9e10, "vary": {"k": [1, 2]})",
                                          "R: the rig shall always satisfy y < 100");
  EXPECT_EQ(report.requirements[0].counts.failed, 2U);
}

TEST(Campaign, MistakesAreRefusedBeforeAnyRun) {
  const std::pair<const char*, const char*> rows[] = {
      {R"("vary": {"gian": [1]})", "unknown-name"},
      {R"("vary": {"gain": {"uniform": [0, 1]}})", "bad-campaign"},
      {R"("vary": {"gain": []})", "bad-factor"},
      {R"("vary": {"gain": {"log_uniform": [0, 1]}}, "runs": 5)", "bad-factor"},
      {R"("list": [{"gain": 1}, {"y": 1}])", "bad-campaign"},
      {R"("runs": 0)", "bad-campaign"},
      {R"("vary": {"stop": [1, 2]})", "not-settable"},
      {R"("worst": [{"lowest": "nn"}])", "unknown-name"},
      {R"("thresholds": [{"of": "gian", "from": 0, "to": 1}])", "unknown-name"},
  };
  for (const auto& [fields, code] : rows) {
    const auto run =
        run_campaign(component("param gain = 1 output y = gain"),
                     campaign_of(std::string(R"x("stop": 1, "measures": {"m": "final(y)"}, )x") + fields), {});
    EXPECT_THAT(first_problem(run), testing::StartsWith(code)) << fields;
  }
}

}  // namespace warrant::test
