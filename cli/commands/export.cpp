#include <warrant/project/query.hpp>

#include "project_options.hpp"

namespace warrant::cli::export_command {
namespace {

Judgement run(const Arguments& arguments) {
  return present(arguments, export_project(load_project(arguments).value(), arguments.text("--out")));
}

const Registration registration({
    .name = "export",
    .summary = "Write a project's items and links as ReqIF or CSV",
    .examples = "warrant export my-project --out project.reqif",
    .parameters = {project_parameter,
                   {"--out", "FILE", "A .reqif, .reqifz or .csv file", Parameter::Count::one},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::export_command
