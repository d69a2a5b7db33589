#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <warrant/project/verify.hpp>
#include <warrant/support/files.hpp>

#include "project/assess.hpp"
#include "project/loader.hpp"
#include "project/run_case.hpp"
#include "project/selection.hpp"
#include "support/thread_team.hpp"

namespace warrant {
namespace detail {
namespace {

/// Runs the picked cases, and stores their records in few writes.
class CaseRunner {
 public:
  CaseRunner(std::vector<Pick> picks, ModelCache& models, Fingerprints& present, const Execution& execution)
      : picks_(std::move(picks)),
        models_(models),
        present_(present),
        execution_(execution),
        results_(picks_.size()),
        problems_(picks_.size()) {}

  /// Simulations run side by side, and then each campaign has all threads.
  void run_all() {
    const auto is_campaign = [&](std::size_t i) { return picks_[i].one->kind() == CaseKind::campaign; };
    ThreadTeam(usable_threads(execution_)).for_each(picks_.size(), [&](std::size_t i, std::size_t) {
      if (!is_campaign(i)) run_one(i);
    });
    for (std::size_t i = 0; i < picks_.size(); ++i) {
      if (is_campaign(i)) run_one(i);
    }
  }

  /// Returns all that the store then holds.
  CaseRecords store(Diagnostics& diagnostics) {
    last_stored_ = Clock::now();
    return update_evidence_store(std::exchange(unstored_, {}), Precedence::replace, present_, diagnostics);
  }

  /// Cases that share a model share its errors, which are given once.
  std::vector<CaseResult> take_results(Diagnostics& diagnostics) {
    std::set<std::string> given;
    for (const Diagnostics& problems : problems_) {
      for (const Diagnostic& problem : problems) {
        if (given.insert(to_string(problem)).second) diagnostics.push_back(problem);
      }
    }
    return std::move(results_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// About as much finished work as a kill can lose.
  static constexpr std::chrono::seconds store_interval{5};

  void run_one(std::size_t i) {
    const Execution inner{execution_.threads, [this](std::uint64_t, std::uint64_t) { return may_go_on(); }};
    inner.report(0, 0);
    const Case& one = *picks_[i].one;
    if (one.kind() == CaseKind::integrity) {
      results_[i] = run_integrity_case(present_.project(), one);
      finish(i, std::nullopt);
    } else {
      CaseRecord record = run_case(one, models_.of(one), present_, inner, problems_[i]);
      results_[i] = record.result;
      finish(i, std::move(record));
    }
  }

  void finish(std::size_t i, std::optional<CaseRecord> record) {
    results_[i].picked_because = picks_[i].because;
    const std::scoped_lock lock(mutex_);
    if (record) unstored_.push_back(*std::move(record));
    ++done_;
  }

  bool may_go_on() {
    const std::scoped_lock lock(mutex_);
    if (!unstored_.empty() && Clock::now() - last_stored_ > store_interval) {
      Diagnostics reported_at_the_end;
      store(reported_at_the_end);
    }
    cancelled_ = cancelled_ || (execution_.progress && !execution_.progress(done_, picks_.size()));
    return !cancelled_;
  }

  const std::vector<Pick> picks_;
  ModelCache& models_;
  Fingerprints& present_;
  const Execution& execution_;
  std::vector<CaseResult> results_;
  std::vector<Diagnostics> problems_;

  std::mutex mutex_;
  std::vector<CaseRecord> unstored_;
  Clock::time_point last_stored_ = Clock::now();
  std::uint64_t done_ = 0;
  bool cancelled_ = false;
};

ProjectReport::Extent extent_of(const Selection& selection, const std::vector<Pick>& picks, const Project& project) {
  const bool takes_all = picks.empty() ? project.cases.empty() : picks.front().for_want_of_knowledge;
  const bool by_changes = selection.changed_since && !takes_all;
  const bool narrows = !selection.tags.empty() || !selection.names.empty() || selection.shard.count > 1 || by_changes;
  return narrows ? ProjectReport::Extent::selection : ProjectReport::Extent::whole_run;
}

std::filesystem::path junit_path(const Project& project, const VerifyOptions& options) {
  if (!options.junit.empty()) return options.junit;
  const Shard shard = options.selection.shard;
  return project.artifacts /
         (shard.count > 1 ? fmt::format("junit-{}-of-{}.xml", shard.index, shard.count) : "junit.xml");
}

/// The project's own errors may be why a selection is wrong, so they come with it.
std::vector<Pick> pick_or_fail(const Selection& selection, ModelCache& models, Fingerprints& present,
                               Diagnostics& diagnostics) {
  try {
    return pick_cases(selection, models, present, diagnostics);
  } catch (const Failure& failure) {
    append(diagnostics, failure.diagnostics());
    append(diagnostics, find_flaws(*present.project().graph));
    throw Failure(diagnostics);
  }
}

}  // namespace
}  // namespace detail

Result<ProjectReport> verify(const Project& project, const VerifyOptions& options) {
  return attempt<ProjectReport>([&] {
    detail::protect_sources(project, options.junit);
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    detail::ModelCache models(present);
    std::vector<detail::Pick> picks = detail::pick_or_fail(options.selection, models, present, diagnostics);
    ProjectReport report{detail::extent_of(options.selection, picks, project)};
    detail::CaseRunner runner(std::move(picks), models, present, options.execution);
    const Result<> ran = attempt([&] { runner.run_all(); });
    const detail::CaseRecords records = runner.store(diagnostics);
    ran.value();

    report.cases = runner.take_results(diagnostics);
    detail::append(diagnostics, write_file(detail::junit_path(project, options), to_junit(report)).diagnostics());
    return finish_report(std::move(report), records, present, std::move(diagnostics));
  });
}

Result<CaseList> list_cases(const Project& project, const Selection& selection) {
  return attempt<CaseList>([&] {
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    detail::ModelCache models(present);
    CaseList list;
    for (const detail::Pick& pick : detail::pick_or_fail(selection, models, present, diagnostics)) {
      CaseResult& listed = list.cases.emplace_back(detail::unexecuted_result(*pick.one));
      listed.picked_because = pick.because;
      for (const std::string& id : verified_by(project, listed.name)) listed.verdicts.push_back({.requirement = id});
    }
    return Result<CaseList>(std::move(list), std::move(diagnostics));
  });
}

}  // namespace warrant
