// Times the simulator beside hand-written C loops for the same models, and checks that their results agree.
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "harness.hpp"

namespace warrant::bench {

void require_agreement(std::string_view what, double ours, double baseline) {
  if (std::abs(ours - baseline) <= 1e-9 * std::max(1.0, std::abs(baseline))) return;
  fail("benchmark", fmt::format("{} is {} in Warrant but {} in C", what, ours, baseline));
}

double time_campaign(const Model& model, const Campaign& campaign, int repeats, Backend backend) {
  return best_seconds(repeats, [&] {
    const CampaignRun run =
        run_campaign(model, campaign, {}, {.execution = {.threads = 1}, .backend = backend}).value();
    if (run.report.errors != 0) fail("benchmark", run.report.first_error);
  });
}

void print_row(std::string_view what, double steps, double seconds, double baseline_seconds) {
  fmt::print("{:<56}{:>10.1f}{:>12.2f}{:>12.2f}{:>10.3f}\n", what, 1e3 * seconds, 1e9 * seconds / steps,
             1e9 * baseline_seconds / steps, baseline_seconds / seconds);
  std::fflush(stdout);
}

}  // namespace warrant::bench

int main(int argc, char** argv) try {
  using namespace warrant::bench;
  const std::map<std::string, void (*)(const Settings&)> known = {{"soup", compare_soup},
                                                                  {"tanks", compare_tank_chain},
                                                                  {"pendulum", compare_pendulum},
                                                                  {"rod", compare_rod},
                                                                  {"scaling", show_scaling}};
  Settings settings;
  std::vector<std::string> chosen;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const bool has_value = i + 1 < argc;
    if (word == "--runs" && has_value) {
      settings.runs = std::stoul(argv[++i]);
    } else if (word == "--repeats" && has_value) {
      settings.repeats = std::stoi(argv[++i]);
    } else if (word == "--openmodelica" && has_value) {
      settings.openmodelica = std::filesystem::absolute(argv[++i]);
    } else if (known.contains(word)) {
      chosen.push_back(word);
    } else {
      fmt::print(
          stderr,
          "usage: {} [soup] [tanks] [pendulum] [rod] [scaling] [--runs N] [--repeats N] [--openmodelica PROGRAM]\n",
          argv[0]);
      return 2;
    }
  }
  if (chosen.empty()) chosen = {"soup", "tanks", "pendulum", "rod", "scaling"};
  fmt::print("{:<56}{:>10}{:>12}{:>12}{:>10}\n", "", "ms", "ns a step", "baseline", "speed-up");
  for (const std::string& name : chosen) known.at(name)(settings);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
