#pragma once
#include <span>

#include "analysis/decide/tables.hpp"

namespace warrant::analysis {

/// Exactly where some value of `unknown` meets all `bounds`, of which those on integers alone are not strict.
/// Throws Undecided if that takes the integer part of a real number.
[[nodiscard]] Predicate project(TheoryTables& tables, std::span<const Inequality> bounds, Symbol unknown);

}  // namespace warrant::analysis
