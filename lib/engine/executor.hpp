#pragma once
#include <memory>

#include <warrant/engine/program.hpp>

#include "engine/layout.hpp"

namespace warrant {
namespace engine {

/// Takes steps on the slots of a block.
struct Stepper {
  void (*function)(const void* context, double* slots, std::size_t steps) = nullptr;
  const void* context = nullptr;

  void operator()(double* slots, std::size_t steps) const { function(context, slots, steps); }
};

/// A back end, with the code that it is to run.
class Executor {
 public:
  virtual ~Executor() = default;

  /// What steps a block whose invariants are as in `slots`. It is valid as long as the executor.
  [[nodiscard]] virtual Stepper stepper_for(const double* slots) const = 0;
};

/// @pre `lanes` is 1 or interpreter_lanes.
[[nodiscard]] std::unique_ptr<Executor> make_interpreter(const StepCode& code, std::size_t lanes,
                                                         InstructionSet instructions);

[[nodiscard]] constexpr std::size_t lanes_in_register(InstructionSet instructions) {
  if (instructions == InstructionSet::avx512) return 8;
  return instructions == InstructionSet::avx2 ? 4 : 2;
}

struct CompileOptions {
  std::size_t lanes;
  InstructionSet instructions;
  bool optimise;  ///< Quicker code, for several times the compile time.
};

/// Throws Failure if the LLVM module is missing.
[[nodiscard]] std::unique_ptr<Executor> make_compiled(StepCode code, const Layout& layout,
                                                      const CompileOptions& options);

}  // namespace engine

struct Program::Implementation {
  Backend backend;
  std::size_t lanes;
  engine::Layout layout;
  std::unique_ptr<engine::Executor> executor;
};

}  // namespace warrant
