#include <warrant/project/trade.hpp>

#include "project_options.hpp"

namespace warrant::cli::trade_command {
namespace {

Judgement run(const Arguments& arguments) {
  const TradeOptions options{arguments.whole_number("--samples"), arguments.whole_number("--seed"),
                             arguments.has("--score-all"), arguments.execution()};
  return present(arguments, run_trade(load_project(arguments).value(), options));
}

const Registration registration({
    .name = "trade",
    .summary = "Roll up each variant's totals, hold them against the limits, and score the variants",
    .examples = "warrant trade my-project\n"
                "warrant trade my-project --score-all --samples 1000000",
    .parameters = {project_parameter,
                   {"--score-all", "", "Score the variants that do not pass the gate too"},
                   {"--samples", "N", "How many sets of weights to draw, in place of the declared number"},
                   {"--seed", "N", "The seed of those draws, in place of the declared one"},
                   threads_parameter,
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::trade_command
