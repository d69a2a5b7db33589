/* Projects on disk: what the commands of the same names do. See docs/command.md.
 * Each call reads the project afresh, so it sees every edit. `project` is the path of a folder with a warrant.json.
 * A call that returns WARRANT_OK may still have errors in its report; warrant_report_exit_code sums it up.
 * Threads and processes may work on one project at once. */
#ifndef WARRANT_C_PROJECT_H
#define WARRANT_C_PROJECT_H

#include <warrant/c/core.h>
#include <warrant/c/links.h>
#include <warrant/c/sim.h>
#include <warrant/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_project_options {
  size_t struct_size;
  const char* artifacts; /* The folder that runs write to; "artifacts" in the project by default. */
} warrant_project_options;

/* {"folder", "files"}: writes a small project that verifies into a folder, and replaces nothing. */
WARRANT_API warrant_status warrant_project_init(const char* project, const warrant_project_options* options,
                                                warrant_report** out, warrant_error** error);
/* The JSON Schema of warrant.json. */
WARRANT_API warrant_status warrant_project_schema(warrant_buffer** out, warrant_error** error);

typedef struct warrant_project_verify_options {
  size_t struct_size;
  const char* artifacts;
  const char* const* tags;
  size_t tag_count;
  const char* const* cases;
  size_t case_count;
  const char* changed_since; /* A git revision. */
  uint32_t shard_index;      /* From 1. */
  uint32_t shard_count;
  const char* junit;         /* The JUnit XML file to write; among the artifacts by default. */
  size_t threads;            /* 0 uses every core. */
  warrant_progress progress; /* Counts cases. */
  void* progress_context;
  int32_t in_process; /* FMUs run in this process, and not in forked workers. */
  int32_t reserved;
} warrant_project_verify_options;

/* {"cases", "requirements", "coverage", "suspect_links", "missing_results"} */
WARRANT_API warrant_status warrant_project_verify(const char* project, const warrant_project_verify_options* options,
                                                  warrant_report** out, warrant_error** error);
/* {"cases"}: those that warrant_project_verify would run. */
WARRANT_API warrant_status warrant_project_list(const char* project, const warrant_project_verify_options* options,
                                                warrant_report** out, warrant_error** error);

/* The fields of warrant_project_verify, from the evidence at hand. */
WARRANT_API warrant_status warrant_project_status(const char* project, const warrant_project_options* options,
                                                  warrant_report** out, warrant_error** error);
/* The same, after adding the evidence in other folders of artifacts. */
WARRANT_API warrant_status warrant_project_merge_evidence(const char* project, const char* const* folders,
                                                          size_t folder_count, const warrant_project_options* options,
                                                          warrant_report** out, warrant_error** error);
/* `variant` may be NULL for each. */
WARRANT_API warrant_status warrant_project_explain(const char* project, const char* id, const char* variant,
                                                   const warrant_project_options* options, warrant_report** out,
                                                   warrant_error** error);

/* For a host with many questions, or with results of its own: the project's graph, and an engine with that graph and
 * all the project's evidence, as they are now. Changes to them do not reach the project. A project with any error
 * is WARRANT_E_INPUT. */
WARRANT_API warrant_status warrant_project_link_graph(const char* project, const warrant_project_options* options,
                                                      warrant_link_graph** out, warrant_error** error);
WARRANT_API warrant_status warrant_project_status_engine(const char* project, const warrant_project_options* options,
                                                         warrant_status_engine** out, warrant_error** error);

/* These three write warrant.links and warrant.results in the project: {"new_links", "new_results", "cleared",
 * "renewed"}. In `from`, `to` and `results`, `*` matches anything. */
WARRANT_API warrant_status warrant_project_record(const char* project, const warrant_project_options* options,
                                                  warrant_report** out, warrant_error** error);
WARRANT_API warrant_status warrant_project_clear_links(const char* project, const char* from, const char* to,
                                                       const char* by, const char* reason,
                                                       const warrant_project_options* options, warrant_report** out,
                                                       warrant_error** error);
WARRANT_API warrant_status warrant_project_renew_results(const char* project, const char* results, const char* by,
                                                         const char* reason, const warrant_project_options* options,
                                                         warrant_report** out, warrant_error** error);

/* `first` and `second` may be NULL. They are git revisions, or `first` is the folder of the later project. */
WARRANT_API warrant_status warrant_project_diff(const char* project, const char* first, const char* second,
                                                const warrant_project_options* options, warrant_report** out,
                                                warrant_error** error);

typedef struct warrant_project_query_options {
  size_t struct_size;
  const char* const* types; /* The names of the link types to follow. */
  size_t type_count;
  size_t max_depth;
} warrant_project_query_options;

/* `question` is "upstream", "downstream", "impact" or "matrix". */
WARRANT_API warrant_status warrant_project_query(const char* project, const char* question, const char* const* subjects,
                                                 size_t subject_count, const warrant_project_query_options* options,
                                                 warrant_report** out, warrant_error** error);
/* `path` ends in .reqif, .reqifz or .csv. */
WARRANT_API warrant_status warrant_project_export(const char* project, const char* path,
                                                  const warrant_project_options* options, warrant_report** out,
                                                  warrant_error** error);

/* What is NULL or 0 is left as the project has it. */
typedef struct warrant_project_simulate_options {
  size_t struct_size;
  const char* case_name;
  const char* campaign; /* In place of a case, with the next two. */
  uint64_t scenario;    /* From 0. */
  uint64_t runs;        /* That the campaign had, if not the declared number. */
  const char* component;
  const char* solver; /* "euler" or "rk4". */
  double step;
  double stop;
  const char* const* settings; /* NAME=VALUE */
  size_t setting_count;
  const char* const* measures; /* NAME=EXPRESSION */
  size_t measure_count;
  const char* const* tables; /* CSV files that drive inputs. */
  size_t table_count;
  const char* trace; /* The CSV file to record to. */
  const char* const* record;
  size_t record_count;
  double timeout; /* Seconds that one step of an FMU may take. */
  int32_t in_process;
  int32_t reserved;
  warrant_progress progress; /* Counts steps. */
  void* progress_context;
} warrant_project_simulate_options;

/* {"steps", "measures", "faults", "requirements"}. `project` may also be a .model file or an .fmu. */
WARRANT_API warrant_status warrant_project_simulate(const char* project,
                                                    const warrant_project_simulate_options* options,
                                                    warrant_report** out, warrant_error** error);
/* {"signals"}: those of the model that warrant_project_simulate would run. */
WARRANT_API warrant_status warrant_project_signals(const char* project, const warrant_project_simulate_options* options,
                                                   warrant_report** out, warrant_error** error);

typedef struct warrant_project_campaign_options {
  size_t struct_size;
  const char* artifacts;
  uint64_t runs;
  uint32_t shard_index; /* From 1. */
  uint32_t shard_count;
  const char* results; /* The CSV file for a row of each scenario. */
  warrant_engine engine;
  int32_t no_fork; /* Runs each scenario from the start, even where several share a history. */
  int32_t in_process;
  int32_t reserved;
  size_t threads;
  warrant_progress progress; /* Counts scenarios. A call that it cancels leaves a checkpoint for the next. */
  void* progress_context;
} warrant_project_campaign_options;

/* {"runs", "requirements", ...} */
WARRANT_API warrant_status warrant_project_run_campaign(const char* project, const char* name,
                                                        const warrant_project_campaign_options* options,
                                                        warrant_report** out, warrant_error** error);
/* The same from the finished shards among the artifacts and in other `folders` of artifacts. */
WARRANT_API warrant_status warrant_project_merge_campaign(const char* project, const char* name,
                                                          const char* const* folders, size_t folder_count,
                                                          const warrant_project_campaign_options* options,
                                                          warrant_report** out, warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
