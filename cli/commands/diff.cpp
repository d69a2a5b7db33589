#include <warrant/project/diff.hpp>

#include "project_options.hpp"

namespace warrant::cli::diff_command {
namespace {

Judgement run(const Arguments& arguments) {
  return present(arguments,
                 diff_projects(arguments.text("PROJECT"), arguments.text("FIRST"), arguments.text("SECOND")));
}

const Registration registration({
    .name = "diff",
    .summary = "Compare the requirements, links and cases of two revisions of a project",
    .examples = "warrant diff my-project               # from HEAD to the files as they are\n"
                "warrant diff my-project v1.0 v2.0     # from one git revision to another\n"
                "warrant diff old-folder new-folder",
    .parameters = {project_parameter,
                   {"FIRST", "", "The earlier git revision, or the folder of the later project"},
                   {"SECOND", "", "The later git revision; the files as they are by default"}},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::diff_command
