#include "sim/campaign_summary.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/campaign_runner.hpp"
#include "sim/obligations.hpp"
#include "sim/statistics.hpp"

namespace warrant {
namespace {

/// Why a requirement that failed nowhere still has not passed; empty if nothing stands in the way.
std::string obstacle_to_pass(const ScenarioSpace& space, const Tally& tally, const Tally::OfRequirement& requirement) {
  const std::uint64_t planned = std::max(space.runs, space.grid_size);
  if (tally.runs < planned) return fmt::format("only {} of the {} scenarios were run", tally.runs, planned);
  if (tally.errors > 0) return fmt::format("{} ended in an error", counted(tally.errors, "scenario"));
  if (requirement.unknown > 0)
    return fmt::format("in {} a value that it needs is undefined, an assumption is broken, or the model ended the run",
                       counted(requirement.unknown, "scenario"));
  const auto unused = static_cast<std::size_t>(std::ranges::find(tally.activations, 0) - tally.activations.begin());
  if (unused == tally.activations.size()) return {};
  const std::size_t shared = space.shared.faults.size();
  return fmt::format("the fault '{}' never became active",
                     (unused < shared ? space.shared.faults[unused] : space.candidates[unused - shared]).name);
}

/// Whether all, or none, of the probabilities in the interval meet the bound.
Verdict verdict_on_probability(ProbabilityBound bound, double low, double high) {
  const bool holds_at_low = compute(bound.comparison, low, bound.value) != 0;
  const bool holds_at_high = compute(bound.comparison, high, bound.value) != 0;
  if (holds_at_low != holds_at_high || (low < bound.value && bound.value < high)) return Verdict::untested;
  return holds_at_low ? Verdict::passed : Verdict::failed;
}

/// The points of a grid have no probability, so they may not be averaged over. All that counts against the bound might
/// have happened at one of them.
bool holds_at_each_point(ProbabilityBound bound, const CampaignInputs& inputs, const Tally::OfRequirement& own) {
  const std::uint64_t runs = inputs.space.runs;
  const std::uint64_t trials = runs / inputs.space.grid_size;
  const double low = lowest_rate(trials - std::min(trials, runs - own.held), trials, inputs.campaign.confidence);
  const double high = highest_rate(std::min(trials, runs - own.counts.failed), trials, inputs.campaign.confidence);
  return verdict_on_probability(bound, low, high) == Verdict::passed;
}

void decide(RequirementSummary& summary, const CampaignInputs& inputs, const Tally& tally,
            const Tally::OfRequirement& own, const Requirement& requirement) {
  const double confidence = inputs.campaign.confidence;
  // Scenarios that show nothing count against the requirement at the lower end, and for it at the upper.
  summary.pass_rate = tally.runs == 0 ? 0 : static_cast<double>(own.held) / static_cast<double>(tally.runs);
  summary.pass_rate_low = lowest_rate(own.held, tally.runs, confidence);
  summary.pass_rate_high = highest_rate(tally.runs - own.counts.failed, tally.runs, confidence);

  const Pattern* const pattern = std::get_if<Pattern>(&requirement.meaning);
  const bool is_probabilistic = pattern != nullptr && pattern->probability;
  if (!is_probabilistic && own.counts.failed > 0) {
    summary.verdict = Verdict::failed;
    summary.explanation = fmt::format("it fails in {} of {}; the first is number {}", own.counts.failed,
                                      counted(tally.runs, "scenario"), *own.counts.first_failure);
    return;
  }
  summary.explanation = obstacle_to_pass(inputs.space, tally, own);
  if (summary.explanation.empty() && own.counts.passed + own.counts.failed == 0)
    summary.explanation = "no scenario exercised it";
  if (summary.explanation.empty()) summary.verdict = Verdict::passed;
  if (!is_probabilistic || tally.runs < std::max(inputs.space.runs, inputs.space.grid_size)) return;

  if (!inputs.space.is_random()) {
    summary.verdict = Verdict::untested;
    summary.explanation = "nothing in this campaign is drawn at random, so its pass rate is no probability";
    return;
  }
  const Verdict verdict = verdict_on_probability(*pattern->probability, summary.pass_rate_low, summary.pass_rate_high);
  if (verdict != Verdict::failed && !summary.explanation.empty()) return;
  if (verdict == Verdict::passed && !holds_at_each_point(*pattern->probability, inputs, own)) {
    summary.verdict = Verdict::untested;
    summary.explanation =
        "it meets the bound over all scenarios together, but that does not show that it does at each point of the grid";
    return;
  }
  summary.verdict = verdict;
  summary.explanation = fmt::format("with {:g}% confidence it holds with a probability from {:.6g} to {:.6g}{}",
                                    100 * confidence, summary.pass_rate_low, summary.pass_rate_high,
                                    verdict == Verdict::untested ? ", which does not decide the bound" : "");
}

std::vector<std::vector<std::string>> minimal_cut_sets(const ScenarioSpace& space,
                                                       const std::set<std::size_t>& failing) {
  std::vector<std::vector<std::string>> cut_sets;
  if (failing.empty()) return cut_sets;
  std::vector<bool> holds_cut_set(space.combinations.size());
  for (std::size_t index = 0; index <= *failing.rbegin(); ++index) {
    const ScenarioSpace::Combination& combination = space.combinations[index];
    for (std::size_t left_out = 0; combination.size() > 1 && left_out < combination.size() && !holds_cut_set[index];
         ++left_out) {
      ScenarioSpace::Combination smaller = combination;
      smaller.erase(smaller.begin() + static_cast<std::ptrdiff_t>(left_out));
      holds_cut_set[index] = holds_cut_set[space.index_of(smaller)];
    }
    if (holds_cut_set[index] || !failing.contains(index)) continue;
    holds_cut_set[index] = true;
    std::vector<std::string>& names = cut_sets.emplace_back();
    for (const std::uint32_t candidate : combination) names.push_back(space.candidates[candidate].name);
  }
  return cut_sets;
}

std::size_t measure_index(const Experiment& experiment, const SourceText& name) {
  if (const auto index = find_measure(experiment, name.text)) return *index;
  fail("unknown-name", fmt::format("there is no measure '{}'", name.text), name.origin,
       suggest_measure(experiment, name.text));
}

WorstFaults worst_faults(const WorstFaultQuery& query, std::size_t measure, std::span<const FailureMode> modes) {
  const double sign = query.lowest ? 1 : -1;
  const auto extreme_of = [&](const FailureMode& mode) {
    return query.lowest ? mode.measures[measure].lowest : mode.measures[measure].highest;
  };
  WorstFaults worst{query.measure.text};
  for (const FailureMode& mode : modes) {
    const std::optional<Extreme> extreme = extreme_of(mode);
    if (extreme && (!worst.value || sign * extreme->value < sign * *worst.value)) worst.value = extreme->value;
    if (!extreme || mode.errors + mode.measures[measure].undefined > 0) worst.undefined.push_back(mode.fault);
  }
  for (const FailureMode& mode : modes) {
    const std::optional<Extreme> extreme = extreme_of(mode);
    if (extreme && std::abs(extreme->value - *worst.value) <= query.tolerance) worst.faults.push_back(mode.fault);
  }
  return worst;
}

/// Runs the first failures again without their candidates, to see whether the variables alone were the cause.
void look_for_other_causes(const CampaignInputs& inputs, const Tally& tally,
                           std::vector<RequirementSummary>& summaries) {
  constexpr std::size_t most_replays = 16;
  std::vector<std::optional<std::uint64_t>> suspects;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    summaries[i].fails_without_candidates = tally.requirements[i].failed_without_candidates > 0;
    suspects.push_back(summaries[i].counts.first_failure);
  }
  for (const FailureMode& mode : tally.failure_modes) {
    for (const VerdictCounts& counts : mode.requirements) suspects.push_back(counts.first_failure);
  }
  std::set<std::vector<double>> tried;
  Scenario scenario;
  for (const std::optional<std::uint64_t> number : suspects) {
    if (!number || tried.size() == most_replays) continue;
    inputs.space.make(*number, scenario);
    if (!tried.insert(scenario.values).second) continue;
    Campaign sound{inputs.space.experiment_of(*number)};
    sound.experiment.faults.resize(inputs.space.shared.faults.size());
    const ScenarioSpace alone(inputs.model, sound);
    const CampaignOptions options{.execution = {1}};
    ScenarioResult result;
    scenario.combination = 0;
    CampaignRunner(inputs.model, alone, sound.detection, inputs.obligations, options, 1)
        .run({&scenario, 1}, {&result, 1}, {});
    for (std::size_t i = 0; !result.is_error && i < summaries.size(); ++i) {
      summaries[i].fails_without_candidates |= result.requirements[i].verdict == Verdict::failed;
    }
  }
}

/// Lanes only know that a scenario went wrong. A replay says how.
std::string explain_error(const CampaignInputs& inputs, std::uint64_t scenario) {
  const Result<Run> replay = simulate(inputs.model, inputs.space.experiment_of(scenario));
  if (replay.has_value()) return fmt::format("scenario {}, which does not fail when it is replayed", scenario);
  const Diagnostic& first = replay.diagnostics().front();
  return fmt::format("scenario {}: {} ({})", scenario, first.message, to_string(first.where));
}

}  // namespace

void check_queries(const CampaignInputs& inputs) {
  for (const WorstFaultQuery& query : inputs.campaign.worst) {
    measure_index(inputs.space.shared, query.measure);
    if (inputs.space.candidates.empty())
      fail("bad-campaign", "there are no \"candidates\" to find the worst of", query.measure.origin);
    if (!(query.tolerance >= 0)) fail("bad-campaign", "a tolerance is 0 or more", query.measure.origin);
  }
  for (const ThresholdQuery& query : inputs.campaign.thresholds) {
    if (!std::isfinite(query.from - query.to) || query.from == query.to || !(query.tolerance.value_or(1) > 0)) {
      fail("bad-campaign", "a threshold needs two different ends and a tolerance above 0", query.variable.origin);
    }
  }
  if (inputs.campaign.detection && inputs.space.candidates.empty()) {
    fail("bad-campaign", "there are no \"candidates\" to detect", inputs.campaign.detection->origin);
  }
  if (inputs.obligations.requirements.empty() && inputs.space.shared.measures.empty() && !inputs.campaign.detection) {
    fail("checks-nothing", "this campaign has no requirement, measure or detection to evaluate",
         inputs.space.shared.where);
  }
}

CampaignReport summarise(const CampaignInputs& inputs, const Tally& tally, const CampaignOptions& options) {
  const ScenarioSpace& space = inputs.space;
  CampaignReport report{.runs = tally.runs,
                        .planned_runs = std::max(space.runs, space.grid_size),
                        .errors = tally.errors,
                        .first_error = tally.first_error ? explain_error(inputs, *tally.first_error) : "",
                        .dormant = tally.dormant,
                        .confidence = inputs.campaign.confidence,
                        .is_random = space.is_random(),
                        .has_detection = inputs.campaign.detection.has_value(),
                        .measures = tally.measures,
                        .failure_modes = tally.failure_modes};
  for (std::size_t i = 0; i < tally.requirements.size(); ++i) {
    const Tally::OfRequirement& own = tally.requirements[i];
    const Requirement& requirement = inputs.obligations.specification->requirements[inputs.obligations.requirements[i]];
    RequirementSummary& summary =
        report.requirements.emplace_back(RequirementSummary{.id = requirement.id, .counts = own.counts});
    decide(summary, inputs, tally, own, requirement);
    summary.cut_sets = minimal_cut_sets(space, own.failing_combinations);
  }
  if (!space.candidates.empty()) look_for_other_causes(inputs, tally, report.requirements);
  for (const WorstFaultQuery& query : inputs.campaign.worst) {
    report.worst.push_back(worst_faults(query, measure_index(space.shared, query.measure), tally.failure_modes));
  }
  if (tally.runs < space.runs) return report;
  for (const ThresholdQuery& query : inputs.campaign.thresholds) {
    const std::vector<Threshold> thresholds = find_thresholds(inputs, query, options);
    for (std::size_t i = 0; i < thresholds.size(); ++i) report.requirements[i].thresholds.push_back(thresholds[i]);
  }
  return report;
}

}  // namespace warrant
