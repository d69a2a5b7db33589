#include <thread>

#include "project/answers.hpp"

namespace warrant::test {
namespace {

std::vector<std::string> evidence_files(const Workspace& workspace, const std::string& artifacts = "artifacts") {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(workspace.path(artifacts + "/evidence"))) {
    if (entry.path().extension() == ".jsonl")
      names.push_back(artifacts + "/evidence/" + entry.path().filename().string());
  }
  return names;
}

std::string stale_ids(const Answer& answer) {
  std::string ids;
  for (const auto& [id, status] : answer.statuses) ids += status == "stale" && id != "SYS" ? id + ' ' : "";
  return ids;
}

}  // namespace

TEST(Evidence, GoesStaleWithWhatItRestedOnAndNothingElse) {
  struct Row {
    std::string file, before, after, stale;
  };
  const Row rows[] = {
      {"tank.model", "rate = 1", "rate = 2", "FULL SAFE "},
      {"parts.model", "level = 0", "level = 1", "FULL SAFE "},
      {"drip.model", "0.5", "0.25", "CALM SAFE "},
      {"formal.fretish", "top = 50", "top = 5", "SAFE "},
      {"formal.fretish", "reached >= 10", "reached >= 9", "FULL "},
      {"formal.fretish", "FULL:", "assumption_1: the tank shall always satisfy level < 3\nFULL:", "FULL SAFE "},
      {"formal.fretish", "FULL:", "assumption_1: the world shall always satisfy level < 3\nFULL:", "CALM FULL SAFE "},
      {"reqs.csv", "gentle", "brisk", "CALM "},
      {"warrant.json", "level <= 5", "level <= 4", "CALM SAFE "},
      {"warrant.json", R"("stop": 10)", R"("stop": 9)", "CALM FULL SAFE "},
      {"warrant.json", "final(level)", "maximum(level)", "CALM FULL SAFE "},
      {"warrant.json", R"("model": "tank.model")", R"("model": "drip.model")", "FULL SAFE "},
      {"warrant.json", R"(["fast"])", R"(["quick"])", ""},
      {"warrant.json", R"("suites")", "// A comment.\n\"suites\"", ""},
      {"reqs.csv", "first draft", "second draft", ""},
      {"formal.fretish",
       "FULL:", "# A comment.\nconstant unused = 1\nNEW: the tank shall always satisfy other > 1\nFULL:", ""},
  };
  const TankProject tanks;
  ASSERT_EQ(verified(tanks).statuses, all_tanks_pass);
  for (const Row& row : rows) {
    SCOPED_TRACE(row.after);
    const std::string original = tanks.read(row.file);
    tanks.edit(row.file, row.before, row.after);
    const Answer answer = stored(tanks);
    EXPECT_EQ(stale_ids(answer), row.stale) << answer.error;
    tanks.write(row.file, original);
    EXPECT_EQ(stored(tanks).statuses, all_tanks_pass);
  }
  tanks.remove("parts.model");
  EXPECT_EQ(stale_ids(stored(tanks)), "FULL SAFE ");
}

TEST(Evidence, RestsOnTheTablesOfACase) {
  const Workspace folder;
  folder.write("pipe.model", "component Pipe {\n  input feed\n  output flow = feed\n}\n");
  folder.write("feed.csv", "time,feed\n0,1\n5,2\n");
  folder.project(R"("requirements": [{"id": "R", "formal": "flow <= 2"}],
    "cases": [{"name": "c", "model": "pipe.model", "step": 1, "stop": 5, "tables": ["feed.csv"], "verifies": "R"}])");
  ASSERT_EQ(verified(folder).exit, 0);
  folder.edit("feed.csv", "5,2", "5,3");
  EXPECT_EQ(stored(folder).statuses.at("R"), "stale");
}

TEST(Evidence, ALinkAddedLaterHasNone) {
  const TankProject tanks;
  ASSERT_EQ(verified(tanks).exit, 0);
  tanks.edit("warrant.json", R"(["SAFE", "CALM"])", R"(["SAFE", "CALM", "FULL"])");
  EXPECT_EQ(stored(tanks).statuses.at("FULL"), "unexecuted");
}

TEST(Evidence, HoldsNoAbsolutePathAndServesACopyOfTheProject) {
  const TankProject tanks;
  tanks.write("drip.model", "import \"absent.model\"\ncomponent Drip {}\n");
  const Answer here = verified(tanks);
  ASSERT_EQ(here.outcomes.at("trickle"), "error");
  const std::string folder_name = std::filesystem::path(tanks.path()).parent_path().filename().string();
  EXPECT_EQ(tanks.read(evidence_files(tanks).at(0)).find(folder_name), std::string::npos);

  const Workspace elsewhere;
  elsewhere.copy_from(tanks.path());
  EXPECT_EQ(stored(elsewhere).statuses, here.statuses);
}

TEST(Evidence, OfShardsMergesIntoThatOfOneRun) {
  const TankProject tanks;
  tanks.edit("formal.fretish", "reached >= 10", "reached >= 11");
  const Answer whole = verified(tanks, {}, "whole");
  const std::vector<std::filesystem::path> folders{tanks.path("one"), tanks.path("two")};
  EXPECT_EQ(verified(tanks, {.shard = {1, 2}}, "one").outcomes, (Words{{"fill", "passed"}}));
  EXPECT_EQ(verified(tanks, {.shard = {2, 2}}, "two").outcomes, (Words{{"trickle", "passed"}}));

  const Answer merged = ask(tanks, [&](const Project& project) { return merge_evidence(project, folders); });
  EXPECT_EQ(merged.statuses, whole.statuses);
  EXPECT_EQ(tanks.read(evidence_files(tanks).at(0)), tanks.read(evidence_files(tanks, "whole").at(0)));

  for (const std::filesystem::path& folder : folders) {
    using enum std::filesystem::copy_options;
    std::filesystem::copy(folder, tanks.path("copied"), recursive | overwrite_existing);
  }
  EXPECT_EQ(stored(tanks, "copied").statuses, whole.statuses);
}

TEST(Evidence, ThatIsUpToDateWinsAMerge) {
  const TankProject tanks;
  ASSERT_EQ(verified(tanks, {}, "old").exit, 0);
  tanks.edit("tank.model", "rate = 1", "rate = 0.5");
  const Answer now = verified(tanks, {}, "new");
  ASSERT_EQ(now.statuses.at("FULL"), "failed");
  const std::vector<std::filesystem::path> old_folder{tanks.path("old")};
  const std::vector<std::filesystem::path> new_folder{tanks.path("new")};
  EXPECT_EQ(ask(
                tanks, [&](const Project& project) { return merge_evidence(project, old_folder); }, "new")
                .statuses,
            now.statuses);
  EXPECT_EQ(ask(
                tanks, [&](const Project& project) { return merge_evidence(project, new_folder); }, "old")
                .statuses,
            now.statuses);
}

TEST(Evidence, OfConcurrentRunsIsAllKeptAndAlwaysReadable) {
  constexpr std::uint32_t count = 8;
  const TankProject tanks;
  std::string cases;
  for (std::uint32_t i = 0; i < count; ++i)
    cases += R"({"name": "c)" + std::to_string(i) + (i + 1 < count ? "\"}," : "\"}");
  tanks.project(R"("requirements": [{"id": "R", "formal": "level <= 10"}], "suites": [{"name": "all", "verifies": "R",
    "model": "tank.model", "step": 1, "stop": 10, "cases": [)" +
                cases + "]}]");
  {
    std::vector<std::jthread> runs;
    runs.reserve(count);
    for (std::uint32_t i = 1; i <= count; ++i) {
      runs.emplace_back([&, i] {
        EXPECT_EQ(verified(tanks, {.shard = {i, count}}).exit, 0);
        const Answer seen = stored(tanks);
        EXPECT_EQ(seen.error, "none");
        EXPECT_EQ(seen.outcomes.at("c" + std::to_string(i - 1)), "passed");
      });
    }
  }
  EXPECT_EQ(stored(tanks).statuses.at("R"), "passed");
  EXPECT_EQ(evidence_files(tanks).size(), 1U);
}

TEST(Evidence, OfAFailedCaseOutlastsAnEditOfTheModelOrOfItsFile) {
  const TankProject tanks;
  tanks.edit("warrant.json", R"("model": "tank.model", "baselines": {"reached": 10}, "verifies": ["FULL", "SAFE"])",
             R"("model": "tank.model", "baselines": {"reached": 11})");
  tanks.add(R"("policy": {"allow_uncovered": true},)");
  ASSERT_EQ(verified(tanks).exit, 1);
  tanks.edit("tank.model", "component", "# A comment.\ncomponent");
  EXPECT_EQ(stored(tanks).outcomes.at("fill"), "failed");
  EXPECT_EQ(stored(tanks).exit, 1);
  tanks.edit(evidence_files(tanks).at(0), "failed", "passed");
  EXPECT_TRUE(stored(tanks).error.starts_with("damaged"));
}

TEST(Evidence, ThatIsDamagedOrFromALaterVersionIsAnErrorAndIsLeftAlone) {
  for (const auto& [before, after] : {std::pair{R"("version":1)", R"("version":2)"}, {R"("verdicts":[)", ""}}) {
    const TankProject tanks;
    ASSERT_EQ(verified(tanks).exit, 0);
    const std::string sound = evidence_files(tanks).at(0);
    tanks.write("artifacts/evidence/other.jsonl", tanks.read(sound));
    tanks.remove(sound);
    tanks.edit("artifacts/evidence/other.jsonl", before, after);
    const Answer answer = stored(tanks);
    EXPECT_EQ(answer.exit, 2);
    EXPECT_EQ(answer.statuses.at("FULL"), "unexecuted");
    EXPECT_EQ(verified(tanks).exit, 2);
    tanks.remove("artifacts/evidence/other.jsonl");
    EXPECT_EQ(stored(tanks).exit, 0);
  }
}

}  // namespace warrant::test
