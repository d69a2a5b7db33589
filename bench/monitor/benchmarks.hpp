#pragma once
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <span>
#include <string>

namespace warrant::bench {

/// Each peer is a program that takes the name of a property, its bound, and a file with one byte for each step (bits 0
/// to 3 are p, q, r and s), and prints its nanoseconds per step and the first violating step.
void run_timescales(std::span<const std::string> peers);

/// Requirements of each kind over columns in memory.
void run_features();

/// `warrant check` against a hand-written C monitor.
void run_log_file();

/// The peak memory of `warrant check` on a pipe of this many bytes.
void run_pipe(std::uint64_t bytes);

/// The least time that `body` takes, in seconds.
template <class Body>
double best_of(int repeats, Body body) {
  double best = std::numeric_limits<double>::infinity();
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    body();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

/// A path in the temporary folder, whose file is removed with it.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& name);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::remove(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace warrant::bench
