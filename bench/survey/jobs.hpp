#pragma once
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace warrant::bench {

/// What is timed. It reads the files that workloads.py wrote in the working directory, and throws if a call fails.
using Job = std::function<void()>;

/// For each feature, what prepares its job. Preparing is not timed.
using Jobs = std::map<std::string, std::function<Job()>, std::less<>>;

[[nodiscard]] Jobs cpp_jobs();
[[nodiscard]] Jobs c_jobs();

/// These signals of drive.csv, step after step.
[[nodiscard]] std::vector<double> log_rows(std::span<const std::string> signals);

/// The job of a feature that needs no preparation.
inline std::function<Job()> ready(Job job) {
  return [job = std::move(job)] { return job; };
}

}  // namespace warrant::bench
