#include "common/sample_project.hpp"

// The rates, retentions and modes are those published with MathWorks' system-composer-rflp-reference-example.

namespace warrant::test {

TEST(SoupCommand, VerifiesAndLeavesTheProjectAsItWas) {
  const SoupProject soup;
  soup.commit();
  const Exit run = run_warrant({"verify", soup.path(), "--json"});
  ASSERT_EQ(run.code, 0) << run.out;
  const Json report = run.json();
  EXPECT_TRUE(report.at("diagnostics").elements().empty()) << report.at("diagnostics").raw_text();
  const Words statuses = statuses_in(report);
  EXPECT_EQ(statuses.size(), 3U * (15 + 28));
  Words covered = statuses;
  std::erase_if(covered, [](const auto& row) { return row.second == "uncovered"; });
  Words expected{{"SR-GS-026@EverSimmer", "passed"}, {"SN-GS-014@EverSimmer", "passed"}};
  for (const char* variant : {"@HyperCook", "@LeanBroth", "@EverSimmer"}) {
    for (const std::string id : {"SR-GS-002", "SR-GS-003", "SR-GS-004", "SR-GS-011", "SR-GS-012", "SR-GS-013",
                                 "SR-GS-014", "SR-GS-016", "SN-GS-002", "SN-GS-007"}) {
      expected[id + variant] = "passed";
    }
  }
  expected["SR-GS-002@LeanBroth"] = expected["SN-GS-001@LeanBroth"] = "failed";
  EXPECT_EQ(covered, expected);
  const Json& eversimmer = report.at("coverage").elements().back();
  EXPECT_EQ(eversimmer.at("implemented").whole_number(), 24U);
  EXPECT_EQ(eversimmer.at("gate_checked").whole_number(), 8U);
  EXPECT_EQ(eversimmer.at("test_verified").whole_number(), 2U);
  EXPECT_NE(run_warrant({"status", soup.path()}).out.find("but must be at least 200 bph"), std::string::npos);
  EXPECT_EQ(statuses_in(run_warrant({"status", soup.path(), "--json"}).json()), statuses);
  EXPECT_EQ(run_program({"git", "-C", soup.path(), "status", "--porcelain"}).out, "");
}

TEST(SoupCommand, TheSystemTierGivesThePublishedFigures) {
  struct Row {
    std::string name, measure;
    double value, tolerance, end_mode;
  };
  const Row rows[] = {
      {"HyperCook nominal", "steady_bph", 308.4, 0.5, 1},  {"HyperCook worst fault", "retention", 0, 0.005, 1},
      {"LeanBroth nominal", "steady_bph", 196.8, 0.5, 1},  {"LeanBroth worst fault", "retention", 0, 0.005, 1},
      {"EverSimmer nominal", "steady_bph", 231.9, 0.5, 1}, {"EverSimmer worst fault", "retention", 0.672, 0.005, 2}};
  const SoupProject soup;
  const Json report = run_warrant({"verify", soup.path(), "--tag", "system", "--json"}).json();
  const auto cases = report.at("cases").elements();
  ASSERT_EQ(cases.size(), std::size(rows));
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(cases[i].at("name").string(), rows[i].name);
    EXPECT_NEAR(cases[i].at("measures").at(rows[i].measure).number(), rows[i].value, rows[i].tolerance);
    EXPECT_EQ(cases[i].at("measures").at("end_mode").number(), rows[i].end_mode);
  }
}

TEST(SoupCommand, TheTradeStudyGivesThePublishedChoice) {
  const SoupProject soup;
  const Exit run = run_warrant({"trade", soup.path(), "--json"});
  ASSERT_EQ(run.code, 0) << run.out;
  const Json report = run.json();
  const auto variants = report.at("variants").elements();
  EXPECT_EQ(variants[0].at("totals").at("mass_kg").number(), 14320);
  EXPECT_EQ(variants[1].at("totals").at("automation").number(), 0.8);
  EXPECT_FALSE(variants[1].at("gate").at("Throughput").boolean());
  EXPECT_EQ(report.at("gate_checks").raw_text(), R"({"passed":23,"total":24})");
  EXPECT_EQ(variants[2].at("win_share").number(), 0.9842);
  for (const Json& scenario : report.at("scenarios").elements()) {
    EXPECT_EQ(scenario.at("winners").raw_text(), R"(["EverSimmer"])");
  }
  const Json all = run_warrant({"trade", soup.path(), "--score-all", "--json"}).json();
  EXPECT_NEAR(all.at("variants").elements()[1].at("wins").number(), 535, 1);

  soup.edit("requirements.csv", "15,000 kg", "14 t");
  EXPECT_NE(run_warrant({"trade", soup.path()}).out.find("mass_kg is 14320 kg, but must be at most 14000 kg"),
            std::string::npos);
}

TEST(SoupCommand, ACaseThatMatchesItsBaselineCannotVerifyAHigherFloor) {
  const SoupProject soup;
  soup.edit("warrant.json", R"("LeanBroth nominal",)", R"("LeanBroth nominal", "verifies": "SR-GS-002",)");
  const Json report = run_warrant({"verify", soup.path(), "--case", "LeanBroth nominal", "--json"}).json();
  EXPECT_EQ(outcomes_in(report), (Words{{"LeanBroth nominal", "passed"}}));
  EXPECT_EQ(statuses_in(report).at("SR-GS-002@LeanBroth"), "failed");
  EXPECT_EQ(statuses_in(report).at("SN-GS-001@LeanBroth"), "failed");
}

TEST(SoupCommand, AnEditOfAModelMakesItsVariantStaleWithNothingRun) {
  const SoupProject soup;
  ASSERT_EQ(run_warrant({"verify", soup.path(), "--tag", "system", "--tag", "analysis"}).code, 0);
  ASSERT_EQ(run_warrant({"status", soup.path()}).code, 0);
  soup.edit("models/eversimmer.model", "QCReject = 0.02", "QCReject = 0.03");
  const Exit status = run_warrant({"status", soup.path(), "--json"});
  EXPECT_EQ(status.code, 1);
  EXPECT_EQ(statuses_in(status.json()).at("SR-GS-002@EverSimmer"), "stale");
  EXPECT_EQ(statuses_in(status.json()).at("SR-GS-002@HyperCook"), "passed");
  EXPECT_EQ(statuses_in(status.json()).at("SR-GS-011@EverSimmer"), "passed");
  EXPECT_NE(run_warrant({"explain", soup.path(), "SR-GS-026"}).out.find("models/eversimmer.model"), std::string::npos);
}

TEST(SoupCommand, TheTraceabilityTierNoticesEachLostLink) {
  const SoupProject soup;
  const std::string links = soup.read("links.csv");
  for (const char* start : {"implement,Functional/", "implement,HyperCook/", "implement,LeanBroth/",
                            "implement,EverSimmer/", "allocate,EverSimmer/", "allocate,Logical/"}) {
    const std::size_t row = links.find(start);
    soup.write("links.csv", links.substr(0, row) + links.substr(links.find('\n', row) + 1));
    EXPECT_EQ(run_warrant({"verify", soup.path(), "--tag", "traceability"}).code, 1) << start;
  }
}

TEST(SoupCommand, EachCampaignRuns) {
  const SoupProject soup;
  for (const char* name : {"cell-loss", "uncertainty"}) {
    const Json report = run_warrant({"campaign", soup.path(), name, "--runs", "24", "--json"}).json();
    EXPECT_EQ(report.at("runs").whole_number(), 24U) << name;
    EXPECT_GT(report.at("requirements").elements()[0].at("passed").whole_number(), 0U) << name;
  }
  for (const char* name : {"hypercook-faults", "leanbroth-faults", "eversimmer-faults", "single-points"}) {
    EXPECT_EQ(run_warrant({"campaign", soup.path(), name}).code, 1) << name;
  }
  EXPECT_EQ(first_error_in(run_warrant({"campaign", soup.path(), "low-gravity", "--json"}).json()), "none");
}

}  // namespace warrant::test
