#pragma once
#include <string_view>

#include <warrant/sim/campaign_report.hpp>

#include "project/case_record.hpp"

namespace warrant::detail {

inline constexpr std::string_view mistaken_text_detail = "the requirement's formal text has a mistake";

/// All cases and integrity checks are, and the campaigns with a Verify link.
[[nodiscard]] bool is_run_by_verify(const Project& project, const Case& one);

[[nodiscard]] CaseResult run_integrity_case(const Project& project, const Case& one);

/// Runs a simulation or a whole campaign. What keeps it from running gives the outcome `error` and joins
/// `diagnostics`, unless the project has reported it. Throws Failure only if it is cancelled.
[[nodiscard]] CaseRecord run_case(const Case& one, const LoadedModel& model, Fingerprints& present,
                                  const Execution& execution, Diagnostics& diagnostics);

/// The record of a whole campaign.
[[nodiscard]] CaseRecord campaign_record(const Case& one, const LoadedModel& model, Fingerprints& present,
                                         const CampaignReport& report);

[[nodiscard]] bool is_cancellation(const Diagnostics& diagnostics);

}  // namespace warrant::detail
