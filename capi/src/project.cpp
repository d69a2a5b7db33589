#include <warrant/c/project.h>
#include <warrant/project/campaign.hpp>
#include <warrant/project/diff.hpp>
#include <warrant/project/query.hpp>
#include <warrant/project/record.hpp>
#include <warrant/project/simulate.hpp>
#include <warrant/project/status.hpp>
#include <warrant/project/verify.hpp>

#include "barrier.hpp"

namespace warrant::capi::project {
namespace {

template <class Options = warrant_project_options>
Project load(const char* path, const Options* options = nullptr) {
  const Options given = read_options(options);
  Project project = load_project(require(path, "project"), text_or_empty(given.artifacts)).value();
  if constexpr (requires { given.in_process; }) project.containment.enabled = given.in_process == 0;
  return project;
}

/// A barrier for a function whose answer is the Result that `call()` returns.
template <class Call>
warrant_status answer(warrant_report** out, warrant_error** error, Call call) noexcept {
  return create(out, error, [&] { return to_report(call()); });
}

template <class Number>
std::optional<Number> if_given(const Number* number) {
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

std::vector<std::filesystem::path> to_paths(const char* const* paths, std::size_t count, const char* name) {
  const std::vector<std::string> texts = to_strings(paths, count, name);
  return {texts.begin(), texts.end()};
}

Shard shard_from(std::uint32_t index, std::uint32_t count) {
  if (index > count || (index == 0 && count > 0)) throw Misuse("shard_index runs from 1 to shard_count");
  return count == 0 ? Shard{} : Shard{index, count};
}

VerifyOptions to_core(const warrant_verify_options* given) {
  const warrant_verify_options options = read_options(given);
  Selection selection{to_strings(options.tags, options.tag_count, "tags"),
                      to_strings(options.cases, options.case_count, "cases"),
                      shard_from(options.shard_index, options.shard_count)};
  if (options.changed_since != nullptr) selection.changed_since = options.changed_since;
  return {std::move(selection), to_execution(options.threads, options.progress, options.context),
          text_or_empty(options.junit)};
}

SimulationRequest to_core(const char* path, const warrant_project_simulate_options* given) {
  const warrant_project_simulate_options options = read_options(given);
  return {.path = require(path, "project"),
          .case_name = text_or_empty(options.case_name),
          .campaign = text_or_empty(options.campaign),
          .scenario = if_given(options.scenario),
          .runs = if_given(options.runs),
          .component = text_or_empty(options.component),
          .solver = text_or_empty(options.solver),
          .step = if_given(options.step),
          .stop = if_given(options.stop),
          .settings = to_strings(options.settings, options.setting_count, "settings"),
          .measures = to_strings(options.measures, options.measure_count, "measures"),
          .tables = to_paths(options.tables, options.table_count, "tables"),
          .fmu_timeout = if_given(options.fmu_timeout),
          .in_process = options.in_process != 0,
          .trace = text_or_empty(options.trace),
          .record = to_strings(options.record, options.record_count, "record"),
          .execution = to_execution(0, options.progress, options.context)};
}

CampaignRequest to_core(const char* name, const warrant_project_campaign_options* given) {
  const warrant_project_campaign_options options = read_options(given);
  return {require(name, "name"),
          options.runs != 0 ? std::optional(options.runs) : std::nullopt,
          {.execution = to_execution(options.threads, options.progress, options.context),
           .backend = options.engine != nullptr ? parse_backend(options.engine).value() : Backend::automatic,
           .fork = options.no_fork == 0,
           .shard = shard_from(options.shard_index, options.shard_count),
           .results = text_or_empty(options.results)}};
}

}  // namespace

// WARRANT_API is repeated because GCC does not carry it over to a definition in a namespace.
extern "C" {

WARRANT_API warrant_status warrant_project_verify(const char* project, const warrant_verify_options* options,
                                                  warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return verify(load(project, options), to_core(options)); });
}

WARRANT_API warrant_status warrant_project_list(const char* project, const warrant_verify_options* options,
                                                warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return list_cases(load(project, options), to_core(options).selection); });
}

WARRANT_API warrant_status warrant_project_status(const char* project, const warrant_project_options* options,
                                                  warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return status_of(load(project, options)); });
}

WARRANT_API warrant_status warrant_project_merge_evidence(const char* project, const char* const* folders,
                                                          size_t folder_count, const warrant_project_options* options,
                                                          warrant_report** out, warrant_error** error) {
  return answer(out, error,
                [&] { return merge_evidence(load(project, options), to_paths(folders, folder_count, "folders")); });
}

WARRANT_API warrant_status warrant_project_explain(const char* project, const char* id, const char* variant,
                                                   const warrant_project_options* options, warrant_report** out,
                                                   warrant_error** error) {
  return answer(out, error, [&] { return explain(load(project, options), require(id, "id"), text_or_empty(variant)); });
}

WARRANT_API warrant_status warrant_project_record(const char* project, const warrant_project_options* options,
                                                  warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return record(load(project, options)); });
}

WARRANT_API warrant_status warrant_project_clear_links(const char* project, const char* from, const char* to,
                                                       const char* by, const char* reason,
                                                       const warrant_project_options* options, warrant_report** out,
                                                       warrant_error** error) {
  return answer(out, error, [&] {
    const Clearance clearance{require(from, "from"), require(to, "to"), require(by, "by"), require(reason, "reason")};
    return clear_links(load(project, options), clearance);
  });
}

WARRANT_API warrant_status warrant_project_renew_results(const char* project, const char* results, const char* by,
                                                         const char* reason, const warrant_project_options* options,
                                                         warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const Renewal renewal{require(results, "results"), require(by, "by"), require(reason, "reason")};
    return renew_results(load(project, options), renewal);
  });
}

WARRANT_API warrant_status warrant_project_diff(const char* project, const char* first, const char* second,
                                                warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    return diff_projects(require(project, "project"), text_or_empty(first), text_or_empty(second));
  });
}

WARRANT_API warrant_status warrant_project_query(const char* project, const char* question, const char* const* subjects,
                                                 size_t subject_count, const warrant_project_query_options* options,
                                                 warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const warrant_project_query_options limits = read_options(options);
    const Query asked{require(question, "question"), to_strings(subjects, subject_count, "subjects"),
                      to_strings(limits.types, limits.type_count, "types"), limits.max_depth};
    return query(load(project), asked);
  });
}

WARRANT_API warrant_status warrant_project_export(const char* project, const char* file, warrant_report** out,
                                                  warrant_error** error) {
  return answer(out, error, [&] { return export_project(load(project), require(file, "file")); });
}

WARRANT_API warrant_status warrant_project_simulate(const char* project,
                                                    const warrant_project_simulate_options* options,
                                                    warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return simulate(to_core(project, options)); });
}

WARRANT_API warrant_status warrant_project_signals(const char* project, const warrant_project_simulate_options* options,
                                                   warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return model_of(to_core(project, options)); });
}

WARRANT_API warrant_status warrant_project_campaign(const char* project, const char* name,
                                                    const warrant_project_campaign_options* options,
                                                    warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return run_campaign(load(project, options), to_core(name, options)); });
}

WARRANT_API warrant_status warrant_project_merge_campaign(const char* project, const char* name,
                                                          const char* const* folders, size_t folder_count,
                                                          const warrant_project_campaign_options* options,
                                                          warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    return merge_campaign(load(project, options), to_core(name, options), to_paths(folders, folder_count, "folders"));
  });
}

}  // extern "C"
}  // namespace warrant::capi::project
