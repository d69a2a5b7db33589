/* Models: text, FMUs and the host's own code. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_MODEL_H
#define WARRANT_C_MODEL_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A component with all its parts. Immutable: threads may share it, and run it at once. */
typedef struct warrant_model warrant_model;

typedef int32_t warrant_host_role;
enum {
  WARRANT_HOST_PARAMETER = 0,
  WARRANT_HOST_TUNABLE_PARAMETER = 1, /* It may change between steps, so it can have a fault. */
  WARRANT_HOST_INPUT = 2,
  WARRANT_HOST_OUTPUT = 3
};

typedef int32_t warrant_host_type;
enum { WARRANT_HOST_REAL = 0, WARRANT_HOST_INTEGER = 1, WARRANT_HOST_BOOLEAN = 2 };

typedef struct warrant_host_variable {
  const char* name;
  warrant_host_role role;
  warrant_host_type type; /* All values are passed as doubles. */
  double start;           /* The default of a parameter or input; NaN if it must be given. */
} warrant_host_variable;

/* A model that is the host's own code. Variables are known by their index. The table and its texts are copied;
 * `context` must outlive the warrant_model. Threads may create instances at once, and each instance is used by one at
 * a time. A callback returns 0 if all is well, and anything else to end the run with an error, as a C++
 * exception does. */
typedef struct warrant_host_model {
  size_t struct_size;
  const char* name;
  const char* revision; /* Optional. It goes into the model's hash: change it when the behaviour changes. */
  const warrant_host_variable* variables;
  size_t variable_count;
  void* context;

  void* (*create)(void* context); /* NULL is an error. Each parameter and input is set before the first step. */
  int32_t (*set)(void* instance, size_t variable, double value);
  int32_t (*get)(void* instance, const size_t* variables, size_t count, double* values);
  int32_t (*step)(void* instance, double time, double seconds); /* May return WARRANT_HOST_ENDED. */
  void (*destroy)(void* instance);

  /* Both or neither. One saved state for each instance, inputs and parameters included; restore keeps it. */
  int32_t (*save)(void* instance);
  int32_t (*restore)(void* instance);
} warrant_host_model;

enum { WARRANT_HOST_ENDED = 1000 }; /* The step was taken, and the run ends there. */

/* A file in memory. */
typedef struct warrant_file {
  const char* path;
  const void* bytes;
  size_t length;
} warrant_file;

typedef struct warrant_model_options {
  size_t struct_size;
  const char* source_name;                /* What diagnostics call a text, and what its imports are relative to. */
  const char* component;                  /* The top component; the last by default. */
  const warrant_host_model* const* hosts; /* Components that the text can use by their names. */
  size_t host_count;
  const warrant_file* files; /* If there are any, the model and its imports are read from them, and not from disk. */
  size_t file_count;
  int32_t contain; /* FMUs and host models run in forked worker processes, where a crash costs only that run. */
  int32_t reserved;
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
WARRANT_API warrant_status warrant_model_report(const warrant_model* model, warrant_report** out,
                                                warrant_error** error);
WARRANT_API void warrant_model_free(warrant_model* model);

#ifdef __cplusplus
}
#endif
#endif
