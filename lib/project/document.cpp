#include <algorithm>

#include <fmt/core.h>

#include <warrant/project/document.hpp>
#include <warrant/render/render.hpp>

#include "project/assess.hpp"
#include "project/loader.hpp"
#include "project/plots.hpp"
#include "project/run_case.hpp"
#include "project/trade_document.hpp"

namespace warrant {
namespace detail {
namespace {

Status status_from_outcome(CaseOutcome outcome) {
  constexpr std::array statuses{Status::failed, Status::failed, Status::untested,
                                Status::passed, Status::stale,  Status::unexecuted};
  return statuses.at(static_cast<std::size_t>(outcome));
}

ReportCase shown_case(CaseResult result, const Case& one) {
  ReportCase shown{result.name,
                   result.suite,
                   std::string(name_of(result.kind)),
                   result.variant,
                   status_from_outcome(result.outcome),
                   std::move(result.details)};
  const auto* const experiment = std::get_if<Experiment>(&one.work);
  for (std::size_t i = 0; i < result.measures.size(); ++i) {
    const bool is_defined_here = experiment != nullptr && i < experiment->measures.size();
    shown.measures.push_back(
        {result.measures[i].name, is_defined_here ? experiment->measures[i].value.text : "", result.measures[i].value});
  }
  return shown;
}

void put_inputs_in_words(std::vector<std::vector<StatusGround>>& grounds) {
  for (std::vector<StatusGround>& of_row : grounds) {
    for (StatusGround& ground : of_row) {
      for (std::string& input : ground.changed_inputs) {
        const auto is_this = [&](const EvidenceInput& each) { return each.name == input; };
        if (std::ranges::any_of(ground.evidence->inputs, is_this)) input = describe_input(input);
      }
    }
  }
}

NameMap<std::string> english_of(const Project& project) {
  std::vector<std::size_t> selection;
  for (const auto& [id, index] : project.formal) {
    if (project.specification.requirements[index].is_formal()) selection.push_back(index);
  }
  if (selection.empty()) return {};
  std::ranges::sort(selection);
  NameMap<std::string> english;
  Result<Rendering> rendered = render(project.specification, selection, std::array{Target::english});
  for (RenderedRequirement& result : rendered->results) {
    if (result.is_rendered) english.emplace(std::move(result.id), std::move(result.text));
  }
  return english;
}

/// Gathers the stored runs of campaigns, and shows figures only of those that are up to date.
class CampaignGatherer {
 public:
  CampaignGatherer(ReportDocument& document, const CaseRecords& records, Fingerprints& present)
      : document_(document), records_(records), present_(present) {}

  void add(const Case& one, Diagnostics& diagnostics) {
    const std::size_t before = document_.campaigns.size();
    const auto evidence = records_.find(one.name);
    const CaseRecord* untold = evidence != records_.end() ? &evidence->second : nullptr;
    for (StoredCampaign& stored : read_stored_campaigns(present_.project(), one, diagnostics)) {
      // Evidence may have come from elsewhere since, or from a run that ended in an error.
      const bool is_evidence = stored.is_as_declared && is_run_by_verify(present_.project(), one);
      if (is_evidence && (untold == nullptr || !tell_the_same(*untold, stored.record))) continue;
      if (is_evidence) untold = nullptr;
      add_run(one, std::move(stored), is_evidence);
    }
    if (untold != nullptr && is_run_by_verify(present_.project(), one)) {
      if (!add_if_stale(*untold, true)) {
        document_.campaigns.push_back(
            {one.name, status_from_outcome(untold->result.outcome), true,
             "Its verdicts are stored as evidence, but its tables are not among these artifacts."});
      }
    }
    if (document_.campaigns.size() == before) document_.campaigns.push_back({one.name});
  }

  [[nodiscard]] const std::vector<StoredCampaign>& up_to_date() const { return up_to_date_; }

 private:
  static bool tell_the_same(const CaseRecord& left, const CaseRecord& right) {
    return left.inputs == right.inputs && left.result.outcome == right.result.outcome &&
           left.result.verdicts == right.result.verdicts;
  }

  /// Only another run can make good a failure.
  bool add_if_stale(const CaseRecord& record, bool is_evidence) {
    const std::vector<std::string> changes = differences(record, present_);
    if (changes.empty()) return false;
    const bool has_failed = status_from_outcome(record.result.outcome) == Status::failed;
    document_.campaigns.push_back(
        {record.result.name, has_failed ? Status::failed : Status::stale, is_evidence,
         fmt::format("Its figures are left out, because {} since it ran.", join(changes, " and "))});
    return true;
  }

  void add_run(const Case& one, StoredCampaign stored, bool is_evidence) {
    if (add_if_stale(stored.record, is_evidence)) return;
    Status status = status_from_outcome(stored.record.result.outcome);
    for (const RequirementSummary& summary : stored.report.requirements) {
      if (summary.verdict == Verdict::failed) status = Status::failed;
      if (summary.verdict == Verdict::untested) status = std::min(status, Status::untested);
    }
    if (stored.report.requirements.empty()) status = std::min(status, Status::untested);
    std::string remark = "It is evidence for the requirements that it verifies.";
    if (!is_evidence) {
      remark = stored.is_as_declared ? "It has no Verify link, so no status rests on it."
                                     : "That is not its declared number of runs, so no status rests on it.";
    }
    document_.campaigns.push_back({one.name, status, is_evidence, std::move(remark), stored.report});
    up_to_date_.push_back(std::move(stored));
  }

  ReportDocument& document_;
  const CaseRecords& records_;
  Fingerprints& present_;
  std::vector<StoredCampaign> up_to_date_;
};

/// Notes are advice to whoever runs the command, and no part of the findings.
Diagnostics shown_problems(const Diagnostics& diagnostics, const Project& project) {
  Diagnostics problems;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::note) continue;
    problems.push_back({diagnostic.code, portable_line({.message = diagnostic.message}, project), diagnostic.where, "",
                        diagnostic.severity});
  }
  for (const std::string& path : project.missing_results) {
    problems.push_back({"missing-results", "these results are missing", Location{(project.folder / path).string()}, "",
                        Severity::warning});
  }
  return problems;
}

/// What status_of() gives, and the grounds of each status.
ReportDocument document_of_status(const CaseRecords& records, Fingerprints& present, Diagnostics& diagnostics) {
  const Project& project = present.project();
  const StatusEngine engine = build_engine(records, present, diagnostics);
  Result<ProjectReport> stored =
      finish_report({.cases = stored_results(records, present)}, engine, project, diagnostics);
  diagnostics = stored.diagnostics();
  ReportDocument document{.title = project.name,
                          .graph = project.graph,
                          .variants = engine.variants(),
                          .judgement = judgement_of(stored),
                          .folder = project.folder};
  document.status = std::move(stored->status);
  document.grounds = grounds_of(engine, document.status);
  put_inputs_in_words(document.grounds);
  document.cases.reserve(stored->cases.size());
  for (CaseResult& result : stored->cases) {
    const Case& one = *present.case_named(result.name);
    document.cases.push_back(shown_case(std::move(result), one));
  }
  return document;
}

}  // namespace
}  // namespace detail

Result<ReportDocument> make_document(const Project& project, const ReportOptions& options) {
  return attempt<ReportDocument>([&] {
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    const detail::CaseRecords records = read_evidence_store(project.artifacts, present, diagnostics);
    ReportDocument document = detail::document_of_status(records, present, diagnostics);
    document.english = detail::english_of(project);

    add_trade(document, records, present, options.execution, diagnostics);

    detail::CampaignGatherer campaigns(document, records, present);
    for (const Case& one : project.cases) {
      if (one.kind() == CaseKind::campaign) campaigns.add(one, diagnostics);
    }
    add_plots(document, records, campaigns.up_to_date(), present, options, diagnostics);
    document.problems = detail::shown_problems(diagnostics, project);
    return Result<ReportDocument>(std::move(document), std::move(diagnostics));
  });
}

Result<WrittenReport> write_report(const Project& project, std::span<const std::filesystem::path> files,
                                   const ReportOptions& options) {
  return attempt<WrittenReport>([&] {
    for (const std::filesystem::path& file : files) {
      (void)report_format_of(file).value();
      detail::protect_sources(project, file);
    }
    Diagnostics diagnostics;
    const ReportDocument document = make_document(project, options).collect(diagnostics);
    return Result<WrittenReport>(write_report(document, files).value(), std::move(diagnostics));
  });
}

}  // namespace warrant
