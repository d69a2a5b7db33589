#include <gmock/gmock.h>

#include "common/environment.hpp"

namespace warrant::test::analyze_command {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* lamp =
    "input off\noutput lit\n"
    "A: the lamp shall always satisfy lit\n"
    "B: whenever off the lamp shall immediately satisfy !lit\n";

class AnalyzeCommand : public ::testing::Test {
 protected:
  void SetUp() override {
    const Exit exit = run_warrant({"analyze", file});
    if (exit.code == 2 && exit.err.find("-DWARRANT_WITH_Z3=ON") != std::string::npos) GTEST_SKIP() << exit.err;
  }

  ScratchDir scratch;
  std::string file = scratch.write("lamp.fretish", lamp);
};

TEST_F(AnalyzeCommand, AConflictGivesOne) {
  const Exit exit = run_warrant({"analyze", file, "--json"});
  EXPECT_EQ(exit.code, 1);
  const Json report = exit.json();
  const Json& component = report.at("components").elements()[0];
  EXPECT_EQ(component.at("name").string(), "lit");
  EXPECT_FALSE(component.at("consistent").boolean());
  EXPECT_FALSE(component.at("realizable").boolean());
  EXPECT_TRUE(component.at("complete").boolean());
  EXPECT_THAT(component.at("conflicts").elements()[0].strings(), ElementsAre("A", "B"));
  EXPECT_THAT(run_warrant({"analyze", file}).out, HasSubstr("Step 0 both needs and forbids lit"));
}

TEST_F(AnalyzeCommand, AGapAloneGivesZero) { EXPECT_EQ(run_warrant({"analyze", file, "--id", "B"}).code, 0); }

TEST_F(AnalyzeCommand, NoDecisionGivesOneAndNull) {
  const std::string root =
      scratch.write("root.fretish", "input x: real\noutput y: real\nA: the unit shall always satisfy y = sqrt(x)");
  const Exit exit = run_warrant({"analyze", root, "--json"});
  EXPECT_EQ(exit.code, 1);
  EXPECT_THAT(exit.out, HasSubstr("\"realizable\":null"));
}

TEST_F(AnalyzeCommand, AWrongCallGivesTwo) {
  EXPECT_EQ(run_warrant({"analyze", file, "--time-limit", "0"}).code, 2);
  const Exit exit = run_warrant({"analyze", scratch.write("bare.fretish", "A: the lamp shall always satisfy lit")});
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, HasSubstr("'output lit'"));
}

TEST_F(AnalyzeCommand, AGeneratedTestPassesTheCheck) {
  EXPECT_EQ(run_warrant({"analyze", file, "--id", "B", "--tests", scratch.path() / "tests"}).code, 0);
  EXPECT_EQ(run_warrant({"check", file, "--id", "B", "--trace", scratch.path() / "tests/B.csv"}).code, 0);
}

}  // namespace warrant::test::analyze_command
