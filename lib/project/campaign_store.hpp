#pragma once
#include <vector>

#include <warrant/sim/campaign_report.hpp>

#include "project/case_record.hpp"

// What campaigns found lies in the folder `summaries` among the artifacts, for reports. No status rests on it.
// Each campaign has two files: its last whole run as declared, and its last with another number of runs.

namespace warrant::detail {

struct StoredCampaign {
  CaseRecord record;  ///< What it rested on.
  CampaignReport report;
  bool is_as_declared = true;
};

/// A file that cannot be written is a warning in `diagnostics`.
void store_campaign(const Project& project, StoredCampaign campaign, Diagnostics& diagnostics);

/// The one as declared comes first. A file that cannot be read is a warning in `diagnostics`.
[[nodiscard]] std::vector<StoredCampaign> read_stored_campaigns(const Project& project, const Case& one,
                                                                Diagnostics& diagnostics);

}  // namespace warrant::detail
