#include <warrant/project/document.hpp>

#include "project_options.hpp"

namespace warrant::cli::report_command {
namespace {

Judgement run(const Arguments& arguments) {
  const Project project = load_project(arguments).value();
  std::vector<std::filesystem::path> files = arguments.paths("--out");
  if (files.empty()) files.push_back(project.artifacts / "report.html");
  ReportOptions options{.execution = arguments.execution()};
  options.budget.plots = arguments.whole_number("--plots").value_or(options.budget.plots);
  options.budget.steps = arguments.whole_number("--plot-steps").value_or(options.budget.steps);
  const Result<WrittenReport> written = write_report(project, files, options);
  if (arguments.has("--json")) return present(arguments, written);

  // The paths come last, where both a reader and a script look for them.
  print_diagnostics(written.diagnostics());
  if (written.has_value()) print(describe(written.value()));
  return judgement_of(written);
}

const Registration registration({
    .name = "report",
    .summary = "Write the status, its evidence and plots as a page, a Markdown summary or CSV",
    .examples = "  warrant report my-project --out report.html\n"
                "  warrant report my-project --out summary.md --out status.csv",
    .parameters = {project_parameter,
                   {"--out", "FILE", "An .html, .md or .csv file; report.html among the artifacts by default",
                    Parameter::Count::any},
                   {"--plots", "N", "The most plots to draw, failures first; 200 by default"},
                   {"--plot-steps", "N", "The most steps to replay for them; 50 million by default"},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::report_command
