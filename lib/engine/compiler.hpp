#pragma once
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/executor.hpp"

// What the LLVM module offers. The module and its host must come from one version of Warrant.

namespace warrant::engine {

/// Owns the memory that its function is in.
struct MachineCode {
  virtual ~MachineCode() = default;

  Stepper stepper;  ///< For one step or more.
};

struct CompileRequest {
  const StepCode& code;                              ///< Without fusions.
  std::span<const std::optional<double>> constants;  ///< By slot.
  CompileOptions options;
  ArrayFunction (*function_for)(Op, InstructionSet);
};

struct Compiler {
  const char* version;

  /// Gives null, and the reason in `problem`, if it cannot. Threads may call it at once.
  std::unique_ptr<MachineCode> (*compile)(const CompileRequest& request, std::string& problem);
};

/// The name of the module's one symbol, which is a Compiler.
inline constexpr const char* compiler_symbol = "warrant_compiler";

}  // namespace warrant::engine
