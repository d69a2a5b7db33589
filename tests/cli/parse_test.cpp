#include <gmock/gmock.h>

#include "common/environment.hpp"

namespace warrant::test::parse_command {

constexpr const char* three_entries =
    "A: only in idle whenever go the pump shall with probability >= 0.9 for 2 seconds satisfy on\n"
    "B: the fan shall always satisfy spin &\n"
    "C: \"The fan is quiet.\"\n";

TEST(ParseCommand, ListsEveryRequirementBesideTheErrors) {
  const ScratchDir scratch;
  const Exit exit = run_warrant({"parse", scratch.write("a.fretish", three_entries), "--json"});
  EXPECT_EQ(exit.code, 2);
  const Json report = exit.json();
  const auto requirements = report.at("requirements").elements();
  ASSERT_EQ(requirements.size(), 3U);
  EXPECT_TRUE(requirements[0].at("formal").boolean());
  EXPECT_EQ(requirements[0].at("component").string(), "pump");
  EXPECT_EQ(requirements[0].at("scope").string(), "onlyIn");
  EXPECT_EQ(requirements[0].at("condition").string(), "holding");
  EXPECT_EQ(requirements[0].at("timing").string(), "for");
  EXPECT_EQ(requirements[0].at("probability").at("value").number(), 0.9);
  EXPECT_FALSE(requirements[1].at("formal").boolean());
  EXPECT_EQ(requirements[1].at("kind").string(), "mistaken");
  EXPECT_EQ(requirements[2].at("kind").string(), "prose");
  EXPECT_EQ(requirements[2].at("timing").string(), "null");
  EXPECT_EQ(report.at("diagnostics").elements()[0].at("line").number(), 2);
}

TEST(ParseCommand, PrintsATableAndPointsAtTheMistake) {
  const ScratchDir scratch;
  const Exit exit = run_warrant({"parse", scratch.write("a.fretish", three_entries)});
  EXPECT_THAT(exit.out, testing::HasSubstr("3 requirements: 1 formal, 1 in prose, 1 with a mistake"));
  EXPECT_THAT(exit.err, testing::HasSubstr("   2 | B: the fan shall always satisfy spin &\n"
                                           "     |                                       ^\n"));
}

TEST(ParseCommand, AFilterLeavesOutTheErrorsOfOtherRequirements) {
  const ScratchDir scratch;
  const std::string path = scratch.write("a.fretish", three_entries);
  EXPECT_EQ(run_warrant({"parse", path, "--component", "pump"}).code, 0);
  EXPECT_EQ(run_warrant({"parse", path, "--id", "A", "--id", "B"}).code, 2);
  EXPECT_EQ(run_warrant({"parse", path, "--id", "Z"}).code, 2);
}

TEST(ParseCommand, ReadsSeveralFilesAsOne) {
  const ScratchDir scratch;
  const std::string exported =
      scratch.write("a.JSON", R"([{"reqid": "A", "fulltext": "nav shall satisfy dist(x, y) < 5"}])");
  EXPECT_EQ(run_warrant({"parse", exported}).code, 2);
  EXPECT_EQ(run_warrant({"parse", exported, scratch.write("b.fretish", "function dist(a, b) = abs(a - b)")}).code, 0);
}

TEST(ParseCommand, NoRequirementsIsAnError) {
  const ScratchDir scratch;
  EXPECT_EQ(run_warrant({"parse", scratch.write("a.fretish", "# To do.\n")}).code, 2);
  EXPECT_EQ(run_warrant({"parse", scratch.write("a.txt", "A: the fan shall satisfy spin")}).code, 2);
  EXPECT_EQ(run_warrant({"parse", (scratch.path() / "absent.mtl").string()}).code, 2);
}

}  // namespace warrant::test::parse_command
