#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include <warrant/status/report.hpp>
#include <warrant/support/shorten.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::array best_first = {Status::passed,     Status::justified, Status::uncovered, Status::untested,
                                   Status::unexecuted, Status::stale,     Status::failed};
constexpr std::array implementation_statuses = {Status::passed, Status::justified, Status::uncovered, Status::stale};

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

/// The table of requirements. It can have a million lines, so it is written in place and not through align_columns().
class RequirementsTable {
 public:
  explicit RequirementsTable(const StatusReport& report) : report_(report) {
    for (const RequirementStatus& row : report.requirements) {
      id_width_ = std::max(id_width_, character_count(row.id));
      const std::uint32_t column = variants_.intern(row.variant);
      if (column == widths_.size()) widths_.push_back(character_count(heading_of(row.variant)));
      widths_[column] = std::max(widths_[column], name_of(row.status).size());
    }
  }

  std::string text() && {
    const std::span rows(report_.requirements);
    text_.reserve(rows.size() * 128);
    add_cell(id_heading, id_width_);
    for (std::uint32_t column = 0; column < widths_.size(); ++column) {
      add_cell(heading_of(variants_[column]), widths_[column]);
    }
    add_cell(implementation_heading, implementation_heading.size());
    text_ += "why\n";
    for (auto first = rows.begin(); first != rows.end();) {
      const auto last = std::find_if(first, rows.end(), [&](const auto& row) { return row.id != first->id; });
      add_line({first, last});
      first = last;
    }
    return std::move(text_);
  }

 private:
  static constexpr std::size_t most_detail_bytes = 120;  ///< `explain` has the rest.
  static constexpr std::string_view id_heading = "requirement";
  static constexpr std::string_view implementation_heading = "implementation";

  static std::string_view heading_of(std::string_view variant) { return variant.empty() ? "status" : variant; }

  void add_text(std::string_view text) {
    text_ += text;
    std::ranges::replace_if(std::span(text_).last(text.size()), [](unsigned char byte) { return byte < ' '; }, ' ');
  }

  void add_cell(std::string_view cell, std::size_t width) {
    add_text(cell);
    text_.append(width - character_count(cell) + 2, ' ');
  }

  /// A status for each variant, then the worst implementation and the cause of the worst status among those that count.
  /// If those are met, it is the cause of a failure in another.
  void add_line(std::span<const RequirementStatus> rows) {
    add_cell(rows.front().id, id_width_);
    for (std::uint32_t column = 0; column < widths_.size(); ++column) {
      const auto row = std::ranges::find(rows, variants_[column], &RequirementStatus::variant);
      add_cell(row == rows.end() ? "-" : name_of(row->status), widths_[column]);
    }
    const auto worst = [&](Status RequirementStatus::* status) {
      return std::ranges::min_element(rows, {}, [&](const RequirementStatus& row) {
        return std::pair(!policy_counts(report_.policy, row.variant), row.*status);
      });
    };
    add_cell(name_of(worst(&RequirementStatus::implementation)->implementation, Aspect::implementation),
             implementation_heading.size());
    const auto judged = worst(&RequirementStatus::status);
    const auto failed = std::ranges::find(rows, Status::failed, &RequirementStatus::status);
    add_why(is_met(judged->status) && failed != rows.end() ? *failed : *judged);
  }

  /// Such as "t failed (via HLR-1, at LLR-1)".
  void add_why(const RequirementStatus& row) {
    why_.clear();
    if (!row.variant.empty()) why_.append(row.variant).append(": ");
    why_ += to_string(row.cause);
    if (!row.via.empty() && (row.via != row.cause.at || !row.cause.source.empty())) {
      why_.append(" (via ").append(row.via);
      if (row.via != row.cause.at && !row.cause.source.empty()) why_.append(", at ").append(row.cause.at);
      why_ += ')';
    }
    if (!row.detail.empty()) why_.append(": ").append(shortened(row.detail, most_detail_bytes));
    if (row.cause.reason != StatusReason::waived && !row.justifications.empty()) {
      why_.append("; justification ").append(join(row.justifications));
    }
    add_text(why_);
    text_ += '\n';
  }

  const StatusReport& report_;
  NameTable variants_;
  std::vector<std::size_t> widths_;  ///< By variant.
  std::size_t id_width_ = id_heading.size();
  std::string text_;
  std::string why_;
};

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
      if (!row.detail.empty()) json.field("detail", row.detail);
    });
    if (!row.justifications.empty()) json.field("justifications", row.justifications);
  });
  json.key("coverage").objects(report.coverage, [&](const SetCoverage& set) {
    json.field("set", set.set).field("variant", set.variant).field("counts", set.counts);
    json.field("total", set.verification.total());
    json.field("implemented", set.implementation[Status::passed]);
    json.field("gate_checked", set.gate_checked).field("test_verified", set.test_verified);
    write_counts(json, set.verification, Aspect::verification, best_first);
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
  std::string text = RequirementsTable(report).text();
  if (!report.suspect_links.empty()) text.append("\n").append(describe(SuspectReport{report.suspect_links}));
  text.append("\n").append(describe_coverage(report));
  return text;
}

std::string describe_coverage(const StatusReport& report) {
  std::vector<std::vector<std::string>> lines = {{"set", "variant", "total"}};
  for (const Status status : best_first) lines.front().emplace_back(name_of(status));
  lines.front().emplace_back("implemented");
  const bool has_gate = std::ranges::any_of(report.coverage, &SetCoverage::gate_checked);
  if (has_gate) lines.front().insert(lines.front().end(), {"gate-checked", "test-verified"});
  for (const SetCoverage& set : report.coverage) {
    std::vector<std::string> line = {set.set.empty() ? "-" : set.set,
                                     set.counts ? set.variant : set.variant + " (not judged)",
                                     std::to_string(set.verification.total())};
    for (const Status status : best_first) {
      line.push_back(std::to_string(set.verification[status]));
    }
    line.push_back(std::to_string(set.implementation[Status::passed]));
    if (has_gate) line.insert(line.end(), {std::to_string(set.gate_checked), std::to_string(set.test_verified)});
    lines.push_back(std::move(line));
  }
  if (std::ranges::all_of(report.coverage, [](const SetCoverage& set) { return set.variant.empty(); })) {
    for (auto& line : lines) line.erase(line.begin() + 1);
  }
  return align_columns(lines) + policy_line(report);
}

}  // namespace warrant
