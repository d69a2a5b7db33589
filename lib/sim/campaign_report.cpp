#include <algorithm>

#include <fmt/core.h>

#include <warrant/sim/campaign_report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

using Rows = std::vector<std::vector<std::string>>;

void write_counts(JsonWriter& json, std::string_view id, const VerdictCounts& counts) {
  json.field("id", id).field("passed", counts.passed).field("failed", counts.failed).field("untested", counts.untested);
  json.field("first_failure", counts.first_failure).field("time_to_violation", counts.time_to_violation);
}

void write_ranges(JsonWriter& json, const std::vector<MeasureRange>& ranges) {
  const auto write_extreme = [&](const std::string& name, const std::optional<Extreme>& extreme) {
    json.field(name, extreme ? std::optional(extreme->value) : std::nullopt);
    json.field(name + "_scenario", extreme ? std::optional(extreme->scenario) : std::nullopt);
  };
  json.key("measures").object([&] {
    for (const MeasureRange& range : ranges) {
      json.key(range.name).object([&] {
        write_extreme("lowest", range.lowest);
        write_extreme("highest", range.highest);
        json.field("undefined", range.undefined);
      });
    }
  });
}

void write_summary(JsonWriter& json, const RequirementSummary& summary) {
  write_counts(json, summary.id, summary.counts);
  json.field("verdict", name_of(summary.verdict)).field("explanation", summary.explanation);
  json.field("pass_rate", summary.pass_rate)
      .field("pass_rate_interval", std::vector{summary.pass_rate_low, summary.pass_rate_high});
  json.field("cut_sets", summary.cut_sets).field("fails_without_candidates", summary.fails_without_candidates);
  json.key("thresholds").objects(summary.thresholds, [&](const Threshold& threshold) {
    json.field("of", threshold.variable).field("holds_at", threshold.holds_at).field("fails_at", threshold.fails_at);
  });
}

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

std::string describe_failure_modes(const CampaignReport& report) {
  Rows rows{{"Fault", "Active"}};
  if (report.errors > 0) rows[0].emplace_back("Errors");
  if (report.has_detection) rows[0].emplace_back("Detected");
  for (const RequirementSummary& summary : report.requirements) rows[0].push_back(summary.id);
  for (const MeasureRange& range : report.measures) rows[0].push_back(range.name);
  for (const FailureMode& mode : report.failure_modes) {
    std::vector<std::string>& row =
        rows.emplace_back(std::vector{mode.fault, fmt::format("{}/{}", mode.active, mode.runs - mode.errors)});
    if (report.errors > 0) row.push_back(std::to_string(mode.errors));
    if (report.has_detection) row.push_back(describe_detection(mode));
    for (const VerdictCounts& counts : mode.requirements) row.push_back(describe_effect(counts));
    for (const MeasureRange& range : mode.measures) row.push_back(describe_range(range));
  }
  return align_columns(rows);
}

std::string describe_threshold(const std::string& id, const Threshold& threshold) {
  if (!threshold.fails_at) return fmt::format("{} fails at no {} that was tried.\n", id, threshold.variable);
  if (!threshold.holds_at)
    return fmt::format("{} already fails at {} = {:.9g}.\n", id, threshold.variable, *threshold.fails_at);
  return fmt::format("{} does not fail at {} = {:.9g}, and fails at {:.9g}.\n", id, threshold.variable,
                     *threshold.holds_at, *threshold.fails_at);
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

}  // namespace

void write_fields(JsonWriter& json, const CampaignReport& report) {
  json.field("runs", report.runs).field("planned_runs", report.planned_runs).field("engine", report.engine);
  json.field("errors", report.errors)
      .field("first_error", report.errors > 0 ? std::optional(report.first_error) : std::nullopt);
  json.field("dormant", report.dormant).field("confidence", report.confidence);
  json.field("complete", report.is_complete()).field("random", report.is_random);
  json.key("requirements").objects(report.requirements, [&](const RequirementSummary& summary) {
    write_summary(json, summary);
  });
  write_ranges(json, report.measures);
  json.key("failure_modes").objects(report.failure_modes, [&](const FailureMode& mode) {
    json.field("fault", mode.fault).field("runs", mode.runs).field("active", mode.active).field("errors", mode.errors);
    json.field("detected", report.has_detection ? std::optional(mode.detected) : std::nullopt);
    json.field("time_to_detection", mode.time_to_detection);
    auto summary = report.requirements.begin();
    json.key("requirements").objects(mode.requirements, [&](const VerdictCounts& counts) {
      write_counts(json, (summary++)->id, counts);
    });
    write_ranges(json, mode.measures);
  });
  json.key("worst").objects(report.worst, [&](const WorstFaults& worst) {
    json.field("measure", worst.measure)
        .field("value", worst.value)
        .field("faults", worst.faults)
        .field("undefined", worst.undefined);
  });
}

std::string describe(const CampaignReport& report) {
  std::string text = counted(report.runs, "scenario");
  if (report.runs < report.planned_runs) text += fmt::format(" of {}", report.planned_runs);
  text += report.engine.empty() ? "\n" : fmt::format(" on the {} engine\n", report.engine);

  Rows verdicts{{"Requirement", "Verdict", "Passed", "Failed", "Untested",
                 report.is_random ? fmt::format("Pass rate ({:g}% interval)", 100 * report.confidence) : "Pass rate"}};
  for (const RequirementSummary& each : report.requirements) {
    verdicts.push_back(
        {each.id, std::string(name_of(each.verdict)), std::to_string(each.counts.passed),
         std::to_string(each.counts.failed), std::to_string(each.counts.untested),
         fmt::format("{:.6g}", each.pass_rate) +
             (report.is_random ? fmt::format(" ({:.6g} to {:.6g})", each.pass_rate_low, each.pass_rate_high) : "")});
  }
  Rows measures{{"Measure", "Range"}};
  for (const MeasureRange& range : report.measures) measures.push_back({range.name, describe_range(range)});
  for (const Rows& rows : {verdicts, measures}) text += rows.size() > 1 ? "\n" + align_columns(rows) : "";
  if (!report.failure_modes.empty()) text += "\n" + describe_failure_modes(report);
  const std::string answers = describe_answers(report);
  return answers.empty() ? text : text + "\n" + answers;
}

Judgement judge(const CampaignReport& report) {
  if (report.runs == 0) return Judgement::satisfied;  // A shard that got no scenario.
  const bool is_partial = report.runs < report.planned_runs;
  const auto fails = [](const RequirementSummary& each) { return each.verdict == Verdict::failed; };
  const auto passes = [&](const RequirementSummary& each) {
    return each.verdict == Verdict::passed || (is_partial && each.counts.passed > 0);
  };
  const bool is_well = report.errors == 0 && std::ranges::none_of(report.requirements, fails) &&
                       std::ranges::any_of(report.requirements, passes);
  return is_well ? Judgement::satisfied : Judgement::unsatisfied;
}

}  // namespace warrant
