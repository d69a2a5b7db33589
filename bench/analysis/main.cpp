// The time of a whole analysis through C++, C and the command. Usage: bench_analysis [FOLDER OF FRET'S CASE STUDIES]

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

#include <warrant/analysis/analyze.hpp>
#include <warrant/c/analysis.h>
#include <warrant/support/files.hpp>

namespace {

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

template <class IsDecided>
double best_milliseconds(IsDecided&& is_decided) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 3; ++round) {
    const auto start = std::chrono::steady_clock::now();
    if (!is_decided()) throw std::logic_error("the analysis gave no decision");
    best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

/// Returns the seconds of the command.
double measure(const char* title, const fs::path& path) {
  const double library = best_milliseconds([&] {
    const auto analysis = warrant::analyze(warrant::load_requirements({&path, 1})).flawless();
    return std::ranges::all_of(analysis.components, &warrant::ComponentAnalysis::has_all_conflicts);
  });
  const double c_api = best_milliseconds([&] {
    const char* name = path.c_str();
    warrant_specification* specification = nullptr;
    warrant_report* report = nullptr;
    const bool has_report = warrant_specification_load(&name, 1, nullptr, &specification, nullptr) == WARRANT_OK &&
                            warrant_specification_analyze(specification, nullptr, &report, nullptr) == WARRANT_OK;
    warrant_report_free(report);
    warrant_specification_free(specification);
    return has_report;
  });
  const std::string call =
      fmt::format("'{}' analyze '{}' --json > /dev/null; [ $? -le 1 ]", WARRANT_COMMAND, path.string());
  const double command = best_milliseconds([&] { return std::system(call.c_str()) == 0; });
  fmt::print("{:<26} {:>9.1f} {:>9.1f} {:>11.1f}\n", title, library, c_api, command);
  return command / 1000;
}

}  // namespace

int main(int count, char** arguments) try {
  const fs::path path = fs::temp_directory_path() / fmt::format("warrant-bench-{}.fretish", getpid());
  const auto measure_text = [&](const char* title, const std::string& text) {
    warrant::write_file(path, text).flawless();
    measure(title, path);
  };
  fmt::print("{:<26} {:>9} {:>9} {:>11}\n", "requirements", "C++ ms", "C ms", "command ms");
  measure_text("deadline of 1,000 ticks", deadline(1000));
  measure_text("delay of 1,000 ticks", delay(1000));
  measure_text("table of 200 rows", table(200));
  measure_text("1,000 components", separate(1000));
  fs::remove(path);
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
