#pragma once
#include <cstddef>
#include <memory>
#include <span>

#include <warrant/engine/program.hpp>

namespace warrant {

/// The state of `program.lanes()` runs that advance in step. No lane affects another. Only construction allocates.
/// Parameters, inputs and states are numbered as in the System, and outputs as they were given to Program::build.
class Block {
 public:
  /// Every parameter is 0, and the block is as after restart().
  explicit Block(Program program);
  Block(Block&&) noexcept;
  Block& operator=(Block&&) noexcept;
  ~Block();

  /// Takes effect at the next restart() or continue_from().
  void set_parameter(std::size_t parameter, std::size_t lane, double value);

  /// Gives every state and delay line its initial value.
  void restart();

  /// Takes over the states and delay lines of `other`, lane for lane, and keeps its own parameters.
  /// @pre `other` runs the same program.
  void continue_from(const Block& other);

  /// Takes `steps` steps. `inputs[i]` points to `steps` values, which all lanes share. If `records` is not empty,
  /// `records[o]`, unless null, receives output o of lane 0 at each step.
  void advance(std::size_t steps, std::span<const double* const> inputs = {}, std::span<double* const> records = {});

  /// Takes one step with as little overhead as can be. Reads a value for each input, and writes each output of lane 0.
  void step(const double* inputs, double* outputs);

  /// The value that an output had in the last step taken.
  [[nodiscard]] double output(std::size_t output, std::size_t lane) const;

  /// The value that a state will have in the next step. @pre program.keeps_state(state)
  [[nodiscard]] double state(std::size_t state, std::size_t lane) const;

  /// @pre The program was built with `settable_states`, and keeps this state.
  void set_state(std::size_t state, std::size_t lane, double value);

 private:
  struct Implementation;

  std::unique_ptr<Implementation> implementation_;
};

}  // namespace warrant
