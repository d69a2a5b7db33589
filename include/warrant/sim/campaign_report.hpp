#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>
#include <warrant/support/verdict.hpp>

namespace warrant {

/// A value, and the first scenario that gave it.
struct Extreme {
  double value = 0;
  std::uint64_t scenario = 0;
};

struct MeasureRange {
  std::string name;
  std::optional<Extreme> lowest;
  std::optional<Extreme> highest;
  std::uint64_t undefined = 0;
};

/// The verdicts of one requirement over some scenarios.
struct VerdictCounts {
  std::uint64_t passed = 0;
  std::uint64_t failed = 0;
  std::uint64_t untested = 0;
  std::optional<std::uint64_t> first_failure;  ///< A scenario to replay.

  /// The least time from a fault's start to a violation. Empty for a requirement on measures alone.
  std::optional<double> time_to_violation;
};

struct Threshold {
  std::string variable;
  std::optional<double> holds_at;  ///< Empty if the requirement fails from the start.
  std::optional<double> fails_at;  ///< Empty if it fails nowhere.
};

struct RequirementSummary {
  std::string id;
  Verdict verdict = Verdict::untested;  ///< Of the campaign as a whole.
  std::string explanation;
  VerdictCounts counts;

  double pass_rate = 0;
  double pass_rate_low = 0;  ///< The Clopper-Pearson interval at the campaign's confidence.
  double pass_rate_high = 1;

  std::vector<std::vector<std::string>> cut_sets;  ///< The minimal sets of candidate faults under which it failed.
  bool fails_without_candidates = false;           ///< Then the cut sets need not be the cause.
  std::vector<Threshold> thresholds;
};

/// A row of the failure-mode table: the scenarios in which one candidate fault stands alone.
struct FailureMode {
  std::string fault;
  std::uint64_t runs = 0;
  std::uint64_t active = 0;  ///< Runs in which it became active.
  std::uint64_t errors = 0;
  std::uint64_t detected = 0;
  std::optional<double> time_to_detection;  ///< The longest.
  std::vector<VerdictCounts> requirements;  ///< In the order of CampaignReport::requirements.
  std::vector<MeasureRange> measures;
};

struct WorstFaults {
  std::string measure;
  std::optional<double> value;
  std::vector<std::string> faults;     ///< The worst, and those that tie with it.
  std::vector<std::string> undefined;  ///< Those that cannot be ranked: they left the measure undefined in some run.
};

struct CampaignReport {
  std::uint64_t runs = 0;
  std::uint64_t planned_runs = 0;  ///< More than `runs` in a shard.
  std::uint64_t errors = 0;        ///< Scenarios that diverged or could not run. They have no verdict.
  std::string first_error;
  std::uint64_t dormant = 0;  ///< Scenarios with a fault that never became active.
  double confidence = 0;
  std::string engine;      ///< The backend that ran the scenarios. Nothing else here depends on it.
  bool is_random = false;  ///< Otherwise a pass rate is a share of the scenarios, and estimates no probability.
  bool has_detection = false;

  std::vector<RequirementSummary> requirements;
  std::vector<MeasureRange> measures;
  std::vector<FailureMode> failure_modes;
  std::vector<WorstFaults> worst;

  /// Whether every scenario has a verdict, so that no cut set can be missing.
  [[nodiscard]] bool is_complete() const { return errors == 0 && runs >= planned_runs; }
};

void write_fields(JsonWriter& json, const CampaignReport& report);
[[nodiscard]] std::string describe(const CampaignReport& report);

/// Unsatisfied if a scenario ended in an error, a requirement fails or none passes.
[[nodiscard]] Judgement judge(const CampaignReport& report);

}  // namespace warrant
