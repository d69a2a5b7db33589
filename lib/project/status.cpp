#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include <warrant/project/record.hpp>
#include <warrant/project/status.hpp>

#include "project/assess.hpp"
#include "project/known_links.hpp"
#include "project/loader.hpp"
#include "project/run_case.hpp"
#include "project/ties.hpp"

namespace warrant {
namespace detail {
namespace {

void feed(StatusEngine& engine, Evidence evidence, Fingerprints& present) {
  for (const EvidenceInput& input : evidence.inputs) engine.set_input(input.name, present.of(input.name));
  engine.record(std::move(evidence)).value();
}

void feed_records(StatusEngine& engine, const CaseRecords& records, Fingerprints& present) {
  const Project& project = present.project();
  for (const auto& [name, record] : records) {
    const Case* const one = present.case_named(name);
    if (one == nullptr) continue;
    for (Evidence verdict : record.result.verdicts) {
      if (!project.graph->find(verdict.requirement) || (one->variant.empty() && !project.variants.empty())) continue;
      // The variant is part of a case's hash, so evidence from another variant is stale in this one.
      verdict.variant = project.variants.empty() ? "" : one->variant;
      verdict.inputs.insert(verdict.inputs.end(), record.inputs.begin(), record.inputs.end());
      feed(engine, std::move(verdict), present);
    }
  }
}

Evidence tied_evidence(Evidence evidence, const std::string& requirement, const OutsideResults& results, const Tie& tie,
                       const Project& project) {
  const auto tied = [&](std::string_view prefix, const std::string& subject) {
    std::string name = std::string(prefix) + subject;
    const ContentHash hash = tie.inputs.at(name);
    return EvidenceInput{std::move(name), hash};
  };
  evidence.requirement = requirement;
  evidence.wording = tied(wording_input, requirement).hash;
  for (const std::string& path : results.inputs) evidence.inputs.push_back(tied(file_input, path));
  if (const auto formal = project.formal.find(requirement); formal != project.formal.end()) {
    evidence.inputs.push_back(tied(meaning_input, requirement));
    if (!project.specification.requirements[formal->second].is_formal()) {
      evidence.outcome = EvidenceOutcome::error;
      evidence.detail = mistaken_text_detail;
    }
  }
  return evidence;
}

/// The status that some evidence gives by itself.
Status standing(const Evidence& evidence, Fingerprints& present) {
  const bool is_current = evidence.wording == present.input(wording_input, evidence.requirement).hash &&
                          std::ranges::all_of(evidence.inputs, [&](const EvidenceInput& input) {
                            return present.of(input.name) == input.hash;
                          });
  if (!is_current) return Status::stale;
  if (evidence.outcome == EvidenceOutcome::passed) return Status::passed;
  return evidence.outcome == EvidenceOutcome::skipped ? Status::unexecuted : Status::failed;
}

/// A test may have several results, in one file or in several. The worst counts.
void feed_outside_results(StatusEngine& engine, const std::vector<Tie>& ties, Fingerprints& present) {
  const Project& project = present.project();
  struct Outcome {
    ItemIndex source;
    const Evidence* evidence;
    std::size_t origin;  ///< In Project::outside.
  };
  std::vector<Outcome> outcomes;
  for (std::size_t origin = 0; origin < ties.size(); ++origin) {
    for (const Evidence& evidence : project.outside[origin].outcomes) {
      outcomes.push_back({project.graph->at(evidence.source), &evidence, origin});
    }
  }
  const auto key = [](const Outcome& outcome) { return std::tie(outcome.source, outcome.evidence->variant); };
  std::ranges::stable_sort(outcomes, {}, key);
  for (auto first = outcomes.begin(), last = first; first != outcomes.end(); first = last) {
    last = std::find_if(first, outcomes.end(), [&](const Outcome& other) { return key(other) != key(*first); });
    for (const std::string& id : verified_by(project, first->evidence->source)) {
      std::optional<Evidence> worst;
      for (const Outcome& each : std::span(first, last)) {
        Evidence evidence = tied_evidence(*each.evidence, id, project.outside[each.origin], ties[each.origin], project);
        if (!worst || standing(evidence, present) < standing(*worst, present)) worst = std::move(evidence);
      }
      feed(engine, *std::move(worst), present);
    }
  }
}

void note_unrecorded(const Project& project, std::size_t count, std::string_view noun, std::string_view record,
                     Diagnostics& diagnostics) {
  if (count == 0) return;
  diagnostics.push_back(
      {"not-recorded",
       fmt::format("for {}, only the artifacts know the text that was first seen", counted(count, noun)),
       Location{(project.folder / record).string()},
       "so that other clones notice edits too, run `warrant record` and commit this file", Severity::note});
}

CaseResult stored_result(const Case& one, const CaseRecords& records, Fingerprints& present) {
  if (one.kind() == CaseKind::integrity) return run_integrity_case(present.project(), one);
  CaseResult result = unexecuted_result(one);
  const auto stored = records.find(one.name);
  if (stored == records.end()) return result;
  const CaseResult& then = stored->second.result;
  result.details = then.details;
  const std::vector<std::string> changes = differences(stored->second, present);
  for (const std::string& change : changes) result.details.push_back(change + " since it ran");
  // Only another run can make good a case that did not pass.
  result.outcome = changes.empty() || then.outcome != CaseOutcome::passed ? then.outcome : CaseOutcome::stale;
  if (!changes.empty()) return result;
  result.measures = then.measures;
  result.verdicts = then.verdicts;
  return result;
}

bool rests_on_nothing(const Project& project, const StatusReport& status) {
  return project.cases.empty() && project.outside.empty() &&
         std::ranges::none_of(status.requirements, is_met, &RequirementStatus::status);
}

}  // namespace

StatusEngine build_engine(const CaseRecords& records, Fingerprints& present, Diagnostics& diagnostics) {
  const Project& project = present.project();
  StatusEngine engine(project.graph, project.variants);
  note_unrecorded(project, watch_links(engine, project, diagnostics), "link", link_record_name, diagnostics);
  feed_records(engine, records, present);
  const std::vector<Tie> ties = find_ties(present, diagnostics);
  const auto unrecorded = static_cast<std::size_t>(std::ranges::count(ties, false, &Tie::is_in_project));
  note_unrecorded(project, unrecorded, "outside report", result_record_name, diagnostics);
  feed_outside_results(engine, ties, present);
  return engine;
}

std::vector<CaseResult> stored_results(const CaseRecords& records, Fingerprints& present) {
  std::vector<CaseResult> results;
  for (const Case& one : present.project().cases) {
    if (is_run_by_verify(present.project(), one)) results.push_back(stored_result(one, records, present));
  }
  return results;
}

Result<ProjectReport> finish_report(ProjectReport report, const CaseRecords& records, Fingerprints& present,
                                    Diagnostics diagnostics) {
  const StatusEngine engine = build_engine(records, present, diagnostics);
  return finish_report(std::move(report), engine, present.project(), std::move(diagnostics));
}

Result<ProjectReport> finish_report(ProjectReport report, const StatusEngine& engine, const Project& project,
                                    Diagnostics diagnostics) {
  const Location project_file{(project.folder / project_file_name).string()};
  Result<StatusReport> status = engine.report(project.policy);
  for (Diagnostic diagnostic : status.diagnostics()) {
    if (diagnostic.where.file.empty()) diagnostic.where = project_file;
    diagnostics.push_back(std::move(diagnostic));
  }
  if (status.has_value()) report.status = std::move(status).value();
  report.missing_results = project.missing_results;
  if (!has_errors(diagnostics) && rests_on_nothing(project, report.status) && judge(report) == Judgement::satisfied) {
    diagnostics.push_back({"no-cases", "the project has no cases, results or reviews", project_file});
  }
  return {std::move(report), std::move(diagnostics)};
}

}  // namespace detail

Result<ProjectReport> status_of(const Project& project) { return merge_evidence(project, {}); }

Result<ProjectReport> merge_evidence(const Project& project, std::span<const std::filesystem::path> artifact_folders) {
  return attempt<ProjectReport>([&] {
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    std::vector<detail::CaseRecord> foreign;
    for (const std::filesystem::path& folder : artifact_folders) {
      if (!detail::path_exists(folder / "evidence")) {
        fail("no-evidence", "this is not a folder of artifacts: it has no folder `evidence`", {folder.string()});
      }
      for (auto& [name, record] : detail::read_evidence_store(folder, present, diagnostics)) {
        foreign.push_back(std::move(record));
      }
    }
    const detail::CaseRecords records =
        update_evidence_store(foreign, detail::Precedence::compete, present, diagnostics);
    return finish_report({.cases = stored_results(records, present)}, records, present, std::move(diagnostics));
  });
}

Result<StatusEngine> status_engine(const Project& project) {
  return attempt<StatusEngine>([&] {
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    const detail::CaseRecords records = read_evidence_store(project.artifacts, present, diagnostics);
    StatusEngine engine = build_engine(records, present, diagnostics);
    return Result<StatusEngine>(std::move(engine), std::move(diagnostics));
  });
}

Result<Explanation> explain(const Project& project, std::string_view requirement, std::string_view variant) {
  return attempt<Explanation>([&] {
    Diagnostics diagnostics;
    const StatusEngine engine = status_engine(project).collect(diagnostics);
    Explanation explanation = engine.explain(requirement, variant).collect(diagnostics);
    return Result<Explanation>(std::move(explanation), std::move(diagnostics));
  });
}

}  // namespace warrant
