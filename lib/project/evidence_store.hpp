#pragma once
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "project/case_record.hpp"

// Evidence lies in the folder `evidence` among the artifacts, in files that are named after their content and never
// change. The store is the union of those files, so copying one such folder over another merges them. A writer takes
// a lock, adds one file with all that it found and all that is new, and only then removes the files that it read.

namespace warrant::detail {

using CaseRecords = std::map<std::string, CaseRecord, std::less<>>;

/// The record of each case. Of two for one case it takes one that is up to date, and then the worse.
/// A file that cannot be read is an error in `diagnostics`, and stays where it is.
[[nodiscard]] CaseRecords read_evidence_store(const std::filesystem::path& artifacts, Fingerprints& present,
                                              Diagnostics& diagnostics);

enum class Precedence : bool {
  replace,  ///< The records are of runs just made.
  compete,  ///< They come from another store, and are chosen as above.
};

/// Adds records to the project's store and returns all that it then holds. Throws Failure.
CaseRecords update_evidence_store(std::span<const CaseRecord> records, Precedence precedence, Fingerprints& present,
                                  Diagnostics& diagnostics);

}  // namespace warrant::detail
