#include <warrant/support/files.hpp>

#include "common/sample_project.hpp"

namespace warrant::test::init_command {

TEST(InitCommand, MakesAProjectThatVerifiesWithoutARemark) {
  const ScratchDir scratch;
  const std::string folder = scratch.path() / "new project";
  ASSERT_EQ(run_warrant({"init", folder}).code, 0);
  EXPECT_EQ(statuses_in(run_warrant({"status", folder, "--json"}).json()).at("NEED-1"), "unexecuted");

  const Exit verified = run_warrant({"verify", folder, "--json"});
  EXPECT_EQ(verified.code, 0);
  const Json report = verified.json();
  EXPECT_TRUE(report.at("diagnostics").elements().empty()) << verified.out;
  for (const char* id : {"NEED-1", "TANK-1", "TANK-2"}) EXPECT_EQ(statuses_in(report).at(id), "passed") << id;
}

TEST(InitCommand, ReplacesNothingAndWritesNothingBesideAFileInTheWay) {
  const ScratchDir scratch;
  const std::string mine = scratch.write("tank.model", "mine");
  const Exit refused = run_warrant({"init", scratch.path(), "--json"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_EQ(refused.json().at("diagnostics").elements()[0].at("file").string(), mine);
  EXPECT_EQ(read_file(mine).value(), "mine");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(InitCommand, LeavesAnIgnoreFileAsItIs) {
  const ScratchDir scratch;
  const std::string ignored = scratch.write(".gitignore", "build/\n");
  EXPECT_EQ(run_warrant({"init", scratch.path()}).code, 0);
  EXPECT_EQ(read_file(ignored).value(), "build/\n");
}

}  // namespace warrant::test::init_command
