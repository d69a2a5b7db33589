#include "sim/campaign_runner.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "sim/external_runner.hpp"

namespace warrant {

/// A program with some or all of the candidates in it.
struct CampaignRunner::Variant {
  Variant(const CampaignRunner& campaign, std::span<const std::uint32_t> candidates)
      : owner(campaign),
        experiment(owner.space_.experiment_with(candidates)),
        program(make_program(experiment)),
        runners(owner.team_.size()),
        external_runners(owner.team_.size()) {
    RunPlan& plan = program.plan;
    std::vector<Expr> wanted;
    wanted.reserve(plan.rig.faults.size() + plan.open_preconditions.size());
    for (const Rig::RiggedFault& fault : plan.rig.faults) wanted.push_back(plan.lower(fault.earliest_start));
    wanted.insert(wanted.end(), plan.open_preconditions.begin(), plan.open_preconditions.end());
    setup = Evaluator(plan.system.graph, wanted);
    // Parameters are made in the order of their nodes.
    for (const Expr variable : setup.variables()) {
      setup_parameters.push_back(static_cast<std::size_t>(std::ranges::lower_bound(plan.system.parameters, variable) -
                                                          plan.system.parameters.begin()));
    }
  }

  [[nodiscard]] LaneProgram make_program(const Experiment& of) const {
    return {owner.model_, of, owner.space_.shared.faults.size(), owner.detection_, owner.obligations_};
  }

  void run(std::size_t thread, std::span<Job* const> block, std::uint64_t fork_step,
           const std::function<void()>& while_waiting) {
    if (program.first_wiring.parts.empty()) {
      if (!runners[thread]) runners[thread] = std::make_unique<BlockRunner>(program);
      runners[thread]->run(block, fork_step);
      return;
    }
    if (!external_runners[thread]) {
      external_runners[thread] =
          std::make_unique<ExternalRunner>(program, owner.model_.containment(), [this](double stop) {
            Experiment shortened = experiment;
            shortened.stop = stop;
            std::unique_ptr<LaneProgram> shorter(new LaneProgram(make_program(shortened)));
            shorter->compile(Backend::scalar, 1);
            return shorter;
          });
    }
    external_runners[thread]->run(*block.front(), fork_step, while_waiting);
  }

  const CampaignRunner& owner;
  Experiment experiment;
  LaneProgram program;
  Evaluator setup;  ///< The earliest start of each fault, then the open preconditions.
  std::vector<std::size_t> setup_parameters;
  std::vector<double> parameters;
  std::vector<double> setup_values;
  std::vector<Job*> jobs;
  std::vector<std::unique_ptr<BlockRunner>> runners;  ///< By thread, as is the next.
  std::vector<std::unique_ptr<ExternalRunner>> external_runners;
};

struct CampaignRunner::Task {
  Variant* variant;
  std::span<Job* const> jobs;
  std::uint64_t fork_step;
};

CampaignRunner::CampaignRunner(const Model& model, const ScenarioSpace& space,
                               const std::optional<SourceText>& detection, const Obligations& obligations,
                               const CampaignOptions& options, std::uint64_t runs)
    : model_(model),
      space_(space),
      detection_(detection),
      obligations_(obligations),
      options_(options),
      runs_(runs),
      team_(usable_threads(options.execution)) {
  can_fork_ = options.fork && std::ranges::all_of(model.equations().externals, [](const ExternalPart& part) {
                return part.model->description().can_save;
              });
  std::vector<std::uint32_t> all(space.candidates.size());
  std::iota(all.begin(), all.end(), 0);
  general_ = std::make_unique<Variant>(*this, all);

  // A program without the other candidates is smaller, and its sound parts can merge. That pays if it is used enough.
  constexpr std::size_t most_programs = 64;
  constexpr double steps_that_repay_a_program = 2e7;
  const std::size_t combinations = space.combinations.size();
  const double steps = static_cast<double>(runs) * static_cast<double>(plan().last_step + 1);
  if (combinations > 1 && combinations <= most_programs &&
      steps >= steps_that_repay_a_program * static_cast<double>(combinations)) {
    specialised_.resize(combinations);
  }
}

CampaignRunner::~CampaignRunner() = default;

const RunPlan& CampaignRunner::plan() const { return general_->program.plan; }

std::size_t CampaignRunner::batch_size() const {
  constexpr double operations_a_thread = 5e10;
  constexpr std::size_t external_runs_a_thread = 256;  // Nothing says what a step of theirs costs.
  if (!model_.equations().externals.empty()) return team_.size() * external_runs_a_thread;
  const double operations = static_cast<double>(plan().system.graph.size()) * static_cast<double>(plan().last_step + 1);
  return std::min<std::size_t>(team_.size(), 16) *
         static_cast<std::size_t>(std::clamp(operations_a_thread / operations, 256.0, 8192.0));
}

CampaignRunner::Variant& CampaignRunner::variant_for(std::size_t combination) {
  std::unique_ptr<Variant>& variant = specialised_.empty() ? general_ : specialised_[combination];
  if (!variant) variant = std::make_unique<Variant>(*this, space_.combinations[combination]);
  if (!variant->program.first_pass)
    variant->program.compile(options_.backend, runs_ / std::max<std::size_t>(specialised_.size(), 1));
  backend_ = variant->program.first_pass->backend();
  return *variant;
}

/// Returns false if the scenario's parameters make no sense.
bool CampaignRunner::prepare(Variant& variant, Job& job) const {
  const RunPlan& run_plan = variant.program.plan;
  const Rig& rig = run_plan.rig;
  const std::size_t shared = space_.shared.faults.size();
  const ScenarioSpace::Combination& combination = space_.combinations[job.scenario->combination];
  job.faults.resize(shared + combination.size());
  std::iota(job.faults.begin(), job.faults.end(), 0);
  for (std::size_t i = 0; specialised_.empty() && i < combination.size(); ++i)
    job.faults[shared + i] = shared + combination[i];

  variant.parameters.assign(run_plan.system.parameters.size(), 0);
  variant.parameters[run_plan.parameter_of(rig.scenario)] = static_cast<double>(job.scenario->number);
  for (std::size_t i = 0; i < rig.knobs.size(); ++i)
    variant.parameters[run_plan.parameter_of(rig.knobs[i].variable)] = job.scenario->values[i];
  for (const std::size_t fault : job.faults) variant.parameters[run_plan.parameter_of(rig.faults[fault].armed)] = 1;
  variant.setup_values.clear();
  for (const std::size_t parameter : variant.setup_parameters)
    variant.setup_values.push_back(variant.parameters[parameter]);
  const std::span<const double> setup = variant.setup.evaluate(variant.setup_values);
  if (std::ranges::count(setup.subspan(rig.faults.size()), 0.0) > 0) return false;

  auto fork_step = static_cast<double>(can_fork_ && !job.faults.empty() ? run_plan.last_step : 0);
  for (const std::size_t fault : job.faults) fork_step = std::min(fork_step, setup[fault]);
  job.fork_step = static_cast<std::uint64_t>(fork_step);
  return true;
}

/// Scenarios with one history fork from it in the order of their first faults, if there are enough of them to pay for
/// the trunk. The others start from the beginning.
void CampaignRunner::add_tasks(Variant& variant, std::vector<Task>& tasks) const {
  std::vector<Job*>& jobs = variant.jobs;
  const std::size_t lanes = variant.program.first_pass->lanes();
  const auto add_blocks = [&](std::span<Job* const> some, bool fork) {
    for (std::size_t first = 0; first < some.size(); first += lanes) {
      tasks.push_back(
          {&variant, some.subspan(first, std::min(lanes, some.size() - first)), fork ? some[first]->fork_step : 0});
    }
  };
  const auto by_history = [&](const Job* a, const Job* b) {
    return history_precedes(plan().rig, a->scenario->values, b->scenario->values);
  };
  auto unplaced = jobs.begin();
  if (std::ranges::any_of(jobs, [](const Job* job) { return job->fork_step > 0; })) {
    std::stable_sort(jobs.begin(), jobs.end(), [](const Job* a, const Job* b) { return a->fork_step < b->fork_step; });
    std::stable_sort(jobs.begin(), jobs.end(), by_history);
    for (auto group = jobs.begin(); group != jobs.end();) {
      const auto end = std::upper_bound(group, jobs.end(), *group, by_history);
      if (static_cast<std::size_t>(end - group) >= 2 * lanes) {
        add_blocks({unplaced, group}, false);
        add_blocks({group, end}, true);
        unplaced = end;
      }
      group = end;
    }
  }
  add_blocks({unplaced, jobs.end()}, false);
}

void CampaignRunner::run_tasks(std::span<const Task> tasks, const std::function<void(std::size_t)>& on_progress) {
  std::atomic<std::size_t> done = 0;
  std::mutex reporting;
  const std::function<void()> report = [&] {
    if (const std::unique_lock lock(reporting, std::try_to_lock); lock && on_progress) on_progress(done);
  };
  team_.for_each(tasks.size(), [&](std::size_t index, std::size_t thread) {
    const Task& task = tasks[index];
    task.variant->run(thread, task.jobs, task.fork_step, report);
    done += task.jobs.size();
    report();
  });
}

void CampaignRunner::run(std::span<const Scenario> scenarios, std::span<ScenarioResult> results,
                         const std::function<void(std::size_t)>& on_progress) {
  jobs_.resize(scenarios.size());
  std::vector<Variant*> used;
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    Variant& variant = variant_for(scenarios[i].combination);
    if (std::ranges::find(used, &variant) == used.end()) used.emplace_back(&variant)->jobs.clear();
    jobs_[i].scenario = &scenarios[i];
    jobs_[i].result = &results[i];
    results[i].is_error = results[i].is_invalid = !prepare(variant, jobs_[i]);
    if (!results[i].is_error) variant.jobs.push_back(&jobs_[i]);
  }
  std::vector<Task> tasks;
  for (Variant* variant : used) add_tasks(*variant, tasks);
  run_tasks(tasks, on_progress);
}

}  // namespace warrant
