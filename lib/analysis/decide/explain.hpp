#pragma once
#include <string>

#include "analysis/decide/subject.hpp"

namespace warrant::analysis {

/// Says what triggers the guarantees of a conflict in a losing run, and how they clash at its last step.
[[nodiscard]] std::string explain_conflict(const Subject& subject, Arena& arena, const Subset& conflict,
                                           const Run& run);

/// The trace of `run`. Throws Undecided unless the monitor finds that one of `subset` fails on it.
[[nodiscard]] Trace failing_trace(const Subject& subject, const Run& run, const Subset& subset);

}  // namespace warrant::analysis
