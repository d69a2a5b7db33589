#include <cmath>

#include <fmt/core.h>

#include "harness.hpp"
#include "loops.h"

namespace warrant::bench {
namespace {

constexpr int soup_stop = 21'600;
constexpr double never = 1e9;
constexpr const char* soup_folder = WARRANT_SOURCE_DIR "/examples/soup";

/// `share` runs from 0 to 1 over a campaign.
SoupScenario uncertain_scenario(double share) {
  return {0.25 + 7.75 * share, 0.05 * std::fmod(37 * share, 1), {never, never, never}, soup_stop};
}

SoupScenario cell_loss_scenario(double share) { return {1, 0.02, {3600 + 10'800 * share, never, never}, soup_stop}; }

/// The time that the C loop takes for one run, as the mean of a sample of the campaign.
double time_loop(SoupScenario (*scenario_at)(double), int repeats) {
  constexpr int sample = 400;
  return best_seconds(repeats,
                      [&] {
                        for (int i = 0; i < sample; ++i) {
                          const SoupScenario scenario = scenario_at((i + 0.5) / sample);
                          run_eversimmer(&scenario);
                        }
                      }) /
         sample;
}

Experiment soup_experiment(const SoupScenario& scenario) {
  return {.step = 1,
          .stop = scenario.stop,
          .measures = {{{"steady_bph"}, {"3600 * mean(flow, 7200, stop)"}},
                       {{"retention"}, {"clamp(mean(flow, stop - 7200, stop) / mean(flow, 3600, 7200), 0, 1)"}},
                       {{"end_mode"}, {"final(plant_mode)"}}},
          .variables = {{{"Gravity_g"}, scenario.gravity_g},
                        {{"QCReject"}, scenario.reject},
                        {{"Fault_T_Cell1"}, scenario.fault_time[0]}}};
}

void check_against_loop(const Model& model) {
  for (const double share : {0.01, 0.33, 0.61, 0.97}) {
    for (const SoupScenario& scenario : {uncertain_scenario(share), cell_loss_scenario(share)}) {
      const SoupMeasures expected = run_eversimmer(&scenario);
      const Run run = simulate(model, soup_experiment(scenario)).value();
      require_agreement("steady_bph", *run.measures[0].value, expected.steady_bph);
      require_agreement("retention", *run.measures[1].value, expected.retention);
      require_agreement("end_mode", *run.measures[2].value, expected.end_mode);
    }
  }
}

/// `uncertainty` with all of the loop's measures, and a fault time of its own for each cell, so that none are merged.
Campaign campaign_with_distinct_cells(std::size_t runs) {
  Campaign campaign{.experiment = soup_experiment(uncertain_scenario(0)), .runs = runs};
  campaign.experiment.variables.clear();
  campaign.factors = {{{"Gravity_g"}, Factor::Kind::uniform, {0.25, 8}},
                      {{"QCReject"}, Factor::Kind::uniform, {0, 0.05}}};
  for (const char* name : {"Fault_T_Cell1", "Fault_T_Cell2", "Fault_T_Cell3"}) {
    campaign.factors.push_back({{name}, Factor::Kind::uniform, {never, 2 * never}});
  }
  return campaign;
}

void compare_in_library(const Settings& settings) {
  const Model model = load_model(std::filesystem::path(soup_folder) / "models/eversimmer.model").value();
  check_against_loop(model);
  const double loop = time_loop(uncertain_scenario, settings.repeats);
  const Experiment one_run = soup_experiment(cell_loss_scenario(1.0 / 3));
  print_row("EverSimmer, one run", soup_stop,
            best_seconds(5 * settings.repeats, [&] { simulate(model, one_run).value(); }), loop);
  for (const Backend backend : {Backend::vector, Backend::automatic}) {
    const std::size_t runs = backend == Backend::vector ? settings.runs / 10 : settings.runs;
    print_row(fmt::format("EverSimmer, distinct cells, {} runs, {}", runs, name_of(backend)),
              1.0 * soup_stop * static_cast<double>(runs),
              time_campaign(model, campaign_with_distinct_cells(runs), settings.repeats, backend),
              loop * static_cast<double>(runs));
  }
}

void compare_commands(const Settings& settings) {
  const warrant::TemporaryFolder scratch;
  const std::string artifacts = scratch.path() / "artifacts";
  const auto time_command = [&](int repeats, std::vector<std::string> words) {
    words.insert(words.begin() + 1, soup_folder);
    words.insert(words.begin(), WARRANT_COMMAND);
    words.insert(words.end(), {"--artifacts", artifacts});
    return best_seconds(repeats, [&] {
      run_program(words);
      std::filesystem::remove_all(artifacts);
    });
  };

  constexpr double verified_steps = 3 * (14'400 + 21'600);
  print_row("warrant verify --tag system", verified_steps,
            time_command(5 * settings.repeats, {"verify", "--tag", "system"}),
            time_loop(cell_loss_scenario, settings.repeats) * verified_steps / soup_stop);
  const auto runs = static_cast<double>(settings.runs);
  for (const auto& [name, scenario_at] :
       {std::pair{"uncertainty", &uncertain_scenario}, {"cell-loss", &cell_loss_scenario}}) {
    std::vector<std::string> words{"campaign", name, "--runs", std::to_string(settings.runs), "--threads", "1"};
    const double loop = time_loop(scenario_at, settings.repeats) * runs;
    const double one_thread = time_command(settings.repeats, words);
    print_row(fmt::format("warrant campaign {}, {} runs", name, settings.runs), runs * soup_stop, one_thread, loop);
    words.back() = "2";
    print_row("  two threads, against one", runs * soup_stop, time_command(settings.repeats, words), one_thread);
  }
}

}  // namespace

void compare_soup(const Settings& settings) {
  compare_in_library(settings);
  compare_commands(settings);
}

}  // namespace warrant::bench
