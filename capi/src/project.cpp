#include "project.hpp"

#include <warrant/project/campaign.hpp>
#include <warrant/project/diff.hpp>
#include <warrant/project/init.hpp>
#include <warrant/project/query.hpp>
#include <warrant/project/record.hpp>
#include <warrant/project/simulate.hpp>
#include <warrant/project/status.hpp>
#include <warrant/project/verify.hpp>

#include "barrier.hpp"
#include "links.hpp"
#include "sim.hpp"
#include "status.hpp"

namespace warrant::capi {
namespace {

VerifyOptions to_core(const warrant_project_verify_options* given) {
  const warrant_project_verify_options options = read_options(given);
  Selection selection{to_strings(options.tags, options.tag_count, "tags"),
                      to_strings(options.cases, options.case_count, "cases"),
                      to_shard(options.shard_index, options.shard_count)};
  if (options.changed_since != nullptr) selection.changed_since = text_of(options.changed_since, "changed_since");
  return {std::move(selection), to_execution(options.threads, options.progress, options.progress_context),
          path_or_empty(options.junit)};
}

SimulationRequest to_core(const char* path, const warrant_project_simulate_options* given) {
  const warrant_project_simulate_options options = read_options(given);
  return {.path = path_of(path, "project"),
          .case_name = text_or_empty(options.case_name, "case_name"),
          .campaign = text_or_empty(options.campaign, "campaign"),
          .scenario = options.campaign != nullptr ? std::optional(options.scenario) : unless_zero(options.scenario),
          .runs = unless_zero(options.runs),
          .component = text_or_empty(options.component, "component"),
          .solver = text_or_empty(options.solver, "solver"),
          .step = unless_zero(options.step),
          .stop = unless_zero(options.stop),
          .settings = to_strings(options.settings, options.setting_count, "settings"),
          .measures = to_strings(options.measures, options.measure_count, "measures"),
          .tables = to_paths(options.tables, options.table_count, "tables"),
          .fmu_timeout = unless_zero(options.timeout),
          .in_process = options.in_process != 0,
          .trace = path_or_empty(options.trace),
          .record = to_strings(options.record, options.record_count, "record"),
          .execution = to_execution(0, options.progress, options.progress_context)};
}

CampaignRequest to_core(const char* name, const warrant_project_campaign_options* given) {
  const warrant_project_campaign_options options = read_options(given);
  return {text_of(name, "name"),
          unless_zero(options.runs),
          {.execution = to_execution(options.threads, options.progress, options.progress_context),
           .backend = to_backend(options.engine),
           .fork = options.no_fork == 0,
           .shard = to_shard(options.shard_index, options.shard_count),
           .results = path_or_empty(options.results)}};
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_project_init(const char* project, const warrant_project_options* options, warrant_report** out,
                                    warrant_error** error) {
  return answer(out, error, [&] {
    read_options(options);
    return init_project(path_of(project, "project"));
  });
}

warrant_status warrant_project_schema(warrant_buffer** out, warrant_error** error) {
  return create(out, error, [] { return std::string(project_schema()); });
}

warrant_status warrant_project_verify(const char* project, const warrant_project_verify_options* options,
                                      warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return verify(open_project(project, options), to_core(options)); });
}

warrant_status warrant_project_list(const char* project, const warrant_project_verify_options* options,
                                    warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return list_cases(open_project(project, options), to_core(options).selection); });
}

warrant_status warrant_project_status(const char* project, const warrant_project_options* options, warrant_report** out,
                                      warrant_error** error) {
  return answer(out, error, [&] { return status_of(open_project(project, options)); });
}

warrant_status warrant_project_merge_evidence(const char* project, const char* const* folders, size_t folder_count,
                                              const warrant_project_options* options, warrant_report** out,
                                              warrant_error** error) {
  return answer(out, error, [&] {
    return merge_evidence(open_project(project, options), to_paths(folders, folder_count, "folders"));
  });
}

warrant_status warrant_project_explain(const char* project, const char* id, const char* variant,
                                       const warrant_project_options* options, warrant_report** out,
                                       warrant_error** error) {
  return answer(out, error, [&] {
    return explain(open_project(project, options), text_of(id, "id"), text_or_empty(variant, "variant"));
  });
}

warrant_status warrant_project_link_graph(const char* project, const warrant_project_options* options,
                                          warrant_link_graph** out, warrant_error** error) {
  return create(out, error, [&] {
    const Project loaded = open_project(project, options);
    return Result(std::make_shared<LinkGraph>(*loaded.graph), loaded.diagnostics).flawless();
  });
}

warrant_status warrant_project_status_engine(const char* project, const warrant_project_options* options,
                                             warrant_status_engine** out, warrant_error** error) {
  return create(out, error, [&] { return status_engine(open_project(project, options)).flawless(); });
}

warrant_status warrant_project_record(const char* project, const warrant_project_options* options, warrant_report** out,
                                      warrant_error** error) {
  return answer(out, error, [&] { return record(open_project(project, options)); });
}

warrant_status warrant_project_clear_links(const char* project, const char* from, const char* to, const char* by,
                                           const char* reason, const warrant_project_options* options,
                                           warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const Clearance clearance{text_of(from, "from"), text_of(to, "to"), text_of(by, "by"), text_of(reason, "reason")};
    return clear_links(open_project(project, options), clearance);
  });
}

warrant_status warrant_project_renew_results(const char* project, const char* results, const char* by,
                                             const char* reason, const warrant_project_options* options,
                                             warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const Renewal renewal{text_of(results, "results"), text_of(by, "by"), text_of(reason, "reason")};
    return renew_results(open_project(project, options), renewal);
  });
}

warrant_status warrant_project_diff(const char* project, const char* first, const char* second,
                                    const warrant_project_options* options, warrant_report** out,
                                    warrant_error** error) {
  return answer(out, error, [&] {
    read_options(options);
    return diff_projects(path_of(project, "project"), path_or_empty(first).native(), text_or_empty(second, "second"));
  });
}

warrant_status warrant_project_query(const char* project, const char* question, const char* const* subjects,
                                     size_t subject_count, const warrant_project_query_options* options,
                                     warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const warrant_project_query_options limits = read_options(options);
    const Query asked{text_of(question, "question"), to_strings(subjects, subject_count, "subjects"),
                      to_strings(limits.types, limits.type_count, "types"), limits.max_depth};
    return query(open_project(project, options), asked);
  });
}

warrant_status warrant_project_export(const char* project, const char* path, const warrant_project_options* options,
                                      warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return export_project(open_project(project, options), path_of(path, "path")); });
}

warrant_status warrant_project_simulate(const char* project, const warrant_project_simulate_options* options,
                                        warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return simulate(to_core(project, options)); });
}

warrant_status warrant_project_signals(const char* project, const warrant_project_simulate_options* options,
                                       warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return model_of(to_core(project, options)); });
}

warrant_status warrant_project_run_campaign(const char* project, const char* name,
                                            const warrant_project_campaign_options* options, warrant_report** out,
                                            warrant_error** error) {
  return answer(out, error, [&] { return run_campaign(open_project(project, options), to_core(name, options)); });
}

warrant_status warrant_project_merge_campaign(const char* project, const char* name, const char* const* folders,
                                              size_t folder_count, const warrant_project_campaign_options* options,
                                              warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    return merge_campaign(open_project(project, options), to_core(name, options),
                          to_paths(folders, folder_count, "folders"));
  });
}
