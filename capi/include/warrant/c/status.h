/* The requirements-status engine, in memory: a link graph and evidence give a status with its cause. */
#ifndef WARRANT_C_STATUS_H
#define WARRANT_C_STATUS_H

#include <warrant/c/core.h>
#include <warrant/c/links.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Over a requirement's links and its children, the first that applies. No status has the number of a verdict or an
 * outcome. */
typedef int32_t warrant_requirement_status;
enum {
  WARRANT_REQUIREMENT_FAILED = 20,
  WARRANT_REQUIREMENT_STALE = 21,
  WARRANT_REQUIREMENT_UNEXECUTED = 22,
  WARRANT_REQUIREMENT_UNTESTED = 23,
  WARRANT_REQUIREMENT_UNCOVERED = 24,
  WARRANT_REQUIREMENT_JUSTIFIED = 25,
  WARRANT_REQUIREMENT_PASSED = 26 /* For implementation: implemented. */
};

typedef int32_t warrant_aspect;
enum { WARRANT_ASPECT_VERIFICATION = 0, WARRANT_ASPECT_IMPLEMENTATION = 1 };

/* Not the same numbers as warrant_verdict, and apart from them so that one passed in error is refused. */
typedef int32_t warrant_outcome;
enum {
  WARRANT_OUTCOME_FAILED = 10,
  WARRANT_OUTCOME_ERROR = 11,
  WARRANT_OUTCOME_SKIPPED = 12,
  WARRANT_OUTCOME_UNTESTED = 13,
  WARRANT_OUTCOME_PASSED = 14
};

typedef int32_t warrant_evidence_kind;
enum {
  WARRANT_EVIDENCE_TEST = 0,
  WARRANT_EVIDENCE_SIMULATION = 1,
  WARRANT_EVIDENCE_REVIEW = 2,
  WARRANT_EVIDENCE_ANALYSIS = 3,
  WARRANT_EVIDENCE_GATE = 4
};

/* Something that evidence rests on. Only a hash of the content is kept, so a revision name serves as well. */
typedef struct warrant_evidence_input {
  const char* name;
  const void* content;
  size_t length;
} warrant_evidence_input;

/* All optional, as with options. */
typedef struct warrant_evidence_fields {
  size_t struct_size;
  const char* variant; /* "*" for all. Required if there are variants and the source belongs to none. */
  warrant_evidence_kind kind;
  int32_t reserved;
  const char* approver; /* Required for a review or an analysis. */
  const char* detail;
  const warrant_evidence_input* inputs; /* As they were. */
  size_t input_count;
} warrant_evidence_fields;

/* Threads may share an engine while none of them changes it or its graph. */
typedef struct warrant_status_engine warrant_status_engine;
/* The engine follows later changes to the graph, and the two may be freed in either order. With no variants, it takes
 * those that the graph's items name now. */
WARRANT_API warrant_status warrant_status_engine_create(const warrant_link_graph* graph, const char* const* variants,
                                                        size_t variant_count, warrant_status_engine** out,
                                                        warrant_error** error);
WARRANT_API void warrant_status_engine_free(warrant_status_engine* engine);

/* Ties a result to the requirement's present wording, in place of any of the same source and variant. It counts
 * while a Verify link joins the source to the requirement. */
WARRANT_API warrant_status warrant_status_engine_record(warrant_status_engine* engine, const char* requirement,
                                                        const char* source, warrant_outcome outcome,
                                                        const warrant_evidence_fields* fields, warrant_error** error);
WARRANT_API warrant_status warrant_status_engine_forget(warrant_status_engine* engine, const char* requirement,
                                                        const char* source, warrant_error** error);
/* {"version", "evidence"}, to store. */
WARRANT_API warrant_status warrant_status_engine_evidence(const warrant_status_engine* engine, warrant_report** out,
                                                          warrant_error** error);
/* Records the JSON of warrant_status_engine_evidence, still tied to the wording that it had then. */
WARRANT_API warrant_status warrant_status_engine_load(warrant_status_engine* engine, const char* evidence,
                                                      warrant_error** error);

/* States what an input is now. Evidence is stale if one of its inputs has other content, or is not set. */
WARRANT_API warrant_status warrant_status_engine_set_input(warrant_status_engine* engine, const char* name,
                                                           const void* content, size_t length, warrant_error** error);
WARRANT_API warrant_status warrant_status_engine_remove_input(warrant_status_engine* engine, const char* name,
                                                              warrant_error** error);
/* Copies the ledger, so call it again after recording or clearing links. */
WARRANT_API warrant_status warrant_status_engine_set_ledger(warrant_status_engine* engine,
                                                            const warrant_link_ledger* ledger, warrant_error** error);

/* `variant` may be NULL if there are no variants. */
WARRANT_API warrant_status warrant_status_engine_status(const warrant_status_engine* engine, const char* requirement,
                                                        const char* variant, warrant_aspect aspect,
                                                        warrant_requirement_status* out, warrant_error** error);
/* {"requirements", "coverage", "suspect_links"}. `policy`, such as {"allow_uncovered": true}, and the selector
 * `selection` are JSON text, or NULL. */
WARRANT_API warrant_status warrant_status_engine_report(const warrant_status_engine* engine, const char* policy,
                                                        const char* selection, warrant_report** out,
                                                        warrant_error** error);
/* {"id", "variants": [{variant, status, path, cause, grounds, implementation}]}. A NULL variant means each. */
WARRANT_API warrant_status warrant_status_engine_explain(const warrant_status_engine* engine, const char* requirement,
                                                         const char* variant, warrant_report** out,
                                                         warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
