#pragma once
#include <span>
#include <vector>

#include <warrant/expr/system.hpp>

#include "engine/code.hpp"

namespace warrant::engine {

/// A System with the same parameters, inputs and outputs as another, and nothing that it can do without.
struct Reduced {
  System system;
  std::vector<Expr> outputs;
  std::vector<Expr> original_states;  ///< For each, a state's variable, a constant, or nothing if it was dropped.
};

/// Drops what the outputs do not depend on. With `merge_states`, keeps equal states once and folds constant ones.
/// Throws Failure if the system breaks its contract.
[[nodiscard]] Reduced reduce(const System& system, std::span<const Expr> outputs, bool merge_states);

/// A vertex of a graph that may have cycles.
struct Term {
  std::array<std::uint64_t, 3> label{};
  std::array<Index, 3> operands{no_index, no_index, no_index};
  bool is_commutative = false;
};

/// For each term, the first that is congruent to it: of the same label, and with congruent operands. This is the
/// coarsest such relation, found in O(n log n) by Hopcroft's partition refinement.
[[nodiscard]] std::vector<Index> find_congruent_terms(std::span<const Term> terms);

}  // namespace warrant::engine
