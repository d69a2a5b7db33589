#include <cmath>
#include <cstring>

#include <gmock/gmock.h>

#include <warrant/c/sim.h>

#include "common/environment.hpp"

namespace warrant::test {

class CSim : public testing::Test {
 protected:
  void SetUp() override {
    const char* text = "component Ramp(slope = 1) { state x = 0 der x = slope }";
    ASSERT_EQ(warrant_model_parse(text, std::strlen(text), nullptr, &model, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_specification_from_text("the ramp shall always satisfy x < 10", 0, &requirements, nullptr),
              WARRANT_OK);
    options.requirements = requirements;
  }

  void TearDown() override {
    warrant_run_free(run);
    warrant_specification_free(requirements);
    warrant_model_free(model);
  }

  static Json take_json(warrant_report* report) {
    Json json = parse_json(Source("report", warrant_report_json(report))).value();
    warrant_report_free(report);
    return json;
  }

  [[nodiscard]] double measure(const char* name) const {
    double value = 0;
    EXPECT_EQ(warrant_run_measure(run, name, &value, nullptr), WARRANT_OK);
    return value;
  }

  [[nodiscard]] warrant_verdict verdict() const { return warrant_findings_at(warrant_run_findings(run), 0)->verdict; }

  warrant_model* model = nullptr;
  warrant_specification* requirements = nullptr;
  warrant_run* run = nullptr;
  warrant_run_options options{sizeof options};
  const char* campaign = R"({"step": 1, "stop": 4, "vary": {"slope": [1, 2, 3]}})";
};

TEST_F(CSim, SimulatesRecordsAndChecks) {
  const char* names[] = {"x"};
  options.record = names;
  options.record_count = 1;
  ASSERT_EQ(
      warrant_model_simulate(model, R"x({"step": 1, "stop": 4, "set": {"slope": 2}, "measures": {"end": "final(x)"}})x",
                             &options, &run, nullptr),
      WARRANT_OK);
  EXPECT_EQ(warrant_run_steps(run), 5U);
  EXPECT_EQ(measure("end"), 8);
  EXPECT_EQ(verdict(), WARRANT_VERDICT_PASSED);
  const double* x = nullptr;
  ASSERT_EQ(warrant_trace_values(warrant_run_trace(run), "x", &x, nullptr), WARRANT_OK);
  EXPECT_EQ(x[3], 6);

  double value = 1;
  warrant_verdict other = WARRANT_VERDICT_PASSED;
  EXPECT_EQ(warrant_run_measure(run, "other", &value, nullptr), WARRANT_E_INPUT);
  EXPECT_EQ(warrant_run_verdict(run, "other", &other, nullptr), WARRANT_E_INPUT);
  EXPECT_NE(other, WARRANT_VERDICT_PASSED);

  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_model_report(model, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(take_json(report).at("signals").elements().size(), 2U);
}

TEST_F(CSim, RunsMergesAndReplaysACampaign) {
  std::vector<std::string> tallies;
  warrant_report* report = nullptr;
  options.shard_count = 2;
  for (options.shard_index = 1; options.shard_index <= 2; ++options.shard_index) {
    ASSERT_EQ(warrant_model_run_campaign(model, campaign, &options, &report, nullptr), WARRANT_OK);
    tallies.push_back(take_json(report).at("tally").string());
  }
  const char* texts[] = {tallies[0].c_str(), tallies[1].c_str()};
  options.shard_index = options.shard_count = 0;
  ASSERT_EQ(warrant_model_merge_campaign(model, campaign, texts, 2, &options, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 1);
  EXPECT_EQ(take_json(report).at("requirements").elements()[0].at("first_failure").number(), 2);
  ASSERT_EQ(warrant_model_replay(model, campaign, 2, &options, &run, nullptr), WARRANT_OK);
  EXPECT_EQ(verdict(), WARRANT_VERDICT_FAILED);
  ASSERT_EQ(warrant_run_report(run, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 1);
  warrant_report_free(report);
}

TEST_F(CSim, ABatchGivesEachScenarioItsVerdictAndMeasures) {
  const std::int32_t slopes[] = {1, 2, 3, 3};
  const bool is_stuck[] = {false, false, false, true};
  const warrant_column columns[] = {{"slope", slopes, WARRANT_ELEMENT_INT32}, {"jam", is_stuck, WARRANT_ELEMENT_BOOL}};
  const char* experiment = R"x({"step": 1, "stop": 4, "measures": {"end": "final(x)"},
                                "faults": [{"name": "jam", "on": "x", "kind": "stuck", "value": 6, "at": 2}]})x";
  warrant_batch* batch = nullptr;
  ASSERT_EQ(warrant_model_run_batch(model, experiment, columns, 2, 4, &options, &batch, nullptr), WARRANT_OK);
  const warrant_verdict* verdicts = nullptr;
  const double* ends = nullptr;
  const double* times = nullptr;
  ASSERT_EQ(warrant_batch_verdicts(batch, "R", &verdicts, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_batch_measure(batch, "end", &ends, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_batch_failure_times(batch, "R", &times, nullptr), WARRANT_OK);
  EXPECT_THAT(std::vector(ends, ends + 4), testing::ElementsAre(4, 8, 12, 6));
  EXPECT_THAT(std::vector(verdicts, verdicts + 4),
              testing::ElementsAre(WARRANT_VERDICT_PASSED, WARRANT_VERDICT_PASSED, WARRANT_VERDICT_FAILED,
                                   WARRANT_VERDICT_PASSED));
  EXPECT_THAT(std::vector(times, times + 4),
              testing::ElementsAre(testing::IsNan(), testing::IsNan(), 4, testing::IsNan()));
  warrant_batch_free(batch);
}

TEST_F(CSim, WhatACallbackThrowsStaysInside) {
  options.threads = 4;
  options.progress = [](void*, uint64_t, uint64_t) -> int32_t { throw 1; };
  warrant_report* report = nullptr;
  EXPECT_EQ(
      warrant_model_run_campaign(model, R"({"step": 1, "stop": 99, "runs": 9999, "vary": {"slope": {"even": [0, 1]}}})",
                                 &options, &report, nullptr),
      WARRANT_E_CANCELLED);
  options.progress = nullptr;
  options.recorder = [](void*, const warrant_column*, size_t, size_t) -> int32_t { throw std::runtime_error("full"); };
  options.record_interface = 1;
  EXPECT_EQ(warrant_model_simulate(model, R"({"step": 1, "stop": 4})", &options, &run, nullptr), WARRANT_E_CANCELLED);

  const warrant_host_variable variables[] = {{"slope", WARRANT_HOST_PARAMETER}, {"x", WARRANT_HOST_OUTPUT}};
  const warrant_host_model host{.struct_size = sizeof host,
                                .name = "Thrower",
                                .variables = variables,
                                .variable_count = 2,
                                .context = &options,
                                .create = [](void* context) { return context; },
                                .set = [](void*, size_t, double) { return 0; },
                                .get =
                                    [](void*, const size_t*, size_t count, double* values) {
                                      std::fill_n(values, count, 0);
                                      return 0;
                                    },
                                .step = [](void*, double, double) -> int32_t { throw 1; },
                                .destroy = [](void*) { throw 1; }};
  warrant_model_free(model);
  ASSERT_EQ(warrant_model_from_host(&host, nullptr, &model, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_model_simulate(model, R"({"step": 1, "stop": 4})", nullptr, &run, nullptr), WARRANT_E_INPUT);
  ASSERT_EQ(warrant_model_run_campaign(model, campaign, &options, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 1);
  warrant_report_free(report);
}

TEST_F(CSim, AHostModelIsAPartLikeAnyOther) {
  struct Counter {
    double rate, total;
  };
  const warrant_host_variable variables[] = {{"rate", WARRANT_HOST_INPUT, WARRANT_HOST_REAL, NAN},
                                             {"total", WARRANT_HOST_OUTPUT, WARRANT_HOST_REAL, 0}};
  warrant_host_model host{sizeof host, "Counter", nullptr, variables, 2};
  host.create = [](void*) -> void* { return new Counter{}; };
  host.destroy = [](void* counter) { delete static_cast<Counter*>(counter); };
  host.set = [](void* counter, size_t, double value) {
    static_cast<Counter*>(counter)->rate = value;
    return value < 0 ? 7 : 0;
  };
  host.get = [](void* counter, const size_t*, size_t, double* values) {
    *values = static_cast<Counter*>(counter)->total;
    return 0;
  };
  host.step = [](void* instance, double time, double seconds) -> int {
    Counter& counter = *static_cast<Counter*>(instance);
    counter.total += counter.rate * seconds;
    return time == 3 ? WARRANT_HOST_ENDED : 0;
  };
  const warrant_host_model* const hosts[] = {&host};
  const char* text = "component Loop(goal = 16) { part plant = Counter(rate = (goal - plant.total) / 2) }";
  for (const int32_t contain : {0, 1}) {
    const warrant_model_options with_host{
        .struct_size = sizeof with_host, .hosts = hosts, .host_count = 1, .contain = contain};
    warrant_model_free(model);
    warrant_run_free(run);
    ASSERT_EQ(warrant_model_parse(text, std::strlen(text), &with_host, &model, nullptr), WARRANT_OK);
    EXPECT_EQ(warrant_model_simulate(model, R"({"step": 1, "stop": 9, "set": {"goal": -1}})", nullptr, &run, nullptr),
              WARRANT_E_INPUT);
    ASSERT_EQ(warrant_model_simulate(model, R"x({"step": 1, "stop": 9, "measures": {"end": "final(plant.total)"}})x",
                                     nullptr, &run, nullptr),
              WARRANT_OK);
    EXPECT_EQ(warrant_run_steps(run), 5U);
    EXPECT_EQ(measure("end"), 15);
  }
  warrant_model* alone = nullptr;
  EXPECT_EQ(warrant_model_from_host(&host, nullptr, &alone, nullptr), WARRANT_OK);
  warrant_model_free(alone);
  host.step = nullptr;
  EXPECT_EQ(warrant_model_from_host(&host, nullptr, &alone, nullptr), WARRANT_E_ARGUMENT);
}

TEST_F(CSim, MisuseAndBadInputAreErrors) {
  EXPECT_EQ(warrant_model_simulate(nullptr, "{}", nullptr, &run, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_model_simulate(model, nullptr, nullptr, &run, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_model_simulate(model, "{}", nullptr, nullptr, nullptr), WARRANT_E_ARGUMENT);
  warrant_error* error = nullptr;
  EXPECT_EQ(warrant_model_simulate(model, R"({"stpo": 1})", nullptr, &run, &error), WARRANT_E_INPUT);
  EXPECT_NE(std::strstr(warrant_error_message(error), "did you mean 'stop'?"), nullptr);
  warrant_error_free(error);
  options.progress = [](void*, uint64_t, uint64_t) { return 0; };
  EXPECT_EQ(warrant_model_simulate(model, R"({"step": 1, "stop": 4})", &options, &run, nullptr), WARRANT_E_CANCELLED);
  options.struct_size = 0;
  EXPECT_EQ(warrant_model_simulate(model, R"({"step": 1, "stop": 4})", &options, &run, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(run, nullptr);
}

}  // namespace warrant::test
