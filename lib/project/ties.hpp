#pragma once
#include <string>
#include <vector>

#include "project/fingerprints.hpp"

namespace warrant::detail {

/// What some outside results rested on. They do not say so themselves, so it is noted when they are first seen.
struct Tie {
  NameMap<ContentHash> inputs;  ///< By the names that Fingerprints knows.
  std::string by;               ///< Who renewed it,
  std::string reason;           ///< and why.
  bool is_in_project = false;   ///< Whether the project's own record has all of it.
};

/// The hashes that the results would rest on if they were reached now.
[[nodiscard]] Tie tie_now(const OutsideResults& results, Fingerprints& present);

/// The tie of each of Project::outside. Each hash comes from the first that has it: the project's record, the
/// artifacts, the git commit that brought the results, or the present. New ones are kept among the artifacts.
[[nodiscard]] std::vector<Tie> find_ties(Fingerprints& present, Diagnostics& diagnostics);

/// Writes the project's record. Throws Failure.
void record_ties(const Project& project, const std::vector<Tie>& ties);

}  // namespace warrant::detail
