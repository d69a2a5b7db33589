#include <warrant/project/status.hpp>

#include "project_options.hpp"

namespace warrant::cli::status_command {
namespace {

Judgement run(const Arguments& arguments) {
  return present(arguments, merge_evidence(load_project(arguments).value(), arguments.paths("--merge")));
}

const Registration registration({
    .name = "status",
    .summary = "Give each requirement's status from the evidence at hand, and run nothing",
    .examples = "warrant status my-project\n"
                "warrant status my-project --merge shard-1/artifacts --merge shard-2/artifacts",
    .parameters = {project_parameter,
                   {"--merge", "DIR", "First add the evidence in this folder of artifacts", Parameter::Count::any},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::status_command
