#include "requirement_options.hpp"

namespace warrant::cli {
namespace {

Judgement run_parse(const Arguments& arguments) { return present(arguments, load_requirements(arguments)); }

const Registration parse_command({
    .name = "parse",
    .summary = "Read requirements, check their syntax and types, and list them",
    .examples = "warrant parse pump.fretish\n"
                "warrant parse export.json supplement.fretish --component Autopilot --json",
    .parameters = with_requirement_parameters(),
    .run = run_parse,
});

}  // namespace
}  // namespace warrant::cli
