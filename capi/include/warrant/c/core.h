/* What every part of the C API shares. docs/c-api.md has the same rules, with examples.
 *
 * Errors: a call that can fail returns a warrant_status and takes `warrant_error** error` last, which may be NULL.
 *   It sets *error, to NULL on success. On failure it sets its out-parameters to NULL or 0 and, unless it says
 *   otherwise, changes no handle. A getter cannot fail: for NULL or an index out of range it gives NULL, "" or 0.
 * Ownership: inputs are borrowed for the call. Free a handle that you get through `T** out` with its _free function,
 *   which accepts NULL, in any order. What you get as a const pointer is lent, and lives as long as its handle.
 * Text: strings are UTF-8 and end in NUL. A path is whatever bytes the file system takes.
 * Structs: one that starts with struct_size may grow at its end. Set struct_size to its size and zero the rest for
 *   the defaults, or pass NULL. No struct has padding, and a field named `reserved` must be 0.
 * Enumerations and flags are int32_t. A flag is set if it is not 0.
 * Threads: any call on any thread. Threads may use a handle at once as long as all of them pass it as const.
 * Callbacks must return: no longjmp, and no pthread_cancel while a call runs. */
#ifndef WARRANT_C_CORE_H
#define WARRANT_C_CORE_H

#include <stddef.h>
#include <stdint.h>

/* The version of these headers. */
#define WARRANT_VERSION_MAJOR 0
#define WARRANT_VERSION_MINOR 1
#define WARRANT_VERSION_PATCH 0

#if defined(__GNUC__)
#define WARRANT_API __attribute__((visibility("default")))
#else
#define WARRANT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is loaded, as "major.minor.patch". */
WARRANT_API const char* warrant_version(void);

typedef int32_t warrant_status;
enum {
  WARRANT_OK = 0,
  WARRANT_E_INPUT = 1,     /* A text, file or value is wrong; the error has the diagnostics. */
  WARRANT_E_ARGUMENT = 2,  /* The call is wrong: a null pointer, a number out of range, a name that is not UTF-8. */
  WARRANT_E_MEMORY = 3,    /* The system has no more memory, or no more threads. */
  WARRANT_E_CANCELLED = 4, /* By a callback. */
  WARRANT_E_INTERNAL = 5   /* A bug in Warrant. */
};

/* What one run shows about one requirement. Compare it with WARRANT_VERDICT_PASSED: untested is not 0 either. */
typedef int32_t warrant_verdict;
enum { WARRANT_VERDICT_FAILED = 0, WARRANT_VERDICT_UNTESTED = 1, WARRANT_VERDICT_PASSED = 2 };

/* Why a call failed. Immutable: threads may share it. */
typedef struct warrant_error warrant_error;
WARRANT_API warrant_status warrant_error_status(const warrant_error* error);
/* The stable code of the first error among its diagnostics, such as "unknown-name". */
WARRANT_API const char* warrant_error_code(const warrant_error* error);
/* The diagnostics as the command prints them. */
WARRANT_API const char* warrant_error_message(const warrant_error* error);
/* {"diagnostics": [{severity, code, file, line, column, message, hint}]} */
WARRANT_API const char* warrant_error_json(const warrant_error* error);
WARRANT_API void warrant_error_free(warrant_error* error);

/* An answer as JSON. Immutable: threads may share it. */
typedef struct warrant_report warrant_report;
/* One object, with "diagnostics" last. Where a command does the same job, it is what that prints with --json. */
WARRANT_API const char* warrant_report_json(const warrant_report* report);
/* The command's exit code: 0 all is well, 1 something is not met, 2 part of the input is wrong (or report is NULL). */
WARRANT_API int32_t warrant_report_exit_code(const warrant_report* report);
WARRANT_API void warrant_report_free(warrant_report* report);

/* The bytes of a file that was made in memory. Immutable: threads may share it. */
typedef struct warrant_buffer warrant_buffer;
/* A NUL follows them, which the length does not count. */
WARRANT_API const void* warrant_buffer_bytes(const warrant_buffer* buffer);
WARRANT_API size_t warrant_buffer_length(const warrant_buffer* buffer);
WARRANT_API void warrant_buffer_free(warrant_buffer* buffer);

/* Told how much of a long call is done; `total` is 0 if it is unknown. One thread calls it at a time, but not always
 * the caller's. Return 0 to cancel the call; a C++ exception does the same. */
typedef int32_t (*warrant_progress)(void* context, uint64_t done, uint64_t total);

/* Progress and cancellation for a host that would rather poll than be called: give warrant_meter_progress as the
 * callback and a meter as its context. Any threads may use a meter at once, const or not, until it is freed. */
typedef struct warrant_meter warrant_meter;
WARRANT_API warrant_status warrant_meter_create(warrant_meter** out, warrant_error** error);
WARRANT_API int32_t warrant_meter_progress(void* meter, uint64_t done, uint64_t total);
WARRANT_API uint64_t warrant_meter_done(const warrant_meter* meter);
WARRANT_API uint64_t warrant_meter_total(const warrant_meter* meter);
/* Cancels the calls that use the meter, now and later. A signal handler may call it. */
WARRANT_API void warrant_meter_cancel(warrant_meter* meter);
WARRANT_API void warrant_meter_free(warrant_meter* meter);

#ifdef __cplusplus
}
#endif
#endif
