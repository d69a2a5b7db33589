#include <warrant/support/files.hpp>
#include <warrant/table/table.hpp>

#include "sim/helpers.hpp"

namespace warrant::test {

/// A campaign with some of everything, at an awkward step.
class SameBits : public testing::Test {
 protected:
  /// The report, then the results file.
  std::string outcome(CampaignOptions options, const Campaign& which) {
    options.results = folder.path() / "results.csv";
    CampaignReport report = run_campaign(model, which, obligations, options).value().report;
    return json_of(std::move(report)) + read_file(options.results).value();
  }

  static std::string json_of(CampaignReport report) {
    report.engine.clear();
    return to_json(Result(std::move(report)));
  }

  const Model model = component(R"(
    param tau = 9, lag = 3
    let target = 1 + 0.3 * sin(time / 40)
    delay sensed = plant.y by lag
    part pid = PID(error = target - sensed, kp = 0.8, ki = 0.05, lower = 0, upper = 2)
    part plant = Lag(u = pid.y, tau = tau)
    machine watch { output alarm = false
      state Calm { when time > 100 and abs(target - sensed) > 0.4 goto Wary }
      state Wary { when abs(target - sensed) < 0.3 goto Calm  when age >= 2.1 goto Alarm }
      state Alarm { alarm = true } })");
  const Specification specification = requirements_of(R"(
    A: the loop shall always satisfy plant.y < 1.7
    B: upon watch.Wary the loop shall within 7 seconds satisfy alarm | watch.Calm
    C: the loop shall always satisfy average > 0.9
    D: the loop shall eventually satisfy plant.y > average + 0.4)");
  const Obligations obligations = all_obligations(specification);
  const Campaign campaign =
      campaign_of(R"x("step": 0.7, "stop": 1000, "solver": "rk4", "runs": 600, "seed": 7, "detection": "alarm",
    "measures": {"average": "mean(plant.y, 100.2, stop)", "last": "final(plant.y)"},
    "vary": {"start": {"uniform": [100, 1100]}, "size": {"normal": [0.5, 0.2]}, "lag": [2, 3.5]},
    "candidates": [{"on": "sensed", "kind": "noise", "value": "size", "at": "start", "for": 30, "every": 100},
                   {"on": "pid.y", "kind": "freeze", "rate": 0.002},
                   {"on": "tau", "kind": "gain", "value": 3, "at": "start", "when": "plant.y > 1.1"},
                   {"on": "sensed", "kind": "delay", "value": "abs(40 * size)", "at": "start"}], "order": 2)x");
  const ScratchDir folder;
};

TEST_F(SameBits, OnEveryEngineAndThreadCountWithOrWithoutForking) {
  const std::string plain = outcome({.execution = {1}, .backend = Backend::scalar, .fork = false}, campaign);
  for (const Backend backend : backends()) {
    EXPECT_EQ(outcome({.execution = {2}, .backend = backend}, campaign), plain) << name_of(backend);
  }
  EXPECT_EQ(outcome({.execution = {7}, .backend = Backend::vector, .fork = false}, campaign), plain);
}

TEST_F(SameBits, InAReplayOfAnyScenario) {
  outcome({}, campaign);
  const Table table = read_table(folder.path() / "results.csv").value();
  for (std::uint64_t number = 0; number < 600; number += 13) {
    const warrant::Run run = simulate(model, scenario_of(model, campaign, number).value(), obligations).value();
    const auto cell = [&](std::string_view name) { return table.rows[number].text(*table.header.column_of(name)); };
    for (const Measure& measure : run.measures) EXPECT_EQ(parse_number(cell(measure.name)), measure.value) << number;
    for (const std::string& id : run.requirement_ids)
      EXPECT_EQ(cell(id), name_of(run.verdict(id))) << id << ' ' << number;
  }
}

TEST_F(SameBits, FromShardsMergedInAnyOrder) {
  std::vector<Source> tallies;
  for (const std::uint32_t index : {3U, 1U, 2U}) {
    const CampaignRun shard = run_campaign(model, campaign, obligations, {.shard = {index, 3}}).value();
    for (const RequirementSummary& summary : shard.report.requirements) EXPECT_NE(summary.verdict, Verdict::passed);
    tallies.emplace_back("shard", shard.tally);
  }
  EXPECT_EQ(json_of(merge_campaign(model, campaign, obligations, tallies).value()),
            json_of(run_campaign(model, campaign, obligations)->report));

  Campaign other = campaign;
  other.experiment.seed = 8;
  EXPECT_FALSE(merge_campaign(model, other, obligations, tallies).has_value());
  EXPECT_FALSE(merge_campaign(model, campaign, obligations, std::span(tallies).first(2)).has_value());
  tallies[0] = tallies[1];
  EXPECT_FALSE(merge_campaign(model, campaign, obligations, tallies).has_value());
}

TEST_F(SameBits, AfterARunIsCutShortAndResumed) {
  Campaign longer = campaign;
  longer.runs = 20000;
  longer.experiment.stop = 105;
  const std::string whole = outcome({}, longer);
  CampaignOptions options{.execution = {1, [](std::uint64_t done, std::uint64_t) { return done < 15000; }},
                          .results = folder.path() / "results.csv",
                          .checkpoint = folder.path() / "checkpoint"};
  EXPECT_EQ(first_problem(run_campaign(model, longer, obligations, options)), "cancelled@0:0");
  // What a kill leaves: rows that no checkpoint accounts for.
  folder.write("results.csv.partial", read_file(folder.path() / "results.csv.partial").value() + "14000,0.5");
  options.execution = {};
  const CampaignRun resumed = run_campaign(model, longer, obligations, options).value();
  EXPECT_GT(resumed.resumed, 0U);
  EXPECT_TRUE(json_of(resumed.report) + read_file(options.results).value() == whole);
}

}  // namespace warrant::test
