#pragma once
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "sim/block_runner.hpp"

namespace warrant {

/// The warnings of many scenarios: those of their rig, then each message of an external part once, with the first
/// scenario that gave it.
class ModelLog {
 public:
  explicit ModelLog(const Rig& rig) : warnings_(rig.warnings) {}

  /// Takes the warnings out of `result`.
  void add(const Scenario& scenario, ScenarioResult& result) {
    for (Diagnostic& warning : std::exchange(result.warnings, {})) {
      if (seen_.size() == max_model_warnings || !seen_.insert(warning.message).second) continue;
      warning.message = fmt::format("scenario {}: {}", scenario.number, warning.message);
      warnings_.push_back(std::move(warning));
    }
  }

  [[nodiscard]] Diagnostics take() && { return std::move(warnings_); }

 private:
  Diagnostics warnings_;
  std::set<std::string> seen_;
};

}  // namespace warrant
