#include <warrant/project/init.hpp>

#include "command.hpp"

namespace warrant::cli::init_command {
namespace {

Judgement run(const Arguments& arguments) { return present(arguments, init_project(arguments.text("FOLDER"))); }

const Registration registration({
    .name = "init",
    .summary = "Make a small project that verifies, to start from",
    .examples = "warrant init my-project",
    .parameters = {{"FOLDER", "", "Where to make it; the current folder by default. No file is replaced"}},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::init_command
