#pragma once
#include <cstddef>

#include "monitor/bits.hpp"

namespace warrant::monitoring {

/// Whether split_flags() is quicker on this processor than two comparisons by the engine.
[[nodiscard]] bool can_split_flags_quickly();

/// Finds where a column is 1 and where it is 0, in one pass that expects little else.
/// @pre can_split_flags_quickly()
void split_flags(const double* values, std::size_t steps, Word* ones, Word* zeros);

}  // namespace warrant::monitoring
