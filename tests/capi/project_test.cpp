#include <warrant/c/project.h>

#include "common/sample_project.hpp"

namespace warrant::test::c_project {
namespace {

class CProject : public testing::Test {
 protected:
  /// The JSON of the report that a call has just left in `report`, as the command prints it.
  std::string answer(warrant_status called) {
    EXPECT_EQ(called, WARRANT_OK);
    const std::string json = called == WARRANT_OK ? warrant_report_json(report) : "";
    exit_code = warrant_report_exit_code(report);
    warrant_report_free(report);
    return json + '\n';
  }

  /// A C call gives what the command gives for the same project.
  void expect_as_command(warrant_status called, const std::string& command, std::vector<std::string> words) {
    SCOPED_TRACE(command);
    words.insert(words.begin(), {command, folder, "--json"});
    const std::string json = answer(called);
    const Exit exit = run_warrant(words);
    EXPECT_EQ(json, exit.out);
    EXPECT_EQ(exit_code, exit.code);
  }

  TankProject tanks;
  std::string folder = tanks.path();
  const char* project = folder.c_str();
  warrant_report* report = nullptr;
  int exit_code = 0;
};

}  // namespace

TEST_F(CProject, GivesWhatTheCommandsGive) {
  const char* const tags[] = {"fast"};
  const warrant_project_verify_options fast{.struct_size = sizeof fast, .tags = tags, .tag_count = 1};
  expect_as_command(warrant_project_list(project, &fast, &report, nullptr), "verify", {"--tag", "fast", "--list"});
  expect_as_command(warrant_project_verify(project, &fast, &report, nullptr), "verify", {"--tag", "fast"});
  expect_as_command(warrant_project_status(project, nullptr, &report, nullptr), "status", {});
  EXPECT_EQ(exit_code, 1);
  expect_as_command(warrant_project_verify(project, nullptr, &report, nullptr), "verify", {});
  EXPECT_EQ(exit_code, 0);
  expect_as_command(warrant_project_explain(project, "SYS", nullptr, nullptr, &report, nullptr), "explain", {"SYS"});

  const char* const ids[] = {"SAFE"};
  expect_as_command(warrant_project_query(project, "impact", ids, 1, nullptr, &report, nullptr), "query",
                    {"impact", "SAFE"});
  const std::string file = tanks.path("all.csv");
  expect_as_command(warrant_project_export(project, file.c_str(), nullptr, &report, nullptr), "export",
                    {"--out", file});
  tanks.commit();
  tanks.edit("reqs.csv", "shall work", "shall run");
  expect_as_command(warrant_project_diff(project, nullptr, nullptr, nullptr, &report, nullptr), "diff", {});

  const char* const settings[] = {"rate=3"};
  const warrant_project_simulate_options run{
      .struct_size = sizeof run, .case_name = "fill", .stop = 4, .settings = settings, .setting_count = 1};
  expect_as_command(warrant_project_simulate(project, &run, &report, nullptr), "simulate",
                    {"--case", "fill", "--stop", "4", "--set", "rate=3"});
  expect_as_command(warrant_project_signals(project, &run, &report, nullptr), "simulate",
                    {"--case", "fill", "--signals"});

  for (std::uint32_t index = 1; index <= 2; ++index) {
    const warrant_project_campaign_options shard{.struct_size = sizeof shard, .shard_index = index, .shard_count = 2};
    expect_as_command(warrant_project_run_campaign(project, "rates", &shard, &report, nullptr), "campaign",
                      {"rates", "--shard", std::to_string(index) + "/2"});
  }
  expect_as_command(warrant_project_merge_campaign(project, "rates", nullptr, 0, nullptr, &report, nullptr), "campaign",
                    {"rates", "--merge"});
  EXPECT_EQ(exit_code, 0);
}

TEST_F(CProject, MergesRecordsClearsAndRenews) {
  tanks.add(
      R"("reviews": [{"id": "RV-1", "verifies": "SYS", "outcome": "passed", "date": "2026-03-01", "approver": "safety board"}],)");
  const std::string elsewhere = tanks.path("elsewhere");
  const char* const folders[] = {elsewhere.c_str()};
  const warrant_project_verify_options options{.struct_size = sizeof options, .artifacts = folders[0]};
  answer(warrant_project_verify(project, &options, &report, nullptr));
  answer(warrant_project_merge_evidence(project, folders, 1, nullptr, &report, nullptr));
  EXPECT_EQ(exit_code, 0);
  EXPECT_TRUE(answer(warrant_project_record(project, nullptr, &report, nullptr))
                  .starts_with(R"({"new_links":3,"new_results":1,)"));

  tanks.edit("reqs.csv", "shall work", "shall run");
  answer(warrant_project_clear_links(project, "*", "SYS", "safety board", "The same.", nullptr, &report, nullptr));
  answer(warrant_project_status(project, nullptr, &report, nullptr));
  EXPECT_EQ(exit_code, 1);
  answer(warrant_project_renew_results(project, "RV-1", "safety board", "The same.", nullptr, &report, nullptr));
  answer(warrant_project_status(project, nullptr, &report, nullptr));
  EXPECT_EQ(exit_code, 0);
}

TEST_F(CProject, TellsMisuseFromBadInputAndCancellation) {
  EXPECT_EQ(warrant_project_status(nullptr, nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_project_status(project, nullptr, nullptr, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_project_explain(project, nullptr, nullptr, nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  for (const warrant_project_verify_options& options :
       {warrant_project_verify_options{},
        {.struct_size = sizeof(warrant_project_verify_options), .tag_count = 1},
        {.struct_size = sizeof(warrant_project_verify_options), .shard_index = 3, .shard_count = 2}}) {
    EXPECT_EQ(warrant_project_verify(project, &options, &report, nullptr), WARRANT_E_ARGUMENT);
  }
  const warrant_project_verify_options cancelled{.struct_size = sizeof cancelled,
                                                 .progress = [](void*, std::uint64_t, std::uint64_t) { return 0; }};
  EXPECT_EQ(warrant_project_verify(project, &cancelled, &report, nullptr), WARRANT_E_CANCELLED);

  warrant_error* error = nullptr;
  EXPECT_EQ(warrant_project_run_campaign(project, "rate", nullptr, &report, &error), WARRANT_E_INPUT);
  EXPECT_EQ(report, nullptr);
  EXPECT_NE(std::string(warrant_error_message(error)).find("did you mean 'rates'"), std::string::npos);
  warrant_error_free(error);
}

}  // namespace warrant::test::c_project
