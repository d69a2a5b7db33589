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

  /// Throws only what `while_waiting` throws.
  void run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting);

 private:
  void serve(Worker::Message request, const Worker::Receiver& reply);
  void run_here(Job& job, std::uint64_t fork_step);

  const LaneProgram& program_;
  Shorten shorten_;
  Worker worker_;
  std::optional<BlockRunner> runner_;
};

}  // namespace warrant
