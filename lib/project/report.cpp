#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <warrant/project/report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

using Extent = ProjectReport::Extent;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t most_details_shown = 20;

void write_identity(JsonWriter& json, const CaseResult& result) {
  json.field("name", result.name).field("suite", result.suite).field("kind", name_of(result.kind));
  json.field("variant", result.variant.empty() ? std::nullopt : std::optional(result.variant));
  json.field("tags", result.tags);
  if (!result.picked_because.empty()) json.field("picked_because", result.picked_because);
}

void write_result(JsonWriter& json, const CaseResult& result) {
  write_identity(json, result);
  json.field("outcome", name_of(result.outcome)).field("details", result.details);
  json.key("measures").object([&] {
    for (const Measure& measure : result.measures) json.field(measure.name, measure.value);
  });
  json.key("verdicts").objects(result.verdicts, [&](const Evidence& verdict) {
    json.field("requirement", verdict.requirement).field("verdict", name_of(verdict.outcome));
    json.field("detail", verdict.detail);
  });
}

bool falls_short(const CaseResult& result) { return result.outcome < CaseOutcome::passed; }

/// Whether each verdict that a selection produced is a pass, in a variant that does not count, or vacuous and waived.
bool verdicts_suffice(const ProjectReport& report) {
  const std::vector<std::string>& counting = report.status.policy.variants;
  const auto counts = [&](const std::string& variant) {
    return counting.empty() || variant == all_variants || std::ranges::count(counting, variant) > 0;
  };
  std::set<std::pair<std::string_view, std::string_view>> vacuous;
  for (const CaseResult& result : report.cases) {
    for (const Evidence& verdict : result.verdicts) {
      if (verdict.outcome == EvidenceOutcome::passed || !counts(verdict.variant)) continue;
      if (verdict.outcome != EvidenceOutcome::untested) return false;
      vacuous.emplace(verdict.requirement, verdict.variant);
    }
  }
  return vacuous.empty() || std::ranges::none_of(report.status.requirements, [&](const RequirementStatus& row) {
           return !is_met(row.status) && counts(row.variant) &&
                  (vacuous.contains({row.id, row.variant}) || vacuous.contains({row.id, all_variants}));
         });
}

std::string verdict_summary(const CaseResult& result) {
  std::vector<std::string> parts;
  parts.reserve(result.verdicts.size());
  constexpr std::ptrdiff_t most_passes_named = 4;
  const auto passes = std::ranges::count(result.verdicts, EvidenceOutcome::passed, &Evidence::outcome);
  for (const Evidence& verdict : result.verdicts) {
    if (verdict.outcome == EvidenceOutcome::passed && passes > most_passes_named) continue;
    parts.push_back(fmt::format("{} {}", verdict.requirement, name_of(verdict.outcome)));
  }
  if (passes > most_passes_named) parts.push_back(fmt::format("{} passed", passes));
  return join(parts);
}

std::string describe_shortfalls(const CaseResult& result) {
  Rows lines;
  for (const std::string& detail : result.details) {
    if (lines.size() == most_details_shown) {
      lines.push_back({"", fmt::format("and {} more", result.details.size() - most_details_shown)});
      break;
    }
    lines.push_back({"", detail});
  }
  for (const Evidence& verdict : result.verdicts) {
    const std::string line = fmt::format("{} {}: {}", verdict.requirement, name_of(verdict.outcome), verdict.detail);
    const bool is_said = result.outcome == CaseOutcome::error || std::ranges::count(result.details, line) > 0;
    if (verdict.outcome != EvidenceOutcome::passed && !is_said) lines.push_back({"", line});
  }
  if (lines.empty()) return {};
  return '\n' + align_columns(Rows{{result.name + ':'}}) + align_columns(lines);
}

std::string count_outcomes(const std::vector<CaseResult>& cases) {
  std::vector<std::string> parts;
  for (std::size_t outcome = 0; outcome < case_outcome_names.size(); ++outcome) {
    const auto count = std::ranges::count(cases, static_cast<CaseOutcome>(outcome), &CaseResult::outcome);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, case_outcome_names.at(outcome)));
  }
  return fmt::format("{}: {}.\n", counted(cases.size(), "case"), join(parts));
}

/// Of stored results, only those that call for action are listed.
std::string describe_cases(const ProjectReport& report) {
  const bool gives_reasons = !report.cases.empty() && !report.cases.front().picked_because.empty();
  Rows rows{{"case", "outcome", "verdicts"}};
  if (gives_reasons) rows.front().emplace_back("picked because");
  std::string shortfalls;
  for (const CaseResult& result : report.cases) {
    if (report.extent == Extent::stored && !falls_short(result)) continue;
    rows.push_back({result.name, std::string(name_of(result.outcome)), verdict_summary(result)});
    if (gives_reasons) rows.back().push_back(join(result.picked_because, "; "));
    shortfalls += describe_shortfalls(result);
  }
  return rows.size() > 1 ? align_columns(rows) + shortfalls + '\n' : "";
}

}  // namespace

void write_fields(JsonWriter& json, const ProjectReport& report) {
  json.key("cases").objects(report.cases, [&](const CaseResult& result) { write_result(json, result); });
  write_fields(json, report.status);
  json.field("missing_results", report.missing_results);
}

Judgement judge(const ProjectReport& report) {
  if (std::ranges::any_of(report.cases, falls_short)) return Judgement::unsatisfied;
  if (report.extent == Extent::selection)
    return verdicts_suffice(report) ? Judgement::satisfied : Judgement::unsatisfied;
  return report.missing_results.empty() ? judge(report.status) : Judgement::unsatisfied;
}

std::string describe(const ProjectReport& report) {
  const bool is_selection = report.extent == Extent::selection;
  std::string text = describe_cases(report);
  if (!report.status.requirements.empty()) {
    text += is_selection ? describe_coverage(report.status) : describe(report.status);
  }
  if (!report.cases.empty()) text += count_outcomes(report.cases);
  if (!is_selection) {
    for (const std::string& path : report.missing_results)
      text += fmt::format("The results at {} are missing.\n", path);
    return text;
  }
  if (report.cases.empty()) return text + "The selection leaves no case to run.\n";
  return text + fmt::format("Judged on its own verdicts, the selection {}.\n",
                            judge(report) == Judgement::satisfied ? "passes" : "does not pass");
}

void write_fields(JsonWriter& json, const CaseList& list) {
  json.key("cases").objects(list.cases, [&](const CaseResult& listed) {
    write_identity(json, listed);
    json.key("verifies").array(listed.verdicts, [&](const Evidence& verdict) { json.value(verdict.requirement); });
  });
}

std::string describe(const CaseList& list) {
  if (list.cases.empty()) return "The selection leaves no case to run.\n";
  const bool gives_reasons = !list.cases.front().picked_because.empty();
  Rows rows{{"case", "suite", "variant", "tags", "verifies"}};
  if (gives_reasons) rows.front().emplace_back("picked because");
  for (const CaseResult& listed : list.cases) {
    std::vector<std::string> ids(listed.verdicts.size());
    std::ranges::transform(listed.verdicts, ids.begin(), &Evidence::requirement);
    rows.push_back({listed.name, listed.suite, listed.variant, join(listed.tags), join(ids)});
    if (gives_reasons) rows.back().push_back(join(listed.picked_because, "; "));
  }
  return align_columns(rows);
}

}  // namespace warrant
