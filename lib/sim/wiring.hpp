#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include <warrant/engine/program.hpp>

#include "sim/run_plan.hpp"

namespace warrant {

/// How one program is connected to the external parts of its plan.
struct Wiring {
  /// A variable of a part, and the input or output of the program that it is tied to.
  struct Wire {
    std::size_t variable;
    std::size_t port;
  };

  struct Part {
    const ExternalPart* part;
    std::vector<Wire> reads;
    std::vector<Wire> constants;  ///< Given once.
    std::vector<Wire> writes;     ///< Given at each step.
  };

  Wiring() = default;

  /// Appends to `outputs` what the parts are given. It reads only what they and `also_wanted` depend on.
  /// Throws Failure.
  Wiring(RunPlan& plan, std::vector<Expr>& outputs, std::span<const Expr> also_wanted = {});

  std::vector<Part> parts;
  std::size_t output_count = 0;

  /// The options for the program: external parts run one at a time.
  [[nodiscard]] ProgramOptions options_for(Backend backend, std::size_t runs, std::size_t steps) const;
};

}  // namespace warrant
