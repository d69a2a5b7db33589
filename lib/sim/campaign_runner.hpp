#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <warrant/sim/run_campaign.hpp>

#include "sim/block_runner.hpp"
#include "support/thread_team.hpp"

namespace warrant {

/// Spreads batches of scenarios over programs, blocks and threads. Its members throw Failure.
class CampaignRunner {
 public:
  /// Checks the whole campaign, and compiles nothing yet. It means to run about `runs` scenarios.
  CampaignRunner(const Model& model, const ScenarioSpace& space, const std::optional<SourceText>& detection,
                 const Obligations& obligations, const CampaignOptions& options, std::uint64_t runs);
  ~CampaignRunner();

  /// `on_progress` is told, by one thread at a time, how many of the scenarios are done. It may throw.
  void run(std::span<const Scenario> scenarios, std::span<ScenarioResult> results,
           const std::function<void(std::size_t)>& on_progress);

  /// The plan that holds every candidate.
  [[nodiscard]] const RunPlan& plan() const;

  /// A batch that keeps all threads busy, and is done in a few seconds.
  [[nodiscard]] std::size_t batch_size() const;

  /// That of the last batch; `automatic` before the first.
  [[nodiscard]] Backend backend() const { return backend_; }

 private:
  struct Variant;
  struct Task;

  Variant& variant_for(std::size_t combination);
  bool prepare(Variant& variant, Job& job) const;
  void add_tasks(Variant& variant, std::vector<Task>& tasks) const;
  void run_tasks(std::span<const Task> tasks, const std::function<void(std::size_t)>& on_progress);

  const Model& model_;
  const ScenarioSpace& space_;
  const std::optional<SourceText>& detection_;
  const Obligations& obligations_;
  const CampaignOptions& options_;
  std::uint64_t runs_;
  ThreadTeam team_;  ///< Outlives the variants, since a worker process ends with the thread that forked it.
  bool can_fork_ = false;
  std::unique_ptr<Variant> general_;
  std::vector<std::unique_ptr<Variant>> specialised_;  ///< By combination, if each gets a program of its own.
  std::vector<Job> jobs_;
  Backend backend_ = Backend::automatic;
};

}  // namespace warrant
