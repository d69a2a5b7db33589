#pragma once
#include <bit>
#include <optional>
#include <vector>

#include "engine/dataflow.hpp"

namespace warrant::engine {

/// A slot through which a value enters or leaves the step.
struct Port {
  Index slot = no_index;
  bool is_boolean = false;

  [[nodiscard]] double encode(double value) const {
    return is_boolean ? std::bit_cast<double>(-static_cast<std::int64_t>(value != 0)) : value;
  }

  [[nodiscard]] double decode(double stored) const {
    constexpr auto one = std::bit_cast<std::uint64_t>(1.0);
    return is_boolean ? std::bit_cast<double>(std::bit_cast<std::uint64_t>(stored) & one) : stored;
  }
};

/// Where a Block finds each part of a System among the slots, and how it works out the invariants. They are worked
/// out for one lane at a time, by compute(), in an array of *registers*.
struct Layout {
  struct Operation {
    Op op;
    Index result;
    std::array<Index, 3> operands;
  };

  /// A port, and the register, input or output that goes with it.
  struct Link {
    Port port;
    Index number;
  };

  struct Line {
    Port variable;
    Port input;
    Index initial;  ///< A register.
    Index length;   ///< A register.
    std::size_t capacity;
  };

  struct OriginalState {
    Port port;
    std::optional<double> constant;
  };

  std::vector<double> registers;  ///< With the constants in place.
  std::vector<Index> parameters;
  std::vector<Operation> operations;
  std::vector<Link> invariants;
  std::vector<Link> held_states;  ///< Invariants that continue_from() takes over, with their own registers.
  std::vector<Link> states;       ///< All of them, with the registers of their initial values.

  std::vector<Link> inputs;  ///< Those that are read.
  std::vector<Port> outputs;
  std::vector<Update> snapshots;  ///< For outputs that are states: to be done before a step whose outputs are read.
  std::vector<Line> lines;
  std::vector<OriginalState> original_states;
  std::vector<Index> unsettled_slots;
  std::vector<Link> constants;  ///< The invariants that are the same in every run.
  Index slots = 0;
};

/// Throws Failure if an initial value or the length of a delay line is not invariant.
[[nodiscard]] Layout lay_out(const Reduced& reduced, const Dataflow& flow, const Allocation& allocation);

}  // namespace warrant::engine
