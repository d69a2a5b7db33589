#include <warrant/render/render.hpp>
#include <warrant/support/text.hpp>

#include "requirement_options.hpp"

namespace warrant::cli {
namespace {

Judgement run_render(const Arguments& arguments) {
  const std::vector<Target> targets = find_targets(arguments.all("--to")).value();
  RenderOptions options{.period = arguments.number("--period"), .merge = arguments.has("--merge")};
  options.tolerance = arguments.number("--tolerance").value_or(options.tolerance);
  options.stop_time = arguments.number("--stop").value_or(options.stop_time);
  if (arguments.has("--name")) options.merged_name = arguments.text("--name");

  const Result<Rendering> rendering = render(load_requirements(arguments), targets, options);
  const bool is_written = rendering.has_value() && arguments.has("--out");
  if (is_written) write_files(rendering.value(), arguments.text("--out")).flawless();
  return present(arguments, rendering, [&](const Rendering& rendered) {
    if (!is_written) return describe(rendered) + "No file is written without --out.\n";
    return describe(rendered) + "Wrote " + counted(rendered.files.size(), "file") + " to " + arguments.text("--out") +
           "\n";
  });
}

const Registration render_command({
    .name = "render",
    .summary = "Turn requirements into Simulink blocks, English, LTL, a Lustre contract or a C monitor",
    .examples = "warrant render pump.fretish --to c --out generated\n"
                "warrant render export.json --to rt --to ta --period 0.01 --stop 60 --out models\n"
                "warrant render export.json --to all --period 1",
    .parameters = with_requirement_parameters({
        {"--to", "TARGET", "rt, ta, english, ltl-past, ltl-future, lustre, c or all", Parameter::Count::any},
        {"--out", "DIR", "The folder for the files; without it, only say what would be rendered"},
        {"--period", "SECONDS", "The time from one step to the next; durations in real time need it"},
        {"--tolerance", "X", "Reals that differ by no more than this are equal (default 0)"},
        {"--stop", "SECONDS", "The stop time of a Simulink model (default 10)"},
        {"--merge", "", "One model for all components, in place of one for each"},
        {"--name", "NAME", "The name of a merged model (default: requirements)"},
    }),
    .run = run_render,
});

}  // namespace
}  // namespace warrant::cli
