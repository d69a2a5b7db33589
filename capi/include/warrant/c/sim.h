/* Models, runs and campaigns, in memory. Experiments and campaigns are JSON objects with the keys that a case and a
 * campaign have in warrant.json (docs/simulation.md, docs/campaigns.md); files that they name are relative to the
 * working directory. */
#ifndef WARRANT_C_SIM_H
#define WARRANT_C_SIM_H

#include <warrant/c/core.h>
#include <warrant/c/logic.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_model warrant_model; /* Immutable: threads may share it until it is freed. */

/* `component` is the top component; NULL picks the last. Diagnostics call the text `name`, and its imports are
 * relative to that. */
WARRANT_API warrant_status warrant_model_parse(const char* text, size_t length, const char* name, const char* component,
                                               warrant_model** out, warrant_error** error);
WARRANT_API warrant_status warrant_model_load(const char* path, const char* component, warrant_model** out,
                                              warrant_error** error);
/* {"model", "signals": [{path, role, type}]} */
WARRANT_API warrant_status warrant_model_signals(const warrant_model* model, warrant_report** out,
                                                 warrant_error** error);
WARRANT_API void warrant_model_free(warrant_model* model);

/* All give the same bits. */
typedef enum warrant_engine {
  WARRANT_ENGINE_AUTOMATIC = 0,
  WARRANT_ENGINE_SCALAR = 1,
  WARRANT_ENGINE_VECTOR = 2,
  WARRANT_ENGINE_COMPILED = 3
} warrant_engine;

typedef struct warrant_run_options {
  size_t struct_size;
  const warrant_specification* requirements; /* Its formal requirements, less its assumptions, are checked. */
  double tolerance;                          /* Of `=` on reals in them. */
  size_t engine;                             /* A warrant_engine. */
  warrant_progress progress;
  void* progress_context;

  /* For single runs: the signals to record. `*` matches anything. */
  const char* const* record;
  size_t record_count;

  /* For campaigns. */
  size_t threads;     /* 0 uses every core. */
  size_t shard_index; /* From 1. */
  size_t shard_count;
  const char* results;    /* A CSV file with a row for each scenario. */
  const char* checkpoint; /* A file from which a run that was cut short goes on. */
} warrant_run_options;

typedef struct warrant_run warrant_run; /* Immutable. */

WARRANT_API warrant_status warrant_model_simulate(const warrant_model* model, const char* experiment,
                                                  const warrant_run_options* options, warrant_run** out,
                                                  warrant_error** error);
/* Runs one scenario of a campaign alone, by its number from 0. */
WARRANT_API warrant_status warrant_model_replay(const warrant_model* model, const char* campaign, uint64_t scenario,
                                                const warrant_run_options* options, warrant_run** out,
                                                warrant_error** error);

/* {"steps", "measures", "faults", "requirements": [{id, verdict, step, explanation}], "diagnostics"} */
WARRANT_API const char* warrant_run_json(const warrant_run* run);
WARRANT_API size_t warrant_run_steps(const warrant_run* run);
/* NaN if the measure is undefined or there is none of that name. */
WARRANT_API double warrant_run_measure(const warrant_run* run, const char* name);
/* warrant_run_steps values of "time" or a recorded signal, or NULL. */
WARRANT_API const double* warrant_run_signal(const warrant_run* run, const char* name);
/* WARRANT_VERDICT_UNTESTED if no requirement of that id was checked. */
WARRANT_API warrant_verdict warrant_run_verdict(const warrant_run* run, const char* id);
WARRANT_API void warrant_run_free(warrant_run* run);

/* The report is that of `warrant campaign`. That of a shard also has the string "tally". */
WARRANT_API warrant_status warrant_model_run_campaign(const warrant_model* model, const char* campaign,
                                                      const warrant_run_options* options, warrant_report** out,
                                                      warrant_error** error);
/* Merges the tallies of all shards, which must have run with the same requirements. A finished checkpoint is a tally.
 */
WARRANT_API warrant_status warrant_model_merge_campaign(const warrant_model* model, const char* campaign,
                                                        const char* const* tallies, size_t tally_count,
                                                        const warrant_run_options* options, warrant_report** out,
                                                        warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
