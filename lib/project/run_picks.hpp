#pragma once
#include <vector>

#include "project/evidence_store.hpp"
#include "project/selection.hpp"

namespace warrant::detail {

struct RanCases {
  std::vector<CaseResult> results;  ///< One for each pick.
  CaseRecords records;              ///< All that the store then holds.
};

/// Runs the picks and stores their evidence. It does the same for each case that is `needed`, or whose measures a
/// picked analysis uses, unless its stored record is up to date. Throws Failure.
[[nodiscard]] RanCases run_picks(std::vector<Pick> picks, std::vector<const Case*> needed, ModelCache& models,
                                 Fingerprints& present, const Execution& execution, Diagnostics& diagnostics);

}  // namespace warrant::detail
