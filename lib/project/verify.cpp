#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <warrant/project/verify.hpp>
#include <warrant/support/files.hpp>

#include "project/analyst.hpp"
#include "project/assess.hpp"
#include "project/loader.hpp"
#include "project/run_case.hpp"
#include "project/run_picks.hpp"
#include "support/thread_team.hpp"

namespace warrant {
namespace detail {
namespace {

/// Runs the picked cases, and stores their records in few writes.
class CaseRunner {
 public:
  /// `known` has the stored records that an analysis may use.
  CaseRunner(std::vector<Pick> picks, CaseRecords known, ModelCache& models, Fingerprints& present,
             const Execution& execution)
      : picks_(std::move(picks)),
        known_(std::move(known)),
        analyst_(known_, present),
        models_(models),
        present_(present),
        execution_(execution),
        results_(picks_.size()),
        problems_(picks_.size()) {}

  /// Simulations run side by side, and then each campaign has all threads. Analyses use their measures, so come last.
  void run_all() {
    const auto is_serial = [&](std::size_t i) {
      return picks_[i].one->kind() == CaseKind::campaign || picks_[i].one->kind() == CaseKind::analysis;
    };
    ThreadTeam(usable_threads(execution_)).for_each(picks_.size(), [&](std::size_t i, std::size_t) {
      if (!is_serial(i)) run_one(i);
    });
    for (std::size_t i = 0; i < picks_.size(); ++i) {
      if (is_serial(i)) run_one(i);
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
      CaseRecord record = one.kind() == CaseKind::analysis
                              ? analyst_.run(one, models_, inner, problems_[i])
                              : run_case(one, models_.of(one), present_, inner, problems_[i]);
      results_[i] = record.result;
      finish(i, std::move(record));
    }
  }

  void finish(std::size_t i, std::optional<CaseRecord> record) {
    results_[i].picked_because = picks_[i].because;
    const std::scoped_lock lock(mutex_);
    if (record && present_.project().trade) known_[record->result.name] = *record;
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
  CaseRecords known_;
  Analyst analyst_;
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

RanCases run_picks(std::vector<Pick> picks, std::vector<const Case*> needed, ModelCache& models, Fingerprints& present,
                   const Execution& execution, Diagnostics& diagnostics) {
  const std::size_t picked = picks.size();
  for (const Pick& pick : picks) {
    if (pick.one->kind() != CaseKind::analysis) continue;
    std::ranges::copy(cases_behind(*pick.one, present), std::back_inserter(needed));
  }
  Diagnostics reported_later;
  CaseRecords known =
      needed.empty() ? CaseRecords() : read_evidence_store(present.project().artifacts, present, reported_later);
  for (const Case* const one : needed) {
    const auto stored = known.find(one->name);
    const bool serves = stored != known.end() && stored->second.result.outcome != CaseOutcome::error &&
                        differences(stored->second, present).empty();
    if (!serves && std::ranges::count(picks, one, &Pick::one) == 0) picks.push_back({one});
  }
  CaseRunner runner(std::move(picks), std::move(known), models, present, execution);
  const Result<> finished = attempt([&] { runner.run_all(); });
  RanCases ran{.records = runner.store(diagnostics)};
  finished.value();
  ran.results = runner.take_results(diagnostics);
  ran.results.resize(picked);
  return ran;
}

}  // namespace detail

Result<ProjectReport> verify(const Project& project, const VerifyOptions& options) {
  return attempt<ProjectReport>([&] {
    detail::protect_sources(project, options.junit);
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    detail::ModelCache models(present);
    std::vector<detail::Pick> picks = detail::pick_or_fail(options.selection, models, present, diagnostics);
    ProjectReport report{detail::extent_of(options.selection, picks, project)};
    detail::RanCases ran = detail::run_picks(std::move(picks), {}, models, present, options.execution, diagnostics);
    report.cases = std::move(ran.results);
    detail::append(diagnostics, write_file(detail::junit_path(project, options), to_junit(report)).diagnostics());
    return finish_report(std::move(report), ran.records, present, std::move(diagnostics));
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
