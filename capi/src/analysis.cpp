#include <warrant/analysis/analyze.hpp>
#include <warrant/c/analysis.h>

#include "barrier.hpp"
#include "logic.hpp"

namespace warrant::capi {
namespace {

AnalysisOptions to_analysis_options(const warrant_analysis_options& given) {
  AnalysisOptions options{.period = unless_zero(given.period),
                          .generate_tests = given.generate_tests != 0,
                          .test_folder = path_or_empty(given.test_folder),
                          .execution = to_execution(given.threads, given.progress, given.progress_context)};
  if (given.time_limit != 0) options.time_limit = given.time_limit;
  if (given.max_conflicts != 0) options.max_conflicts = given.max_conflicts;
  return options;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

int32_t warrant_can_analyze() { return can_analyze() ? 1 : 0; }

warrant_status warrant_specification_analyze(const warrant_specification* specification,
                                             const warrant_analysis_options* options, warrant_report** out,
                                             warrant_error** error) {
  return answer(out, error, [&] {
    return analyze(require(specification, "specification")->loaded, to_analysis_options(read_options(options)));
  });
}
