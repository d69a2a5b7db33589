#include "project/case_record.hpp"

#include <algorithm>
#include <set>

#include "project/paths.hpp"
#include "project/record_file.hpp"

namespace warrant::detail {

LoadedModel load_case_model(const Case& one, Fingerprints& present) {
  const std::filesystem::path& folder = present.project().folder;
  std::vector<EvidenceInput> files;
  const auto read = [&](const std::filesystem::path& file) {
    const std::string path = path_from(folder, file);
    files.push_back(present.input(file_input, path));
    return present.bytes(path);
  };
  Result<Model> model = attempt<Model>([&] {
    const std::filesystem::path file = folder / one.model.text;
    Result<Model> loaded =
        load_model(file, {.component = one.component, .read = read, .containment = present.project().containment});
    if (!path_exists(file)) fail("file", "there is no model file at " + one.model.text, one.model.origin);
    return loaded;
  });
  return {std::move(model), std::move(files)};
}

CaseResult unexecuted_result(const Case& one) {
  return {.name = one.name, .suite = one.suite, .kind = one.kind(), .variant = one.variant, .tags = one.tags};
}

CaseRecord blank_record(const Case& one, const LoadedModel& model, Fingerprints& present) {
  return blank_record(one, model.files, present);
}

CaseRecord blank_record(const Case& one, std::span<const EvidenceInput> files, Fingerprints& present) {
  const Project& project = present.project();
  CaseRecord record{unexecuted_result(one), {present.input(version_input, ""), present.input(case_input, one.name)}};
  if (!one.criteria.empty()) record.inputs.push_back(present.input(assumptions_input, one.name));
  record.inputs.insert(record.inputs.end(), files.begin(), files.end());
  for (const SourceText& id : one.requirements) record.inputs.push_back(present.input(meaning_input, id.text));
  for (const std::string& id : verified_by(project, one.name)) {
    record.result.verdicts.push_back(
        {.requirement = id,
         .source = one.name,
         .variant = project.variants.empty() ? "" : one.variant,
         .kind = one.kind() == CaseKind::analysis ? EvidenceKind::gate : EvidenceKind::simulation,
         .wording = present.input(wording_input, id).hash,
         .inputs = {present.input(meaning_input, id)}});
  }
  return record;
}

std::vector<std::string> differences(const CaseRecord& record, Fingerprints& other) {
  if (other.case_named(record.result.name) == nullptr) return {"the case is new"};
  std::vector<std::string> found;
  std::set<std::string> given;  // Verdicts may share inputs.
  const auto differs = [&](const EvidenceInput& input) {
    if (other.of(input.name) == input.hash) return false;
    const bool is_of_other_case =
        input.name.starts_with(case_input) && input.name.substr(case_input.size()) != record.result.name;
    const std::string change =
        (is_of_other_case ? "the case " + input.name.substr(case_input.size()) : describe_input(input.name)) +
        " changed";
    if (given.insert(input.name).second) found.push_back(change);
    return true;
  };
  for (const EvidenceInput& input : record.inputs) differs(input);
  const std::vector<Evidence>& verdicts = record.result.verdicts;
  const std::vector<std::string> linked = verified_by(other.project(), record.result.name);
  if (!std::ranges::equal(verdicts, linked, {}, &Evidence::requirement)) found.emplace_back("its Verify links changed");
  for (const Evidence& verdict : verdicts) {
    if (!std::ranges::binary_search(linked, verdict.requirement)) continue;
    if (differs({std::string(wording_input) + verdict.requirement, verdict.wording.value()})) continue;
    for (const EvidenceInput& input : verdict.inputs) differs(input);
  }
  return found;
}

void write_record(JsonWriter& json, const CaseRecord& record) {
  const CaseResult& result = record.result;
  json.field("case", result.name).field("outcome", name_of(result.outcome)).field("details", result.details);
  if (!result.reservations.empty()) json.field("reservations", result.reservations);
  json.key("measures").object([&] {
    for (const Measure& measure : result.measures) json.field(measure.name, measure.value);
  });
  json.key("inputs").objects(record.inputs, [&](const EvidenceInput& input) {
    json.field("name", input.name).field("hash", to_string(input.hash));
  });
  json.key("verdicts").objects(result.verdicts, [&](const Evidence& verdict) { write_fields(json, verdict); });
}

CaseRecord read_record(const Json& json) {
  CaseRecord record;
  CaseResult& result = record.result;
  result.name = json.at("case").string();
  result.outcome = static_cast<CaseOutcome>(json.at("outcome").one_of(case_outcome_names));
  result.details = json.at("details").strings();
  if (const Json* const reservations = json.find("reservations")) result.reservations = reservations->strings();
  for (const Json& measure : json.at("measures").members()) {
    result.measures.push_back(
        {measure.key(), measure.is(Json::Kind::null) ? std::nullopt : std::optional(measure.number())});
  }
  for (const Json& input : json.at("inputs").elements()) {
    record.inputs.push_back({input.at("name").string(), read_hash(input.at("hash"))});
  }
  for (const Json& verdict : json.at("verdicts").elements()) result.verdicts.push_back(read_evidence(verdict));
  return record;
}

}  // namespace warrant::detail
