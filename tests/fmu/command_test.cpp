#include <warrant/signals/trace_file.hpp>

#include "fmu/probe.hpp"

namespace warrant::test {

TEST_P(Probe, TheCommandRecordsItsDefaultExperimentAndSurvivesIt) {
  const std::string trace = (folder.path() / "out.csv").string();
  ASSERT_EQ(run_warrant({"simulate", path, "--set", "u=2", "--out", trace}).code, 0);
  EXPECT_EQ(read_trace(trace)->find("x")->values, (Values{0, 2, 4, 6}));
  for (const Mishap which : {fails, crashes, exits, warns}) {
    const Exit exit =
        run_warrant({"simulate", path, "--json", "--set", fmt::format("mishap={}", static_cast<int>(which))});
    EXPECT_EQ(exit.code, which == warns ? 0 : 2);
    EXPECT_EQ(exit.json().at("diagnostics").elements().size(), 1U);
  }
}

TEST_P(Probe, ACaseThatCrashesOrHangsIsAnErrorAndTheOthersRun) {
  const auto one = [](const char* name, Mishap which) {
    return fmt::format(R"({{"name": "{0}", "model": "probe.fmu", "set": {{"mishap": {1}}}, "verifies": "{0}-R"}})",
                       name, static_cast<int>(which));
  };
  folder.write("r.fretish",
               "a-R: the p shall always satisfy x = 0\nb-R: the p shall always satisfy x = 0\nc-R: the p shall always "
               "satisfy x = 0");
  folder.write("warrant.json",
               fmt::format(R"({{"version": 1, "fmu_timeout": 1, "sources": ["r.fretish"], "cases": [{}, {}, {}]}})",
                           one("a", crashes), one("b", hangs), one("c", no_mishap)));
  const auto report_of = [&](const char* command) {
    return run_warrant({command, folder.path().string(), "--json"}).json();
  };
  const auto words_in = [](const Json& list, const char* key) {
    std::vector<std::string> found;
    for (const Json& each : list.elements()) found.push_back(each.at(key).string());
    return found;
  };
  const Json verified = report_of("verify");
  EXPECT_THAT(words_in(verified.at("cases"), "outcome"), testing::ElementsAre("error", "error", "passed"));
  EXPECT_THAT(words_in(verified.at("requirements"), "status"), testing::ElementsAre("failed", "failed", "passed"));

  // Its code is now no library at all, which only a run would find.
  std::vector<ZipMember> members = probe_members(GetParam());
  members[1].bytes = "text";
  folder.write("probe.fmu", pack_zip(members));
  EXPECT_EQ(words_in(report_of("status").at("requirements"), "status").at(2), "stale");
}

TEST(Incubator, PassesItsCasesAndItsCampaignFindsTheSharedReference) {
  const ScratchDir folder;
  std::filesystem::copy(source_dir() / "examples/incubator", folder.path(), std::filesystem::copy_options::recursive);
  std::filesystem::remove_all(folder.path() / "artifacts");
  ASSERT_EQ(run_program({(folder.path() / "build-plant").string()}).code, 0);
  EXPECT_EQ(run_warrant({"verify", folder.path().string()}).code, 0);

  const auto single_points = [&] {
    const Json report = run_warrant({"campaign", folder.path().string(), "sensor-faults", "--json"}).json();
    std::vector<std::string> found;
    for (const Json& cut_set : report.at("requirements").elements()[0].at("cut_sets").elements()) {
      if (cut_set.elements().size() == 1) found.push_back(cut_set.elements()[0].string());
    }
    return found;
  };
  EXPECT_THAT(single_points(), testing::ElementsAre(testing::StartsWith("reference drift")));
  std::string model = read_file(folder.path() / "incubator.model").value();
  const std::string_view shared = "shares_reference = true";
  folder.write("incubator.model", model.replace(model.find(shared), shared.size(), "shares_reference = false"));
  EXPECT_THAT(single_points(), testing::IsEmpty());
}

}  // namespace warrant::test
