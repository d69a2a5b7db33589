#pragma once
#include <vector>

#include <warrant/sim/run_campaign.hpp>

#include "sim/tally.hpp"

namespace warrant {

/// The inputs of one campaign.
struct CampaignInputs {
  const Model& model;
  const Campaign& campaign;
  const Obligations& obligations;
  const ScenarioSpace& space;
};

/// Throws Failure for a question that cannot be answered, before any time is spent.
void check_queries(const CampaignInputs& inputs);

/// The verdicts, cut sets and worst faults that a tally shows. Thresholds are sought if it is the whole campaign's.
[[nodiscard]] CampaignReport summarise(const CampaignInputs& inputs, const Tally& tally,
                                       const CampaignOptions& options);

/// One for each of the obligations. Throws Failure.
[[nodiscard]] std::vector<Threshold> find_thresholds(const CampaignInputs& inputs, const ThresholdQuery& query,
                                                     const CampaignOptions& options);

}  // namespace warrant
