#pragma once
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <warrant/sim/run_campaign.hpp>

#include "common/measure.hpp"

namespace warrant::bench {

struct Settings {
  std::size_t runs = 20'000;           ///< Of a campaign of EverSimmer. The others are in proportion.
  int repeats = 3;                     ///< The best time counts.
  std::filesystem::path openmodelica;  ///< The tank chain as OpenModelica has compiled it, if it is to be timed.
};

/// Throws Failure unless Warrant's result is that of the C loop, but for rounding.
void require_agreement(std::string_view what, double ours, double baseline);

/// Runs a campaign on one thread, and gives its time, compilation included.
double time_campaign(const Model& model, const Campaign& campaign, int repeats, Backend backend = Backend::automatic);

/// Prints both times for each step of each run, and their ratio.
void print_row(std::string_view what, double steps, double seconds, double baseline_seconds);

void compare_soup(const Settings& settings);
void compare_tank_chain(const Settings& settings);
void compare_pendulum(const Settings& settings);
void compare_rod(const Settings& settings);
void show_scaling(const Settings& settings);

}  // namespace warrant::bench
