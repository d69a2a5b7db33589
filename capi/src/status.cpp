#include "status.hpp"

#include "barrier.hpp"
#include "links.hpp"

namespace warrant::capi {
namespace {

static_assert(WARRANT_REQUIREMENT_PASSED - WARRANT_REQUIREMENT_FAILED == static_cast<int>(Status::passed));
static_assert(WARRANT_OUTCOME_PASSED - WARRANT_OUTCOME_FAILED == static_cast<int>(EvidenceOutcome::passed));
static_assert(WARRANT_EVIDENCE_GATE == static_cast<int>(EvidenceKind::gate));

Evidence to_evidence(const char* requirement, const char* source, warrant_outcome outcome,
                     const warrant_evidence_fields* given) {
  const warrant_evidence_fields fields = read_options(given);
  Evidence evidence{.requirement = text_of(requirement, "requirement"),
                    .source = text_of(source, "source"),
                    .outcome = to_enumerator(outcome, EvidenceOutcome::passed, "outcome", WARRANT_OUTCOME_FAILED),
                    .variant = text_or_empty(fields.variant, "variant"),
                    .kind = to_enumerator(fields.kind, EvidenceKind::gate, "kind"),
                    .approver = text_or_empty(fields.approver, "approver"),
                    .detail = text_or_empty(fields.detail, "detail")};
  for (const warrant_evidence_input& input : require(fields.inputs, fields.input_count, "inputs")) {
    evidence.inputs.push_back(
        {text_of(input.name, "an input's name"), hash_of(bytes_of(input.content, input.length, "content"))});
  }
  return evidence;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_status_engine_create(const warrant_link_graph* graph, const char* const* variants,
                                            size_t variant_count, warrant_status_engine** out, warrant_error** error) {
  return create(out, error, [&] {
    return StatusEngine(require(graph, "graph")->graph, to_strings(variants, variant_count, "variants"));
  });
}

void warrant_status_engine_free(warrant_status_engine* engine) { delete engine; }

warrant_status warrant_status_engine_record(warrant_status_engine* engine, const char* requirement, const char* source,
                                            warrant_outcome outcome, const warrant_evidence_fields* fields,
                                            warrant_error** error) {
  return barrier(error, [&] { engine_of(engine).record(to_evidence(requirement, source, outcome, fields)).value(); });
}

warrant_status warrant_status_engine_forget(warrant_status_engine* engine, const char* requirement, const char* source,
                                            warrant_error** error) {
  return barrier(error,
                 [&] { engine_of(engine).forget(text_of(requirement, "requirement"), text_of(source, "source")); });
}

warrant_status warrant_status_engine_evidence(const warrant_status_engine* engine, warrant_report** out,
                                              warrant_error** error) {
  return answer(out, error, [&] { return Result(EvidenceList{engine_of(engine).evidence()}); });
}

warrant_status warrant_status_engine_load(warrant_status_engine* engine, const char* evidence, warrant_error** error) {
  return barrier(error, [&] {
    engine_of(engine).record_all(read_evidence_list(parse_argument(evidence, "evidence")).evidence).value();
  });
}

warrant_status warrant_status_engine_set_input(warrant_status_engine* engine, const char* name, const void* content,
                                               size_t length, warrant_error** error) {
  return barrier(error, [&] {
    engine_of(engine).set_input(text_of(name, "name"), hash_of(bytes_of(content, length, "content")));
  });
}

warrant_status warrant_status_engine_remove_input(warrant_status_engine* engine, const char* name,
                                                  warrant_error** error) {
  return barrier(error, [&] { engine_of(engine).remove_input(text_of(name, "name")); });
}

warrant_status warrant_status_engine_set_ledger(warrant_status_engine* engine, const warrant_link_ledger* ledger,
                                                warrant_error** error) {
  return barrier(error, [&] {
    require(ledger, "ledger");
    engine_of(engine).set_ledger(ledger->ledger, ledger->policy);
  });
}

warrant_status warrant_status_engine_status(const warrant_status_engine* engine, const char* requirement,
                                            const char* variant, warrant_aspect aspect, warrant_requirement_status* out,
                                            warrant_error** error) {
  return give(out, error, [&] {
    const Result<Status> found =
        engine_of(engine).status(text_of(requirement, "requirement"), text_or_empty(variant, "variant"),
                                 to_enumerator(aspect, Aspect::implementation, "aspect"));
    return WARRANT_REQUIREMENT_FAILED + static_cast<warrant_requirement_status>(found.value());
  });
}

warrant_status warrant_status_engine_report(const warrant_status_engine* engine, const char* policy,
                                            const char* selection, warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    return engine_of(engine).report(
        to_coverage_policy(policy),
        selection != nullptr ? read_item_selector(parse_argument(selection, "selection")) : ItemSelector{});
  });
}

warrant_status warrant_status_engine_explain(const warrant_status_engine* engine, const char* requirement,
                                             const char* variant, warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    return engine_of(engine).explain(text_of(requirement, "requirement"), text_or_empty(variant, "variant"));
  });
}
