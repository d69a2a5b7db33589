#include <warrant/c/report.h>
#include <warrant/project/document.hpp>

#include "barrier.hpp"
#include "project.hpp"
#include "status.hpp"

namespace warrant::capi {
namespace {

ReportOptions to_core(const warrant_project_write_report_options* given) {
  const warrant_project_write_report_options options = read_options(given);
  const PlotBudget usual;
  return {.budget = {options.no_plots != 0 ? 0 : unless_zero(options.max_plots).value_or(usual.plots),
                     unless_zero(options.max_plot_steps).value_or(usual.steps)},
          .execution = to_execution(0, options.progress, options.progress_context)};
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_project_write_report(const char* project, const char* const* files, size_t file_count,
                                            const warrant_project_write_report_options* options, warrant_report** out,
                                            warrant_error** error) {
  return answer(out, error, [&] {
    return write_report(open_project(project, options), to_paths(files, file_count, "files"), to_core(options));
  });
}

warrant_status warrant_status_engine_format_report(const warrant_status_engine* engine, warrant_report_format format,
                                                   const char* policy, const char* title, warrant_buffer** out,
                                                   warrant_error** error) {
  return create(out, error, [&] {
    const ReportFormat chosen = to_enumerator(format, ReportFormat::csv, "format");
    const Result<ReportDocument> document =
        make_document(engine_of(engine), to_coverage_policy(policy), text_or_empty(title, "title"));
    return format_report(document.value(), chosen).value();
  });
}
