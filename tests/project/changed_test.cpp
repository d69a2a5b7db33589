#include <random>

#include <warrant/project/diff.hpp>

#include "project/answers.hpp"

namespace warrant::test {
namespace {

/// The reasons for each case that is picked.
Words picked(const Workspace& workspace, const std::string& revision = "HEAD", const std::string& folder = "") {
  Words reasons;
  const Result<CaseList> list = list_cases(load_project(workspace.path(folder)).value(), {.changed_since = revision});
  for (const CaseResult& one : list->cases) reasons[one.name] = join(one.picked_because, "; ");
  return reasons;
}

}  // namespace

TEST(Changed, PicksTheCasesThatAnEditCanAffectAndSaysWhy) {
  struct Row {
    std::string file, before, after;
    Words reasons;
  };
  const std::string meaning = "the formal meaning of SAFE changed";
  const std::string graph = "items or links changed";
  const Row rows[] = {
      {"parts.model", "level = 0", "level = 1", {{"fill", "parts.model changed"}}},
      {"formal.fretish", "top = 50", "top = 60", {{"fill", meaning}, {"trickle", meaning}}},
      {"reqs.csv", "gentle", "calm", {{"trickle", "the text of CALM changed"}, {"acyclic", graph}}},
      {"warrant.json",
       "level <= 5",
       "level <= 6",
       {{"trickle", "its definition or its tables changed"}, {"acyclic", graph}}},
      {"warrant.json",
       R"(["FULL", "SAFE"])",
       R"(["FULL"])",
       {{"fill", "its Verify links changed"}, {"acyclic", graph}}},
      {"warrant.json", R"("fill")", R"("pour")", {{"pour", "the case is new"}, {"acyclic", graph}}},
      {"warrant.json", R"("suites")", "\n\"suites\"", {}},
      {"notes.txt", "old", "new", {}},
  };
  const TankProject tanks;
  tanks.add(R"("traceability": [{"name": "acyclic", "rule": "cycles"}],)");
  tanks.write("notes.txt", "old");
  tanks.commit();
  for (const Row& row : rows) {
    SCOPED_TRACE(row.after);
    const std::string original = tanks.read(row.file);
    tanks.edit(row.file, row.before, row.after);
    EXPECT_EQ(picked(tanks), row.reasons);
    tanks.write(row.file, original);
  }
  const Answer idle = verified(tanks, {.changed_since = ""});
  EXPECT_EQ(idle.exit, 0);
  EXPECT_TRUE(idle.outcomes.empty());
}

TEST(Changed, SeesIgnoredFilesAndFilesOutsideTheProjectsFolder) {
  const TankProject tanks;
  const Workspace repository;
  repository.copy_from(tanks.path(), "deep/project");
  repository.write("common/parts.model", tanks.read("parts.model"));
  repository.commit();
  repository.edit("deep/project/tank.model", "parts.model", "../../common/parts.model");
  EXPECT_EQ(picked(repository, "HEAD", "deep/project"), (Words{{"fill", "tank.model changed"}}));
  repository.commit();
  EXPECT_EQ(picked(repository, "HEAD", "deep/project"), Words{});
  EXPECT_EQ(picked(repository, "HEAD~1", "deep/project").size(), 1U);

  repository.edit("common/parts.model", "level = 0", "level = 1");
  EXPECT_EQ(picked(repository, "HEAD", "deep/project"), (Words{{"fill", "../../common/parts.model changed"}}));
  repository.write(".gitignore", "drip.model\n");
  repository.git({"rm", "-q", "--cached", "deep/project/drip.model"});
  repository.commit();
  EXPECT_EQ(picked(repository, "HEAD", "deep/project"), (Words{{"trickle", "drip.model changed"}}));
}

TEST(Changed, RunsEverythingWhenItCannotTell) {
  const TankProject tanks;
  const auto expect_all = [&](const std::string& revision, std::string_view why) {
    const Answer answer = verified(tanks, {.changed_since = revision});
    EXPECT_EQ(answer.exit, 0);
    EXPECT_EQ(answer.outcomes.size(), 2U);
    EXPECT_TRUE(answer.says(why)) << answer.text;
  };
  expect_all("HEAD", "not in a git checkout");
  tanks.edit("warrant.json", "{", "{broken");
  tanks.commit();
  tanks.edit("warrant.json", "{broken", "{");
  expect_all("HEAD", "does not load");
  expect_all("no-such-branch", "knows no revision");
  expect_all("--help", "knows no revision");
  tanks.add(R"("requirements": [{"id": "UNCOVERED"}],)");
  EXPECT_EQ(verified(tanks, {.changed_since = "no-such-branch"}).exit, 1);
}

TEST(Changed, EndsInTheSameStatusesAsAFullRunAfterRandomEdits) {
  struct Toggle {
    std::string file, one, other;
  };
  std::vector<Toggle> toggles{
      {"tank.model", "rate = 1\n", "rate = 0.5\n"},
      {"parts.model", "level = 0", "level = 45"},
      {"parts.model", "= rate", "= rote"},
      {"drip.model", "rate = 0.5", "rate = 0.75"},
      {"formal.fretish", "top = 50", "top = 7"},
      {"formal.fretish", "reached >= 10", "reached >= 4"},
      {"formal.fretish", "level <= top", "levl <= top"},
      {"reqs.csv", "gentle", "mild"},
      {"reqs.csv", "shall work", "shall run"},
      {"warrant.json", "level <= 5", "level <= 8"},
      {"warrant.json", R"("stop": 10)", R"("stop": 20)"},
      {"warrant.json", R"(["FULL", "SAFE"])", R"(["CALM", "FULL"])"},
      {"warrant.json", R"("trickle")", R"("dribble")"},
      {"warrant.json", R"("requirements": ["SAFE"])", R"("verifies": ["SAFE"])"},
  };
  const TankProject tanks;
  tanks.commit();
  ASSERT_EQ(verified(tanks).statuses, verified(tanks, {}, "artifacts/full").statuses);
  std::mt19937 random(5);
  for (int round = 0; round < 25; ++round) {
    for (auto edits = random() % 3; edits > 0; --edits) {
      Toggle& toggle = toggles[random() % toggles.size()];
      tanks.edit(toggle.file, toggle.one, toggle.other);
      std::swap(toggle.one, toggle.other);
      if (random() % 3 == 0) tanks.commit();
    }
    const Answer full = verified(tanks, {}, "artifacts/full");
    ASSERT_FALSE(full.statuses.empty());
    ASSERT_EQ(verified(tanks, {.changed_since = "HEAD"}).statuses, full.statuses) << "round " << round;
  }
}

TEST(DiffProjects, ComparesFoldersAndRevisions) {
  const Workspace first;
  const Workspace second;
  first.write("reqs.csv", "id,text,ASIL\nR1,Stop.,B\nR2,Go.,A\n");
  second.write("reqs.csv", "id,text,ASIL\nR1,Stop.,D\nR3,Wait.,A\n");
  first.project(R"("sources": ["reqs.csv"])");
  second.project(R"("sources": ["reqs.csv"])");
  const Result<GraphDiff> changes = diff_projects(first.path(), second.path());
  Words kinds;
  for (const ItemChange& item : changes->items) {
    kinds[item.id] = name_of(item.change);
    if (item.id == "R1") {
      EXPECT_EQ(item.fields, (std::vector<FieldChange>{{"ASIL", true, "B", "D"}}));
    }
  }
  EXPECT_EQ(kinds, (Words{{"R1", "changed"}, {"R2", "removed"}, {"R3", "added"}}));

  const auto summary = [](const Result<GraphDiff>& result) { return describe(result.value()); };
  EXPECT_EQ(first_problem(diff_projects(first.path())), "no-checkout@0:0");
  first.commit();
  first.write("reqs.csv", second.read("reqs.csv"));
  EXPECT_EQ(summary(diff_projects(first.path())), summary(changes));
  first.commit();
  EXPECT_TRUE(diff_projects(first.path())->empty());
  first.write("reqs.csv", "id,text\nR9,Other.\n");
  EXPECT_EQ(summary(diff_projects(first.path(), "HEAD~1", "HEAD")), summary(changes));
  EXPECT_EQ(first_problem(diff_projects(first.path(), "v9")), "unknown-revision@0:0");
}

}  // namespace warrant::test
