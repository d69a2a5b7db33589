#include "project/campaign_store.hpp"

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "project/paths.hpp"
#include "project/record_file.hpp"
#include "project/run_case.hpp"

namespace warrant::detail {
namespace {

constexpr std::string_view summary_format = "warrant campaign summary";

std::filesystem::path summary_file(const Project& project, std::string_view campaign, bool is_as_declared) {
  return project.artifacts / "summaries" /
         fmt::format("{}{}.jsonl", to_string(hash_of(campaign)), is_as_declared ? "" : "-other");
}

std::optional<double> number_or_none(const Json& json) {
  return json.is(Json::Kind::null) ? std::nullopt : std::optional(json.number());
}

VerdictCounts read_verdict_counts(const Json& json) {
  VerdictCounts counts{json.at("passed").whole_number(), json.at("failed").whole_number(),
                       json.at("untested").whole_number()};
  if (const Json& first = json.at("first_failure"); !first.is(Json::Kind::null))
    counts.first_failure = first.whole_number();
  counts.time_to_violation = number_or_none(json.at("time_to_violation"));
  return counts;
}

std::vector<MeasureRange> read_measure_ranges(const Json& owner) {
  std::vector<MeasureRange> ranges;
  for (const Json& json : owner.at("measures").members()) {
    const auto extreme = [&](const std::string& name) -> std::optional<Extreme> {
      const std::optional<double> value = number_or_none(json.at(name));
      if (!value) return std::nullopt;
      return Extreme{*value, json.at(name + "_scenario").whole_number()};
    };
    ranges.push_back({json.key(), extreme("lowest"), extreme("highest"), json.at("undefined").whole_number()});
    if (ranges.back().lowest.has_value() != ranges.back().highest.has_value())
      json.fail("damaged", "a range needs two ends");
  }
  return ranges;
}

RequirementSummary read_requirement_summary(const Json& json) {
  constexpr std::array verdicts{name_of(Verdict::failed), name_of(Verdict::untested), name_of(Verdict::passed)};
  const std::span<const Json> interval = json.at("pass_rate_interval").elements();
  if (interval.size() != 2) json.fail("damaged", "an interval needs two ends");
  RequirementSummary summary{.id = json.at("id").string(),
                             .verdict = static_cast<Verdict>(json.at("verdict").one_of(verdicts)),
                             .explanation = json.at("explanation").string(),
                             .counts = read_verdict_counts(json),
                             .pass_rate = number_or_none(json.at("pass_rate")).value_or(0),
                             .pass_rate_low = interval[0].number(),
                             .pass_rate_high = interval[1].number(),
                             .fails_without_candidates = json.at("fails_without_candidates").boolean()};
  for (const Json& cut_set : json.at("cut_sets").elements()) summary.cut_sets.push_back(cut_set.strings());
  for (const Json& threshold : json.at("thresholds").elements()) {
    summary.thresholds.push_back({threshold.at("of").string(), number_or_none(threshold.at("holds_at")),
                                  number_or_none(threshold.at("fails_at"))});
  }
  return summary;
}

FailureMode read_failure_mode(const Json& json, CampaignReport& report) {
  report.has_detection = !json.at("detected").is(Json::Kind::null);
  FailureMode mode{.fault = json.at("fault").string(),
                   .runs = json.at("runs").whole_number(),
                   .active = json.at("active").whole_number(),
                   .errors = json.at("errors").whole_number(),
                   .detected = report.has_detection ? json.at("detected").whole_number() : 0,
                   .measures = read_measure_ranges(json)};
  if (mode.detected > 0) mode.time_to_detection = json.at("time_to_detection").number();
  for (const Json& counts : json.at("requirements").elements())
    mode.requirements.push_back(read_verdict_counts(counts));
  if (mode.requirements.size() != report.requirements.size() || mode.measures.size() != report.measures.size()) {
    json.fail("damaged", "a failure mode needs each requirement and measure of its campaign");
  }
  return mode;
}

/// Reads what write_fields wrote.
CampaignReport read_campaign_report(const Json& json) {
  CampaignReport report{.runs = json.at("runs").whole_number(),
                        .planned_runs = json.at("planned_runs").whole_number(),
                        .errors = json.at("errors").whole_number(),
                        .dormant = json.at("dormant").whole_number(),
                        .confidence = json.at("confidence").number(),
                        .is_random = json.at("random").boolean(),
                        .measures = read_measure_ranges(json)};
  if (report.errors > 0) report.first_error = json.at("first_error").string();
  for (const Json& each : json.at("requirements").elements())
    report.requirements.push_back(read_requirement_summary(each));
  for (const Json& each : json.at("failure_modes").elements())
    report.failure_modes.push_back(read_failure_mode(each, report));
  for (const Json& worst : json.at("worst").elements()) {
    report.worst.push_back({worst.at("measure").string(), number_or_none(worst.at("value")),
                            worst.at("faults").strings(), worst.at("undefined").strings()});
  }
  return report;
}

}  // namespace

void store_campaign(const Project& project, StoredCampaign campaign, Diagnostics& diagnostics) {
  campaign.report.engine.clear();
  campaign.report.first_error = portable_line({.message = campaign.report.first_error}, project);
  const std::string line = record_line([&](JsonWriter& json) {
    write_record(json, campaign.record);
    json.key("report").object([&] { write_fields(json, campaign.report); });
  });
  const std::filesystem::path file = summary_file(project, campaign.record.result.name, campaign.is_as_declared);
  warn_of(write_file(file, format_line(summary_format) + line, Durability::cached),
          "a report will not show this run of the campaign", diagnostics);
}

std::vector<StoredCampaign> read_stored_campaigns(const Project& project, const Case& one, Diagnostics& diagnostics) {
  std::vector<StoredCampaign> found;
  for (const bool is_as_declared : {true, false}) {
    const std::filesystem::path file = summary_file(project, one.name, is_as_declared);
    if (!path_exists(file)) continue;
    const Result<> read = attempt([&] {
      read_record_lines(read_text_file(file).value(), file, summary_format, [&](const Json& json) {
        found.push_back({read_record(json), read_campaign_report(json.at("report")), is_as_declared});
      });
    });
    warn_of(read, "this result of a campaign is left out; run the campaign again", diagnostics);
  }
  return found;
}

}  // namespace warrant::detail
