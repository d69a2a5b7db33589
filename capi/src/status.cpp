#include <warrant/c/status.h>
#include <warrant/status/engine.hpp>

#include "links_handles.hpp"

struct warrant_status_engine {
  warrant::StatusEngine engine;
};

namespace warrant::capi::status {
namespace {

using links::parse_argument;
using links::to_enumerator;

static_assert(WARRANT_REQUIREMENT_PASSED == static_cast<int>(Status::passed));
static_assert(WARRANT_OUTCOME_PASSED - WARRANT_OUTCOME_FAILED == static_cast<int>(EvidenceOutcome::passed));
static_assert(WARRANT_EVIDENCE_ANALYSIS == static_cast<int>(EvidenceKind::analysis));

template <class Handle>
auto& engine_of(Handle* handle) {
  return require(handle, "engine")->engine;
}

ContentHash hash_content(const char* content, std::size_t length) {
  const std::span bytes = require(content, length, "content");
  return hash_of({bytes.data(), bytes.size()});
}

Evidence to_evidence(const char* requirement, const char* source, long long outcome,
                     const warrant_evidence_fields* given) {
  const warrant_evidence_fields fields = read_options(given);
  Evidence evidence{.requirement = require(requirement, "requirement"),
                    .source = require(source, "source"),
                    .outcome = to_enumerator(outcome - WARRANT_OUTCOME_FAILED, EvidenceOutcome::passed, "outcome"),
                    .variant = text_or_empty(fields.variant),
                    .kind = to_enumerator(static_cast<long long>(fields.kind), EvidenceKind::analysis, "kind"),
                    .approver = text_or_empty(fields.approver),
                    .detail = text_or_empty(fields.detail)};
  for (const warrant_evidence_input& input : require(fields.inputs, fields.input_count, "inputs")) {
    evidence.inputs.push_back({require(input.name, "an input's name"), hash_content(input.content, input.length)});
  }
  return evidence;
}

}  // namespace

// GCC does not carry the visibility of a declaration over to a definition in a namespace.
extern "C" {

WARRANT_API warrant_status warrant_status_engine_create(const warrant_link_graph* graph, const char* const* variants,
                                                        size_t variant_count, warrant_status_engine** out,
                                                        warrant_error** error) {
  return create(out, error, [&] {
    return StatusEngine(require(graph, "graph")->graph, to_strings(variants, variant_count, "variants"));
  });
}

WARRANT_API void warrant_status_engine_free(warrant_status_engine* engine) { delete engine; }

WARRANT_API warrant_status warrant_status_engine_record(warrant_status_engine* engine, const char* requirement,
                                                        const char* source, int outcome,
                                                        const warrant_evidence_fields* fields, warrant_error** error) {
  return barrier(error, [&] { engine_of(engine).record(to_evidence(requirement, source, outcome, fields)).value(); });
}

WARRANT_API warrant_status warrant_status_engine_forget(warrant_status_engine* engine, const char* requirement,
                                                        const char* source, warrant_error** error) {
  return barrier(error,
                 [&] { engine_of(engine).forget(require(requirement, "requirement"), require(source, "source")); });
}

WARRANT_API warrant_status warrant_status_engine_evidence(const warrant_status_engine* engine, warrant_report** out,
                                                          warrant_error** error) {
  return create(out, error, [&] { return to_report(Result(EvidenceList{engine_of(engine).evidence()})); });
}

WARRANT_API warrant_status warrant_status_engine_load(warrant_status_engine* engine, const char* evidence,
                                                      warrant_error** error) {
  return barrier(error, [&] {
    engine_of(engine).record_all(read_evidence_list(parse_argument(evidence, "evidence")).evidence).value();
  });
}

WARRANT_API warrant_status warrant_status_engine_set_input(warrant_status_engine* engine, const char* name,
                                                           const char* content, size_t length, warrant_error** error) {
  return barrier(error, [&] { engine_of(engine).set_input(require(name, "name"), hash_content(content, length)); });
}

WARRANT_API warrant_status warrant_status_engine_remove_input(warrant_status_engine* engine, const char* name,
                                                              warrant_error** error) {
  return barrier(error, [&] { engine_of(engine).remove_input(require(name, "name")); });
}

WARRANT_API warrant_status warrant_status_engine_set_ledger(warrant_status_engine* engine,
                                                            const warrant_link_ledger* ledger, warrant_error** error) {
  return barrier(error, [&] {
    require(ledger, "ledger");
    engine_of(engine).set_ledger(ledger->ledger, ledger->policy);
  });
}

WARRANT_API warrant_status warrant_status_engine_status(const warrant_status_engine* engine, const char* requirement,
                                                        const char* variant, int aspect,
                                                        warrant_requirement_status* out, warrant_error** error) {
  return barrier(error, [&] {
    require(out, "out");
    const Result<Status> found = engine_of(engine).status(require(requirement, "requirement"), text_or_empty(variant),
                                                          to_enumerator(aspect, Aspect::implementation, "aspect"));
    *out = static_cast<warrant_requirement_status>(found.value());
  });
}

WARRANT_API warrant_status warrant_status_engine_report(const warrant_status_engine* engine, const char* policy,
                                                        const char* selection, warrant_report** out,
                                                        warrant_error** error) {
  return create(out, error, [&] {
    return to_report(engine_of(engine).report(
        policy != nullptr ? read_coverage_policy(parse_argument(policy, "policy")) : CoveragePolicy{},
        selection != nullptr ? read_item_selector(parse_argument(selection, "selection")) : ItemSelector{}));
  });
}

WARRANT_API warrant_status warrant_status_engine_explain(const warrant_status_engine* engine, const char* requirement,
                                                         const char* variant, warrant_report** out,
                                                         warrant_error** error) {
  return create(out, error, [&] {
    return to_report(engine_of(engine).explain(require(requirement, "requirement"), text_or_empty(variant)));
  });
}

}  // extern "C"
}  // namespace warrant::capi::status
