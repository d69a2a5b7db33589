#include "project/run_case.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <boost/algorithm/string/erase.hpp>
#include <fmt/core.h>

#include "project/campaign_job.hpp"
#include "project/campaign_store.hpp"
#include "project/checklist.hpp"
#include "project/loader.hpp"
#include "support/file_error.hpp"

namespace warrant::detail {
namespace {

/// How some statements fared together: the worst outcome, and why any did not pass.
struct Tally {
  CaseOutcome outcome = CaseOutcome::passed;
  std::vector<std::string> details;

  void add(CaseOutcome other, std::string detail) {
    outcome = std::min(outcome, other);
    if (other != CaseOutcome::passed) details.push_back(std::move(detail));
  }
};

/// What a run or a campaign showed.
struct Showing {
  std::vector<Finding> findings;  ///< In the order of the checklist.
  Tally conditions;               ///< Whether the run was a fair test at all.
};

CaseOutcome case_outcome(Verdict verdict) {
  if (verdict == Verdict::passed) return CaseOutcome::passed;
  return verdict == Verdict::failed ? CaseOutcome::failed : CaseOutcome::untested;
}

void settle(Evidence& verdict, const Tally& tally) {
  constexpr std::array outcomes{EvidenceOutcome::error, EvidenceOutcome::failed, EvidenceOutcome::untested,
                                EvidenceOutcome::passed};
  verdict.outcome = outcomes.at(static_cast<std::size_t>(tally.outcome));
  verdict.detail = join(tally.details, "; ");
}

void settle_as_error(CaseResult& result, const Diagnostics& diagnostics, const Project& project) {
  Tally errors;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::error) errors.add(CaseOutcome::error, portable_line(diagnostic, project));
  }
  for (Evidence& verdict : result.verdicts) settle(verdict, errors);
  result.outcome = CaseOutcome::error;
  result.details = std::move(errors.details);
}

void check_baseline(const Baseline& baseline, const std::vector<Measure>& measures, Tally& tally) {
  const auto measure = std::ranges::find(measures, baseline.measure.text, &Measure::name);
  const std::optional<double> value = measure != measures.end() ? measure->value : std::nullopt;
  if (value && std::abs(*value - baseline.value) <= baseline.tolerance) return;
  tally.add(CaseOutcome::failed,
            fmt::format("{} is {}, not {} ± {}", baseline.measure.text, value ? format_number(*value) : "undefined",
                        format_number(baseline.value), format_number(baseline.tolerance)));
}

/// Gives the case its outcome and each linked requirement its verdict.
void settle_case(CaseResult& result, const Case& one, const Project& project, const Checklist& checklist,
                 const Showing& showing) {
  result.reservations = showing.conditions.details;
  Tally requirements = showing.conditions;
  Tally criteria = showing.conditions;
  for (std::size_t i = 0; i < showing.findings.size(); ++i) {
    const Finding& finding = showing.findings[i];
    (i < checklist.requirement_count() ? requirements : criteria)
        .add(case_outcome(finding.verdict),
             fmt::format("{} {}: {}", checklist.ids()[i], name_of(finding.verdict), finding.explanation));
  }
  const bool has_criteria = !one.criteria.empty();
  const auto checked = std::span(checklist.ids()).first(checklist.requirement_count());
  const auto is_mistaken = [&](const std::string& id) {
    return project.formal.contains(id) && std::ranges::count(checked, id) == 0;
  };
  for (const SourceText& id : one.requirements) {
    if (is_mistaken(id.text))
      requirements.add(CaseOutcome::error, fmt::format("{}: {}", id.text, mistaken_text_detail));
  }
  for (Evidence& verdict : result.verdicts) {
    Tally own = showing.conditions;
    if (const auto position = std::ranges::find(checked, verdict.requirement); position != checked.end()) {
      const Finding& finding = showing.findings.at(static_cast<std::size_t>(position - checked.begin()));
      own.add(case_outcome(finding.verdict), finding.explanation);
    } else if (is_mistaken(verdict.requirement)) {
      own.add(CaseOutcome::error, std::string(mistaken_text_detail));
      requirements.add(CaseOutcome::error, fmt::format("{}: {}", verdict.requirement, mistaken_text_detail));
    } else if (has_criteria) {
      own = criteria;
    } else {
      own.add(CaseOutcome::untested, "it is in prose, and the case has no criteria");
    }
    settle(verdict, own);
  }
  Tally own = has_criteria || !one.baselines.empty() ? std::move(criteria) : std::move(requirements);
  for (const Baseline& baseline : one.baselines) check_baseline(baseline, result.measures, own);
  result.outcome = own.outcome;
  result.details = std::move(own.details);
}

void run_simulation(CaseResult& result, const Case& one, const Model& model, const Project& project,
                    const Execution& execution, Diagnostics& diagnostics) {
  const Checklist checklist(project, one);
  Result<Run> simulated =
      simulate(model, std::get<Experiment>(one.work), checklist.obligations(), {.execution = execution});
  if (simulated.ok()) append(diagnostics, simulated.diagnostics());
  settle_simulation(result, one, project, std::move(simulated).flawless());
}

void settle_campaign(CaseResult& result, const Case& one, const Project& project, const CampaignReport& report) {
  Showing showing;
  for (const RequirementSummary& summary : report.requirements) {
    showing.findings.push_back({.verdict = summary.verdict, .explanation = summary.explanation});
  }
  if (report.errors > 0) {
    showing.conditions.add(CaseOutcome::error,
                           portable_line({.message = fmt::format("{} diverged: {}", counted(report.errors, "scenario"),
                                                                 report.first_error)},
                                         project));
  }
  settle_case(result, one, project, Checklist(project, one), showing);
}

}  // namespace

std::string portable_line(const Diagnostic& diagnostic, const Project& project) {
  Location where = diagnostic.where;
  if (!where.file.empty()) where.file = path_from(project.folder, where.file);
  std::string message = diagnostic.message;
  for (const std::filesystem::path& folder : {project.artifacts, project.folder}) {
    if (folder.is_absolute()) boost::erase_all(message, (folder / "").string());
  }
  return where.file.empty() ? message : fmt::format("{}: {}", to_string(where), message);
}

void settle_simulation(CaseResult& result, const Case& one, const Project& project, Run run) {
  Showing showing{std::move(run.findings)};
  for (const FaultActivity& fault : run.faults) {
    if (fault.start) continue;
    showing.conditions.add(CaseOutcome::untested, fmt::format("the fault '{}' never became active", fault.name));
  }
  result.measures = std::move(run.measures);
  settle_case(result, one, project, Checklist(project, one), showing);
}

bool is_cancellation(const Diagnostics& diagnostics) {
  return std::ranges::count(diagnostics, "cancelled", &Diagnostic::code) > 0;
}

bool is_run_by_verify(const Project& project, const Case& one) {
  return one.kind() != CaseKind::campaign || !verified_by(project, one.name).empty();
}

CaseResult run_integrity_case(const Project& project, const Case& one) {
  const IntegrityResult checked = run_check(*project.graph, std::get<IntegrityCheck>(one.work));
  CaseResult result = unexecuted_result(one);
  result.outcome = checked.passed() ? CaseOutcome::passed : CaseOutcome::failed;
  result.measures = {{"checked", static_cast<double>(checked.checked)}};
  for (const Diagnostic& finding : checked.findings) result.details.push_back(portable_line(finding, project));
  return result;
}

CaseRecord run_case(const Case& one, const LoadedModel& model, Fingerprints& present, const Execution& execution,
                    Diagnostics& diagnostics) {
  const Project& project = present.project();
  const auto start = std::chrono::steady_clock::now();
  CaseRecord record = blank_record(one, model, present);
  if (has_errors(one.problems)) {
    settle_as_error(record.result, one.problems, project);
    return record;
  }
  const Result<> ran = attempt([&] {
    if (!model.model.ok()) throw Failure(model.model.diagnostics());
    append(diagnostics, model.model.diagnostics());
    if (one.kind() == CaseKind::simulation) {
      run_simulation(record.result, one, model.model.value(), project, execution, diagnostics);
    } else {
      const CampaignJob job(one, model, present, std::nullopt);
      const CampaignReport report = job.run({.execution = execution}).collect(diagnostics).report;
      settle_campaign(record.result, one, project, report);
      store_campaign(project, {record, report}, diagnostics);
    }
  });
  // Neither says anything of the case, so its earlier evidence stays.
  if (is_cancellation(ran.diagnostics()) ||
      std::ranges::count(ran.diagnostics(), disk_full_code, &Diagnostic::code) > 0) {
    throw Failure(ran.diagnostics());
  }
  if (!ran.ok()) settle_as_error(record.result, ran.diagnostics(), project);
  for (Diagnostic diagnostic : ran.diagnostics()) {
    if (diagnostic.where.file.empty()) diagnostic.where = one.where;
    diagnostics.push_back(std::move(diagnostic));
  }
  record.result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return record;
}

void settle_analysis(CaseResult& result, const Case& one, const Project& project, const Diagnostics& errors) {
  if (has_errors(errors)) {
    settle_as_error(result, errors, project);
    return;
  }
  Tally own;
  for (const Evidence& verdict : result.verdicts) {
    CaseOutcome outcome = verdict.outcome == EvidenceOutcome::failed ? CaseOutcome::failed : CaseOutcome::untested;
    if (verdict.outcome == EvidenceOutcome::error) outcome = CaseOutcome::error;
    if (verdict.outcome == EvidenceOutcome::passed || (outcome == CaseOutcome::failed && !one.baselines.empty()))
      continue;
    own.add(outcome, fmt::format("{} {}: {}", verdict.requirement, name_of(verdict.outcome), verdict.detail));
  }
  for (const Baseline& baseline : one.baselines) check_baseline(baseline, result.measures, own);
  result.outcome = own.outcome;
  result.details = std::move(own.details);
}

CaseRecord campaign_record(const Case& one, const LoadedModel& model, Fingerprints& present,
                           const CampaignReport& report) {
  CaseRecord record = blank_record(one, model, present);
  settle_campaign(record.result, one, present.project(), report);
  return record;
}

}  // namespace warrant::detail
