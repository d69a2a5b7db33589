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

/// Gives a blank result the outcome, measures and verdicts of a run against the case's Checklist.
void settle_simulation(CaseResult& result, const Case& one, const Project& project, Run run);

/// One line that is the same wherever the project lies.
[[nodiscard]] std::string portable_line(const Diagnostic& diagnostic, const Project& project);

/// Gives an analysis its outcome: from `errors` if there are any, or else from its measures and verdicts.
void settle_analysis(CaseResult& result, const Case& one, const Project& project, const Diagnostics& errors);

/// The record of a whole campaign.
[[nodiscard]] CaseRecord campaign_record(const Case& one, const LoadedModel& model, Fingerprints& present,
                                         const CampaignReport& report);

[[nodiscard]] bool is_cancellation(const Diagnostics& diagnostics);

}  // namespace warrant::detail
