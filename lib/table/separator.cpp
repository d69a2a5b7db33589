#include <algorithm>
#include <map>

#include <warrant/table/csv.hpp>
#include <warrant/table/number.hpp>
#include <warrant/table/table.hpp>

namespace warrant {
namespace {

/// How much `lines` look like a table when split at `separator`. Each line that it splits earns a point for that,
/// one if its quotes then enclose fields, one if it then holds only numbers, and one if it has the commonest width.
std::size_t table_likeness(std::string_view lines, char separator) {
  const auto has_loose_quote = [](const CsvRecord::Field& field) {
    return !field.quoted && field.text.find('"') != std::string_view::npos;
  };
  const auto is_numeric = [style = DecimalStyle(separator)](const CsvRecord::Field& field) {
    return field.text.empty() || style.read(field.text).problem != DecimalStyle::Problem::not_a_number;
  };
  std::map<std::size_t, std::size_t> lines_by_width;
  std::size_t lines_of_commonest_width = 0;
  std::size_t points = 0;
  CsvRecord record;
  for (std::size_t rows = 0; rows < 2 * max_header_row && !lines.empty(); ++rows) {
    if (lines.starts_with("# ") || record.split(lines, {separator}) != CsvRecord::Outcome::complete) {
      lines.remove_prefix(first_line(lines).size());
      continue;
    }
    lines.remove_prefix(record.raw().size());
    const auto fields = record.fields();
    if (fields.size() == 1) continue;
    points += record.line_count();
    if (std::ranges::none_of(fields, has_loose_quote)) points += record.line_count();
    if (std::ranges::all_of(fields, is_numeric)) points += record.line_count();
    lines_of_commonest_width = std::max(lines_of_commonest_width, lines_by_width[fields.size()] += record.line_count());
  }
  return points + lines_of_commonest_width;
}

}  // namespace

char find_separator(std::string_view lines) {
  // Ties go to the earlier one: commas are far more common within cells than tabs and semicolons are.
  std::string candidates(csv_separators);
  std::erase_if(candidates, [&](char candidate) { return lines.find(candidate) == std::string_view::npos; });
  if (candidates == ",") return ',';
  char best = ',';
  std::size_t best_points = 0;
  for (const char candidate : candidates) {
    if (const std::size_t points = table_likeness(lines, candidate); points > best_points) {
      best = candidate;
      best_points = points;
    }
  }
  return best;
}

}  // namespace warrant
