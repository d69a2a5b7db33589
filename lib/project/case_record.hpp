#pragma once
#include <span>
#include <string>
#include <vector>

#include <warrant/project/report.hpp>
#include <warrant/sim/model.hpp>

#include "project/fingerprints.hpp"

namespace warrant::detail {

/// The result of a case, with the hashes of all that it rested on.
struct CaseRecord {
  CaseResult result;                  ///< Each verdict has the hashes of its own requirement.
  std::vector<EvidenceInput> inputs;  ///< What the outcome and all verdicts rested on.
};

/// A model, or why there is none, and the files that were read for it.
struct LoadedModel {
  Result<Model> model;
  std::vector<EvidenceInput> files;
};

[[nodiscard]] LoadedModel load_case_model(const Case& one, Fingerprints& present);

/// What the project says of a case that has not run.
[[nodiscard]] CaseResult unexecuted_result(const Case& one);

/// The record of a case that is about to run: all hashes are there, and every verdict is `skipped`.
[[nodiscard]] CaseRecord blank_record(const Case& one, const LoadedModel& model, Fingerprints& present);
[[nodiscard]] CaseRecord blank_record(const Case& one, std::span<const EvidenceInput> files, Fingerprints& present);

/// How a project differs from what a record rested on, in words. Empty if a run there would give the same record.
[[nodiscard]] std::vector<std::string> differences(const CaseRecord& record, Fingerprints& other);

void write_record(JsonWriter& json, const CaseRecord& record);
[[nodiscard]] CaseRecord read_record(const Json& json);

}  // namespace warrant::detail
