#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include <warrant/sim/batch.hpp>

#include "sim/campaign_runner.hpp"
#include "sim/model_log.hpp"
#include "sim/obligations.hpp"
#include "sim/rig.hpp"
#include "sim/tally.hpp"

namespace warrant {
namespace {

/// The rows of a batch, as scenarios of a campaign.
class BatchRows {
 public:
  BatchRows(const Model& model, const Experiment& experiment, const TypedTrace& rows)
      : table_(to_trace(rows).value()), campaign_{experiment}, combination_of_(rows.steps) {
    if (rows.steps == 0) fail("bad-batch", "a batch needs at least one scenario");
    const std::vector<Fault> faults = expand_faults(model.equations(), experiment.faults);
    switches_.resize(faults.size());
    for (const Trace::Column& column : table_.columns) {
      const auto fault = std::ranges::find(faults, column.name, &Fault::name);
      if (fault == faults.end()) {
        add_variable(column);
      } else {
        require_each(column, "1 or 0", [](double value) { return value == 0 || value == 1; });
        switches_[static_cast<std::size_t>(fault - faults.begin())] = &column;
      }
    }
    // Faults on one signal apply in their order, which holds only if all of them are candidates.
    if (variables_.size() < table_.columns.size()) {
      campaign_.candidates = faults;
      campaign_.experiment.faults.clear();
    }
    space_.emplace(model, campaign_);
    space_->runs = rows.steps;
    if (!campaign_.candidates.empty()) number_combinations();
  }
  BatchRows(const BatchRows&) = delete;
  BatchRows& operator=(const BatchRows&) = delete;

  [[nodiscard]] const ScenarioSpace& space() const { return *space_; }

  void make(std::size_t row, Scenario& scenario) const {
    scenario.number = row;
    scenario.combination = combination_of_[row];
    scenario.values.clear();
    for (const Variable& variable : campaign_.experiment.variables) scenario.values.push_back(variable.value);
    for (const auto& [index, column] : variables_) scenario.values[index] = column->values[row];
  }

 private:
  template <class Predicate>
  static void require_each(const Trace::Column& column, std::string_view wanted, Predicate is_good) {
    const auto bad = std::ranges::find_if_not(column.values, is_good);
    if (bad == column.values.end()) return;
    fail("bad-batch",
         fmt::format("'{}' is {} in scenario {}, but must be {}", column.name,
                     std::isnan(*bad) ? "missing" : format_number(*bad), bad - column.values.begin(), wanted));
  }

  void add_variable(const Trace::Column& column) {
    require_each(column, "a finite number", [](double value) { return std::isfinite(value); });
    std::vector<Variable>& variables = campaign_.experiment.variables;
    const auto same =
        std::ranges::find_if(variables, [&](const Variable& each) { return each.name.text == column.name; });
    variables_.emplace_back(static_cast<std::size_t>(same - variables.begin()), &column);
    (same != variables.end() ? *same : variables.emplace_back()) = {{column.name}, column.values.front()};
  }

  void number_combinations() {
    std::map<ScenarioSpace::Combination, std::size_t> numbers;
    ScenarioSpace::Combination present;
    space_->combinations.clear();
    for (std::size_t row = 0; row < combination_of_.size(); ++row) {
      present.clear();
      for (std::uint32_t fault = 0; fault < switches_.size(); ++fault) {
        if (switches_[fault] == nullptr || switches_[fault]->values[row] == 1) present.push_back(fault);
      }
      const auto [entry, is_new] = numbers.try_emplace(present, numbers.size());
      if (is_new) space_->combinations.push_back(present);
      combination_of_[row] = entry->second;
    }
  }

  Trace table_;
  Campaign campaign_;
  std::vector<std::pair<std::size_t, const Trace::Column*>> variables_;  ///< By their place in the experiment.
  std::vector<const Trace::Column*> switches_;                           ///< By fault; null if it is always present.
  std::vector<std::size_t> combination_of_;
  std::optional<ScenarioSpace> space_;
};

/// Fills a Batch, scenario by scenario.
class BatchCollector {
 public:
  BatchCollector(const Experiment& experiment, const Obligations& obligations, std::size_t scenarios) {
    batch_.errors.resize(scenarios);
    for (const Assignment& measure : experiment.measures) {
      batch_.measures.columns.push_back({measure.name.text, std::vector<double>(scenarios, NAN)});
    }
    NameMap<std::size_t> places;
    for (const std::size_t index : obligations.requirements) {
      const Requirement& requirement = obligations.specification->requirements[index];
      const auto [place, is_new] = places.try_emplace(requirement.id, places.size());
      if (is_new) {
        batch_.requirements.push_back(
            {requirement.id, std::vector<Verdict>(scenarios, Verdict::untested), std::vector<double>(scenarios, NAN)});
      }
      const Pattern* const pattern = std::get_if<Pattern>(&requirement.meaning);
      sources_.push_back({place->second, is_new, pattern != nullptr && pattern->probability});
    }
  }

  void add(const RunPlan& plan, std::size_t row, const ScenarioResult& result) {
    batch_.errors[row] = result.is_error ? 1 : 0;
    if (result.is_error) return;
    for (std::size_t i = 0; i < result.measures.size(); ++i)
      batch_.measures.columns[i].values[row] = result.measures[i];
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      const auto [place, is_first, is_probabilistic] = sources_[i];
      Batch::OfRequirement& own = batch_.requirements[place];
      const Verdict verdict = is_probabilistic ? Verdict::untested : credited_verdict(result, i);
      own.verdicts[row] = is_first ? verdict : std::min(own.verdicts[row], verdict);
      if (const std::optional<double> step = result.requirements[i].violation; step && verdict == Verdict::failed) {
        own.failure_times[row] = std::fmin(own.failure_times[row], plan.seconds_at(*step));
      }
    }
  }

  [[nodiscard]] Batch take() && { return std::move(batch_); }

 private:
  struct OfObligation {
    std::size_t place;      ///< In Batch::requirements.
    bool is_first;          ///< Of those with that place.
    bool is_probabilistic;  ///< One run cannot decide it.
  };

  Batch batch_;
  std::vector<OfObligation> sources_;
};

}  // namespace

Result<Batch> run_batch(const Model& model, const Experiment& experiment, const TypedTrace& scenarios,
                        const Obligations& obligations, const BatchOptions& options) {
  return attempt<Batch>([&] {
    if (obligations.requirements.empty() && experiment.measures.empty()) {
      fail("checks-nothing", "this batch has no requirement or measure to evaluate", experiment.where);
    }
    const std::size_t total = scenarios.steps;
    const BatchRows rows(model, experiment, scenarios);
    const Experiment& shared = rows.space().shared;
    const CampaignOptions how{.execution = options.execution, .backend = options.backend, .fork = options.fork};
    const std::optional<SourceText> no_detection;
    CampaignRunner runner(model, rows.space(), no_detection, obligations, how, total);
    for (std::size_t i = 0; i < shared.variables.size(); ++i) require_used(runner.plan().rig, shared, i);

    BatchCollector collector(shared, obligations, total);
    ModelLog log(runner.plan().rig);
    std::vector<Scenario> some;
    std::vector<ScenarioResult> results;
    for (std::size_t done = 0; done < total; done += some.size()) {
      const std::size_t rounds = (total - done - 1) / runner.batch_size() + 1;
      some.resize((total - done + rounds - 1) / rounds);
      results.resize(some.size());
      for (std::size_t i = 0; i < some.size(); ++i) rows.make(done + i, some[i]);
      runner.run(some, results, [&](std::size_t more) { options.execution.report(done + more, total); });
      for (std::size_t i = 0; i < some.size(); ++i) {
        collector.add(runner.plan(), done + i, results[i]);
        log.add(some[i], results[i]);
      }
    }
    return Result(std::move(collector).take(), std::move(log).take());
  });
}

void write_fields(JsonWriter& json, const Batch& batch) {
  json.field("scenarios", batch.errors.size()).field("errors", std::ranges::count(batch.errors, 1));
  json.key("measures").array(batch.measures.columns, [&](const Trace::Column& measure) { json.value(measure.name); });
  json.key("requirements").objects(batch.requirements, [&](const Batch::OfRequirement& requirement) {
    json.field("id", requirement.id);
    for (const Verdict verdict : {Verdict::passed, Verdict::failed, Verdict::untested}) {
      json.field(name_of(verdict), std::ranges::count(requirement.verdicts, verdict));
    }
  });
}

Judgement judge(const Batch& batch) {
  const auto has = [&](Verdict verdict) {
    return std::ranges::any_of(batch.requirements, [&](const Batch::OfRequirement& requirement) {
      return std::ranges::find(requirement.verdicts, verdict) != requirement.verdicts.end();
    });
  };
  const bool is_satisfied = std::ranges::count(batch.errors, 1) == 0 && !has(Verdict::failed) && has(Verdict::passed);
  return is_satisfied ? Judgement::satisfied : Judgement::unsatisfied;
}

}  // namespace warrant
