#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "sim/lane_program.hpp"
#include "sim/scenario_space.hpp"

namespace warrant {

/// What became of one scenario. Times are steps, and infinite for what never happened.
struct ScenarioResult {
  struct Judged {
    Verdict verdict = Verdict::untested;
    bool is_unknown = false;  ///< It is untested for want of a value, not for want of a trigger.
    std::optional<double> violation;
  };

  bool is_error = false;    ///< Then the rest means nothing.
  bool is_invalid = false;  ///< The error is that its parameters make no sense.
  std::vector<Judged> requirements;
  std::vector<double> measures;
  std::vector<double> fault_starts;  ///< Of the shared faults, then of the combination's.
  double detection = 0;
  Diagnostics warnings;  ///< What its external parts logged.
};

/// One scenario, ready for a lane of a LaneProgram.
struct Job {
  const Scenario* scenario = nullptr;
  ScenarioResult* result = nullptr;
  std::vector<std::size_t> faults;  ///< Those of the program's rig that it arms.
  std::uint64_t fork_step = 0;      ///< Before this step it is the same as with no fault armed.
};

/// Runs blocks of jobs on one LaneProgram. Each thread has its own.
class BlockRunner {
 public:
  /// @param pulse See Stepper.
  explicit BlockRunner(const LaneProgram& program, std::atomic<std::uint64_t>* pulse = nullptr);

  /// Runs up to a block of jobs. With `fork_step` above 0, their history up to that step is the same, and is taken
  /// from the trunk: a run without faults, which only has to advance as long as the forks come in order.
  void run(std::span<Job* const> jobs, std::uint64_t fork_step);

  [[nodiscard]] Diagnostics take_warnings() { return stepper_.take_warnings(); }

 private:
  void load(Block& block, std::size_t lanes, std::span<Job* const> jobs, bool with_faults) const;
  void advance_trunk(Job* job, std::uint64_t step);
  [[nodiscard]] bool is_decided(const Job& job, std::size_t lane, std::uint64_t step) const;
  void harvest(const Job& job, std::size_t lane);
  void judge(const Block& block, bool second_pass, std::size_t lane, ScenarioResult& result) const;
  void run_second_pass(std::span<Job* const> jobs);
  void settle(Block& block, std::size_t lanes);

  static constexpr std::uint64_t no_trunk = std::numeric_limits<std::uint64_t>::max();

  const LaneProgram& program_;
  const RunPlan& plan_;
  Stepper stepper_;
  Stepper second_stepper_;
  MeasureReader measures_;
  Block block_;
  std::optional<Block> second_block_;
  std::optional<Block> trunk_;
  std::vector<double> trunk_values_;
  std::uint64_t trunk_step_ = no_trunk;
  std::vector<bool> is_finished_;
};

/// Whether the variables that act before any fault put `a` before `b`. Scenarios that tie have one history.
[[nodiscard]] bool history_precedes(const Rig& rig, std::span<const double> a, std::span<const double> b);

}  // namespace warrant
