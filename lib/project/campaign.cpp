#include <fmt/core.h>

#include <warrant/project/campaign.hpp>

#include "project/campaign_job.hpp"

namespace warrant {

Result<Backend> parse_backend(std::string_view name) {
  for (const Backend backend : {Backend::automatic, Backend::scalar, Backend::vector, Backend::compiled}) {
    if (equal_ignoring_case(name, name_of(backend))) return backend;
  }
  return Failure(Diagnostic{"usage",
                            fmt::format("'{}' is not an engine", name),
                            {},
                            "the engines are automatic, scalar, vector and compiled"});
}

Result<CampaignRun> run_campaign(const Project& project, const CampaignRequest& request) {
  return detail::with_job(project, request, [&](const detail::CampaignJob& job, Diagnostics& diagnostics) {
    CampaignRun run = job.run(request.options).collect(diagnostics);
    job.keep_evidence(run.report, diagnostics);
    return run;
  });
}

Result<CampaignRun> merge_campaign(const Project& project, const CampaignRequest& request,
                                   std::span<const std::filesystem::path> artifact_folders) {
  return detail::with_job(project, request, [&](const detail::CampaignJob& job, Diagnostics& diagnostics) {
    if (!request.options.results.empty() || request.options.shard.count > 1) {
      fail("usage", "a merge runs nothing, so it takes neither a shard nor a file for the results");
    }
    CampaignRun run{job.merge(job.find_tallies(artifact_folders)).flawless()};
    job.keep_evidence(run.report, diagnostics);
    return run;
  });
}

}  // namespace warrant
