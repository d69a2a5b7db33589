#include "sim/scenario_space.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "sim/rig.hpp"
#include "sim/statistics.hpp"

namespace warrant {
namespace {

bool is_drawn(const Factor& factor) { return factor.kind != Factor::Kind::values && factor.kind != Factor::Kind::even; }

double quantile(const Factor& factor, double probability) {
  const double first = factor.numbers[0];
  const double second = factor.numbers[1];
  if (factor.kind == Factor::Kind::normal) return first + second * normal_quantile(probability);
  if (factor.kind == Factor::Kind::log_uniform)
    return first * compute(Op::exp, probability * compute(Op::log, second / first));
  return first + (second - first) * probability;
}

}  // namespace

ScenarioSpace::ScenarioSpace(const Model& model, const Campaign& campaign)
    : shared(campaign.experiment), campaign_(&campaign) {
  // Expanded together, so that no two have one name.
  const std::size_t always = expand_faults(model.equations(), shared.faults).size();
  shared.faults.insert(shared.faults.end(), campaign.candidates.begin(), campaign.candidates.end());
  shared.faults = expand_faults(model.equations(), shared.faults);
  candidates.assign(shared.faults.begin() + static_cast<std::ptrdiff_t>(always), shared.faults.end());
  shared.faults.resize(always);

  add_combinations();
  add_list();
  for (const Factor& factor : campaign.factors) add_factor(factor);
  const bool has_natural_size =
      std::ranges::all_of(campaign.factors, [](const Factor& each) { return each.kind == Factor::Kind::values; });
  if (!campaign.runs && !has_natural_size)
    fail("bad-campaign", "this campaign needs a number of \"runs\"", shared.where);
  runs = campaign.runs.value_or(grid_size);
  if (runs == 0 || runs > max_campaign_runs) {
    fail("bad-campaign", fmt::format("a campaign has from 1 to {} runs", max_campaign_runs), shared.where);
  }
  if (!(campaign.confidence > 0) || campaign.confidence >= 1) {
    fail("bad-campaign", "the confidence must lie between 0 and 1, as 0.95 does", shared.where);
  }
}

void ScenarioSpace::add_combinations() {
  if (campaign_->order == 0) fail("bad-campaign", "the order of a campaign is 1 or more", shared.where);
  combinations.emplace_back();
  for (std::size_t next = 0; next < combinations.size() && combinations[next].size() < campaign_->order; ++next) {
    const Combination base = combinations[next];
    for (std::uint32_t added = base.empty() ? 0 : base.back() + 1; added < candidates.size(); ++added) {
      combinations.emplace_back(base).push_back(added);
    }
    if (combinations.size() > max_fault_combinations + 1) {
      fail("too-large",
           fmt::format("{} up to order {} make more than {} combinations", counted(candidates.size(), "candidate"),
                       campaign_->order, max_fault_combinations),
           shared.where);
    }
  }
  if (!candidates.empty()) combinations.erase(combinations.begin());
  widen_grid(combinations.size());
}

void ScenarioSpace::add_list() {
  if (campaign_->list.empty()) return;
  const std::vector<Variable>& first = campaign_->list.front();
  shared.variables.insert(shared.variables.end(), first.begin(), first.end());
  for (const std::vector<Variable>& row : campaign_->list) {
    std::vector<double>& values = rows_.emplace_back();
    for (const Variable& wanted : first) {
      const auto found =
          std::ranges::find_if(row, [&](const Variable& each) { return each.name.text == wanted.name.text; });
      if (found != row.end()) values.push_back(found->value);
    }
    if (values.size() != first.size() || row.size() != first.size()) {
      fail("bad-campaign", fmt::format("row {} of the list has other names than its first row", rows_.size()),
           row.empty() ? shared.where : row.front().name.origin);
    }
  }
  widen_grid(rows_.size());
}

void ScenarioSpace::add_factor(const Factor& factor) {
  const auto require = [&](bool holds, std::string_view need) {
    if (!holds) fail("bad-factor", fmt::format("'{}' needs {}", factor.name.text, need), factor.name.origin);
  };
  const std::vector<double>& numbers = factor.numbers;
  require(std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }), "finite numbers");
  if (factor.kind == Factor::Kind::values) {
    require(!numbers.empty(), "at least one value");
    widen_grid(numbers.size());
  } else {
    require(numbers.size() == 2, "two numbers");
    require(factor.kind != Factor::Kind::normal || numbers[1] >= 0, "a standard deviation of 0 or more");
    require(factor.kind != Factor::Kind::log_uniform || (numbers[0] > 0 && numbers[1] > 0), "bounds above 0");
  }
  shared.variables.push_back({factor.name, factor.kind == Factor::Kind::values ? numbers[0] : quantile(factor, 0.5)});
  // Keyed by name, so that adding a factor leaves the draws of the others as they were.
  keys_.push_back(
      compute(Op::random, static_cast<double>(hash_of(factor.name.text).low >> 12U), static_cast<double>(shared.seed)));
}

void ScenarioSpace::widen_grid(std::size_t points) {
  if (points > max_campaign_runs / grid_size) {
    fail("too-large", fmt::format("this grid has more than {} points", max_campaign_runs), shared.where);
  }
  grid_size *= points;
}

double ScenarioSpace::draw(std::size_t factor, std::uint64_t number) const {
  const double uniform = compute(Op::random, keys_[factor], static_cast<double>(number));
  if (campaign_->sampling == Campaign::Sampling::monte_carlo) return uniform;
  const auto stratum = static_cast<double>(shuffled(number, runs, -keys_[factor]));
  return std::min((stratum + uniform) / static_cast<double>(runs), std::nextafter(1.0, 0.0));
}

void ScenarioSpace::make(std::uint64_t number, Scenario& scenario) const {
  std::uint64_t point = number;
  const auto coordinate = [&](std::size_t points) { return std::exchange(point, point / points) % points; };
  scenario.number = number;
  scenario.combination = coordinate(combinations.size());
  scenario.values.clear();
  for (const Variable& fixed : campaign_->experiment.variables) scenario.values.push_back(fixed.value);
  if (!rows_.empty()) {
    const std::vector<double>& row = rows_[coordinate(rows_.size())];
    scenario.values.insert(scenario.values.end(), row.begin(), row.end());
  }
  for (std::size_t i = 0; i < campaign_->factors.size(); ++i) {
    const Factor& factor = campaign_->factors[i];
    if (is_drawn(factor)) {
      scenario.values.push_back(quantile(factor, draw(i, number)));
    } else if (factor.kind == Factor::Kind::even) {
      scenario.values.push_back(spread(factor.numbers[0], factor.numbers[1], number, runs));
    } else {
      scenario.values.push_back(factor.numbers[coordinate(factor.numbers.size())]);
    }
  }
}

Experiment ScenarioSpace::experiment_with(std::span<const std::uint32_t> combination) const {
  Experiment experiment = shared;
  for (const std::uint32_t candidate : combination) experiment.faults.push_back(candidates[candidate]);
  return experiment;
}

Experiment ScenarioSpace::experiment_of(std::uint64_t number) const {
  if (number >= runs)
    fail("unknown-scenario", fmt::format("the scenarios are numbered from 0 to {}", runs - 1), shared.where);
  Scenario scenario;
  make(number, scenario);
  Experiment experiment = experiment_with(combinations[scenario.combination]);
  experiment.scenario = number;
  for (std::size_t i = 0; i < scenario.values.size(); ++i) experiment.variables[i].value = scenario.values[i];
  return experiment;
}

std::size_t ScenarioSpace::index_of(const Combination& combination) const {
  const auto comes_before = [](const Combination& a, const Combination& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  };
  return static_cast<std::size_t>(std::ranges::lower_bound(combinations, combination, comes_before) -
                                  combinations.begin());
}

bool ScenarioSpace::is_random() const {
  const auto draws = [](const Fault& fault) { return fault.starts_by_chance() || fault.kind == Fault::Kind::noise; };
  return std::ranges::any_of(campaign_->factors, is_drawn) || std::ranges::any_of(shared.faults, draws) ||
         std::ranges::any_of(candidates, draws);
}

Result<Experiment> scenario_of(const Model& model, const Campaign& campaign, std::uint64_t number) {
  return attempt<Experiment>([&] { return ScenarioSpace(model, campaign).experiment_of(number); });
}

}  // namespace warrant
