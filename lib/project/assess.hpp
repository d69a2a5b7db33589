#pragma once
#include <warrant/project/report.hpp>
#include <warrant/status/engine.hpp>

#include "project/evidence_store.hpp"

namespace warrant::detail {

/// An engine with the stored evidence, the outside results and the known links. Throws Failure.
[[nodiscard]] StatusEngine build_engine(const CaseRecords& records, Fingerprints& present, Diagnostics& diagnostics);

/// Adds the status of the whole project to a report that has its cases. Throws Failure.
[[nodiscard]] Result<ProjectReport> finish_report(ProjectReport report, const CaseRecords& records,
                                                  Fingerprints& present, Diagnostics diagnostics);

}  // namespace warrant::detail
