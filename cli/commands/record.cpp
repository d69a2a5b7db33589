#include <warrant/project/record.hpp>

#include "project_options.hpp"

namespace warrant::cli::record_command {
namespace {

Judgement run(const Arguments& arguments) { return present(arguments, record(load_project(arguments).value())); }

const Registration registration({
    .name = "record",
    .summary = "Write into the project which text its links and outside results were first seen with",
    .examples = "warrant record my-project && git add my-project/warrant.*",
    .parameters = {project_parameter, artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::record_command
