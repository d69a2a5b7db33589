#include "sim/tally.hpp"

#include <algorithm>
#include <cmath>

namespace warrant {
namespace {

template <class T, class Better>
void keep_best(std::optional<T>& best, const std::optional<T>& other, Better is_better) {
  if (other && (!best || is_better(*other, *best))) best = other;
}

void merge_into(VerdictCounts& counts, const VerdictCounts& more) {
  counts.passed += more.passed;
  counts.failed += more.failed;
  counts.untested += more.untested;
  keep_best(counts.first_failure, more.first_failure, std::less());
  keep_best(counts.time_to_violation, more.time_to_violation, std::less());
}

void merge_into(MeasureRange& range, const MeasureRange& more) {
  keep_best(range.lowest, more.lowest,
            [](Extreme a, Extreme b) { return std::pair(a.value, a.scenario) < std::pair(b.value, b.scenario); });
  keep_best(range.highest, more.highest,
            [](Extreme a, Extreme b) { return std::pair(-a.value, a.scenario) < std::pair(-b.value, b.scenario); });
  range.undefined += more.undefined;
}

void merge_into(std::uint64_t& count, std::uint64_t more) { count += more; }

void merge_into(Tally::OfRequirement& tally, const Tally::OfRequirement& more) {
  merge_into(tally.counts, more.counts);
  tally.unknown += more.unknown;
  tally.held += more.held;
  tally.failing_combinations.insert(more.failing_combinations.begin(), more.failing_combinations.end());
  tally.failed_without_candidates += more.failed_without_candidates;
}

void merge_into(FailureMode& mode, const FailureMode& more);

template <class T>
void merge_into(std::vector<T>& elements, const std::vector<T>& more) {
  for (std::size_t i = 0; i < elements.size(); ++i) merge_into(elements[i], more[i]);
}

void merge_into(FailureMode& mode, const FailureMode& more) {
  mode.runs += more.runs;
  mode.active += more.active;
  mode.errors += more.errors;
  mode.detected += more.detected;
  keep_best(mode.time_to_detection, more.time_to_detection, std::greater());
  merge_into(mode.requirements, more.requirements);
  merge_into(mode.measures, more.measures);
}

MeasureRange range_of(double value, std::uint64_t scenario) {
  if (std::isnan(value)) return {.undefined = 1};
  const Extreme only{value + 0.0, scenario};  // Adding 0 turns -0, which JSON does not keep, into 0.
  return {.lowest = only, .highest = only};
}

/// What became of a scenario's faults.
struct FaultHistory {
  bool has_active_candidate = false;
  double onset = INFINITY;  ///< The first start among its candidates, or among the shared faults if it has none.
  bool has_dormant = false;
  bool is_dormant_by_chance = true;  ///< Only faults that are left to chance stayed away.
};

ScenarioSpace::Combination candidates_begun_by(double step, const ScenarioSpace& space, const Scenario& scenario,
                                               const ScenarioResult& result) {
  const ScenarioSpace::Combination& combination = space.combinations[scenario.combination];
  ScenarioSpace::Combination begun;
  for (std::size_t i = 0; i < combination.size(); ++i) {
    const double start = result.fault_starts[space.shared.faults.size() + i];
    if (std::isfinite(start) && start <= step) begun.push_back(combination[i]);
  }
  return begun;
}

FaultHistory note_faults(const ScenarioSpace& space, const Scenario& scenario, const ScenarioResult& result,
                         std::vector<std::uint64_t>& activations) {
  const ScenarioSpace::Combination& combination = space.combinations[scenario.combination];
  const std::size_t shared = space.shared.faults.size();
  FaultHistory history;
  for (std::size_t i = 0; i < result.fault_starts.size(); ++i) {
    const Fault& fault = i < shared ? space.shared.faults[i] : space.candidates[combination[i - shared]];
    if (std::isinf(result.fault_starts[i])) {
      history.has_dormant = true;
      history.is_dormant_by_chance &= fault.starts_by_chance();
      continue;
    }
    ++activations[i < shared ? i : shared + combination[i - shared]];
    history.has_active_candidate |= i >= shared;
    if (i >= shared || combination.empty()) history.onset = std::min(history.onset, result.fault_starts[i]);
  }
  return history;
}

}  // namespace

Verdict credited_verdict(const ScenarioResult& result, std::size_t requirement) {
  const Verdict verdict = result.requirements[requirement].verdict;
  const bool has_dormant = std::ranges::any_of(result.fault_starts, [](double start) { return std::isinf(start); });
  return verdict == Verdict::passed && has_dormant ? Verdict::untested : verdict;
}

Tally::Tally(const ScenarioSpace& space, std::size_t requirement_count)
    : requirements(requirement_count), activations(space.shared.faults.size() + space.candidates.size()) {
  for (const Assignment& measure : space.shared.measures) measures.push_back({measure.name.text});
  for (const Fault& candidate : space.candidates) {
    failure_modes.push_back(
        {.fault = candidate.name, .requirements = std::vector<VerdictCounts>(requirement_count), .measures = measures});
  }
}

void Tally::add(const ScenarioSpace& space, const RunPlan& plan, const Scenario& scenario,
                const ScenarioResult& result) {
  ++runs;
  FailureMode* const mode =
      scenario.combination < failure_modes.size() ? &failure_modes[scenario.combination] : nullptr;
  if (mode != nullptr) ++mode->runs;
  if (result.is_error) {
    ++errors;
    keep_best(first_error, std::optional(scenario.number), std::less());
    if (mode != nullptr) ++mode->errors;
    return;
  }

  const FaultHistory history = note_faults(space, scenario, result, activations);
  dormant += history.has_dormant ? 1 : 0;
  const bool shows_mode = mode != nullptr && history.has_active_candidate;
  if (shows_mode) ++mode->active;
  if (shows_mode && std::isfinite(result.detection)) {
    ++mode->detected;
    keep_best(mode->time_to_detection, std::optional(plan.seconds_at(result.detection - history.onset)),
              std::greater());
  }
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const MeasureRange range = range_of(result.measures[i], scenario.number);
    merge_into(measures[i], range);
    if (shows_mode) merge_into(mode->measures[i], range);
  }
  for (std::size_t i = 0; i < requirements.size(); ++i) {
    const ScenarioResult::Judged& judged = result.requirements[i];
    OfRequirement& tally = requirements[i];
    VerdictCounts counts;
    if (judged.verdict == Verdict::failed) {
      counts = {.failed = 1, .first_failure = scenario.number};
      if (judged.violation >= history.onset)
        counts.time_to_violation = plan.seconds_at(*judged.violation - history.onset);
      const ScenarioSpace::Combination causes =
          candidates_begun_by(judged.violation.value_or(INFINITY), space, scenario, result);
      if (causes.empty()) {
        ++tally.failed_without_candidates;
      } else {
        tally.failing_combinations.insert(space.index_of(causes));
      }
    } else {
      ++(credited_verdict(result, i) == Verdict::passed ? counts.passed : counts.untested);
    }
    tally.unknown += judged.is_unknown ? 1 : 0;
    tally.held += judged.verdict == Verdict::passed && history.is_dormant_by_chance ? 1 : 0;
    merge_into(tally.counts, counts);
    if (mode != nullptr) merge_into(mode->requirements[i], counts);
  }
}

void Tally::merge(const Tally& other) {
  runs += other.runs;
  errors += other.errors;
  keep_best(first_error, other.first_error, std::less());
  dormant += other.dormant;
  merge_into(requirements, other.requirements);
  merge_into(measures, other.measures);
  merge_into(failure_modes, other.failure_modes);
  merge_into(activations, other.activations);
}

}  // namespace warrant
