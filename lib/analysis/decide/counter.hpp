#pragma once
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <warrant/expr/system.hpp>

#include "analysis/decide/diagram.hpp"

namespace warrant::analysis {

/// A state that counts steps up to a limit, and whose next value is only ever asked whether it is at most a constant.
/// In binary, the gap between two such counters takes a few nodes, whatever their limits.
struct Counter {
  Expr condition;
  bool restarts_if;  ///< It goes back to zero where the condition has this value.
  Expr older;        ///< Its next value otherwise.
  std::uint64_t initial;
  std::uint64_t limit;
};

/// By the index of their next value.
[[nodiscard]] std::unordered_map<std::uint32_t, Counter> find_counters(const System& system);

/// Whether a number, lowest bit first, is at most `bound`.
[[nodiscard]] Predicate is_at_most(std::span<const Predicate> bits, double bound);

/// The next value of a counter that has these bits.
[[nodiscard]] std::vector<Predicate> count_on(std::span<const Predicate> bits, std::uint64_t limit, Predicate restarts);

}  // namespace warrant::analysis
