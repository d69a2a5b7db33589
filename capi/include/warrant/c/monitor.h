/* Monitors: verdicts from requirements and traces. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_MONITOR_H
#define WARRANT_C_MONITOR_H

#include <warrant/c/core.h>
#include <warrant/c/logic.h>
#include <warrant/c/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A variable or vector whose column has another name. For files, the variable "time" chooses the clock. */
typedef struct warrant_column_name {
  const char* variable;
  const char* column;
} warrant_column_name;

/* A variable that has one value throughout, in place of a column. Any other name is WARRANT_E_INPUT. */
typedef struct warrant_constant {
  const char* variable;
  double value;
} warrant_constant;

typedef struct warrant_monitor_options {
  size_t struct_size;
  double period;    /* Seconds from one step to the next. A time column must agree with it. */
  double tolerance; /* Reals that differ by no more than this are equal. */
  double max_gap; /* The most seconds between time stamps that are no gap. 0 finds it from them; INFINITY allows any. */
  const warrant_column_name* column_names;
  size_t column_name_count;
  const warrant_constant* constants;
  size_t constant_count;
  size_t expected_steps; /* For a warrant_monitor: about how many it will take, if too few to be worth compiling. */
  int32_t no_margins;    /* Saves the time that measuring them takes. */
  int32_t reserved;
  warrant_progress progress; /* For the two calls that check whole traces, on the caller's thread. It counts steps. */
  void* progress_context;
} warrant_monitor_options;

/* What one trace shows about one requirement. Only Warrant makes these, and it may add fields at the end. */
typedef struct warrant_finding {
  const char* requirement; /* Its id. */
  const char* component;
  const char* trace;       /* The path of the file, or "". */
  const char* explanation; /* Why it failed, is untested or was not checked. */
  warrant_verdict verdict;
  int32_t is_checked;   /* 0 if the requirement is not formal or the trace lacks what it needs; it is then untested. */
  int64_t step;         /* Of a failure: the first step, from 0, at which it is certain. Otherwise -1. */
  int64_t trigger_step; /* Of a failure: the step whose obligation was broken. Otherwise -1. */
  double time;          /* Of `step`, in seconds, or NaN. */
  double margin;        /* By how much the comparisons of the response passed or failed, or NaN. */
} warrant_finding;

/* One finding for each chosen requirement of a specification, trace by trace. Immutable: threads may share it. */
typedef struct warrant_findings warrant_findings;
WARRANT_API size_t warrant_findings_count(const warrant_findings* findings);
WARRANT_API const warrant_finding* warrant_findings_at(const warrant_findings* findings, size_t index);
/* What `warrant check` reports, with the diagnostics and the exit code. */
WARRANT_API warrant_status warrant_findings_report(const warrant_findings* findings, warrant_report** out,
                                                   warrant_error** error);
WARRANT_API void warrant_findings_free(warrant_findings* findings);

/* Check a whole trace of `steps` steps, or CSV and TSV files of any size ("-" is standard input).
 * A requirement that cannot be checked does not fail the call, and neither does one bad file among good ones:
 * the report has the error. */
WARRANT_API warrant_status warrant_specification_check_columns(const warrant_specification* specification,
                                                               const warrant_column* columns, size_t column_count,
                                                               size_t steps, const warrant_monitor_options* options,
                                                               warrant_findings** out, warrant_error** error);
WARRANT_API warrant_status warrant_specification_check_files(const warrant_specification* specification,
                                                             const char* const* paths, size_t path_count,
                                                             const warrant_monitor_options* options,
                                                             warrant_findings** out, warrant_error** error);

/* Checks a trace that comes in chunks of any size, and keeps none of them. It has its own copy of the specification.
 * One thread may change it at a time. */
typedef struct warrant_checker warrant_checker;
WARRANT_API warrant_status warrant_checker_create(const warrant_specification* specification,
                                                  const char* const* column_names, size_t column_count,
                                                  const warrant_monitor_options* options, warrant_checker** out,
                                                  warrant_error** error);
/* Those of its columns that the requirements need. */
WARRANT_API size_t warrant_checker_column_count(const warrant_checker* checker);
WARRANT_API const char* warrant_checker_column_name(const warrant_checker* checker, size_t index);
/* Takes the next `steps` steps of the needed columns, in any order, and ignores other columns. After WARRANT_E_INPUT
 * it has taken some steps from before the bad one, as warrant_checker_steps shows. After WARRANT_E_MEMORY it may have
 * lost its place, and then gives that status to every later call rather than a verdict. */
WARRANT_API warrant_status warrant_checker_feed(warrant_checker* checker, const warrant_column* columns,
                                                size_t column_count, size_t steps, warrant_error** error);
WARRANT_API uint64_t warrant_checker_steps(const warrant_checker* checker);
/* The findings if the trace ends here. More chunks may follow. */
WARRANT_API warrant_status warrant_checker_findings(warrant_checker* checker, warrant_findings** out,
                                                    warrant_error** error);
WARRANT_API void warrant_checker_free(warrant_checker* checker);

/* Where a requirement stands while a run goes on. */
typedef int32_t warrant_standing;
enum {
  WARRANT_STANDING_IDLE = 30,  /* No obligation is pending, and a run that ended here would not pass. */
  WARRANT_STANDING_OPEN = 31,  /* An obligation is pending. */
  WARRANT_STANDING_MET = 32,   /* None is pending, and a run that ended here would pass. */
  WARRANT_STANDING_FAILED = 33 /* One is broken, and nothing later can make it good. */
};

/* Watches a run one step at a time, in fixed memory: a successful step, standing, verdict or restart never
 * allocates. It has its own copy of the specification. One thread may change it at a time. Unlike all other calls,
 * those four leave the thread's floating-point environment as it is, and need the default one. */
typedef struct warrant_monitor warrant_monitor;

/* WARRANT_E_INPUT if a chosen requirement has a mistake or cannot be watched. Prose stays idle. */
WARRANT_API warrant_status warrant_monitor_create(const warrant_specification* specification,
                                                  const warrant_monitor_options* options, warrant_monitor** out,
                                                  warrant_error** error);
WARRANT_API void warrant_monitor_free(warrant_monitor* monitor);

/* The signals of a step, in order. "time" is one if real time is needed and there is no period. */
WARRANT_API size_t warrant_monitor_signal_count(const warrant_monitor* monitor);
WARRANT_API const char* warrant_monitor_signal_name(const warrant_monitor* monitor, size_t index);

/* Takes a value for each signal. `failed`, which may be NULL, is set to whether any requirement has failed so far;
 * for one that looks ahead this may come after warrant_monitor_standing shows it, by 64 steps or a fraction of its
 * look-ahead. An error, such as time that runs backwards, also sets it, so that it ends a loop. */
WARRANT_API warrant_status warrant_monitor_step(warrant_monitor* monitor, const double* values, size_t value_count,
                                                int32_t* failed, warrant_error** error);
WARRANT_API uint64_t warrant_monitor_steps(const warrant_monitor* monitor);

/* Of the chosen requirement `index`: where it stands, and its verdict if the run ends here. Each costs some tens of
 * times as much as a step, so a host in a hurry asks when `failed` is set, and at the end. */
WARRANT_API warrant_status warrant_monitor_standing(warrant_monitor* monitor, size_t index, warrant_standing* out,
                                                    warrant_error** error);
WARRANT_API warrant_status warrant_monitor_verdict(warrant_monitor* monitor, size_t index, warrant_verdict* out,
                                                   warrant_error** error);

/* The findings if the run ends here. More steps may follow. */
WARRANT_API warrant_status warrant_monitor_findings(warrant_monitor* monitor, warrant_findings** out,
                                                    warrant_error** error);

/* Begins a new run. */
WARRANT_API warrant_status warrant_monitor_restart(warrant_monitor* monitor, warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
