/* What every part of the C API shares.
 *
 * Errors: a call that can fail returns a warrant_status and takes `warrant_error** error` last, which may be NULL.
 *   On failure it sets *error (to NULL on success), sets its out-handles to NULL and changes nothing else.
 * Ownership: inputs are borrowed for the call. Free an out-handle with its _free function, which accepts NULL.
 *   A getter lends: its result lives as long as the handle. Strings are UTF-8 and end in NUL.
 * Options: set struct_size to the size of the struct and zero the rest for defaults, or pass NULL.
 * Threads: any call on any thread. Threads may share a handle that they all pass as const. */
#ifndef WARRANT_C_CORE_H
#define WARRANT_C_CORE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define WARRANT_API __attribute__((visibility("default")))
#else
#define WARRANT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum warrant_status {
  WARRANT_OK = 0,
  WARRANT_E_INPUT = 1,    /* A text, file or value is wrong; the error has the diagnostics. */
  WARRANT_E_ARGUMENT = 2, /* The call is wrong: a null pointer, an index out of range. */
  WARRANT_E_MEMORY = 3,
  WARRANT_E_CANCELLED = 4,
  WARRANT_E_INTERNAL = 5 /* A bug in Warrant. */
} warrant_status;

/* What one run shows about one requirement. */
typedef enum warrant_verdict {
  WARRANT_VERDICT_FAILED = 0,
  WARRANT_VERDICT_UNTESTED = 1,
  WARRANT_VERDICT_PASSED = 2
} warrant_verdict;

/* Told how much of a long call is done, by one thread at a time. Return 0 to cancel the call. */
typedef int (*warrant_progress)(void* context, uint64_t done, uint64_t total);

/* "major.minor.patch". */
WARRANT_API const char* warrant_version(void);

typedef struct warrant_error warrant_error;
WARRANT_API warrant_status warrant_error_status(const warrant_error* error);
/* The diagnostics as the command prints them. */
WARRANT_API const char* warrant_error_message(const warrant_error* error);
/* {"diagnostics": [{severity, code, file, line, column, message, hint}]} */
WARRANT_API const char* warrant_error_json(const warrant_error* error);
WARRANT_API void warrant_error_free(warrant_error* error);

/* The answer of a call that has a command of the same name. */
typedef struct warrant_report warrant_report;
/* The object that the command prints with --json. */
WARRANT_API const char* warrant_report_json(const warrant_report* report);
/* The command's exit code: 0 all is well, 1 something is not met, 2 part of the input is wrong (or report is NULL). */
WARRANT_API int warrant_report_exit_code(const warrant_report* report);
WARRANT_API void warrant_report_free(warrant_report* report);

#ifdef __cplusplus
}
#endif
#endif
