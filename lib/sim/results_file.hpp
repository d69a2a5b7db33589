#pragma once
#include <cstdint>
#include <filesystem>
#include <fstream>

#include <warrant/table/csv_writer.hpp>

#include "sim/block_runner.hpp"

namespace warrant {

/// One CSV row for each scenario. It grows under another name, so that a run can be resumed, and takes its own when
/// it is finished. Its members throw Failure.
class ResultsFile {
 public:
  /// Goes on after `kept_bytes` of an earlier run, or starts anew if that is 0.
  ResultsFile(std::filesystem::path path, std::uint64_t kept_bytes, const ScenarioSpace& space,
              const Obligations& obligations);

  /// Whether an earlier run has left that much.
  [[nodiscard]] static bool can_resume(const std::filesystem::path& path, std::uint64_t kept_bytes);

  void add(const RunPlan& plan, const Scenario& scenario, const ScenarioResult& result);

  /// Returns the size so far.
  std::uint64_t flush();
  void finish();

 private:
  std::filesystem::path path_;
  const ScenarioSpace& space_;
  std::size_t requirements_;
  std::ofstream stream_;
  CsvWriter csv_;
};

}  // namespace warrant
