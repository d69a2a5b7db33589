#include <fmt/core.h>

#include <warrant/sim/campaign_phrases.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

std::string describe_threshold(const std::string& id, const Threshold& threshold) {
  if (!threshold.fails_at) return fmt::format("{} fails at no {} that was tried.\n", id, threshold.variable);
  if (!threshold.holds_at)
    return fmt::format("{} already fails at {} = {:.9g}.\n", id, threshold.variable, *threshold.fails_at);
  return fmt::format("{} does not fail at {} = {:.9g}, and fails at {:.9g}.\n", id, threshold.variable,
                     *threshold.holds_at, *threshold.fails_at);
}

}  // namespace

std::string describe_range(const MeasureRange& range) {
  if (!range.lowest) return range.undefined > 0 ? "undefined" : "-";
  const std::string low = fmt::format("{:.6g}", range.lowest->value);
  const std::string high = fmt::format("{:.6g}", range.highest->value);
  return (low == high ? low : low + " to " + high) +
         (range.undefined > 0 ? fmt::format(" ({} undefined)", range.undefined) : "");
}

std::string describe_effect(const VerdictCounts& counts) {
  const std::uint64_t runs = counts.passed + counts.failed + counts.untested;
  if (runs == 0) return "-";
  if (counts.failed == 0) return counts.passed > 0 ? "passed" : "untested";
  return "failed" + (counts.failed < runs ? fmt::format(" {}/{}", counts.failed, runs) : "") +
         (counts.time_to_violation ? fmt::format(" after {:g} s", *counts.time_to_violation) : "");
}

std::string describe_detection(const FailureMode& mode) {
  if (mode.detected == 0) return "no";
  return fmt::format("{} within {:g} s",
                     mode.detected == mode.active ? "yes" : fmt::format("{}/{}", mode.detected, mode.active),
                     *mode.time_to_detection);
}

std::string describe_pass_rate(const CampaignReport& report, const RequirementSummary& summary) {
  if (!report.is_random) return fmt::format("{:.6g}", summary.pass_rate);
  return fmt::format("{:.6g} ({:.6g} to {:.6g})", summary.pass_rate, summary.pass_rate_low, summary.pass_rate_high);
}

std::string describe_answers(const CampaignReport& report) {
  std::string text;
  for (const RequirementSummary& summary : report.requirements) {
    if (!summary.explanation.empty()) text += fmt::format("{}: {}.\n", summary.id, summary.explanation);
    if (summary.fails_without_candidates)
      text += fmt::format("{} also fails with none of the candidate faults.\n", summary.id);
    if (!summary.cut_sets.empty()) text += fmt::format("Minimal cut sets of {}:\n", summary.id);
    for (const std::vector<std::string>& cut_set : summary.cut_sets)
      text += fmt::format("  {}\n", join(cut_set, " + "));
    for (const Threshold& threshold : summary.thresholds) text += describe_threshold(summary.id, threshold);
  }
  for (const WorstFaults& worst : report.worst) {
    if (worst.value)
      text += fmt::format("Worst for {} ({:.6g}): {}.\n", worst.measure, *worst.value, join(worst.faults));
    if (!worst.undefined.empty())
      text += fmt::format("Without a value of {} in some run: {}.\n", worst.measure, join(worst.undefined));
  }
  if (!report.is_complete() && !report.failure_modes.empty())
    text += "Not every scenario has a verdict, so cut sets may be missing.\n";
  if (report.dormant > 0)
    text +=
        fmt::format("In {}, a fault never became active. Where that was by chance, it counts towards the pass rate.\n",
                    counted(report.dormant, "scenario"));
  if (report.errors > 0)
    text +=
        fmt::format("{} ended in an error. The first is {}.\n", counted(report.errors, "scenario"), report.first_error);
  return text;
}

}  // namespace warrant
