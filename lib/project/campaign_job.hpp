#pragma once
#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include <warrant/project/campaign.hpp>

#include "project/case_record.hpp"
#include "project/checklist.hpp"

namespace warrant::detail {

/// A project's campaign, ready to run, and its files among the artifacts. Those lie in a folder that is named after
/// all that the campaign rests on, so what an earlier version of it left behind is never picked up.
class CampaignJob {
 public:
  /// Throws Failure if the campaign, its model or a requirement that it checks has an error.
  CampaignJob(const Case& one, const LoadedModel& model, Fingerprints& present, std::optional<std::uint64_t> runs);

  /// Leaves a tally if it is a shard, a checkpoint if it is cut short, and otherwise nothing.
  [[nodiscard]] Result<CampaignRun> run(CampaignOptions options) const;

  [[nodiscard]] Result<CampaignReport> merge(std::span<const Source> tallies) const;

  /// The tallies of finished shards: a full set if there is one, else the set that is most nearly full.
  [[nodiscard]] std::vector<Source> find_tallies(std::span<const std::filesystem::path> other_artifacts) const;

  /// Stores the report of a whole campaign for readers, and as evidence if it is that; or else says why it is not.
  void keep_evidence(const CampaignReport& report, Diagnostics& diagnostics) const;

  [[nodiscard]] std::filesystem::path file_of(Shard shard, std::string_view extension) const;

 private:
  const Case& case_;
  const LoadedModel& model_;
  Fingerprints& present_;
  Checklist checklist_;
  Campaign campaign_;
  std::filesystem::path folder_;  ///< From the artifacts.
};

/// Runs `work` on the campaign that the request names.
[[nodiscard]] Result<CampaignRun> with_job(const Project& project, const CampaignRequest& request,
                                           const std::function<CampaignRun(const CampaignJob&, Diagnostics&)>& work);

}  // namespace warrant::detail
