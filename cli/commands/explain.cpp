#include <warrant/project/status.hpp>

#include "project_options.hpp"

namespace warrant::cli::explain_command {
namespace {

Judgement run(const Arguments& arguments) {
  // A single word is the id.
  const bool names_project = arguments.has("ID");
  if (!arguments.has("PROJECT")) fail("usage", "name a requirement", {}, "see warrant explain --help");
  const Project project =
      warrant::load_project(names_project ? arguments.text("PROJECT") : ".", arguments.text("--artifacts")).value();
  const std::string id = arguments.text(names_project ? "ID" : "PROJECT");
  return present(arguments, explain(project, id, arguments.text("--variant")));
}

const Registration registration({
    .name = "explain",
    .summary = "Say why a requirement has its status, with the path to the cause",
    .examples = "warrant explain my-project SYS-12\n"
                "warrant explain SYS-12 --variant Compact",
    .parameters = {{"PROJECT", "", "A folder with a warrant.json; the current one by default"},
                   {"ID", "", "A need or a requirement"},
                   {"--variant", "NAME", "Only in this variant"},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::explain_command
