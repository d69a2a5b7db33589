#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/hash.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/verdict.hpp>

namespace warrant {

enum class EvidenceOutcome : std::uint8_t {
  failed,
  error,  ///< The test broke down. It counts as a failure.
  skipped,
  untested,
  passed,
};

enum class EvidenceKind : std::uint8_t { test, simulation, review, analysis, gate };

inline constexpr std::array<std::string_view, 5> evidence_outcome_names = {"failed", "error", "skipped", "untested",
                                                                           "passed"};
inline constexpr std::array<std::string_view, 5> evidence_kind_names = {"test", "simulation", "review", "analysis",
                                                                        "gate"};

[[nodiscard]] constexpr std::string_view name_of(EvidenceOutcome outcome) {
  return evidence_outcome_names[static_cast<std::size_t>(outcome)];
}

[[nodiscard]] constexpr std::string_view name_of(EvidenceKind kind) {
  return evidence_kind_names[static_cast<std::size_t>(kind)];
}

[[nodiscard]] constexpr EvidenceOutcome to_evidence_outcome(Verdict verdict) {
  if (verdict == Verdict::passed) return EvidenceOutcome::passed;
  return verdict == Verdict::failed ? EvidenceOutcome::failed : EvidenceOutcome::untested;
}

/// The Evidence::variant of a result that serves every variant.
inline constexpr std::string_view all_variants = "*";

/// Something that evidence rested on, such as a model, a case or a data file, as it was then.
struct EvidenceInput {
  std::string name;
  ContentHash hash;

  friend bool operator==(const EvidenceInput&, const EvidenceInput&) = default;
};

/// What one source showed about one requirement. It counts only while a Verify link joins the two.
struct Evidence {
  std::string requirement;
  std::string source;  ///< The id of the test, case, review or analysis.
  EvidenceOutcome outcome = EvidenceOutcome::skipped;

  /// A variant or all_variants. It may be empty if there are no variants, or if the source belongs to one.
  std::string variant;

  EvidenceKind kind = EvidenceKind::test;
  std::string approver;  ///< Required for a review or an analysis.
  std::string detail;

  /// wording_of() the requirement at the time. If it is absent, StatusEngine::record() takes the present one, so set it
  /// on evidence that is to be stored.
  std::optional<ContentHash> wording;

  std::vector<EvidenceInput> inputs;

  friend bool operator==(const Evidence&, const Evidence&) = default;
};

/// The fields above under their own names, with `inputs: [{name, hash}]`.
void write_fields(JsonWriter& json, const Evidence& evidence);

/// Reads what write_fields wrote. Stored evidence without its "wording" is an error. Throws Failure.
[[nodiscard]] Evidence read_evidence(const Json& json);

/// Evidence as a document of its own: `{"version": 1, "evidence": [...]}`.
struct EvidenceList {
  std::vector<Evidence> evidence;
};

void write_fields(JsonWriter& json, const EvidenceList& list);

/// Throws Failure.
[[nodiscard]] EvidenceList read_evidence_list(const Json& json);

}  // namespace warrant
