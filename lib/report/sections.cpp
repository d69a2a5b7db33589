#include <algorithm>

#include <fmt/core.h>

#include <warrant/sim/campaign_phrases.hpp>

#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

constexpr std::size_t most_case_details = 3;
constexpr std::size_t most_campaign_notes = 200;

/// The elements' addresses, by `rank` and then in their own order.
template <class Element, class Rank>
std::vector<const Element*> ranked(const std::vector<Element>& elements, Rank rank) {
  std::vector<const Element*> order(elements.size());
  std::ranges::transform(elements, order.begin(), [](const Element& element) { return &element; });
  std::ranges::stable_sort(order, {}, [&](const Element* element) { return rank(*element); });
  return order;
}

Status status_from(Verdict verdict) {
  if (verdict == Verdict::passed) return Status::passed;
  return verdict == Verdict::failed ? Status::failed : Status::untested;
}

Entry count_entry(std::uint64_t count) { return number_entry(with_separators(count)); }

std::string summarise_details(const std::vector<std::string>& details) {
  if (details.size() <= most_case_details) return join(details, "; ");
  return fmt::format("{}; and {} more", join(std::span(details).first(most_case_details), "; "),
                     with_separators(details.size() - most_case_details));
}

Sheet verdict_sheet(const CampaignReport& report, const LinkGraph& graph) {
  Sheet sheet{.headings = {"Requirement or criterion", "Verdict", "Passed", "Failed", "Untested",
                           report.is_random ? fmt::format("Pass rate ({:g}% interval)", 100 * report.confidence)
                                            : "Share passed"}};
  for (const RequirementSummary* each : ranked(report.requirements, [](const auto& one) { return one.verdict; })) {
    sheet.add({{.text = each->id, .is_item = graph.find(each->id).has_value()},
               status_entry(status_from(each->verdict)),
               count_entry(each->counts.passed),
               count_entry(each->counts.failed),
               count_entry(each->counts.untested),
               {.text = describe_pass_rate(report, *each), .share = each->pass_rate}});
  }
  return sheet;
}

Entry effect_entry(const VerdictCounts& counts) {
  Entry entry{describe_effect(counts)};
  if (counts.failed > 0) {
    entry.mark = Status::failed;
  } else if (counts.passed > 0) {
    entry.mark = Status::passed;
    if (counts.untested > 0) entry.remark = with_separators(counts.untested) + " untested";
  } else if (counts.untested > 0) {
    entry.mark = Status::untested;
  }
  return entry;
}

Sheet failure_mode_sheet(const CampaignReport& report) {
  Sheet sheet{.caption = "Failure modes: each fault alone", .headings = {"Fault", "Active"}};
  if (report.errors > 0) sheet.headings.emplace_back("Errors");
  if (report.has_detection) sheet.headings.emplace_back("Detected");
  for (const RequirementSummary& summary : report.requirements) sheet.headings.push_back(summary.id);
  for (const MeasureRange& range : report.measures) sheet.headings.push_back(range.name);
  const auto is_harmless = [](const FailureMode& mode) {
    return mode.errors == 0 && std::ranges::none_of(mode.requirements, &VerdictCounts::failed);
  };
  for (const FailureMode* mode : ranked(report.failure_modes, is_harmless)) {
    std::vector<Entry> row{{mode->fault},
                           number_entry(fmt::format("{} of {}", with_separators(mode->active),
                                                    with_separators(mode->runs - mode->errors)))};
    if (report.errors > 0) row.push_back(count_entry(mode->errors));
    if (report.has_detection) row.push_back({describe_detection(*mode)});
    for (const VerdictCounts& counts : mode->requirements) row.push_back(effect_entry(counts));
    for (const MeasureRange& range : mode->measures) row.push_back(number_entry(describe_range(range)));
    sheet.add(std::move(row));
  }
  return sheet;
}

/// The items of a list join the line that announces it.
std::vector<std::string> campaign_notes(const CampaignReport& report) {
  const std::string answers = describe_answers(report);
  std::vector<std::string> notes;
  std::size_t lines = 0;
  for (std::string_view rest = answers; !rest.empty(); ++lines) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (!line.starts_with(' ') || notes.empty()) {
      notes.emplace_back(line);
      lines = 0;
    } else if (lines <= most_campaign_notes) {
      notes.back() += fmt::format("{} {}", notes.back().ends_with(':') ? "" : ";", trim(line));
    } else if (lines == most_campaign_notes + 1) {
      notes.back() += "; and more, which the campaign's own output lists";
    }
  }
  return notes;
}

Passage campaign_passage(const ReportCampaign& campaign, const LinkGraph& graph) {
  Passage passage{campaign.name, campaign.status};
  if (!campaign.result) {
    passage.paragraphs = {campaign.remark};
    return passage;
  }
  const CampaignReport& report = *campaign.result;
  passage.paragraphs = {fmt::format("{}. {}", count_of(report.runs, "scenario"), campaign.remark)};
  if (!report.requirements.empty()) passage.sheets.push_back(verdict_sheet(report, graph));
  if (!report.failure_modes.empty()) passage.sheets.push_back(failure_mode_sheet(report));
  passage.notes = campaign_notes(report);
  for (const MeasureRange& range : report.measures) {
    passage.notes.push_back(fmt::format("Over all scenarios, {} is {}.", range.name, describe_range(range)));
  }
  return passage;
}

/// Best first: passed, failed, and any other that occurs.
std::vector<Status> statuses_worth_a_column(const std::vector<SetCoverage>& sets) {
  std::vector<Status> statuses;
  for (std::size_t rank = status_names.size(); rank-- > 0;) {
    const auto status = static_cast<Status>(rank);
    const auto has_it = [&](const SetCoverage& set) { return set.verification[status] > 0; };
    if (status == Status::passed || status == Status::failed || std::ranges::any_of(sets, has_it))
      statuses.push_back(status);
  }
  return statuses;
}

/// Of a word in lower case.
std::string capitalised(std::string_view word) {
  return static_cast<char>(word.front() - 'a' + 'A') + std::string(word.substr(1));
}

/// What each source shows of the requirements that it verifies, counted in each variant.
NameMap<StatusCounts> verdicts_by_source(const ReportDocument& document) {
  NameMap<StatusCounts> verdicts;
  for (const ReportCase& one : document.cases) verdicts.try_emplace(one.name);
  for (const std::vector<StatusGround>& grounds : document.grounds) {
    for (const StatusGround& ground : grounds) {
      const auto counts = verdicts.find(ground.source);
      if (counts != verdicts.end()) ++counts->second.by_status[static_cast<std::size_t>(ground.status)];
    }
  }
  return verdicts;
}

std::optional<Status> worst_of(const StatusCounts& counts) {
  const auto* const worst = std::ranges::find_if(counts.by_status, [](std::size_t count) { return count > 0; });
  if (worst == counts.by_status.end()) return std::nullopt;
  return static_cast<Status>(worst - counts.by_status.begin());
}

}  // namespace

Section coverage_section(const ReportDocument& document) {
  const std::vector<SetCoverage>& sets = document.status.coverage;
  const bool has_variants = !document.variants.front().empty();
  const std::vector<Status> statuses = statuses_worth_a_column(sets);
  Sheet sheet{.headings = {"Set"}};
  if (has_variants) sheet.headings.emplace_back("Variant");
  sheet.headings.emplace_back("Total");
  for (const Status status : statuses) sheet.headings.push_back(capitalised(name_of(status)));
  sheet.headings.insert(sheet.headings.end(), {"Implemented", "Gate-checked", "Test-verified"});
  for (const SetCoverage& set : sets) {
    std::vector<Entry> row{{set.set.empty() ? "(no set)" : set.set}};
    if (has_variants) row.push_back({.text = set.variant, .remark = set.counts ? "" : "not judged"});
    row.push_back(count_entry(set.verification.total()));
    for (const Status status : statuses) row.push_back(count_entry(set.verification[status]));
    row.insert(row.end(), {count_entry(set.implementation[Status::passed]), count_entry(set.gate_checked),
                           count_entry(set.test_verified)});
    sheet.add(std::move(row));
  }
  Section section{"coverage", "Coverage"};
  if (!sheet.rows.empty()) section.passages.push_back({.sheets = {std::move(sheet)}});
  return section;
}

Section cases_section(const ReportDocument& document) {
  Section section{"cases", "Cases"};
  if (document.cases.empty()) return section;
  const bool has_variants = !document.variants.front().empty();
  Sheet sheet{.headings = {"Case", "Outcome", "Verdicts on requirements", "Kind", "Suite"}};
  if (has_variants) sheet.headings.emplace_back("Variant");
  const NameMap<StatusCounts> verdicts = verdicts_by_source(document);
  const auto rank = [&](const ReportCase& one) {
    return std::min(one.status, worst_of(verdicts.at(one.name)).value_or(Status::passed));
  };
  for (const ReportCase* one : ranked(document.cases, rank)) {
    const StatusCounts& counts = verdicts.at(one->name);
    std::vector<Entry> row{{.text = one->name,
                            .remark = summarise_details(one->details),
                            .is_item = document.graph->find(one->name).has_value()},
                           status_entry(one->status),
                           {describe_counts(counts), worst_of(counts)},
                           {one->kind},
                           {one->suite}};
    if (has_variants) row.push_back({one->variant == all_variants ? "all" : one->variant});
    sheet.add(std::move(row));
  }
  section.passages.push_back(
      {.paragraphs = {"The outcome says whether a case behaved as expected, by its baselines and criteria. Only its "
                      "verdicts bear on the status of requirements."},
       .sheets = {std::move(sheet)}});
  return section;
}

Section campaigns_section(const ReportDocument& document) {
  Section section{"campaigns", "Campaigns"};
  std::vector<std::string> never_run;
  for (const ReportCampaign& campaign : document.campaigns) {
    if (campaign.status == Status::unexecuted && campaign.remark.empty()) {
      never_run.push_back(campaign.name);
    } else {
      section.passages.push_back(campaign_passage(campaign, *document.graph));
      const bool has_plots = std::ranges::count(document.plots, campaign.name, &ReportPlot::source) > 0 ||
                             document.plot_remarks.contains(campaign.name);
      if (campaign.result && has_plots && document.graph->find(campaign.name))
        section.passages.back().plotted_item = campaign.name;
    }
  }
  if (!never_run.empty())
    section.passages.push_back({.paragraphs = {fmt::format("No stored result: {}.", join(never_run))}});
  return section;
}

}  // namespace warrant::reporting
