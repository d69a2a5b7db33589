#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <warrant/project/project.hpp>
#include <warrant/sim/run_campaign.hpp>

namespace warrant {

struct CampaignRequest {
  std::string name;
  std::optional<std::uint64_t> runs;  ///< In place of the declared number.
  CampaignOptions options;            ///< The checkpoint is chosen among the project's artifacts.
};

/// Reads "automatic", "scalar", "vector" or "compiled".
[[nodiscard]] Result<Backend> parse_backend(std::string_view name);

/// Runs a campaign or a shard of it, going on from where a run that was cut short left off. The whole of a campaign
/// with Verify links, at its declared number of runs, is stored as evidence; nothing else is.
[[nodiscard]] Result<CampaignRun> run_campaign(const Project& project, const CampaignRequest& request);

/// The whole campaign from its finished shards among the project's artifacts and in other artifact folders.
/// It is evidence as above.
[[nodiscard]] Result<CampaignRun> merge_campaign(const Project& project, const CampaignRequest& request,
                                                 std::span<const std::filesystem::path> artifact_folders = {});

/// Processes that work on one campaign, such as the ranks of an MPI job. They need no common disk.
struct Ranks {
  std::uint32_t rank = 0;  ///< This one, from 0.
  std::uint32_t count = 1;

  /// Messages go to rank 0, which gets those of each sender in order. Either call may wait for the other.
  std::function<void(std::string_view message)> send;
  std::function<std::string(std::uint32_t sender)> receive;
};

/// Every rank must call this, even one that could not load the project. Each runs a shard. Rank 0 merges them, writes
/// the results and the evidence, and gives the report or the errors of all; the others give an empty run.
[[nodiscard]] Result<CampaignRun> run_campaign(const Result<Project>& project, const CampaignRequest& request,
                                               const Ranks& ranks);

}  // namespace warrant
