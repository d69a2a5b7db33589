// The time of a whole analysis through C++ and the command. Usage: bench_analysis [FOLDER OF FRET'S CASE STUDIES]

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>

#include <fmt/core.h>

#include <warrant/analysis/analyze.hpp>
#include <warrant/support/files.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant::bench;
namespace fs = std::filesystem;

/// What FRET's manual shows for Liquid Mixer with JKind, on another machine.
constexpr double fret_seconds = 5.0;

std::string deadline(int ticks) {
  return fmt::format(
      "input go, busy\noutput done\nA: upon go the job shall within {} ticks satisfy done\n"
      "B: whenever busy the job shall immediately satisfy !done\n",
      ticks);
}

std::string delay(int ticks) {
  return fmt::format("input press\noutput ring\nA: upon press the bell shall after {} ticks satisfy ring\n", ticks);
}

/// Rows that overlap at random, four for each state.
std::string table(int rows) {
  std::mt19937 random(1);
  std::string text = "input state: integer\ninput x, y: real\noutput target: integer\n";
  for (int row = 0; row < rows; ++row) {
    const auto [x, y, target] = std::tuple{random() % 50, random() % 20, random() % 50};
    text += fmt::format("R{}: the unit shall always satisfy state = {} & x {} {} & y > {} -> target = {}\n", row,
                        row / 4, row % 2 == 0 ? '<' : '>', x, y, target);
  }
  return text;
}

std::string separate(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text +=
        fmt::format("input in{0}\noutput out{0}\nR{0}: upon in{0} the unit shall within 10 ticks satisfy out{0}\n", i);
  }
  return text;
}

/// Returns the seconds of the command.
double measure(const char* title, const fs::path& path) {
  const double library = best_seconds(3, [&] {
    const auto analysis = warrant::analyze(warrant::load_requirements({&path, 1})).flawless();
    if (!std::ranges::all_of(analysis.components, &warrant::ComponentAnalysis::has_all_conflicts)) {
      warrant::fail("benchmark", "the analysis gave no decision");
    }
  });
  const double command = best_seconds(3, [&] { run_program({WARRANT_COMMAND, "analyze", path, "--json"}); });
  fmt::print("{:<26} {:>9.1f} {:>11.1f}\n", title, 1000 * library, 1000 * command);
  return command;
}

}  // namespace

int main(int count, char** arguments) try {
  const warrant::TemporaryFolder scratch;
  const fs::path path = scratch.path() / "bench.fretish";
  const auto measure_text = [&](const char* title, const std::string& text) {
    warrant::write_file(path, text).flawless();
    measure(title, path);
  };
  fmt::print("{:<26} {:>9} {:>11}\n", "requirements", "C++ ms", "command ms");
  measure_text("deadline of 1,000 ticks", deadline(1000));
  measure_text("delay of 1,000 ticks", delay(1000));
  measure_text("table of 200 rows", table(200));
  measure_text("1,000 components", separate(1000));
  if (count < 2) return 0;
  const fs::path folder = arguments[1];
  measure("FSM", folder / "fsm_reqts_and_vars.json");
  measure("Lift+Cruise mini", folder / "LPC_mini_reqts_and_vars.json");
  const double seconds = measure("Liquid Mixer", folder / "LM_reqts_and_vars.json");
  fmt::print("Liquid Mixer: FRET's manual / command = {:.0f}\n", fret_seconds / seconds);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
