#include <gmock/gmock.h>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

class CheckCommand : public ::testing::Test {
 protected:
  ScratchDir folder;
  std::string requirements = folder.write("pump.fretish",
                                          "FLOW: upon low the pump shall within 2 seconds satisfy flow > 3\n"
                                          "HEAT: the pump shall always satisfy heat < 90\n"
                                          "LOOK: \"The pump shall be blue.\"\n");
  std::string good = folder.write("good.csv", "time,low,flow,heat\n0,1,0,80\n1,0,5,85\n");
  std::string bad = folder.write("bad.csv", "time,low,flow,heat\n0,1,0,80\n2,0,1,80\n3,0,5,80\n");
};

}  // namespace

TEST_F(CheckCommand, ReportsTraceByTrace) {
  const Exit exit = run_warrant({"check", requirements, "--trace", good, bad, "--json"});
  EXPECT_EQ(exit.code, 1);
  const Json report = exit.json();
  const auto results = report.at("results").elements();
  ASSERT_EQ(results.size(), 4U);
  EXPECT_EQ(results[1].at("verdict").string(), "passed");
  EXPECT_EQ(results[1].at("margin").number(), 5);
  EXPECT_TRUE(results[1].at("step").is(Json::Kind::null));
  EXPECT_EQ(results[2].at("requirement").string(), "FLOW");
  EXPECT_EQ(results[2].at("trace").string(), bad);
  EXPECT_EQ(results[2].at("verdict").string(), "failed");
  EXPECT_EQ(results[2].at("step").number(), 1);
  EXPECT_EQ(report.at("unchecked").elements()[0].at("requirement").string(), "LOOK");
}

TEST_F(CheckCommand, SucceedsOnlyIfSomethingPassesAndNothingFails) {
  const Exit exit = run_warrant({"check", requirements, "--trace", good});
  EXPECT_EQ(exit.code, 0);
  EXPECT_THAT(exit.out, ::testing::HasSubstr("2 passed, 0 failed, 0 untested, 1 not checked"));
  EXPECT_EQ(run_warrant({"check", requirements, "--id", "FLOW", "--trace", "-"}, "time,low,flow\n0,0,0\n").code, 1);
}

TEST_F(CheckCommand, ReadsAPipeWithOtherNamesAndAPeriod) {
  const Exit exit = run_warrant({"check", requirements, "--trace", "-", "--period", "1", "--map", "heat=Oil temp"},
                                "low;flow;Oil temp\r\nTRUE;0,5;70\r\nFALSE;3,5;71\r\n");
  EXPECT_EQ(exit.code, 0) << exit.err;
}

TEST_F(CheckCommand, CountsNoAssumptionAsTheRequirementThatPasses) {
  const std::string assumed = folder.write("assumed.fretish", "assumption: the oil shall always satisfy heat > 0\n");
  const auto code_for = [&](const char* trace, const char* id) {
    return run_warrant({"check", requirements, assumed, "--id", "assumption", "--id", id, "--trace", "-"}, trace).code;
  };
  EXPECT_EQ(code_for("time,low,flow,heat\n0,0,0,80\n", "FLOW"), 1);
  EXPECT_EQ(code_for("time,low,flow,heat\n0,1,5,80\n", "FLOW"), 0);
  EXPECT_EQ(code_for("heat\n80\n", "assumption"), 0);
  const Exit broken = run_warrant({"check", requirements, assumed, "--id", "HEAT", "--trace", "-"}, "heat\n-5\n");
  EXPECT_EQ(broken.code, 1);
  EXPECT_THAT(broken.out, ::testing::HasSubstr("breaks the assumption"));
}

TEST_F(CheckCommand, TakesTheClockFromAMappedColumn) {
  const auto code_for = [&](const char* trace) {
    return run_warrant({"check", requirements, "--id", "FLOW", "--map", "time=clock", "--trace", "-"}, trace).code;
  };
  EXPECT_EQ(code_for("clock [ms],low,flow\n0,1,0\n1500,0,5\n"), 0);
  EXPECT_EQ(code_for("time,clock [ms],low,flow\n0,0,1,0\n1,2500,0,5\n"), 1);
}

TEST_F(CheckCommand, ListsTheOthersWhenOneAsksForTheTimeInItsLoggedUnit) {
  const std::string late = folder.write("late.fretish", "LATE: the pump shall always satisfy time_ms < 50\n");
  const Exit exit = run_warrant({"check", requirements, late, "--trace", "-"}, "time_ms,low,flow,heat\n100,1,5,80\n");
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.out, ::testing::HasSubstr("2 passed, 0 failed, 0 untested, 2 not checked"));
}

TEST_F(CheckCommand, ListsTheOthersWhenOneCannotBeChecked) {
  const Exit exit = run_warrant({"check", requirements, "--trace", "-", "--json"}, "low,flow,heat\n1,5,80\n");
  EXPECT_EQ(exit.code, 2);
  const Json report = exit.json();
  EXPECT_EQ(report.at("results").elements().size(), 1U);
  EXPECT_THAT(report.at("diagnostics").elements()[0].at("hint").string(), ::testing::HasSubstr("--period"));
  EXPECT_EQ(run_warrant({"check", requirements, "--trace", "absent.csv", good, "--json"})
                .json()
                .at("results")
                .elements()
                .size(),
            2U);
}

TEST_F(CheckCommand, RefusesWhatIsWrong) {
  EXPECT_THAT(run_warrant({"check", requirements, "--trace", "-"}, "time,low,flow,heat\n").err,
              ::testing::HasSubstr("no steps"));
  EXPECT_EQ(run_warrant({"check", requirements, "--trace", good, "--map", "heat"}).code, 2);
  EXPECT_EQ(run_warrant({"check", requirements, "--trace", good, "--period", "0"}).code, 2);
  EXPECT_EQ(run_warrant({"check", requirements}).code, 2);
}

}  // namespace warrant::test
