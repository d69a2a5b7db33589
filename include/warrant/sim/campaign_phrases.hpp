#pragma once
#include <string>
#include <vector>

#include <warrant/sim/campaign_report.hpp>

namespace warrant {

// The parts of describe(const CampaignReport&), for those who lay a campaign out in another way.

/// Such as "0.5 to 0.75 (2 undefined)".
[[nodiscard]] std::string describe_range(const MeasureRange& range);

/// Such as "failed 3/10 after 2 s"; "-" if no scenario has a verdict.
[[nodiscard]] std::string describe_effect(const VerdictCounts& counts);

/// Such as "yes within 4 s".
[[nodiscard]] std::string describe_detection(const FailureMode& mode);

/// With its interval, if the scenarios are random.
[[nodiscard]] std::string describe_pass_rate(const CampaignReport& report, const RequirementSummary& summary);

/// Explanations, cut sets, thresholds, the worst faults and errors, one a line. An item of a list is indented.
[[nodiscard]] std::string describe_answers(const CampaignReport& report);

}  // namespace warrant
