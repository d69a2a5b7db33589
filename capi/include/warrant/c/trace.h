/* Columns of samples, and traces that own them. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_TRACE_H
#define WARRANT_C_TRACE_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* In the machine's byte order. A 64-bit integer that no double equals is WARRANT_E_INPUT. */
typedef int32_t warrant_element;
enum {
  WARRANT_ELEMENT_FLOAT64 = 0, /* NaN is a missing sample, here and in the next. */
  WARRANT_ELEMENT_FLOAT32 = 1,
  WARRANT_ELEMENT_BOOL = 2, /* One byte, true unless it is 0. */
  WARRANT_ELEMENT_INT8 = 3,
  WARRANT_ELEMENT_INT16 = 4,
  WARRANT_ELEMENT_INT32 = 5,
  WARRANT_ELEMENT_INT64 = 6,
  WARRANT_ELEMENT_UINT8 = 7,
  WARRANT_ELEMENT_UINT16 = 8,
  WARRANT_ELEMENT_UINT32 = 9,
  WARRANT_ELEMENT_UINT64 = 10,
  WARRANT_ELEMENT_TICKS = 11 /* An int64_t that stands for (value - origin) * tick seconds. INT64_MIN is missing. */
};

/* The samples of one signal, which are read where they lie and need not be aligned. With all but the first two
 * fields 0, they are an array of doubles. The column named "time" holds the time of each step in seconds. */
typedef struct warrant_column {
  const char* name;
  const void* values; /* The first sample. */
  warrant_element element;
  int32_t reserved;
  ptrdiff_t stride;         /* Bytes from one sample to the next, forwards or backwards. 0 for an array. */
  const uint8_t* missing;   /* Optional. A sample is missing where its byte here is not 0. */
  ptrdiff_t missing_stride; /* 0 for 1. */
  double tick;              /* Of WARRANT_ELEMENT_TICKS, as is the next. */
  int64_t origin;
} warrant_column;

/* Writes `steps` samples of each column to a file: TSV if its extension is .tsv, else CSV. */
WARRANT_API warrant_status warrant_write_columns(const warrant_column* columns, size_t column_count, size_t steps,
                                                 const char* path, warrant_error** error);

/* Named arrays of doubles, all of one length. Immutable: threads may share it. */
typedef struct warrant_trace warrant_trace;

typedef struct warrant_trace_options {
  size_t struct_size;
  const char* source_name; /* What diagnostics call a text. */
  const char* time_column; /* The column that gives the time, if its title does not show that. */
  int32_t separator;       /* An ASCII character; 0 finds it from the content. */
  int32_t reserved;
} warrant_trace_options;

/* Read CSV or TSV. A column of text is left out, with a warning in the report. */
WARRANT_API warrant_status warrant_trace_parse(const char* text, size_t length, const warrant_trace_options* options,
                                               warrant_trace** out, warrant_error** error);
WARRANT_API warrant_status warrant_trace_load(const char* path, const warrant_trace_options* options,
                                              warrant_trace** out, warrant_error** error);
WARRANT_API void warrant_trace_free(warrant_trace* trace);

WARRANT_API size_t warrant_trace_steps(const warrant_trace* trace);
WARRANT_API size_t warrant_trace_column_count(const warrant_trace* trace);
/* An array of that many, which any call that takes columns accepts. */
WARRANT_API const warrant_column* warrant_trace_columns(const warrant_trace* trace);
/* Lends the values of one column. An unknown name is WARRANT_E_INPUT, with a suggestion. */
WARRANT_API warrant_status warrant_trace_values(const warrant_trace* trace, const char* name, const double** out,
                                                warrant_error** error);
/* {"steps", "columns": [name]} */
WARRANT_API warrant_status warrant_trace_report(const warrant_trace* trace, warrant_report** out,
                                                warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
