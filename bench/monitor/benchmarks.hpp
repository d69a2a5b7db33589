#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

#include "common/measure.hpp"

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

}  // namespace warrant::bench
