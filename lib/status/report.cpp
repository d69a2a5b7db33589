#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <warrant/status/report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::array every_status = {Status::failed,    Status::stale,     Status::unexecuted, Status::untested,
                                     Status::uncovered, Status::justified, Status::passed};
constexpr std::array implementation_statuses = {Status::stale, Status::uncovered, Status::justified, Status::passed};

bool policy_counts(const CoveragePolicy& policy, const std::string& variant) {
  return policy.variants.empty() || std::ranges::find(policy.variants, variant) != policy.variants.end();
}

struct PolicyCount {
  std::size_t judged = 0;
  std::size_t unmet = 0;
  std::size_t excused = 0;
};

PolicyCount apply_policy(const StatusReport& report) {
  const CoveragePolicy& policy = report.policy;
  PolicyCount count;
  for (const RequirementStatus& row : report.requirements) {
    if (!policy_counts(policy, row.variant)) continue;
    const bool excused = row.status == Status::uncovered && policy.allow_uncovered;
    const bool implemented = is_met(row.implementation) || !policy.require_implementation;
    ++count.judged;
    count.excused += excused ? 1 : 0;
    count.unmet += (is_met(row.status) || excused) && implemented ? 0 : 1;
  }
  return count;
}

void write_counts(JsonWriter& json, const StatusCounts& counts, Aspect aspect, std::span<const Status> statuses) {
  for (const Status status : statuses) json.field(name_of(status, aspect), counts[status]);
}

/// Such as "t failed (via HLR-1 > LLR-1)".
std::string why_of(const RequirementStatus& row) {
  std::string why = row.variant.empty() ? to_string(row.cause) : row.variant + ": " + to_string(row.cause);
  if (!row.via.empty() && (row.via != row.cause.at || !row.cause.source.empty())) {
    why.append(" (via ").append(row.via);
    if (row.via != row.cause.at && !row.cause.source.empty()) why.append(", at ").append(row.cause.at);
    why += ')';
  }
  if (row.cause.reason != StatusReason::waived && !row.justifications.empty()) {
    why.append("; justification ").append(join(row.justifications));
  }
  return why;
}

/// One requirement, from its rows: a status for each variant, then the worst implementation and the cause of the worst
/// status among the variants that count.
std::vector<std::string> table_line(std::span<const RequirementStatus> rows, const NameTable& variants,
                                    const CoveragePolicy& policy) {
  std::vector<std::string> line(variants.size() + 3);
  line.front() = rows.front().id;
  std::fill_n(line.begin() + 1, variants.size(), "-");
  for (const RequirementStatus& row : rows) line[1 + variants.find(row.variant).value_or(0)] = name_of(row.status);
  const auto worst = [&](Status RequirementStatus::* status) {
    return std::ranges::min_element(rows, {}, [&](const RequirementStatus& row) {
      return std::pair(!policy_counts(policy, row.variant), row.*status);
    });
  };
  line[variants.size() + 1] =
      name_of(worst(&RequirementStatus::implementation)->implementation, Aspect::implementation);
  line.back() = why_of(*worst(&RequirementStatus::status));
  return line;
}

std::string requirements_table(const StatusReport& report) {
  NameTable variants;
  for (const RequirementStatus& row : report.requirements) variants.intern(row.variant);
  std::vector<std::vector<std::string>> lines = {{"requirement"}};
  for (std::uint32_t variant = 0; variant < variants.size(); ++variant) {
    lines.front().emplace_back(variants[variant].empty() ? "status" : variants[variant]);
  }
  lines.front().insert(lines.front().end(), {"implementation", "why"});
  for (auto first = report.requirements.begin(); first != report.requirements.end();) {
    const auto last = std::find_if(first, report.requirements.end(),
                                   [&](const RequirementStatus& row) { return row.id != first->id; });
    lines.push_back(table_line({first, last}, variants, report.policy));
    first = last;
  }
  return align_columns(lines);
}

std::string policy_line(const StatusReport& report) {
  const PolicyCount count = apply_policy(report);
  const std::string scope = report.policy.variants.empty() ? "" : " for " + join(report.policy.variants);
  if (judge(report) != Judgement::satisfied) {
    return fmt::format("Coverage policy not met{}: {} of {} fall short.\n", scope, count.unmet, count.judged);
  }
  return fmt::format("Coverage policy met{}: {} of {} passed or justified{}.\n", scope, count.judged - count.excused,
                     count.judged, count.excused == 0 ? "" : fmt::format(", {} allowed uncovered", count.excused));
}

}  // namespace

CoveragePolicy read_coverage_policy(const Json& json) {
  json.allow_only({"variants", "allow_uncovered", "require_implementation"});
  CoveragePolicy policy;
  if (const Json* variants = json.find("variants")) policy.variants = variants->strings();
  if (const Json* allow = json.find("allow_uncovered")) policy.allow_uncovered = allow->boolean();
  if (const Json* require = json.find("require_implementation")) policy.require_implementation = require->boolean();
  return policy;
}

std::size_t StatusCounts::total() const { return std::accumulate(by_status.begin(), by_status.end(), std::size_t{0}); }

void write_fields(JsonWriter& json, const StatusReport& report) {
  json.key("requirements").objects(report.requirements, [&](const RequirementStatus& row) {
    json.field("id", row.id).field("variant", row.variant).field("status", name_of(row.status));
    json.field("implementation", name_of(row.implementation, Aspect::implementation));
    json.key("cause").object([&] {
      json.field("reason", name_of(row.cause.reason)).field("at", row.cause.at);
      if (!row.cause.source.empty()) json.field("source", row.cause.source);
      if (!row.via.empty()) json.field("via", row.via);
    });
    if (!row.justifications.empty()) json.field("justifications", row.justifications);
  });
  json.key("coverage").objects(report.coverage, [&](const SetCoverage& set) {
    json.field("set", set.set).field("variant", set.variant).field("counts", set.counts);
    json.field("total", set.verification.total());
    write_counts(json, set.verification, Aspect::verification, every_status);
    json.key("implementation").object([&] {
      write_counts(json, set.implementation, Aspect::implementation, implementation_statuses);
    });
  });
  write_fields(json, SuspectReport{report.suspect_links});
}

Judgement judge(const StatusReport& report) {
  const PolicyCount count = apply_policy(report);
  return count.judged != 0 && count.unmet == 0 ? Judgement::satisfied : Judgement::unsatisfied;
}

std::string describe(const StatusReport& report) {
  std::string text = requirements_table(report);
  if (!report.suspect_links.empty()) text.append("\n").append(describe(SuspectReport{report.suspect_links}));
  text.append("\n").append(describe_coverage(report));
  return text;
}

std::string describe_coverage(const StatusReport& report) {
  std::vector<std::vector<std::string>> lines = {{"set", "variant", "total"}};
  lines.front().insert(lines.front().end(), status_names.rbegin(), status_names.rend());
  lines.front().emplace_back("implemented");
  for (const SetCoverage& set : report.coverage) {
    std::vector<std::string> line = {set.set.empty() ? "-" : set.set,
                                     set.counts ? set.variant : set.variant + " (not judged)",
                                     std::to_string(set.verification.total())};
    std::transform(set.verification.by_status.rbegin(), set.verification.by_status.rend(), std::back_inserter(line),
                   [](std::size_t count) { return std::to_string(count); });
    line.push_back(std::to_string(set.implementation[Status::passed]));
    lines.push_back(std::move(line));
  }
  if (std::ranges::all_of(report.coverage, [](const SetCoverage& set) { return set.variant.empty(); })) {
    for (auto& line : lines) line.erase(line.begin() + 1);
  }
  return align_columns(lines) + policy_line(report);
}

}  // namespace warrant
