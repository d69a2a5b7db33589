#include <algorithm>

#include <fmt/core.h>

#include <warrant/sim/campaign_phrases.hpp>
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
    verdicts.push_back({each.id, std::string(name_of(each.verdict)), std::to_string(each.counts.passed),
                        std::to_string(each.counts.failed), std::to_string(each.counts.untested),
                        describe_pass_rate(report, each)});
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
