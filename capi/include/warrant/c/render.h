/* Requirements as Simulink blocks, English, LTL, Lustre and C. The rules on errors, ownership and threads are in
 * core.h. */
#ifndef WARRANT_C_RENDER_H
#define WARRANT_C_RENDER_H

#include <warrant/c/core.h>
#include <warrant/c/logic.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Generated files, and what became of each requirement. Immutable: threads may share it. */
typedef struct warrant_rendering warrant_rendering;

typedef struct warrant_render_options {
  size_t struct_size;
  double period;           /* Seconds from one step to the next. Durations in real time need it. 0 for none. */
  double tolerance;        /* Reals that differ by no more than this are equal. */
  double stop_time;        /* Of a Simulink model, in seconds. 0 for 10. */
  const char* merged_name; /* The name of one model for all components. NULL for one model for each. */
} warrant_render_options;

/* Renders the chosen requirements, and the assumptions on them, in memory. `targets` is "all", or some of "rt", "ta",
 * "english", "ltl-past", "ltl-future", "lustre" and "c" with commas between. A requirement that cannot be rendered
 * does not fail the call: the report has the reason. */
WARRANT_API warrant_status warrant_specification_render(const warrant_specification* specification, const char* targets,
                                                        const warrant_render_options* options, warrant_rendering** out,
                                                        warrant_error** error);

WARRANT_API void warrant_rendering_free(warrant_rendering* rendering);

/* What `warrant render` reports. It holds the rows, formulas, statements and symbols as data. */
WARRANT_API warrant_status warrant_rendering_report(const warrant_rendering* rendering, warrant_report** out,
                                                    warrant_error** error);

WARRANT_API size_t warrant_rendering_file_count(const warrant_rendering* rendering);
WARRANT_API const char* warrant_rendering_file_name(const warrant_rendering* rendering, size_t index);
WARRANT_API const char* warrant_rendering_file_text(const warrant_rendering* rendering, size_t index);

/* Writes the files into a folder, which is created if need be. It never replaces a file that Warrant did not make. */
WARRANT_API warrant_status warrant_rendering_write(const warrant_rendering* rendering, const char* folder,
                                                   warrant_error** error);

typedef int32_t warrant_scope;
enum {
  WARRANT_SCOPE_NONE = 0,
  WARRANT_SCOPE_IN = 1,
  WARRANT_SCOPE_NOT_IN = 2,
  WARRANT_SCOPE_AFTER = 3,
  WARRANT_SCOPE_BEFORE = 4,
  WARRANT_SCOPE_ONLY_IN = 5,
  WARRANT_SCOPE_ONLY_AFTER = 6,
  WARRANT_SCOPE_ONLY_BEFORE = 7
};

typedef int32_t warrant_condition;
enum { WARRANT_CONDITION_NONE = 0, WARRANT_CONDITION_UPON = 1, WARRANT_CONDITION_WHENEVER = 2 };

typedef int32_t warrant_timing;
enum {
  WARRANT_TIMING_NONE = 0,
  WARRANT_TIMING_IMMEDIATELY = 1,
  WARRANT_TIMING_NEXT = 2,
  WARRANT_TIMING_ALWAYS = 3,
  WARRANT_TIMING_NEVER = 4,
  WARRANT_TIMING_EVENTUALLY = 5,
  WARRANT_TIMING_FINALLY = 6,
  WARRANT_TIMING_WITHIN = 7,
  WARRANT_TIMING_FOR = 8,
  WARRANT_TIMING_AFTER = 9,
  WARRANT_TIMING_UNTIL = 10,
  WARRANT_TIMING_BEFORE = 11
};

/* A requirement with no sentence. Expressions are read as MTL is; those that the pattern does not use are NULL. */
typedef struct warrant_pattern {
  size_t struct_size;
  const char* id;           /* NULL for "R". */
  const char* component;    /* May be NULL. */
  const char* declarations; /* Lines such as "output level: real", as in a .fretish file. May be NULL. */
  warrant_scope scope;
  warrant_condition condition;
  warrant_timing timing;
  int32_t duration_in_seconds; /* Otherwise the duration counts steps. */
  double duration;
  const char* mode;
  const char* trigger;
  const char* stop;
  const char* response;
} warrant_pattern;

/* A specification whose one requirement is the pattern. A missing, needless or wrong field is WARRANT_E_INPUT. */
WARRANT_API warrant_status warrant_specification_from_pattern(const warrant_pattern* pattern,
                                                              warrant_specification** out, warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
