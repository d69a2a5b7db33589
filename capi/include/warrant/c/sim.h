/* Runs, batches and campaigns, in memory. Experiments and campaigns are JSON objects with the keys that a case and a
 * campaign have in warrant.json (docs/simulation.md, docs/campaigns.md); files that they name are relative to the
 * working directory. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_SIM_H
#define WARRANT_C_SIM_H

#include <warrant/c/core.h>
#include <warrant/c/logic.h>
#include <warrant/c/model.h>
#include <warrant/c/monitor.h>
#include <warrant/c/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All give the same bits. */
typedef int32_t warrant_engine;
enum {
  WARRANT_ENGINE_AUTOMATIC = 0,
  WARRANT_ENGINE_SCALAR = 1,
  WARRANT_ENGINE_VECTOR = 2,
  WARRANT_ENGINE_COMPILED = 3
};

/* Drives each input of the model that has a column here. With a "time" column, a row holds from its time on;
 * without, row i holds at step i. */
typedef struct warrant_input_table {
  const warrant_column* columns;
  size_t column_count;
  size_t rows;
  int32_t interpolate; /* Linearly between rows, for real inputs. */
  int32_t reserved;
} warrant_input_table;

/* Gets the next steps of a recording as arrays of doubles, which are lent for the call. It is called on the caller's
 * thread. Return 0 to cancel the run; a C++ exception does the same. */
typedef int32_t (*warrant_recorder)(void* context, const warrant_column* columns, size_t column_count, size_t steps);

typedef struct warrant_run_options {
  size_t struct_size;
  /* Its chosen formal requirements, less its assumptions, are checked. One with an error is WARRANT_E_INPUT. */
  const warrant_specification* requirements;
  double tolerance; /* Of `=` on reals in them. */
  const warrant_input_table* tables;
  size_t table_count;
  warrant_engine engine;
  int32_t no_fork;           /* Runs each scenario from the start, even where several share a history. */
  size_t threads;            /* 0 uses every core. A single run uses the caller's thread alone. */
  warrant_progress progress; /* Counts the steps of a single run, and otherwise scenarios. */
  void* progress_context;

  /* For single runs. */
  const char* const* record; /* The signals to record, after "time". `*` matches anything but parameters. */
  size_t record_count;
  int32_t record_interface; /* Also records the top component's outputs and states. */
  int32_t reserved;
  warrant_recorder recorder; /* If set, it gets the recording, and the run's trace stays empty. */
  void* recorder_context;

  /* For campaigns. */
  uint32_t shard_index; /* From 1. */
  uint32_t shard_count;
  const char* results;    /* A CSV file with a row for each scenario. */
  const char* checkpoint; /* A file from which a run that was cut short goes on. */
} warrant_run_options;

/* What one run gave. Immutable: threads may share it. */
typedef struct warrant_run warrant_run;

WARRANT_API warrant_status warrant_model_simulate(const warrant_model* model, const char* experiment,
                                                  const warrant_run_options* options, warrant_run** out,
                                                  warrant_error** error);
/* Runs one scenario of a campaign alone, by its number from 0. */
WARRANT_API warrant_status warrant_model_replay(const warrant_model* model, const char* campaign, uint64_t scenario,
                                                const warrant_run_options* options, warrant_run** out,
                                                warrant_error** error);

WARRANT_API void warrant_run_free(warrant_run* run);

/* The samples, the one at time 0 included. */
WARRANT_API uint64_t warrant_run_steps(const warrant_run* run);
/* Lends the recording. */
WARRANT_API const warrant_trace* warrant_run_trace(const warrant_run* run);
/* Lends a finding for each requirement that was checked. NULL if the run was given no requirements. */
WARRANT_API const warrant_findings* warrant_run_findings(const warrant_run* run);
/* An undefined measure is NaN. A name or an id that the run lacks is WARRANT_E_INPUT, with a suggestion. */
WARRANT_API warrant_status warrant_run_measure(const warrant_run* run, const char* name, double* out,
                                               warrant_error** error);
WARRANT_API warrant_status warrant_run_verdict(const warrant_run* run, const char* id, warrant_verdict* out,
                                               warrant_error** error);
/* {"steps", "measures", "faults", "requirements": [{id, verdict, step, explanation}]}. If the run was given
 * requirements, its exit code is 1 when one fails or none passes. */
WARRANT_API warrant_status warrant_run_report(const warrant_run* run, warrant_report** out, warrant_error** error);

/* The verdicts and measures of each scenario of a batch. Immutable: threads may share it. */
typedef struct warrant_batch warrant_batch;

/* Runs the experiment once for each of the `scenarios` rows of the columns, at the speed of a campaign. A column with
 * the name of one of the experiment's faults says, by 1 or 0, in which scenarios that fault is present. Any other is
 * a variable, as in a campaign: it sets the parameter, input or state of its name, or an expression uses it. */
WARRANT_API warrant_status warrant_model_run_batch(const warrant_model* model, const char* experiment,
                                                   const warrant_column* columns, size_t column_count, size_t scenarios,
                                                   const warrant_run_options* options, warrant_batch** out,
                                                   warrant_error** error);
WARRANT_API void warrant_batch_free(warrant_batch* batch);

WARRANT_API size_t warrant_batch_scenarios(const warrant_batch* batch);
/* These four lend one value for each scenario. An error is 1 where a state diverged or the parameters make no sense;
 * that scenario is untested, and its measures are NaN. A time is that at which a failure is certain, in seconds, or
 * NaN. A name or an id that the batch lacks is WARRANT_E_INPUT, with a suggestion. */
WARRANT_API const uint8_t* warrant_batch_errors(const warrant_batch* batch);
WARRANT_API warrant_status warrant_batch_verdicts(const warrant_batch* batch, const char* id,
                                                  const warrant_verdict** out, warrant_error** error);
WARRANT_API warrant_status warrant_batch_failure_times(const warrant_batch* batch, const char* id, const double** out,
                                                       warrant_error** error);
WARRANT_API warrant_status warrant_batch_measure(const warrant_batch* batch, const char* name, const double** out,
                                                 warrant_error** error);
/* {"scenarios", "errors", "measures": [name], "requirements": [{id, passed, failed, untested}]}. Its exit code is 1 if
 * a scenario ended in an error, a requirement fails in one, or none passes in any. */
WARRANT_API warrant_status warrant_batch_report(const warrant_batch* batch, warrant_report** out,
                                                warrant_error** error);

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
