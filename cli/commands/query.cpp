#include <warrant/project/query.hpp>

#include "project_options.hpp"

namespace warrant::cli::query_command {
namespace {

using Count = Parameter::Count;

Judgement run(const Arguments& arguments) {
  const Query asked{arguments.text("QUESTION"), arguments.all("SUBJECT"), arguments.all("--type"),
                    arguments.whole_number("--depth").value_or(0)};
  return present(arguments, query(load_project(arguments).value(), asked));
}

const Registration registration({
    .name = "query",
    .summary = "Follow a project's links: upstream, downstream, the impact of a change, or a matrix",
    .examples = "warrant query my-project upstream LLR-7\n"
                "warrant query my-project downstream SYS-1 --type derive --depth 2\n"
                "warrant query my-project impact SYS-1 SYS-4\n"
                "warrant query my-project matrix 'SYS-*' '{\"kind\": \"test\"}'",
    .parameters = {project_parameter,
                   {"QUESTION", "", "upstream, downstream, impact or matrix", Count::one},
                   {"SUBJECT", "",
                    "Ids; for a matrix, the rows and the columns, each a set, an id pattern or a selector",
                    Count::some},
                   {"--type", "TYPE", "Follow only links of these types", Count::any},
                   {"--depth", "N", "Follow at most this many links in a row"},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::query_command
