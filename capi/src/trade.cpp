#include <warrant/c/trade.h>
#include <warrant/project/trade.hpp>

#include "barrier.hpp"
#include "project.hpp"

using namespace warrant;
using namespace warrant::capi;

namespace {

TradeOptions to_trade_options(const warrant_project_trade_options* options) {
  const auto given = read_options(options);
  const auto unless_null = [](const uint64_t* number) {
    return number != nullptr ? std::optional(*number) : std::nullopt;
  };
  return {unless_null(given.samples), unless_null(given.seed), given.score_all != 0,
          to_execution(given.threads, given.progress, given.progress_context)};
}

}  // namespace

warrant_status warrant_trade_evaluate(const char* definition, const void* components, size_t length,
                                      const warrant_trade_options* options, warrant_report** out,
                                      warrant_error** error) {
  return answer(out, error, [&] {
    const auto given = read_options(options);
    const std::string_view table = bytes_of(components, length, "components");
    return evaluate_trade(parse_argument(definition, "definition"), table,
                          to_execution(1, given.progress, given.progress_context));
  });
}

warrant_status warrant_project_trade(const char* project, const warrant_project_trade_options* options,
                                     warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return run_trade(open_project(project, options), to_trade_options(options)); });
}

warrant_status warrant_project_stored_trade(const char* project, const warrant_project_trade_options* options,
                                            warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return stored_trade(open_project(project, options), to_trade_options(options)); });
}
