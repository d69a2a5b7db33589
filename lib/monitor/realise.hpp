#pragma once
#include <span>
#include <vector>

#include "monitor/circuit.hpp"

namespace warrant::monitoring {

/// One step of a gate that keeps a single flag, counter or time stamp.
struct GateStep {
  Expr output;
  Expr next;
};

/// The state of such a gate, if its event was `outside` at the steps before.
[[nodiscard]] Expr initial_state(Graph& graph, const Gate& gate, bool outside);
[[nodiscard]] GateStep step_gate(Graph& graph, const Gate& gate, Expr state, Expr event, Expr hold, Expr now);

/// Throws Failure if a gate under `roots` needs more memory than a System may have.
void require_bounded_memory(const Circuit& circuit, std::span<const Expr> roots);

/// Copies signals that do not look ahead to `target`, with flags, counters and delay lines in place of their gates.
/// `inputs` stand there for the circuit's own. @pre require_bounded_memory accepts them.
[[nodiscard]] std::vector<Expr> realise(const Circuit& circuit, std::span<const Expr> roots, System& target,
                                        std::span<const Expr> inputs);

}  // namespace warrant::monitoring
