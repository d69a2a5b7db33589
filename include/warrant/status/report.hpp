#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/suspect.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/status/status.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// What a report needs in order to be satisfied.
struct CoveragePolicy {
  std::vector<std::string> variants;    ///< Those that count; empty for all.
  bool allow_uncovered = false;         ///< It excuses that status only: every worse one comes first.
  bool require_implementation = false;  ///< Whether implementation is judged too. allow_uncovered does not excuse it.
};

/// Reads `{"variants", "allow_uncovered", "require_implementation"}`. Throws Failure.
[[nodiscard]] CoveragePolicy read_coverage_policy(const Json& json);

/// Why a status is what it is.
enum class StatusReason : std::uint8_t {
  failed,
  error,
  wording_changed,
  input_changed,
  suspect_link,
  skipped,
  never_run,
  vacuous,
  no_link,
  missing_item,
  cycle,
  duplicate_id,
  waived,
  passed,
  implemented,
};

/// A stable code, such as "never-run".
[[nodiscard]] std::string_view name_of(StatusReason reason);

/// Where a status comes from.
struct StatusCause {
  StatusReason reason = StatusReason::no_link;
  std::string at;      ///< The requirement itself, or one below it.
  std::string source;  ///< The other end of the link at fault: a test, an element, a justification or a child.
};

/// Such as "t failed".
[[nodiscard]] std::string to_string(const StatusCause& cause);

struct RequirementStatus {
  std::string id;
  std::string variant;  ///< Empty if there are no variants.
  Status status = Status::uncovered;
  Status implementation = Status::uncovered;
  StatusCause cause;                        ///< Of `status`.
  std::string via;                          ///< The next item on the path to the cause; empty if the cause is here.
  std::vector<std::string> justifications;  ///< Of its verification, whatever its status.
  std::string detail;                       ///< Of the evidence, if its own evidence failed.
};

/// How many requirements have each status.
struct StatusCounts {
  std::array<std::size_t, status_names.size()> by_status{};

  [[nodiscard]] std::size_t operator[](Status status) const { return by_status[static_cast<std::size_t>(status)]; }
  [[nodiscard]] std::size_t total() const;
};

/// Of one set in one variant.
struct SetCoverage {
  std::string set;
  std::string variant;
  bool counts = true;  ///< Whether the policy judges this variant.
  StatusCounts verification;
  StatusCounts implementation;
  std::size_t gate_checked = 0;   ///< How many a row of a gate has passed or failed.
  std::size_t test_verified = 0;  ///< How many have tests or simulations of their own, all of which pass.
};

struct StatusReport {
  std::vector<RequirementStatus> requirements;  ///< Needs too. In the graph's order, then by variant.
  std::vector<SetCoverage> coverage;
  std::vector<SuspectLink> suspect_links;
  CoveragePolicy policy;
};

/// `requirements: [{id, variant, status, implementation, cause, ...}]`, `coverage` and `suspect_links`.
void write_fields(JsonWriter& json, const StatusReport& report);

/// Satisfied if, in the variants that count, there are requirements and each is met or excused by the policy.
[[nodiscard]] Judgement judge(const StatusReport& report);

/// A table of the requirements, any suspect links, then describe_coverage().
[[nodiscard]] std::string describe(const StatusReport& report);

/// A table of the sets, and a line that says whether the policy is met.
[[nodiscard]] std::string describe_coverage(const StatusReport& report);

/// One thing that bears on a status directly: a result, a link, a flaw or a child.
struct StatusGround {
  Status status = Status::uncovered;
  std::string source;
  std::optional<StatusReason> reason;  ///< Absent for a child.
  std::optional<Evidence> evidence;
  std::vector<std::string> changed_inputs;  ///< Of the evidence: those that differ now, or are gone.
  std::string approver;                     ///< Of a justification, a review or an analysis.
  std::string detail;                       ///< The evidence's detail, or the justification's reason.
};

/// One aspect of a requirement in one variant.
struct StatusAccount {
  Status status = Status::uncovered;
  StatusCause cause;
  std::vector<std::string> path;      ///< From the requirement down to cause.at, then cause.source if there is one.
  StatusGround origin;                ///< The cause in full.
  std::vector<StatusGround> grounds;  ///< All that bears on the requirement itself, worst first.
};

struct Explanation {
  struct InVariant {
    std::string variant;
    StatusAccount verification;
    StatusAccount implementation;
  };
  Item item;
  std::vector<InVariant> variants;
};

void write_fields(JsonWriter& json, const Explanation& explanation);
[[nodiscard]] std::string describe(const Explanation& explanation);

}  // namespace warrant
