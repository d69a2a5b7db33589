#include <warrant/project/init.hpp>
#include <warrant/support/text.hpp>

#include "command.hpp"

namespace warrant::cli::schema_command {
namespace {

Judgement run(const Arguments& arguments) {
  const std::string schema(trim(project_schema()));
  print((arguments.has("--json") ? R"({"schema":)" + schema + R"(,"diagnostics":[]})" : schema) + "\n");
  return Judgement::satisfied;
}

const Registration registration({
    .name = "schema",
    .summary = "Print the JSON Schema of warrant.json, with which an editor completes and checks it",
    .examples = "warrant schema > my-project/warrant.schema.json",
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::schema_command
