/* Reports for people: a page, a Markdown summary or CSV. See docs/reports.md. */
#ifndef WARRANT_C_REPORT_H
#define WARRANT_C_REPORT_H

#include <warrant/c/core.h>
#include <warrant/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_project_write_report_options {
  size_t struct_size;
  const char* artifacts;
  size_t max_plots;          /* 0 for 200. Failures come first. */
  uint64_t max_plot_steps;   /* Of all the runs that are replayed for plots; 0 for 50 million. */
  warrant_progress progress; /* Counts replays. */
  void* progress_context;
  int32_t no_plots;   /* Nothing is replayed. */
  int32_t in_process; /* FMUs run in this process, and not in forked workers. */
} warrant_project_write_report_options;

/* {"files", "plots", "satisfied"}. Each of `files` ends in .html, .md or .csv, which gives its format. */
WARRANT_API warrant_status warrant_project_write_report(const char* project, const char* const* files,
                                                        size_t file_count,
                                                        const warrant_project_write_report_options* options,
                                                        warrant_report** out, warrant_error** error);

typedef int32_t warrant_report_format;
enum { WARRANT_REPORT_HTML = 0, WARRANT_REPORT_MARKDOWN = 1, WARRANT_REPORT_CSV = 2 };

/* The bytes of a report on an engine's statuses and evidence. Flaws of its graph are shown in the report.
 * `policy` is JSON text, as for warrant_status_engine_report. It and `title` may be NULL. */
WARRANT_API warrant_status warrant_status_engine_format_report(const warrant_status_engine* engine,
                                                               warrant_report_format format, const char* policy,
                                                               const char* title, warrant_buffer** out,
                                                               warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
