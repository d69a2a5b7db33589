#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <warrant/engine/block.hpp>

#include "sim/wiring.hpp"

namespace warrant {

/// The most warnings of external parts that a run or a campaign keeps.
inline constexpr std::size_t max_model_warnings = 100;

/// Thrown when an external part ends the run before its stop.
struct EndedEarly {
  std::uint64_t last_step;
};

/// Advances blocks, with the values of tables and external parts as their inputs. External parts exchange values with
/// the block at each sample, and hold them in between. Its members throw Failure and EndedEarly.
class Stepper {
 public:
  /// It changes `pulse`, if given, whenever an external part has returned.
  Stepper(const RunPlan& plan, const Wiring& wiring, std::atomic<std::uint64_t>* pulse = nullptr);

  /// Starts a run: of the block, and of new instances of the external parts.
  void restart(Block& block);

  /// Takes the steps from `from` up to, not including, `to`. @pre With `records`, they are chunk_steps at most.
  void advance(Block& block, std::uint64_t from, std::uint64_t to, std::span<double* const> records = {});

  /// The values of an input in the steps just taken, if they were chunk_steps at most.
  [[nodiscard]] const double* samples(std::size_t input) const { return inputs_[input]; }

  /// Of the external parts.
  void save();
  void restore();
  void finish();

  /// Destroys the instances of the external parts.
  void release() { running_.clear(); }

  /// What the external parts have logged since the last call.
  [[nodiscard]] Diagnostics take_warnings() { return std::exchange(warnings_, {}); }

 private:
  struct Running {
    const Wiring::Part* wires;
    std::unique_ptr<ExternalInstance> instance;
    std::vector<double> values;  ///< Those that were last read.
  };

  void sample_tables(std::uint64_t from, std::size_t steps);
  void initialise(Block& block);
  void step_block(Block& block, std::size_t sample);
  void step_part(Running& running, std::uint64_t step, std::size_t sample);
  void run_ahead(Running& running, std::uint64_t from, std::size_t steps);
  void require_going_on(ExternalInstance::Progress progress, std::uint64_t step) const;
  void read_part(Running& running, std::size_t sample);
  void give(Running& running, std::span<const Wiring::Wire> wires);
  void advance_coupled(Block& block, std::uint64_t from, std::size_t steps, std::span<double* const> records);

  template <class Action>
  void for_each_part(Action action);

  const RunPlan* plan_;
  const Wiring* wiring_;
  std::atomic<std::uint64_t>* pulse_;
  std::atomic<std::uint64_t> unwatched_pulse_ = 0;
  double step_seconds_;
  bool has_writes_ = false;
  std::vector<std::vector<double>> samples_;  ///< By input of the System. Empty for one that nothing reads.
  std::vector<const double*> inputs_;
  std::vector<std::size_t> sampled_inputs_;
  std::vector<double> times_;
  std::vector<double> rows_;
  std::vector<double> input_row_;
  std::vector<double> output_row_;
  Diagnostics warnings_;  ///< Before running_, whose instances may log as they are destroyed.
  std::vector<Running> running_;
};

}  // namespace warrant
