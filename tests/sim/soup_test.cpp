#include "sim/helpers.hpp"

// The figures are those published with MathWorks' system-composer-rflp-reference-example.

namespace warrant::test {
namespace {

const std::string soup_measures = R"x("measures": {
  "steady_bph": "3600 * mean(flow, 7200, stop)", "end_mode": "final(plant_mode)", "first_output_s": "first_time(flow > 0.001)",
  "retention": "clamp(mean(flow, stop - 7200, stop) / mean(flow, 3600, 7200), 0, 1)", "peak_power_kW": "maximum(power)",
  "energy": "integral(power, 7200, stop) / 3600 / integral(flow, 7200, stop)"}, )x";

struct Published {
  const char* plant;
  double steady_bph, energy, first_output_s, peak_power_kw;
  const char* worst_fault;
  double retention, end_mode;
};

constexpr Published published[] = {
    {"hypercook", 308.37, 1.5544, 119, 479.33, "Fault_T_QC", 0, 1},
    {"leanbroth", 196.85, 0.8134, 3440.8, 239, "Fault_T_Prep", 0, 1},
    {"eversimmer", 231.90, 1.2109, 3436, 363, "Fault_T_Cell1", 0.6726, 2},
};

}  // namespace

TEST(Soup, NominalRunsGiveThePublishedFiguresAtAnyStep) {
  for (const Published& row : published) {
    for (const char* setup : {R"("step": 1)", R"("step": 0.1)", R"("step": 0.5, "solver": "rk4")"}) {
      SCOPED_TRACE(std::string(row.plant) + setup);
      const warrant::Run run =
          simulate(soup_model(row.plant), experiment_of(soup_measures + R"("stop": 14400, )" + setup)).value();
      EXPECT_NEAR(*run.measure("steady_bph"), row.steady_bph, 0.3);
      EXPECT_NEAR(*run.measure("energy"), row.energy, 0.005);
      EXPECT_NEAR(*run.measure("first_output_s"), row.first_output_s, 5);
      EXPECT_NEAR(*run.measure("peak_power_kW"), row.peak_power_kw, 0.01);
      EXPECT_EQ(run.measure("end_mode"), 1);
    }
  }
}

TEST(Soup, TheWorstFaultsAreThePublishedOnesAndTheirTies) {
  const std::vector<std::string> ties[] = {{"Fault_T_QC stuck", "Fault_T_Pack stuck"},
                                           {"Fault_T_Prep stuck", "Fault_T_QC stuck", "Fault_T_Pack stuck"},
                                           {"Fault_T_Cell1 stuck", "Fault_T_Cell2 stuck", "Fault_T_Cell3 stuck"}};
  for (std::size_t i = 0; i < 3; ++i) {
    const Published& row = published[i];
    const Model model = soup_model(row.plant);
    const warrant::Run run =
        simulate(model, experiment_of(soup_measures + R"("stop": 21600, "set": {")" + row.worst_fault + R"(": 7200})"))
            .value();
    EXPECT_NEAR(*run.measure("retention"), row.retention, 0.001) << row.plant;
    EXPECT_EQ(run.measure("end_mode"), row.end_mode) << row.plant;

    const CampaignReport report =
        run_campaign(model, campaign_of(soup_measures + R"("stop": 21600, "worst": [{"lowest": "retention"}],
        "detection": "plant_mode >= 2", "candidates": [{"on": "Fault_T_*", "kind": "stuck", "at": 7200}])"),
                     {})
            ->report;
    EXPECT_EQ(report.worst[0].faults, ties[i]);
    for (const FailureMode& mode : report.failure_modes) {
      if (std::ranges::count(ties[i], mode.fault) > 0) {
        EXPECT_EQ(mode.detected, row.end_mode == 2 ? 1U : 0U) << mode.fault;
      }
    }
  }
}

TEST(Soup, EverSimmerStopsOnlyWithAllCellsOrAPointThatTheyShare) {
  const Model model = soup_model("eversimmer");
  const Specification specification = requirements_of("R: the plant shall always satisfy retention > 0.01");
  const auto cut_sets = [&](const std::string& fields) {
    return run_campaign(model, campaign_of(soup_measures + R"("stop": 21600, )" + fields),
                        all_obligations(specification))
        ->report.requirements[0]
        .cut_sets;
  };
  using Names = std::vector<std::string>;
  EXPECT_THAT(cut_sets(R"("order": 3, "candidates": [{"on": "Fault_T_*", "kind": "stuck", "at": 7200}])"),
              testing::ElementsAre(Names{"Fault_T_Cell1 stuck", "Fault_T_Cell2 stuck", "Fault_T_Cell3 stuck"}));
  const auto single_points = cut_sets(R"("candidates": [{"on": "*", "kind": "stuck", "at": 7200}])");
  EXPECT_THAT(single_points, testing::IsSupersetOf({Names{"store.outflow stuck"}, Names{"dock.flow stuck"}}));
  for (const Names& point : single_points) EXPECT_FALSE(point[0].starts_with("cell")) << point[0];
}

TEST(Soup, TheEnginesAgreeBitForBitAtAnAwkwardStep) {
  for (const Published& row : published) {
    const Model model = soup_model(row.plant);
    const Experiment experiment =
        experiment_of(soup_measures + R"("stop": 9000, "step": 0.7, "set": {")" + row.worst_fault + R"(": 8000})");
    const auto outcome = [&](Backend backend) {
      return to_json(simulate(model, experiment, {}, {.backend = backend}));
    };
    for (const Backend backend : backends()) EXPECT_EQ(outcome(backend), outcome(Backend::scalar));
  }
}

}  // namespace warrant::test
