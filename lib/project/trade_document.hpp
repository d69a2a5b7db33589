#pragma once
#include <vector>

#include <warrant/report/document.hpp>
#include <warrant/support/execution.hpp>

#include "project/evidence_store.hpp"

namespace warrant::detail {

/// Sets ReportDocument::trade from the project's tables and the stored measures, if it has a study. Throws Failure only
/// if it is cancelled. @pre The document has its statuses and grounds.
void add_trade(ReportDocument& document, const CaseRecords& records, Fingerprints& present, const Execution& execution,
               Diagnostics& diagnostics);

/// For each check of the gate whose evidence is up to date, a plot of each simulated measure that it rests on. They
/// have that measure, but no value or signal yet.
[[nodiscard]] std::vector<ReportPlot> gate_plots(const ReportDocument& document, const Project& project);

}  // namespace warrant::detail
