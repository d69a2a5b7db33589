#pragma once
#include <warrant/analysis/analyze.hpp>

#include "analysis/groups.hpp"

namespace warrant::analysis {

/// The components and the tests of an analysis, worked out in parallel. Throws Failure if it is cancelled.
[[nodiscard]] Analysis decide(const Specification& specification, const Grouping& grouping,
                              const AnalysisOptions& options, Diagnostics& diagnostics);

}  // namespace warrant::analysis
