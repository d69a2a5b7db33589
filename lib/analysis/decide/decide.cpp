#include "analysis/decide/decide.hpp"

#include <algorithm>
#include <future>

#include "analysis/decide/questions.hpp"
#include "support/thread_team.hpp"

namespace warrant::analysis {
namespace {

constexpr std::chrono::milliseconds time_between_reports{50};

/// Calls `work(i)` for each i below `count` on other threads, while this one reports progress and cancels.
void run_in_parallel(std::size_t count, const Execution& execution, std::atomic<bool>& is_cancelled,
                     const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> done = 0;
  const auto take_turn = [&](std::size_t i, std::size_t /*member*/) {
    if (is_cancelled) return;
    work(i);
    ++done;
  };
  execution.report(0, count);
  std::future<void> team =
      std::async(std::launch::async, [&] { ThreadTeam(usable_threads(execution)).for_each(count, take_turn); });
  try {
    while (team.wait_for(time_between_reports) != std::future_status::ready) execution.report(done, count);
    team.get();
    execution.report(count, count);
  } catch (...) {
    is_cancelled = true;
    throw;
  }
}

class Decider {
 public:
  Decider(const Specification& specification, const AnalysisOptions& options)
      : specification_(&specification), options_(&options), modeller_(specification, options.period) {}

  [[nodiscard]] std::atomic<bool>& is_cancelled() { return is_cancelled_; }

  [[nodiscard]] ComponentAnalysis analyze(const Group& group, Diagnostics& diagnostics) const {
    const Requirement& first = specification_->requirements[group.guarantees.front()];
    ComponentAnalysis report{group.name, first.component, first.project, ids(group.guarantees), ids(group.assumptions)};
    const auto obstacle = obstacle_to([&] {
      Subject subject = subject_for(group, diagnostics);
      static_cast<void>(subject.arena());
      decide_realizability(subject, report);
      decide_consistency(subject, report);
      decide_completeness(subject, report);
      find_needless_requirements(subject, report);
    });
    if (obstacle) report.satisfiable = report.consistent = report.realizable = report.complete = {.reason = *obstacle};
    return report;
  }

  [[nodiscard]] std::vector<GeneratedTest> test(const Group& group) const {
    std::vector<GeneratedTest> tests;
    const auto obstacle = obstacle_to([&] {
      Diagnostics reported_with_components;
      Subject subject = subject_for(group, reported_with_components);
      tests = generate_tests(subject);
    });
    if (obstacle) {
      for (std::string& id : ids(group.guarantees))
        tests.push_back({.requirement = std::move(id), .reason = *obstacle});
    }
    return tests;
  }

 private:
  [[nodiscard]] std::vector<std::string> ids(std::span<const std::size_t> indices) const {
    std::vector<std::string> ids(indices.size());
    std::ranges::transform(indices, ids.begin(), [&](std::size_t i) { return specification_->requirements[i].id; });
    return ids;
  }

  /// A missing period is the user's mistake; any other refusal of an observer only leaves the group undecided.
  [[nodiscard]] Subject subject_for(const Group& group, Diagnostics& diagnostics) const {
    if (!group.obstacle.empty()) throw Undecided(group.obstacle);
    try {
      return {*specification_, group, modeller_, *options_, is_cancelled_};
    } catch (const Failure& failure) {
      Diagnostic problem = failure.diagnostics().front();
      if (problem.code == "no-time") {
        problem.hint = "state the seconds per step with --period";
        diagnostics.push_back(problem);
      }
      throw Undecided(problem.message);
    }
  }

  const Specification* specification_;
  const AnalysisOptions* options_;
  Modeller modeller_;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace

Analysis decide(const Specification& specification, const Grouping& grouping, const AnalysisOptions& options,
                Diagnostics& diagnostics) {
  const std::size_t count = grouping.connected.size();
  Analysis analysis{std::vector<ComponentAnalysis>(count)};
  std::vector<Diagnostics> problems(count);
  const bool wants_tests = options.generate_tests || !options.test_folder.empty();
  std::vector<std::vector<GeneratedTest>> tests(wants_tests ? grouping.whole.size() : 0);

  Decider decider(specification, options);
  run_in_parallel(count + tests.size(), options.execution, decider.is_cancelled(), [&](std::size_t i) {
    if (i < count) {
      analysis.components[i] = decider.analyze(grouping.connected[i], problems[i]);
    } else {
      tests[i - count] = decider.test(grouping.whole[i - count]);
    }
  });
  for (Diagnostics& own : problems) std::ranges::move(own, std::back_inserter(diagnostics));
  for (std::vector<GeneratedTest>& own : tests) std::ranges::move(own, std::back_inserter(analysis.tests));
  return analysis;
}

}  // namespace warrant::analysis
