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

typedef enum warrant_host_role {
  WARRANT_HOST_PARAMETER = 0,
  WARRANT_HOST_TUNABLE_PARAMETER = 1, /* It may change between steps, so it can have a fault. */
  WARRANT_HOST_INPUT = 2,
  WARRANT_HOST_OUTPUT = 3
} warrant_host_role;

typedef enum warrant_host_type {
  WARRANT_HOST_REAL = 0,
  WARRANT_HOST_INTEGER = 1,
  WARRANT_HOST_BOOLEAN = 2
} warrant_host_type;

typedef struct warrant_host_variable {
  const char* name;
  int role;     /* A warrant_host_role. */
  int type;     /* A warrant_host_type. All values are passed as doubles. */
  double start; /* The default of a parameter or input; NaN if it must be given. */
} warrant_host_variable;

/* A model that is the host's own code. Variables are known by their index. The table and its texts are copied;
 * `context` must outlive the warrant_model. Threads may create instances at once, and each instance is used by one at
 * a time. A callback returns 0 if all is well, and anything else to end the run with an error. */
typedef struct warrant_host_model {
  size_t struct_size;
  const char* name;
  const char* revision; /* Optional. It goes into the model's hash: change it when the behaviour changes. */
  const warrant_host_variable* variables;
  size_t variable_count;
  void* context;

  void* (*create)(void* context); /* NULL is an error. Each parameter and input is set before the first step. */
  int (*set)(void* instance, size_t variable, double value);
  int (*get)(void* instance, const size_t* variables, size_t count, double* values);
  int (*step)(void* instance, double time, double seconds); /* May return WARRANT_HOST_ENDED. */
  void (*destroy)(void* instance);

  /* Both or neither. One saved state for each instance, inputs and parameters included; restore keeps it. */
  int (*save)(void* instance);
  int (*restore)(void* instance);
} warrant_host_model;

enum { WARRANT_HOST_ENDED = 1000 }; /* The step was taken, and the run ends there. */

typedef struct warrant_model_options {
  size_t struct_size;
  const char* source_name;                /* What diagnostics call a text, and what its imports are relative to. */
  const char* component;                  /* The top component; the last by default. */
  const warrant_host_model* const* hosts; /* Components that the text can use by their names. */
  size_t host_count;
  size_t contain; /* If not 0, FMUs and host models run in forked worker processes. */
  double timeout; /* Seconds that one of their steps may then take; 30 by default. */
} warrant_model_options;

WARRANT_API warrant_status warrant_model_parse(const char* text, size_t length, const warrant_model_options* options,
                                               warrant_model** out, warrant_error** error);
/* A .model file or an .fmu. */
WARRANT_API warrant_status warrant_model_load(const char* path, const warrant_model_options* options,
                                              warrant_model** out, warrant_error** error);
WARRANT_API warrant_status warrant_model_from_host(const warrant_host_model* host, const warrant_model_options* options,
                                                   warrant_model** out, warrant_error** error);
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
