#include <algorithm>

#include <fmt/core.h>

#include <warrant/monitor/report.hpp>

namespace warrant {
namespace {

std::size_t count_of(const CheckReport& report, Verdict verdict) {
  return static_cast<std::size_t>(std::ranges::count_if(report.rows, [&](const CheckReport::Row& row) {
    return row.finding.is_checked && row.finding.verdict == verdict;
  }));
}

bool is_checked(const CheckReport::Row& row) { return row.finding.is_checked; }

std::string remark_on(const Finding& finding) {
  if (!finding.margin) return finding.explanation;
  const std::string margin = fmt::format("margin {:.6g}", *finding.margin);
  return finding.explanation.empty() ? margin : fmt::format("{}; {}", finding.explanation, margin);
}

}  // namespace

void CheckReport::add(const Specification& specification, const std::string& trace, std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    const Requirement& requirement = specification.requirements[finding.requirement];
    rows.push_back({requirement.id, requirement.component, trace, std::move(finding), requirement.is_assumption});
  }
}

Result<CheckReport> report_on(const Specification& specification, const std::string& trace,
                              Result<std::vector<Finding>> findings) {
  if (!findings.has_value()) return Failure(findings.diagnostics());
  CheckReport report;
  report.add(specification, trace, std::move(findings.value()));
  return {std::move(report), findings.diagnostics()};
}

Judgement judge(const CheckReport& report) {
  const bool has_only_assumptions = std::ranges::all_of(report.rows, &CheckReport::Row::is_assumption);
  const auto is_verified = [&](const CheckReport::Row& row) {
    return row.finding.verdict == Verdict::passed && (has_only_assumptions || !row.is_assumption);
  };
  const bool is_satisfied = count_of(report, Verdict::failed) == 0 && std::ranges::any_of(report.rows, is_verified);
  return is_satisfied ? Judgement::satisfied : Judgement::unsatisfied;
}

void write_fields(JsonWriter& json, const CheckReport& report) {
  const auto write_subject = [&](const CheckReport::Row& row) {
    json.field("requirement", row.requirement).field("component", row.component).field("trace", row.trace);
  };
  json.key("results").array(report.rows, [&](const CheckReport::Row& row) {
    if (!is_checked(row)) return;
    json.object([&] {
      const Finding& finding = row.finding;
      write_subject(row);
      json.field("verdict", name_of(finding.verdict)).field("step", finding.step).field("time", finding.time);
      json.field("trigger_step", finding.trigger_step).field("margin", finding.margin);
      json.field("explanation", finding.explanation);
    });
  });
  json.key("unchecked").array(report.rows, [&](const CheckReport::Row& row) {
    if (is_checked(row)) return;
    json.object([&] {
      write_subject(row);
      json.field("reason", row.finding.explanation);
    });
  });
  json.key("summary").object([&] {
    for (const Verdict verdict : {Verdict::passed, Verdict::failed, Verdict::untested}) {
      json.field(name_of(verdict), count_of(report, verdict));
    }
    json.field("unchecked", std::ssize(report.rows) - std::ranges::count_if(report.rows, is_checked));
  });
}

std::string describe(const CheckReport& report) {
  const bool has_several_traces = !report.rows.empty() && report.rows.front().trace != report.rows.back().trace;
  std::vector<std::vector<std::string>> lines;
  lines.reserve(report.rows.size());
  for (const CheckReport::Row& row : report.rows) {
    std::vector<std::string>& cells = lines.emplace_back();
    if (has_several_traces) cells.push_back(row.trace);
    cells.push_back(row.requirement);
    cells.emplace_back(is_checked(row) ? name_of(row.finding.verdict) : "not checked");
    if (std::string remark = remark_on(row.finding); !remark.empty()) cells.push_back(std::move(remark));
  }
  std::string text = align_columns(lines);
  text += fmt::format("{} passed, {} failed, {} untested", count_of(report, Verdict::passed),
                      count_of(report, Verdict::failed), count_of(report, Verdict::untested));
  const auto unchecked = std::ssize(report.rows) - std::ranges::count_if(report.rows, is_checked);
  return text + (unchecked == 0 ? "\n" : fmt::format(", {} not checked\n", unchecked));
}

}  // namespace warrant
