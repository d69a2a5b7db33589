#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/campaign_runner.hpp"
#include "sim/campaign_summary.hpp"
#include "sim/obligations.hpp"
#include "sim/statistics.hpp"

namespace warrant {
namespace {

/// Scans a range, then the first stretch of it in which a requirement starts to fail, and so on. Unlike bisection,
/// this fills the lanes, and finds the first of several crossings unless two lie within one stretch.
class ThresholdSearch {
 public:
  ThresholdSearch(const CampaignInputs& inputs, const ThresholdQuery& query, const CampaignOptions& options)
      : query_(query),
        options_(options),
        campaign_(with_variable(inputs.space.shared, query)),
        space_(inputs.model, campaign_),
        runner_(inputs.model, space_, campaign_.detection, inputs.obligations, options, 4 * points) {
    require_used(runner_.plan().rig, space_.shared, space_.shared.variables.size() - 1);
  }

  Threshold find(std::size_t requirement) {
    const double tolerance = query_.tolerance.value_or(1e-6 * std::abs(query_.to - query_.from));
    Threshold threshold{query_.variable.text};
    for (double from = query_.from, to = query_.to;; from = *threshold.holds_at, to = *threshold.fails_at) {
      scan(from, to);
      // A run that diverges does not meet the requirement either.
      const auto failing = static_cast<std::size_t>(
          std::ranges::find_if(results_,
                               [&](const ScenarioResult& result) {
                                 return result.is_error ||
                                        result.requirements[requirement].verdict == Verdict::failed ||
                                        result.requirements[requirement].is_unknown;
                               }) -
          results_.begin());
      if (failing < points && results_[failing].is_invalid) {
        fail("bad-campaign",
             fmt::format("the search came to {} = {}, at which the model cannot run", query_.variable.text,
                         format_number(point(from, to, failing))),
             query_.variable.origin, "choose other ends");
      }
      if (failing > 0) threshold.holds_at = point(from, to, failing - 1);
      if (failing < points) threshold.fails_at = point(from, to, failing);
      if (!threshold.holds_at || !threshold.fails_at) return threshold;
      const double width = std::abs(*threshold.fails_at - *threshold.holds_at);
      if (width <= tolerance || width >= std::abs(to - from)) return threshold;
    }
  }

 private:
  static constexpr std::size_t points = 64;

  /// The variable comes last.
  static Campaign with_variable(Experiment experiment, const ThresholdQuery& query) {
    std::erase_if(experiment.variables, [&](const Variable& each) { return each.name.text == query.variable.text; });
    experiment.variables.push_back({query.variable, query.from});
    return {std::move(experiment)};
  }

  [[nodiscard]] double point(double from, double to, std::size_t index) const {
    const Equations& equations = runner_.plan().rig.equations;
    const Expr target = equations.find(query_.variable.text);
    const double value = spread(from, to, index, points);
    return target && equations.graph.type(target) != Type::real ? std::round(value) : value;
  }

  void scan(double from, double to) {
    if (scanned_ == std::pair(from, to)) return;
    std::vector<Scenario> scenarios(points);
    for (std::size_t i = 0; i < points; ++i) {
      space_.make(0, scenarios[i]);
      scenarios[i].values.back() = point(from, to, i);
    }
    runner_.run(scenarios, results_, [&](std::size_t done) { options_.execution.report(done, points); });
    scanned_ = {from, to};
  }

  const ThresholdQuery& query_;
  const CampaignOptions& options_;
  Campaign campaign_;
  ScenarioSpace space_;
  CampaignRunner runner_;
  std::vector<ScenarioResult> results_{points};
  std::optional<std::pair<double, double>> scanned_;
};

}  // namespace

std::vector<Threshold> find_thresholds(const CampaignInputs& inputs, const ThresholdQuery& query,
                                       const CampaignOptions& options) {
  ThresholdSearch search(inputs, query, options);
  std::vector<Threshold> thresholds;
  thresholds.reserve(inputs.obligations.requirements.size());
  for (std::size_t i = 0; i < inputs.obligations.requirements.size(); ++i) thresholds.push_back(search.find(i));
  return thresholds;
}

}  // namespace warrant
