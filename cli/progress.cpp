#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

#include "command.hpp"

namespace warrant::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted = false;
std::atomic<bool> bar_drawn = false;

/// The first signal asks for an orderly stop; a second one kills.
extern "C" void on_interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

void draw_bar(std::uint64_t done, std::uint64_t total, std::chrono::duration<double> elapsed) {
  constexpr std::size_t width = 30;
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
  const std::string filled(static_cast<std::size_t>(share * width), '#');
  fmt::print(stderr, "\r[{:<{}}] {}/{}, {:.0f} s left\033[K", filled, width, done, total,
             elapsed.count() * (1 - share) / share);
  bar_drawn = true;
}

}  // namespace

void clear_progress() {
  if (bar_drawn.exchange(false)) std::fputs("\r\033[K", stderr);
}

Execution Arguments::execution() const {
  constexpr std::uint64_t max_threads = 4096;
  constexpr auto pause = std::chrono::milliseconds(200);
  const std::uint64_t threads = whole_number("--threads").value_or(0);
  if (threads > max_threads) fail("usage", fmt::format("--threads takes {} at most", max_threads));
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  return {static_cast<unsigned>(threads), [=, on_terminal = ::isatty(STDERR_FILENO) != 0, start = Clock::now(),
                                           last = Clock::now()](std::uint64_t done, std::uint64_t total) mutable {
            if (const auto now = Clock::now(); on_terminal && done > 0 && total > 0 && now - last > pause) {
              draw_bar(done, total, now - start);
              last = now;
            }
            return !interrupted;
          }};
}

}  // namespace warrant::cli
