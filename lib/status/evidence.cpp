#include <warrant/status/evidence.hpp>

namespace warrant {
namespace {

constexpr std::uint64_t evidence_list_version = 1;

ContentHash read_content_hash(const Json& json) {
  const auto hash = parse_hash(json.string());
  if (!hash) json.fail("bad-hash", "a hash has 32 hexadecimal digits");
  return *hash;
}

}  // namespace

void write_fields(JsonWriter& json, const Evidence& evidence) {
  json.field("requirement", evidence.requirement).field("source", evidence.source);
  json.field("outcome", name_of(evidence.outcome)).field("variant", evidence.variant);
  json.field("kind", name_of(evidence.kind)).field("approver", evidence.approver).field("detail", evidence.detail);
  if (evidence.wording) json.field("wording", to_string(*evidence.wording));
  json.key("inputs").objects(evidence.inputs, [&](const EvidenceInput& input) {
    json.field("name", input.name).field("hash", to_string(input.hash));
  });
}

Evidence read_evidence(const Json& json) {
  json.allow_only({"requirement", "source", "outcome", "variant", "kind", "approver", "detail", "wording", "inputs"});
  const auto optional_text = [&](std::string_view key) {
    const Json* text = json.find(key);
    return text != nullptr ? text->string() : std::string();
  };
  Evidence evidence{.requirement = json.at("requirement").string(),
                    .source = json.at("source").string(),
                    .outcome = static_cast<EvidenceOutcome>(json.at("outcome").one_of(evidence_outcome_names)),
                    .variant = optional_text("variant"),
                    .approver = optional_text("approver"),
                    .detail = optional_text("detail"),
                    .wording = read_content_hash(json.at("wording"))};
  if (const Json* kind = json.find("kind"))
    evidence.kind = static_cast<EvidenceKind>(kind->one_of(evidence_kind_names));
  for (const Json& input : json.elements_of("inputs")) {
    input.allow_only({"name", "hash"});
    evidence.inputs.push_back({input.at("name").string(), read_content_hash(input.at("hash"))});
  }
  return evidence;
}

void write_fields(JsonWriter& json, const EvidenceList& list) {
  json.field("version", evidence_list_version);
  json.key("evidence").objects(list.evidence, [&](const Evidence& evidence) { write_fields(json, evidence); });
}

EvidenceList read_evidence_list(const Json& json) {
  const Json& version = json.at("version");
  if (version.whole_number() != evidence_list_version) {
    version.fail("unknown-version", "this Warrant cannot read that version of the evidence format");
  }
  EvidenceList list;
  for (const Json& evidence : json.at("evidence").elements()) list.evidence.push_back(read_evidence(evidence));
  return list;
}

}  // namespace warrant
