#include "common/sample_project.hpp"
#include "fmu/probe.hpp"

namespace warrant::test {

TEST(FmuInAProject, ACrashOrAHangCostsOnlyItsCaseAndEvidenceRestsOnTheFile) {
  const Workspace folder;
  std::vector<ZipMember> members = probe_members(3);
  folder.write("probe.fmu", pack_zip(members));
  folder.project(R"("fmu_timeout": 1, "requirements": [{"id": "R", "formal": "x >= 0"}],
    "suites": [{"name": "probe", "model": "probe.fmu", "set": {"u": 1, "mishap_time": 1}, "criteria": "x < 9", "cases": [
      {"name": "sound", "verifies": "R"}, {"name": "crashes", "set": {"mishap": 2}}, {"name": "hangs", "set": {"mishap": 3}}]}])");
  const Json report = run_warrant({"verify", folder.path(), "--json"}).json();
  EXPECT_EQ(outcomes_in(report), (Words{{"sound", "passed"}, {"crashes", "error"}, {"hangs", "error"}}));
  EXPECT_EQ(statuses_in(report).at("R"), "passed");
  EXPECT_EQ(run_warrant({"simulate", folder.path("probe.fmu"), "--json"}).json().at("steps").whole_number(), 4U);

  members.push_back({"resources/more.txt", "b"});
  folder.write("probe.fmu", pack_zip(members));
  EXPECT_EQ(statuses_in(run_warrant({"status", folder.path(), "--json"}).json()).at("R"), "stale");
}

}  // namespace warrant::test
