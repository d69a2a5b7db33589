#include <cfenv>

#include <warrant/c/monitor.h>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

class MonitorApi : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(warrant_specification_from_text("upon go the arm shall within 2 seconds satisfy x > 1",
                                              WARRANT_NOTATION_FRETISH, &specification, nullptr),
              WARRANT_OK);
  }

  void TearDown() override {
    warrant_findings_free(findings);
    warrant_specification_free(specification);
  }

  /// What the trace of `go` and `x` gives.
  void expect_the_failure() const {
    ASSERT_EQ(warrant_findings_count(findings), 1U);
    const warrant_finding& finding = *warrant_findings_at(findings, 0);
    EXPECT_STREQ(finding.requirement, "R");
    EXPECT_EQ(finding.verdict, WARRANT_VERDICT_FAILED);
    EXPECT_EQ(finding.trigger_step, 1);
    EXPECT_EQ(finding.step, 3);
    EXPECT_EQ(finding.time, 3);
    EXPECT_EQ(finding.margin, -0.5);
    EXPECT_EQ(warrant_findings_at(findings, 1), nullptr);
  }

  static constexpr double go[] = {0, 1, 0, 0, 0};
  static constexpr double x[] = {9, 0, 0.5, 0, 9};
  warrant_specification* specification = nullptr;
  warrant_findings* findings = nullptr;
  warrant_monitor_options options{.struct_size = sizeof options, .period = 1};
};

}  // namespace

TEST_F(MonitorApi, ChecksColumns) {
  const warrant_column columns[] = {{"position", x}, {"go", go}};
  const warrant_column_name name{"x", "position"};
  options.column_names = &name;
  options.column_name_count = 1;
  ASSERT_EQ(warrant_specification_check_columns(specification, columns, 2, 5, &options, &findings, nullptr),
            WARRANT_OK);
  expect_the_failure();
}

TEST_F(MonitorApi, ChecksChunks) {
  const char* names[] = {"x", "go"};
  warrant_checker* checker = nullptr;
  ASSERT_EQ(warrant_checker_create(specification, names, 2, &options, &checker, nullptr), WARRANT_OK);
  const warrant_column chunks[][2] = {{{"x", x}, {"go", go}}, {{"go", go + 2}, {"x", x + 2}}};
  EXPECT_EQ(warrant_checker_feed(checker, chunks[0], 2, 2, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_checker_feed(checker, chunks[1], 1, 3, nullptr), WARRANT_E_INPUT);
  EXPECT_EQ(warrant_checker_feed(checker, chunks[1], 2, 3, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_checker_steps(checker), 5U);
  EXPECT_EQ(warrant_checker_findings(checker, &findings, nullptr), WARRANT_OK);
  warrant_checker_free(checker);
  expect_the_failure();
}

TEST_F(MonitorApi, ChecksFilesAsTheCommandDoes) {
  const ScratchDir folder;
  const std::string path = folder.write("run.csv", "time,go,x\n0,0,9\n1,1,0\n2,0,0.5\n3,0,0\n4,0,9\n");
  const char* paths[] = {path.c_str()};
  ASSERT_EQ(warrant_specification_check_files(specification, paths, 1, nullptr, &findings, nullptr), WARRANT_OK);
  expect_the_failure();
  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_findings_report(findings, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 1);
  EXPECT_EQ(parse_json(Source("report", warrant_report_json(report)))->at("results").elements()[0].at("trace").string(),
            path);
  warrant_report_free(report);

  warrant_findings* cancelled = nullptr;
  options.progress = [](void*, uint64_t, uint64_t) { return 0; };
  EXPECT_EQ(warrant_specification_check_files(specification, paths, 1, &options, &cancelled, nullptr),
            WARRANT_E_CANCELLED);
}

TEST_F(MonitorApi, WatchesStepByStepAndOutlivesItsSpecification) {
  warrant_monitor* monitor = nullptr;
  ASSERT_EQ(warrant_monitor_create(specification, &options, &monitor, nullptr), WARRANT_OK);
  warrant_specification_free(std::exchange(specification, nullptr));
  ASSERT_EQ(warrant_monitor_signal_count(monitor), 2U);
  EXPECT_STREQ(warrant_monitor_signal_name(monitor, 1), "x");
  const warrant_standing expected[] = {WARRANT_STANDING_IDLE, WARRANT_STANDING_OPEN, WARRANT_STANDING_OPEN,
                                       WARRANT_STANDING_FAILED, WARRANT_STANDING_FAILED};
  for (std::size_t step = 0; step < 5; ++step) {
    const double values[] = {go[step], x[step]};
    int failed = -1;
    warrant_standing standing{};
    EXPECT_EQ(warrant_monitor_step(monitor, values, 2, &failed, nullptr), WARRANT_OK);
    EXPECT_EQ(warrant_monitor_standing(monitor, 0, &standing, nullptr), WARRANT_OK);
    EXPECT_EQ(failed, step >= 3 ? 1 : 0);
    EXPECT_EQ(standing, expected[step]);
  }
  EXPECT_EQ(warrant_monitor_findings(monitor, &findings, nullptr), WARRANT_OK);
  expect_the_failure();

  warrant_verdict verdict{};
  EXPECT_EQ(warrant_monitor_restart(monitor, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_monitor_verdict(monitor, 0, &verdict, nullptr), WARRANT_OK);
  EXPECT_EQ(verdict, WARRANT_VERDICT_UNTESTED);
  EXPECT_EQ(warrant_monitor_verdict(monitor, 1, &verdict, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_monitor_step(monitor, x, 3, nullptr, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_monitor_step(monitor, nullptr, 2, nullptr, nullptr), WARRANT_E_ARGUMENT);
  warrant_monitor_free(monitor);
}

TEST_F(MonitorApi, ChecksRecordsWhereTheyLieAndBackwards) {
  struct Record {
    bool go;
    float x;
    std::int64_t milliseconds;
  };
  const Record newest_first[] = {
      {false, 9, 9000}, {false, 0, 8000}, {false, 0.5, 7000}, {true, 0, 6000}, {false, 9, 5000}};
  const Record& oldest = newest_first[4];
  constexpr std::ptrdiff_t stride = -std::ptrdiff_t{sizeof(Record)};
  const warrant_column columns[] = {
      {.name = "go", .values = &oldest.go, .element = WARRANT_ELEMENT_BOOL, .stride = stride},
      {.name = "x", .values = &oldest.x, .element = WARRANT_ELEMENT_FLOAT32, .stride = stride},
      {.name = "time",
       .values = &oldest.milliseconds,
       .element = WARRANT_ELEMENT_TICKS,
       .stride = stride,
       .tick = 1e-3,
       .origin = 5000}};
  ASSERT_EQ(warrant_specification_check_columns(specification, columns, 3, 5, nullptr, &findings, nullptr), WARRANT_OK);
  expect_the_failure();
}

TEST_F(MonitorApi, AMaskedSampleDoesNotPass) {
  const std::int16_t position[] = {0, 0, 5, 0, 0};
  std::uint8_t missing[] = {0, 0, 0, 0, 0};
  const warrant_column columns[] = {
      {"go", go}, {.name = "x", .values = position, .element = WARRANT_ELEMENT_INT16, .missing = missing}};
  for (const warrant_verdict expected : {WARRANT_VERDICT_PASSED, WARRANT_VERDICT_UNTESTED}) {
    warrant_findings_free(findings);
    ASSERT_EQ(warrant_specification_check_columns(specification, columns, 2, 5, &options, &findings, nullptr),
              WARRANT_OK);
    EXPECT_EQ(warrant_findings_at(findings, 0)->verdict, expected);
    missing[2] = 1;
  }
}

TEST_F(MonitorApi, TheHostsArithmeticNeitherReachesAVerdictNorIsChanged) {
  const warrant_column columns[] = {{"go", go}, {"x", x}};
  warrant_specification* tenths = nullptr;
  std::fesetround(FE_DOWNWARD);
  // To the nearest, 0.1 + 0.2 is the double after 0.3. Rounded down it is 0.3.
  warrant_specification_from_text("when x = 0.5 the arm shall immediately satisfy x / 5 + 0.2 > 0.3", 0, &tenths,
                                  nullptr);
  warrant_specification_check_columns(tenths, columns, 2, 5, nullptr, &findings, nullptr);
  const int rounding = std::fegetround();
  std::fesetround(FE_TONEAREST);
  warrant_specification_free(tenths);
  EXPECT_EQ(rounding, FE_DOWNWARD);
  ASSERT_NE(findings, nullptr);
  EXPECT_EQ(warrant_findings_at(findings, 0)->verdict, WARRANT_VERDICT_PASSED);
}

}  // namespace warrant::test
