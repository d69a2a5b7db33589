/* Projects on disk: what the commands of the same names do. See docs/command.md.
 * Each call reads the project afresh, so it sees every edit. `project` is the path of a folder with a warrant.json.
 * A call that returns WARRANT_OK may still have errors in its report; warrant_report_exit_code sums it up. */
#ifndef WARRANT_C_PROJECT_H
#define WARRANT_C_PROJECT_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_project_options {
  size_t struct_size;
  const char* artifacts; /* The folder that runs write to; "artifacts" in the project by default. */
} warrant_project_options;

typedef struct warrant_verify_options {
  size_t struct_size;
  const char* artifacts;
  const char* const* tags;
  size_t tag_count;
  const char* const* cases;
  size_t case_count;
  const char* changed_since; /* A git revision. */
  uint32_t shard_index;      /* From 1. */
  uint32_t shard_count;
  const char* junit;
  size_t threads;
  warrant_progress progress; /* Counts cases. */
  void* context;
  size_t in_process; /* Not 0: FMUs run in this process, and not in forked workers. */
} warrant_verify_options;

/* {"cases", "requirements", "coverage", "suspect_links", "missing_results"} */
WARRANT_API warrant_status warrant_project_verify(const char* project, const warrant_verify_options* options,
                                                  warrant_report** out, warrant_error** error);
/* {"cases"}: those that warrant_project_verify would run. */
WARRANT_API warrant_status warrant_project_list(const char* project, const warrant_verify_options* options,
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
                                                warrant_report** out, warrant_error** error);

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
/* `file` ends in .reqif, .reqifz or .csv. */
WARRANT_API warrant_status warrant_project_export(const char* project, const char* file, warrant_report** out,
                                                  warrant_error** error);

/* A number behind a pointer is left as the project has it if the pointer is NULL. */
typedef struct warrant_project_simulate_options {
  size_t struct_size;
  const char* case_name;
  const char* campaign;
  const uint64_t* scenario;
  const uint64_t* runs;
  const char* component;
  const char* solver;
  const double* step;
  const double* stop;
  const char* const* settings; /* NAME=VALUE */
  size_t setting_count;
  const char* const* measures; /* NAME=EXPRESSION */
  size_t measure_count;
  const char* trace; /* The CSV file to record to. */
  const char* const* record;
  size_t record_count;
  warrant_progress progress; /* Counts steps. */
  void* context;
  const char* const* tables; /* CSV files that drive inputs. */
  size_t table_count;
  const double* fmu_timeout;
  size_t in_process;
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
  const char* engine;  /* "automatic", "scalar", "vector" or "compiled". */
  size_t no_fork;
  size_t threads;
  warrant_progress progress; /* Counts scenarios. A call that it cancels leaves a checkpoint for the next. */
  void* context;
  size_t in_process;
} warrant_project_campaign_options;

/* {"runs", "requirements", ...} */
WARRANT_API warrant_status warrant_project_campaign(const char* project, const char* name,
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
