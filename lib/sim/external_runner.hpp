#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "sim/block_runner.hpp"
#include "sim/worker.hpp"

namespace warrant {

/// Runs the scenarios of a model with external parts, one at a time. Whatever goes wrong in one, be it an error, a
/// crash or a hang, is that scenario's error and no other's.
class ExternalRunner {
 public:
  /// Makes the same program with another stop, for a scenario that the model ends.
  using Shorten = std::function<std::unique_ptr<LaneProgram>(double stop)>;

  ExternalRunner(const LaneProgram& program, Containment containment, Shorten shorten);

  /// Throws Failure only if `while_waiting` cancels, or no worker can be started.
  void run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting);

 private:
  /// Returns false if the scenario went wrong.
  bool try_run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting);
  Diagnostics serve(Worker::Message request, const Worker::Receiver& reply);
  Diagnostics run_here(Job& job, std::uint64_t fork_step);

  const LaneProgram& program_;
  Shorten shorten_;
  Worker worker_;
  std::optional<BlockRunner> runner_;
  bool can_fork_ = true;
};

}  // namespace warrant
