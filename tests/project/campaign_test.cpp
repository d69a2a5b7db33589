#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include <warrant/project/campaign.hpp>
#include <warrant/project/simulate.hpp>

#include "project/answers.hpp"

namespace warrant::test {
namespace {

/// Scenario i of "rates" ends at the level 10 + i, and here that campaign alone verifies SAFE.
class CampaignProject : public TankProject {
 public:
  CampaignProject() {
    edit("warrant.json", R"(["FULL", "SAFE"])", R"("FULL")");
    edit("warrant.json", R"(["SAFE", "CALM"])", R"("CALM")");
    edit("warrant.json", R"("requirements": ["SAFE"])", R"("verifies": ["SAFE"])");
  }

  [[nodiscard]] Project load(const std::string& artifacts = "artifacts") const {
    return load_project(path(), path(artifacts)).value();
  }
  [[nodiscard]] std::string status() const { return stored(*this).statuses["SAFE"]; }
};

/// Runs ranks as threads, each with artifacts of its own, and gives the answer of the first.
Result<CampaignRun> run_on_ranks(const std::vector<Result<Project>>& projects, const CampaignRequest& request) {
  const auto count = static_cast<std::uint32_t>(projects.size());
  std::mutex mutex;
  std::condition_variable arrived;
  std::vector<std::deque<std::string>> queues(count);
  const auto run_rank = [&](std::uint32_t rank) {
    const auto send = [&](std::string_view message) {
      const std::scoped_lock lock(mutex);
      queues[rank].emplace_back(message);
      arrived.notify_all();
    };
    const auto receive = [&](std::uint32_t sender) {
      std::unique_lock lock(mutex);
      arrived.wait(lock, [&] { return !queues[sender].empty(); });
      std::string message = std::move(queues[sender].front());
      queues[sender].pop_front();
      return message;
    };
    return run_campaign(projects[rank], request, {rank, count, send, receive});
  };
  std::vector<std::jthread> others;
  for (std::uint32_t rank = 1; rank < count; ++rank) others.emplace_back([&, rank] { (void)run_rank(rank); });
  Result<CampaignRun> first = run_rank(0);
  others.clear();
  for (const auto& queue : queues) EXPECT_TRUE(queue.empty()) << "a sender would wait for ever";
  return first;
}

}  // namespace

TEST(ProjectCampaign, WithAVerifyLinkIsRunAndStoredLikeACase) {
  const CampaignProject tanks;
  const Answer answer = verified(tanks);
  EXPECT_EQ(answer.outcomes.at("rates"), "passed");
  EXPECT_EQ(answer.statuses, all_tanks_pass);
  tanks.edit("formal.fretish", "top = 50", "top = 39.5");
  EXPECT_EQ(tanks.status(), "stale");
  const CampaignRun run = run_campaign(tanks.load(), {"rates"}).flawless();
  EXPECT_EQ(run.report.requirements.at(0).counts.failed, 10U);
  EXPECT_EQ(tanks.status(), "failed");
}

TEST(ProjectCampaign, IsEvidenceOnlyWholeAndAtItsDeclaredSize) {
  const CampaignProject tanks;
  EXPECT_EQ(first_problem(run_campaign(tanks.load(), {"rates", 39})), "not-evidence@7:10");
  EXPECT_EQ(tanks.status(), "unexecuted");
  ASSERT_TRUE(run_campaign(tanks.load(), {.name = "rates", .options = {.shard = {1, 2}}}).ok());
  ASSERT_TRUE(run_campaign(tanks.load("other"), {.name = "rates", .options = {.shard = {2, 2}}}).ok());
  EXPECT_FALSE(merge_campaign(tanks.load(), {"rates"}).ok());
  EXPECT_EQ(tanks.status(), "unexecuted");

  const std::vector<std::filesystem::path> other{tanks.path("other")};
  EXPECT_EQ(merge_campaign(tanks.load(), {"rates"}, other).flawless().report.requirements.at(0).counts.passed, 40U);
  EXPECT_EQ(tanks.status(), "passed");
  tanks.edit("parts.model", "level = 0", "level = 30");
  EXPECT_EQ(first_problem(merge_campaign(tanks.load(), {"rates"}, other)), "no-shards@0:0");
}

TEST(ProjectCampaign, WithAScenarioThatDivergesIsNoPass) {
  const CampaignProject tanks;
  tanks.edit("parts.model", "der level = rate", "der level = sqrt(4.85 - rate)");
  EXPECT_EQ(verified(tanks, {.names = {"rates"}}).outcomes.at("rates"), "error");
  EXPECT_EQ(tanks.status(), "failed");
}

TEST(ProjectCampaign, RunsAnewOnceItHasFinished) {
  const CampaignProject tanks;
  ASSERT_TRUE(run_campaign(tanks.load(), {"rates"}).ok());
  EXPECT_EQ(run_campaign(tanks.load(), {"rates"})->resumed, 0U);
}

TEST(ProjectCampaign, ReplaysAScenarioByItsNumber) {
  const CampaignProject tanks;
  tanks.edit("formal.fretish", "top = 50", "top = 39.5");
  const warrant::Run replay = simulate({.path = tanks.path(), .campaign = "rates", .scenario = 30}).flawless();
  EXPECT_NEAR(replay.measure("reached").value(), 40, 1e-9);
  EXPECT_EQ(replay.verdict("SAFE"), Verdict::failed);
  EXPECT_FALSE(simulate({.path = tanks.path(), .campaign = "rates", .scenario = 40}).ok());
}

TEST(ProjectCampaign, OverRanksGivesTheReportAndRowsOfOneRun) {
  const CampaignProject tanks;
  const auto alone =
      run_campaign(tanks.load("alone"), {.name = "rates", .options = {.results = tanks.path("alone.csv")}});
  const auto shared = run_on_ranks({tanks.load(), tanks.load("b"), tanks.load("c")},
                                   {.name = "rates", .options = {.results = tanks.path("shared.csv")}});
  EXPECT_EQ(to_string(shared.diagnostics()), "");
  EXPECT_EQ(shared->report.requirements.at(0).counts.passed, 40U);
  EXPECT_EQ(shared->report.measures.at(0).highest->value, alone->report.measures.at(0).highest->value);
  EXPECT_EQ(tanks.read("shared.csv"), tanks.read("alone.csv"));
  EXPECT_EQ(tanks.status(), "passed");
}

TEST(ProjectCampaign, OverRanksFailsIfAnyRankDoes) {
  const CampaignProject tanks;
  const Result<Project> absent = load_project(tanks.path("absent"));
  EXPECT_EQ(first_problem(run_on_ranks({tanks.load(), absent, tanks.load("c")}, {"rates"})), "rank-failed@0:0");
  EXPECT_EQ(first_problem(run_on_ranks({absent, tanks.load("b")}, {"rates"})), "no-project@0:0");
  EXPECT_EQ(tanks.status(), "unexecuted");
}

}  // namespace warrant::test
