#include "report/outline.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/report/write.hpp>

namespace warrant::reporting {

Entry status_entry(Status status) { return {.text = std::string(name_of(status)), .mark = status}; }
Entry item_entry(std::string_view id) { return {.text = std::string(id), .is_item = true}; }
Entry number_entry(std::string text) { return {.text = std::move(text), .is_number = true}; }

void Sheet::add(std::vector<Entry> row) {
  if (rows.size() < max_report_table_rows) {
    rows.push_back(std::move(row));
  } else {
    ++left_out;
  }
}

std::vector<Section> later_sections(const ReportDocument& document) {
  std::vector<Section> sections{gate_section(document), trade_section(document), campaigns_section(document),
                                cases_section(document), coverage_section(document)};
  std::erase_if(sections, [](const Section& section) { return section.passages.empty(); });
  return sections;
}

bool is_judged(const CoveragePolicy& policy, std::string_view variant) {
  return policy.variants.empty() || std::ranges::find(policy.variants, variant) != policy.variants.end();
}

const StatusGround* own_cause(const ReportDocument& document, std::size_t row) {
  const RequirementStatus& status = document.status.requirements[row];
  if (!status.via.empty()) return nullptr;
  for (const StatusGround& ground : document.grounds[row]) {
    if (ground.reason == status.cause.reason && ground.source == status.cause.source) return &ground;
  }
  return nullptr;
}

std::string describe_ground(const StatusGround& ground) {
  std::string text = ground.detail;
  const auto add = [&](std::string_view label, const std::string& value) {
    if (!value.empty()) text += fmt::format("{}({} {})", text.empty() ? "" : " ", label, value);
  };
  add("approved by", ground.approver);
  add("changed since:", join(ground.changed_inputs));
  return text;
}

std::string shown_path(const ReportDocument& document, const std::string& file) {
  namespace fs = std::filesystem;
  if (file.empty()) return {};
  const fs::path path(file);
  if (document.folder.empty()) return (path.is_absolute() ? path.filename() : path).generic_string();
  const auto plain = [](const fs::path& each) { return fs::absolute(each).lexically_normal(); };
  const fs::path relative = plain(path).lexically_relative(plain(document.folder / ""));
  // The way to a file outside the folder can spell out all of its absolute path.
  return (relative.empty() || *relative.begin() == ".." ? ".." / path.filename() : relative).generic_string();
}

std::string title_of(const ReportDocument& document) {
  return trim(document.title).empty() ? "Requirements" : document.title;
}

std::string describe_counts(const StatusCounts& counts) {
  std::vector<std::string> parts;
  for (std::size_t status = 0; status < status_names.size(); ++status) {
    const std::size_t count = counts.by_status[status];
    if (count > 0) parts.push_back(fmt::format("{} {}", with_separators(count), status_names[status]));
  }
  return join(parts);
}

std::string with_separators(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string count_of(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_separators(number), noun, number == 1 ? "" : "s");
}

}  // namespace warrant::reporting
