#include <warrant/project/simulate.hpp>

#include "project_options.hpp"

namespace warrant::cli::simulate_command {
namespace {

using Count = Parameter::Count;

Judgement run(const Arguments& arguments) {
  const SimulationRequest request{.path = arguments.text("PROJECT"),
                                  .case_name = arguments.text("--case"),
                                  .campaign = arguments.text("--campaign"),
                                  .scenario = arguments.whole_number("--scenario"),
                                  .runs = arguments.whole_number("--runs"),
                                  .component = arguments.text("--component"),
                                  .solver = arguments.text("--solver"),
                                  .step = arguments.number("--step"),
                                  .stop = arguments.number("--stop"),
                                  .settings = arguments.all("--set"),
                                  .measures = arguments.all("--measure"),
                                  .tables = arguments.paths("--table"),
                                  .fmu_timeout = arguments.number("--fmu-timeout"),
                                  .in_process = arguments.has("--in-process"),
                                  .trace = arguments.text("--out"),
                                  .record = arguments.all("--record"),
                                  .execution = arguments.execution()};
  if (arguments.has("--signals")) return present(arguments, model_of(request));
  return present(arguments, simulate(request));
}

const Registration registration({
    .name = "simulate",
    .summary = "Run one case, one scenario of a campaign, or a model file, and store no evidence",
    .examples = "warrant simulate my-project --case nominal --set tank.capacity=80 --stop 600 --out run.csv\n"
                "warrant simulate my-project --campaign leaks --scenario 4711 --out run.csv --record 'tank.*'\n"
                "warrant simulate tank.model --step 0.1 --stop 60 --set inflow=2 --measure 'reached=final(level)'",
    .parameters = {{"PROJECT", "", "A folder with a warrant.json, a .model file or an .fmu", Count::one},
                   {"--case", "NAME", "The case to run"},
                   {"--campaign", "NAME", "The campaign to replay a scenario of"},
                   {"--scenario", "N", "Its number, from 0"},
                   {"--runs", "N", "The number of runs that the campaign had, if not the declared one"},
                   {"--set", "NAME=VALUE", "Set a parameter at any depth, an initial value or an input", Count::any},
                   {"--stop", "SECONDS", "When the run ends"},
                   {"--step", "SECONDS", "The solver's step"},
                   {"--solver", "NAME", "euler or rk4"},
                   {"--component", "NAME", "The top component; the last in the file by default"},
                   {"--measure", "NAME=EXPRESSION", "Add or replace a measure", Count::any},
                   {"--table", "CSV", "Drive inputs from the columns of this file", Count::any},
                   {"--fmu-timeout", "SECONDS", "How long one step of an FMU may take; 30 by default"},
                   {"--in-process", "", "Run an FMU in this process, as for a debugger, and not in a worker"},
                   {"--out", "TRACE", "Record the run in a CSV file"},
                   {"--record", "PATTERN", "The signals to record; the top outputs and states by default", Count::any},
                   {"--signals", "", "List the model's signals and parameters, and run nothing"},
                   {"--artifacts", "DIR", "Accepted as by the other commands; a simulation writes nothing there"}},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::simulate_command
