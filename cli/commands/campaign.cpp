#include <warrant/project/campaign.hpp>

#include "mpi_job.hpp"
#include "project_options.hpp"

namespace warrant::cli::campaign_command {
namespace {

using Count = Parameter::Count;

Judgement show(const Arguments& arguments, const Result<CampaignRun>& result) {
  return present(arguments, result, [](const CampaignRun& run) {
    const std::string resumed = "Went on after " + counted(run.resumed, "scenario") + " of an earlier run.\n";
    return (run.resumed > 0 ? resumed : "") + describe(run.report);
  });
}

Judgement run(const Arguments& arguments) {
  CampaignRequest request{arguments.text("NAME"),
                          arguments.whole_number("--runs"),
                          {.execution = arguments.execution(),
                           .fork = !arguments.has("--no-fork"),
                           .shard = arguments.shard(),
                           .results = arguments.text("--out")}};
  if (arguments.has("--engine")) request.options.backend = parse_backend(arguments.text("--engine")).value();
  if (arguments.has("--merge") || arguments.has("--from")) {
    return show(arguments, merge_campaign(load_project(arguments).value(), request, arguments.paths("--from")));
  }
  if (!MpiJob::has_several_ranks()) return show(arguments, run_campaign(load_project(arguments).value(), request));
  const MpiJob job;
  const Result<CampaignRun> result = run_campaign(load_project(arguments), request, job.ranks());
  return job.ranks().rank == 0 ? show(arguments, result) : Judgement::satisfied;
}

const Registration registration({
    .name = "campaign",
    .summary = "Run many scenarios of a model, and find what breaks its requirements",
    .examples = "warrant campaign my-project leaks --runs 100000 --out scenarios.csv\n"
                "warrant campaign my-project leaks --shard 3/8\n"
                "warrant campaign my-project leaks --merge\n"
                "mpirun -n 64 warrant campaign my-project leaks",
    .parameters = {project_parameter,
                   {"NAME", "", "One of the project's campaigns", Count::one},
                   {"--runs", "N", "How many scenarios, in place of the declared number"},
                   threads_parameter,
                   {"--shard", "I/N", "Only the I-th of N shares of the scenarios"},
                   {"--merge", "", "Run nothing, and report on the finished shards as one"},
                   {"--from", "DIR", "Another folder of artifacts with shards to merge", Count::any},
                   {"--out", "CSV", "Write a row for each scenario"},
                   {"--engine", "NAME", "automatic, scalar, vector or compiled; all give the same results"},
                   {"--no-fork", "", "Run each scenario from the start, even where several share a history"},
                   artifacts_parameter},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::campaign_command
