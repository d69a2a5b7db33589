#pragma once
#include <warrant/project/report.hpp>
#include <warrant/status/engine.hpp>

#include "project/evidence_store.hpp"

namespace warrant::detail {

/// An engine with the stored evidence, the outside results and the known links. Throws Failure.
[[nodiscard]] StatusEngine build_engine(const CaseRecords& records, Fingerprints& present, Diagnostics& diagnostics);

/// The stored result of each case that `verify` runs, as it stands now.
[[nodiscard]] std::vector<CaseResult> stored_results(const CaseRecords& records, Fingerprints& present);

/// Adds the status of the whole project to a report that has its cases. Throws Failure.
[[nodiscard]] Result<ProjectReport> finish_report(ProjectReport report, const CaseRecords& records,
                                                  Fingerprints& present, Diagnostics diagnostics);

/// The same, from the engine that build_engine gave.
[[nodiscard]] Result<ProjectReport> finish_report(ProjectReport report, const StatusEngine& engine,
                                                  const Project& project, Diagnostics diagnostics);

}  // namespace warrant::detail
