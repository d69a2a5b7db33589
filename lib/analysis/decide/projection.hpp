#pragma once
#include "analysis/decide/tables.hpp"

namespace warrant::analysis {

/// Quantifies away, existentially, each chosen number that shares a test with another or stands in a remainder.
/// The chosen symbols that are left in the result have only plain tests.
[[nodiscard]] Predicate eliminate_entangled(TheoryTables& tables, Predicate predicate, const SymbolFilter& filter);

}  // namespace warrant::analysis
