/* Conflicts and gaps in requirements. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_ANALYSIS_H
#define WARRANT_C_ANALYSIS_H

#include <warrant/c/logic.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_analysis_options {
  size_t struct_size;
  double period;           /* Seconds from one step to the next; 0 if all durations are in ticks. */
  double time_limit;       /* Seconds for each question about each component; 0 for 10. */
  size_t max_conflicts;    /* Listed for one component; 0 for 1000. */
  const char* test_folder; /* Unless NULL, tests are generated and written there as CSV files. */
  int32_t generate_tests;  /* The report has tests even without a folder. */
  int32_t reserved;
  size_t threads; /* 0 uses every core. */
  warrant_progress progress;
  void* progress_context;
} warrant_analysis_options;

/* 1 if this build has the solver. Without it, warrant_specification_analyze gives WARRANT_E_INPUT and says so. */
WARRANT_API int32_t warrant_can_analyze(void);

/* What `warrant analyze` reports. A mistake that concerns only some components does not fail the call: they are
 * undecided, the report has the diagnostic, and its exit code is 2. */
WARRANT_API warrant_status warrant_specification_analyze(const warrant_specification* specification,
                                                         const warrant_analysis_options* options, warrant_report** out,
                                                         warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
