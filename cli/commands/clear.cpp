#include <warrant/project/record.hpp>

#include "project_options.hpp"

namespace warrant::cli::clear_command {
namespace {

using Count = Parameter::Count;

Judgement run(const Arguments& arguments) {
  const bool names_links = arguments.has("--from") || arguments.has("--to");
  if (names_links == arguments.has("--results")) {
    fail("usage", "name either links, with --from or --to, or results, with --results", {}, "--to '*' names all links");
  }
  const Project project = load_project(arguments).value();
  const std::string by = arguments.text("--by");
  const std::string reason = arguments.text("--reason");
  if (!names_links) return present(arguments, renew_results(project, {arguments.text("--results"), by, reason}));
  const auto end = [&](std::string_view option) { return arguments.has(option) ? arguments.text(option) : "*"; };
  return present(arguments, clear_links(project, {end("--from"), end("--to"), by, reason}));
}

const Registration registration({
    .name = "clear",
    .summary = "Accept suspect links or stale outside results, with a name and a reason",
    .examples = "warrant clear my-project --to SYS-1 --by \"safety board\" --reason \"5 ms is still met\"\n"
                "warrant clear my-project --results results/unit.xml --by \"test lead\" --reason \"spelling only\"",
    .parameters = {project_parameter,
                   {"--from", "ID", "The suspect links that start here; * matches anything"},
                   {"--to", "ID", "The suspect links that end here; * matches anything"},
                   {"--results", "NAME", "A stale file of results, review or analysis; * matches anything"},
                   {"--by", "NAME", "Who has looked at them", Count::one},
                   {"--reason", "TEXT", "Why they still hold", Count::one},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::clear_command
