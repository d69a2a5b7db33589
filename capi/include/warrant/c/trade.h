/* Roll-ups, the gate of limits and the trade study. See docs/trade.md. */
#ifndef WARRANT_C_TRADE_H
#define WARRANT_C_TRADE_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_trade_options {
  size_t struct_size;
  warrant_progress progress; /* Counts samples of the weights. */
  void* progress_context;
} warrant_trade_options;

/* {"variants", "gate_checks", "criteria", "scenarios", "samples", "seed"}: a study that stands alone, in memory.
 * `definition` is JSON. `components` are the bytes of a CSV or xlsx file; there may be none. */
WARRANT_API warrant_status warrant_trade_evaluate(const char* definition, const void* components, size_t length,
                                                  const warrant_trade_options* options, warrant_report** out,
                                                  warrant_error** error);

typedef struct warrant_project_trade_options {
  size_t struct_size;
  const char* artifacts;
  const uint64_t* samples; /* In place of the project's, unless NULL. So is the next. */
  const uint64_t* seed;
  size_t threads;            /* 0 uses every core. */
  warrant_progress progress; /* Counts cases, and then samples of the weights. */
  void* progress_context;
  int32_t score_all;  /* Scores the variants that do not pass the gate too. */
  int32_t in_process; /* FMUs run in this process, and not in forked workers. */
} warrant_project_trade_options;

/* The same for a project. It runs the cases that it needs, and stores their evidence and that of the gate. */
WARRANT_API warrant_status warrant_project_trade(const char* project, const warrant_project_trade_options* options,
                                                 warrant_report** out, warrant_error** error);
/* The same from the stored measures. It runs and stores nothing. */
WARRANT_API warrant_status warrant_project_stored_trade(const char* project,
                                                        const warrant_project_trade_options* options,
                                                        warrant_report** out, warrant_error** error);

#ifdef __cplusplus
}
#endif

#endif
