#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <warrant/sim/model.hpp>
#include <warrant/sim/simulate.hpp>
#include <warrant/support/execution.hpp>

namespace warrant {

/// One run to look at. It is never evidence.
struct SimulationRequest {
  std::filesystem::path path;  ///< Of a project, a `.model` file or an `.fmu`.

  // In a project: a case, or one scenario of a campaign.
  std::string case_name;
  std::string campaign;
  std::optional<std::uint64_t> scenario;
  std::optional<std::uint64_t> runs;  ///< If the scenario came from a run of the campaign with another number.

  // Changes to what the project says. A `.model` file needs `step` and `stop`.
  std::string component;
  std::string solver;  ///< "euler" or "rk4".
  std::optional<double> step;
  std::optional<double> stop;
  std::vector<std::string> settings;          ///< NAME=VALUE
  std::vector<std::string> measures;          ///< NAME=EXPRESSION
  std::vector<std::filesystem::path> tables;  ///< CSV files that drive inputs.
  std::optional<double> fmu_timeout;
  bool in_process = false;  ///< Runs an FMU in this process, not in a worker.

  std::filesystem::path trace;      ///< If set, the recording is streamed to this CSV file.
  std::vector<std::string> record;  ///< By default, the top component's outputs and states.
  Execution execution;
};

/// The run is checked against the requirements and criteria of its case or campaign.
[[nodiscard]] Result<Run> simulate(const SimulationRequest& request);

/// The model that the request would run.
[[nodiscard]] Result<Model> model_of(const SimulationRequest& request);

}  // namespace warrant
