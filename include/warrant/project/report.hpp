#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/project/case.hpp>
#include <warrant/sim/simulate.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/status/report.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// Worst first. A case that has just run is never `stale` or `unexecuted`.
enum class CaseOutcome : std::uint8_t { error, failed, untested, passed, stale, unexecuted };

inline constexpr std::array<std::string_view, 6> case_outcome_names{"error",  "failed", "untested",
                                                                    "passed", "stale",  "unexecuted"};

[[nodiscard]] constexpr std::string_view name_of(CaseOutcome outcome) {
  return case_outcome_names[static_cast<std::size_t>(outcome)];
}

struct CaseResult {
  std::string name;
  std::string suite;
  CaseKind kind = CaseKind::simulation;
  std::string variant;
  std::vector<std::string> tags;
  std::vector<std::string> picked_because;  ///< Under Selection::changed_since.

  /// That of its baselines and criteria. A case with neither has the worst of its requirements' verdicts.
  CaseOutcome outcome = CaseOutcome::unexecuted;
  std::vector<std::string> details;  ///< Why it did not pass.
  std::vector<Measure> measures;
  std::vector<std::string> reservations;  ///< Why the run was no fair test, such as a fault that never became active.
  std::vector<Evidence> verdicts;         ///< One for each Verify link.
  double seconds = 0;                     ///< How long it ran, if it just did.
};

/// What `verify` and `status` answer.
struct ProjectReport {
  enum class Extent : std::uint8_t { stored, whole_run, selection };

  Extent extent = Extent::stored;
  std::vector<CaseResult> cases;  ///< Those that ran or, if nothing did, all.
  StatusReport status;            ///< Of the whole project, from all evidence, old and new.
  std::vector<std::string> missing_results;
};

/// `cases: [{name, outcome, measures, verdicts, ...}]`, the fields of the StatusReport, and `missing_results`.
void write_fields(JsonWriter& json, const ProjectReport& report);

/// Unsatisfied if a case fails or is untested. Beyond that, a selection is judged on the verdicts that it produced in
/// the variants that count, and the rest on the statuses and on whether all files of results are there.
[[nodiscard]] Judgement judge(const ProjectReport& report);

[[nodiscard]] std::string describe(const ProjectReport& report);

/// One `testcase` for each case. An untested one is `skipped`.
[[nodiscard]] std::string to_junit(const ProjectReport& report);

/// The cases that a selection would run.
struct CaseList {
  std::vector<CaseResult> cases;  ///< None has run, and each verdict only names its requirement.
};

/// `cases: [{name, suite, kind, variant, tags, picked_because, verifies}]`.
void write_fields(JsonWriter& json, const CaseList& list);
[[nodiscard]] std::string describe(const CaseList& list);

}  // namespace warrant
