#pragma once
#include <span>

#include <warrant/project/document.hpp>

#include "project/campaign_store.hpp"
#include "project/evidence_store.hpp"

namespace warrant::detail {

/// Adds the plots of the simulations among `records` and of one scenario or more of each of the `campaigns`, which
/// must be up to date. Each case whose plots are missing gets the reason. Throws Failure only if it
/// is cancelled.
void add_plots(ReportDocument& document, const CaseRecords& records, std::span<const StoredCampaign> campaigns,
               Fingerprints& present, const ReportOptions& options, Diagnostics& diagnostics);

}  // namespace warrant::detail
