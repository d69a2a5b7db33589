#include <gmock/gmock.h>

#include <warrant/c/analysis.h>

#include "common/environment.hpp"

namespace warrant::test::analysis_c {

class CAnalysis : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* path = file.c_str();
    ASSERT_EQ(warrant_specification_load(&path, 1, nullptr, &specification, nullptr), WARRANT_OK);
    if (warrant_can_analyze() != 0) return;
    EXPECT_EQ(warrant_specification_analyze(specification, nullptr, &report, nullptr), WARRANT_E_INPUT);
    GTEST_SKIP() << "WARRANT_WITH_Z3 is off";
  }

  void TearDown() override {
    warrant_report_free(report);
    warrant_specification_free(specification);
  }

  ScratchDir scratch;
  std::string file = scratch.write(
      "bell.fretish", "input press\noutput ring\nB: upon press the bell shall after 2 seconds satisfy ring");
  warrant_specification* specification = nullptr;
  warrant_report* report = nullptr;
};

TEST_F(CAnalysis, GivesTheObjectOfTheCommand) {
  const warrant_analysis_options options{.struct_size = sizeof options, .period = 1};
  ASSERT_EQ(warrant_specification_analyze(specification, &options, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 1);
  EXPECT_EQ(warrant_report_json(report) + std::string("\n"),
            run_warrant({"analyze", file, "--period", "1", "--json"}).out);
}

TEST_F(CAnalysis, AMissingPeriodIsInTheReport) {
  ASSERT_EQ(warrant_specification_analyze(specification, nullptr, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 2);
  EXPECT_THAT(warrant_report_json(report), ::testing::HasSubstr("no-time"));
}

TEST_F(CAnalysis, RefusesMisuseAndCanBeCancelled) {
  EXPECT_EQ(warrant_specification_analyze(nullptr, nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_analyze(specification, nullptr, nullptr, nullptr), WARRANT_E_ARGUMENT);
  warrant_analysis_options options{.struct_size = sizeof options, .period = -1};
  EXPECT_EQ(warrant_specification_analyze(specification, &options, &report, nullptr), WARRANT_E_INPUT);
  options.period = 1;
  options.progress = [](void*, uint64_t, uint64_t) { return 0; };
  EXPECT_EQ(warrant_specification_analyze(specification, &options, &report, nullptr), WARRANT_E_CANCELLED);
  EXPECT_EQ(report, nullptr);
}

}  // namespace warrant::test::analysis_c
