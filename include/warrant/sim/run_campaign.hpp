#pragma once
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include <warrant/engine/program.hpp>
#include <warrant/sim/campaign.hpp>
#include <warrant/sim/campaign_report.hpp>
#include <warrant/sim/simulate.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// None of these changes a scenario's result.
struct CampaignOptions {
  Execution execution;  ///< Progress counts scenarios.
  Backend backend = Backend::automatic;
  bool fork = true;  ///< Scenarios that share a history take it from one run.
  Shard shard;       ///< Shards are consecutive ranges of scenarios.

  /// If set, a CSV file with one row for each scenario, in order. It appears when the run is complete.
  std::filesystem::path results;

  /// If set, progress is saved here from time to time, and a run of the very same campaign, shard and results file
  /// that was cut short goes on from it. At the end it holds the shard's tally, for merge_campaign.
  std::filesystem::path checkpoint;
};

struct CampaignRun {
  CampaignReport report;
  std::string tally;          ///< Versioned JSON text, for merge_campaign.
  std::uint64_t resumed = 0;  ///< Scenarios that the checkpoint already held.
};

/// Runs the scenarios in blocks, with the requirements and measures evaluated inside the lanes. Memory does not grow
/// with their number. The verdict of a shard is never `passed`: merge the shards for that.
[[nodiscard]] Result<CampaignRun> run_campaign(const Model& model, const Campaign& campaign,
                                               const Obligations& obligations, const CampaignOptions& options = {});

/// The report of the whole campaign from the tallies of all its shards, in any order. A tally that is missing, given
/// twice, unfinished or from other inputs is an error.
[[nodiscard]] Result<CampaignReport> merge_campaign(const Model& model, const Campaign& campaign,
                                                    const Obligations& obligations, std::span<const Source> tallies);

/// The report's fields and `resumed`.
void write_fields(JsonWriter& json, const CampaignRun& run);
[[nodiscard]] inline Judgement judge(const CampaignRun& run) { return judge(run.report); }

}  // namespace warrant
