#include <cstdlib>
#include <random>
#include <vector>

#include <fmt/core.h>
#include <sys/resource.h>

#include <warrant/support/files.hpp>

#include "benchmarks.hpp"

namespace warrant::bench {
namespace {

/// plain/plain_monitor.c checks the same.
constexpr const char* log_requirements =
    "LIMITS: the rig shall always satisfy speed < 130.0 & temperature > -40.0\n"
    "PRESSURE: whenever valve the rig shall immediately satisfy pressure >= 1.5\n"
    "RESPONSE: upon request the rig shall within 50 ticks satisfy valve\n";

constexpr const char* look_ahead_requirements =
    "SOON: request -> F[0,10000] (valve | LAST)\n"
    "UNDECIDED: valve -> G (speed < 130.0)\n";

constexpr std::size_t log_cycle = 100;

/// Rows without their time stamps. They satisfy the requirements however often they are repeated.
std::vector<std::string> log_rows(std::size_t count) {
  std::mt19937 random(1);
  const auto draw = [&](double least, double most) { return std::uniform_real_distribution(least, most)(random); };
  std::vector<std::string> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t phase = i % log_cycle;
    rows[i] = fmt::format("{:.4f},{:.6f},{:.3f},{:d},{:d}\n", draw(0, 129), draw(1.6, 9), draw(-39, 90), phase < 5,
                          phase >= 20 && phase < 60);
  }
  return rows;
}

}  // namespace

void run_log_file() {
  constexpr std::size_t steps = 3'000'000;
  const warrant::TemporaryFolder scratch;
  const std::string requirements = scratch.path() / "log.fretish";
  const std::string log = scratch.path() / "log.csv";
  write_file(requirements, log_requirements).value();
  std::string text = "time,speed,pressure,temperature,request,valve\n";
  const std::vector<std::string> rows = log_rows(1000 * log_cycle);
  for (std::size_t i = 0; i < steps; ++i) text += fmt::format("{}.{:03},{}", i / 1000, i % 1000, rows[i % rows.size()]);
  write_file(log, text).value();

  const double ours =
      best_seconds(3, [&] { run_program({WARRANT_COMMAND, "check", requirements, "--trace", log}, 0); });
  const double plain = best_seconds(3, [&] { run_program({PLAIN_MONITOR, log}, 0); });
  fmt::print("A log of {} MB: warrant check {:.3f} s, fgets and strtod {:.3f} s, ratio {:.2f}\n",
             text.size() / 1'000'000, ours, plain, plain / ours);
}

void run_pipe(std::uint64_t bytes) {
  const warrant::TemporaryFolder scratch;
  const std::string requirements = scratch.path() / "log.fretish";
  const std::string look_ahead = scratch.path() / "log.mtl";
  write_file(requirements, log_requirements).value();
  write_file(look_ahead, look_ahead_requirements).value();
  const std::string command =
      fmt::format("exec '{}' check '{}' '{}' --trace -", WARRANT_COMMAND, requirements, look_ahead);
  FILE* input = popen(command.c_str(), "w");
  if (input == nullptr) fail("command-failed", command);
  std::string block;
  for (const std::string& row : log_rows(100 * log_cycle)) block += row;
  const double seconds = best_seconds(1, [&] {
    std::fputs("speed,pressure,temperature,request,valve\n", input);
    for (std::uint64_t written = 0; written < bytes; written += block.size())
      std::fwrite(block.data(), 1, block.size(), input);
    if (pclose(input) != 0) fail("command-failed", command);
  });
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  fmt::print("{} MB through a pipe: {:.1f} s, peak memory {} KiB\n", bytes / 1'000'000, seconds, usage.ru_maxrss);
}

}  // namespace warrant::bench
