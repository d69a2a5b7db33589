#include "signals/top_rows.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <warrant/support/text.hpp>
#include <warrant/table/table.hpp>

#include "signals/headings.hpp"
#include "signals/time_format.hpp"

namespace warrant {
namespace {

bool holds_value(const TopRow::Cell& cell) {
  return cell.content == CellContent::value || cell.content == CellContent::stamp;
}
bool holds_text(const TopRow::Cell& cell) { return cell.content == CellContent::text; }
bool is_filled(const TopRow::Cell& cell) { return !cell.text.empty(); }
bool holds_name(const TopRow::Cell& cell) {
  return is_filled(cell) && cell.content != CellContent::missing && cell.text != "-";
}
bool names_time(const TopRow::Cell& cell) { return parse_time_title(cell.text).claim != TimeClaim::none; }

bool is_words(const TopRow& row) {
  return row.is_units || (std::ranges::any_of(row.cells, holds_text) && std::ranges::none_of(row.cells, holds_value));
}

/// Splits enough rows to be sure of having the header. A comment is left out, or else read without its `#`.
std::vector<TopRow> split_top_rows(std::string_view lines, std::size_t line, CsvDialect dialect, bool with_comments) {
  constexpr std::size_t enough_data_rows = 32;
  constexpr std::size_t enough_cells = 3 * max_csv_columns;
  std::vector<TopRow> rows;
  CsvRecord record;
  std::size_t cells = 0;
  std::size_t data_rows = 0;
  for (std::size_t offset = 0; offset < lines.size() && rows.size() <= max_header_row;) {
    std::string_view rest = lines.substr(offset);
    const std::string_view whole_line = first_line(rest);
    const bool is_comment = starts_as_comment(whole_line, dialect.separator);
    if (is_comment) rest = whole_line.substr(1);
    const bool is_split = record.split(rest, dialect) == CsvRecord::Outcome::complete;
    if (!is_split && !is_comment) break;
    TopRow row{.line = line};
    row.next_line = line += is_comment ? 1 : record.line_count();
    row.end = offset += is_comment ? whole_line.size() : record.raw().size();
    if (!is_split || (is_comment && !with_comments)) continue;
    for (const CsvRecord::Field& field : record.fields()) {
      row.cells.push_back({std::string(trim(without_formula_guard(field.text))), content_of(trim(field.text))});
    }
    if (row.extent() == 0) continue;
    cells += row.cells.size();
    data_rows = std::ranges::any_of(row.cells, holds_text) ? 0 : data_rows + 1;
    rows.push_back(std::move(row));
    if (data_rows == enough_data_rows || cells > enough_cells) break;
  }
  return rows;
}

/// A row gives units if the time has one, or if most of its cells are units that stand between a name and a value.
bool is_units_row(const TopRow& above, const TopRow& row, const TopRow& below) {
  if (above.is_units || std::ranges::none_of(above.cells, holds_text)) return false;
  std::size_t filled = 0;
  std::size_t units = 0;
  bool has_time_unit = false;
  bool has_one = false;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const TopRow::Cell& cell = row.cells[column];
    if (cell.content == CellContent::missing) continue;
    if (!is_filled(above.at(column)) || (holds_value(cell) && cell.text != "1")) return false;
    ++filled;
    has_one = has_one || holds_value(cell);
    if (holds_text(below.at(column))) continue;
    if (looks_like_unit(cell.text)) ++units;
    has_time_unit = has_time_unit || (names_time(above.at(column)) && find_time_unit(without_brackets(cell.text)));
  }
  // Without a time column, dashes alone may as well be a step whose samples are missing.
  const bool is_no_step = std::ranges::any_of(row.cells, holds_name) || std::ranges::any_of(above.cells, names_time);
  return has_time_unit || (!has_one && 2 * units > filled && is_no_step);
}

/// Orders the rows of words above `data` by how well they serve as its header.
auto merit_as_header(const TopRow& row, const TopRow& data) {
  std::set<std::string_view> names_over_data;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const bool is_over_data = data.cells.empty() || is_filled(data.at(column));
    if (holds_name(row.cells[column]) && is_over_data) names_over_data.insert(row.cells[column].text);
  }
  const bool has_time = std::ranges::any_of(row.cells, names_time);
  const bool fits = data.extent() <= row.extent() && row.extent() <= data.cells.size();
  // The nearest to the data wins a tie; with no data, the first does.
  return std::tuple(!row.is_units, fits, names_over_data.size(), has_time, data.cells.empty() ? 0 : row.line);
}

/// Whether `data` is no note such as `Rate,100`, and no date under a title.
bool is_surely_data(const TopRow& data, const TopRow& header) {
  const auto first_name = std::ranges::find_if(header.cells, is_filled);
  const TopRow::Cell& first = data.at(static_cast<std::size_t>(first_name - header.cells.begin()));
  return !holds_text(first) && (first.content != CellContent::stamp || header.extent() > 1 || names_time(*first_name));
}

/// The header is the best of a run of rows of words that has data below it. If no run surely has, as when the first
/// column is text, it is that of the run with the most names.
const TopRow* find_header_row(std::vector<TopRow>& rows) {
  const TopRow nothing;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    rows[i].is_units = is_units_row(rows[i - 1], rows[i], i + 1 < rows.size() ? rows[i + 1] : nothing);
  }
  const TopRow* likeliest = nullptr;
  for (auto run = std::ranges::find_if(rows, is_words); run != rows.end();) {
    const auto run_end = std::find_if_not(run, rows.end(), is_words);
    if (run_end == rows.end() && likeliest) break;
    const TopRow& data = run_end == rows.end() ? nothing : *run_end;
    const TopRow& header =
        *std::ranges::max_element(run, run_end, {}, [&](const TopRow& row) { return merit_as_header(row, data); });
    const auto text = &TopRow::Cell::text;
    if (likeliest && std::ranges::equal(likeliest->cells, header.cells, {}, text, text)) break;
    if (is_surely_data(data, header) && !header.is_units) return &header;
    const auto names = [](const TopRow& row) { return std::ranges::count_if(row.cells, is_filled); };
    if (!likeliest || names(header) > names(*likeliest)) likeliest = &header;
    run = std::find_if(run_end, rows.end(), is_words);
  }
  if (likeliest || rows.empty()) return likeliest;
  // Some names may be numbers, or words such as `off`.
  const TopRow& first = rows.front();
  const bool is_names = names_time(first.at(0)) || std::ranges::all_of(first.cells, [](const TopRow::Cell& cell) {
                          return cell.content == CellContent::either;
                        });
  return is_names ? &first : nullptr;
}

}  // namespace

const TopRow::Cell& TopRow::at(std::size_t column) const {
  static const Cell empty;
  return column < cells.size() ? cells[column] : empty;
}

std::size_t TopRow::extent() const {
  std::size_t count = cells.size();
  while (count > 0 && !is_filled(cells[count - 1])) --count;
  return count;
}

std::vector<TopRow> rows_from_header(std::string_view lines, std::size_t first_line_number, CsvDialect dialect) {
  // NumPy and gnuplot put the header in a comment.
  for (const bool with_comments : {false, true}) {
    std::vector<TopRow> rows = split_top_rows(lines, first_line_number, dialect, with_comments);
    if (const TopRow* const header = find_header_row(rows)) {
      rows.erase(rows.begin(), rows.begin() + (header - rows.data()));
      return rows;
    }
  }
  return {};
}

}  // namespace warrant
