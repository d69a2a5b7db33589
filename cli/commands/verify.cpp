#include <warrant/project/verify.hpp>

#include "project_options.hpp"

namespace warrant::cli::verify_command {
namespace {

using Count = Parameter::Count;

Judgement run(const Arguments& arguments) {
  Selection selection{arguments.all("--tag"), arguments.all("--case"), arguments.shard()};
  if (arguments.has("--changed")) selection.changed_since = arguments.text("--changed");
  const Project project = load_project(arguments).value();
  if (arguments.has("--list")) return present(arguments, list_cases(project, selection));
  return present(arguments, verify(project, {selection, arguments.execution(), arguments.text("--junit")}));
}

const Registration registration({
    .name = "verify",
    .summary = "Run a project's cases, store the evidence, and give each requirement's status",
    .examples = "warrant verify my-project\n"
                "warrant verify my-project --tag system --list\n"
                "warrant verify my-project --changed origin/main --shard 2/4",
    .parameters = {project_parameter,
                   {"--tag", "TAG", "Only the cases with one of these tags", Count::any},
                   {"--case", "NAME", "Only the cases with one of these names; * matches anything", Count::any},
                   {"--changed", "[REV]",
                    "Only the cases that changes since a git revision can affect; HEAD by default",
                    Count::optional_value},
                   {"--shard", "I/N", "Only the I-th of N shares of the cases"},
                   {"--list", "", "List the cases, and run nothing"},
                   {"--junit", "FILE", "Where to write the results as JUnit XML; among the artifacts by default"},
                   threads_parameter,
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::verify_command
