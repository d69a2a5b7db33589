#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>
#include <warrant/table/csv.hpp>
#include <warrant/table/csv_writer.hpp>
#include <warrant/table/quote.hpp>
#include <warrant/table/table.hpp>

#include "table/workbook.hpp"

namespace warrant {
namespace {

std::span<const Row> top_of(const std::vector<Row>& rows) {
  return std::span(rows).first(std::min(rows.size(), max_header_row));
}

/// The fewest cells that a row needs to be taken for the header, and not for a title.
std::size_t least_header_cells(std::span<const Row> rows) {
  std::vector<std::size_t> counts;
  for (const Row& row : rows) {
    if (row.cells.size() > 1) counts.push_back(row.cells.size());
  }
  if (counts.empty()) return 1;
  std::ranges::sort(counts);
  return counts[counts.size() / 2] / 2 + 1;
}

std::size_t count_wanted_columns(const Row& row, const TableOptions& options) {
  return static_cast<std::size_t>(
      std::ranges::count_if(options.columns, [&](const std::string& name) { return row.column_of(name).has_value(); }));
}

void learn_decimals(Table& table, const Row& row) {
  for (const Cell& cell : row.cells) {
    if (cell.kind == Cell::Kind::text) table.decimals.learn(trim(cell.text));
  }
}

/// Gives the rows stored so far to a caller that wants them one by one.
void hand_over_rows(Table& table, const TableOptions& options) {
  if (!options.on_row) return;
  for (const Row& row : std::exchange(table.rows, {})) options.on_row(table, row);
}

/// Divides the rows of `table` into titles, header and rows, if it has a header.
bool take_header(Table& table, const TableOptions& options) {
  const std::span<const Row> top = top_of(table.rows);
  const std::size_t least_cells = options.columns.empty() && !options.is_header ? least_header_cells(top) : 0;
  const auto found = std::ranges::find_if(top, [&](const Row& row) {
    return row.cells.size() >= least_cells && count_wanted_columns(row, options) == options.columns.size() &&
           (!options.is_header || options.is_header(row));
  });
  if (found == top.end()) return false;
  const auto header = table.rows.begin() + (found - top.begin());
  std::move(table.rows.begin(), header, std::back_inserter(table.titles));
  table.header = std::move(*header);
  table.rows.erase(table.rows.begin(), header + 1);
  for (const Row& row : table.rows) learn_decimals(table, row);
  return true;
}

/// Names a column that the likeliest header lacks, if the caller said which it wants.
[[noreturn]] void fail_without_header(Table table, const TableOptions& options) {
  const std::span<const Row> top = top_of(table.rows);
  if (top.empty()) fail("no-header", "this file has no rows", {table.file});
  const auto wanted = [&](const Row& row) { return count_wanted_columns(row, options); };
  if (const Row& likeliest = *std::ranges::max_element(top, {}, wanted); wanted(likeliest) > 0) {
    table.header = likeliest;
    for (const std::string& name : options.columns) static_cast<void>(table.column(name));
  }
  fail("no-header", "no row of this file names the columns that are needed", table.where(top.front()),
       options.columns.empty() ? "" : "the header must have " + join(options.columns));
}

/// Overwrites `row`, whose memory it reuses, with the next that is not blank. False at the end.
bool read_csv_row(CsvReader& reader, Row& row) {
  do {
    row.line = reader.line();
    const CsvRecord* const record = reader.next();
    if (!record) return false;
    const auto is_filled = [](const CsvRecord::Field& field) { return !field.text.empty(); };
    row.cells.resize(static_cast<std::size_t>(std::ranges::count_if(record->fields(), is_filled)));
    auto cell = row.cells.begin();
    Location place{{}, row.line, 1};
    std::size_t offset = 0;
    for (std::size_t column = 0; column < record->fields().size(); ++column) {
      const CsvRecord::Field& field = record->fields()[column];
      if (!is_filled(field)) continue;
      advance(place, record->raw().substr(offset, field.offset - offset));
      offset = field.offset;
      cell->text = without_formula_guard(field.text);
      cell->column = column;
      cell->line = place.line;
      cell->position = place.column;
      ++cell;
    }
  } while (is_blank(row));
  return true;
}

/// A CSV file of which the rows that may hold the header have been read.
struct CsvTop {
  CsvReader reader;
  Table table;

  CsvTop(std::string_view text, const std::string& name, char separator)
      : reader(CsvReader::from_text(text, name, separator)),
        table{.file = name, .decimals = DecimalStyle(reader.dialect().separator)} {
    for (Row row; table.rows.size() < max_header_row && read_csv_row(reader, row);) table.rows.push_back(row);
  }
};

CsvTop read_csv_header(std::string_view text, const std::string& name, const TableOptions& options) {
  CsvTop top(text, name, options.separator);
  if (take_header(top.table, options)) return top;
  // Free text can look more like a table with the wrong separator; the header that is wanted settles it.
  for (const char separator : options.separator == 0 ? csv_separators : "") {
    auto other = attempt<CsvTop>([&] { return CsvTop(text, name, separator); });
    if (!other.ok() || !take_header(other->table, options)) continue;
    if (other->table.header.cells.size() > 1) return std::move(other).value();
  }
  fail_without_header(std::move(top.table), options);
}

/// A cell beyond the header is most often the rest of a text whose separator was not quoted.
void check_row_length(const Table& table, const Row& row, Diagnostics& errors) {
  constexpr std::size_t most_reported = 20;
  const std::size_t width = table.header.cells.back().column + 1;
  const Cell& last = row.cells.back();
  if (last.column < width || errors.size() == most_reported) return;
  errors.push_back({"ragged-row",
                    fmt::format("{} is in cell {} of its row, but the header has {}", quote_cell(last.text),
                                last.column + 1, counted(width, "column")),
                    table.where(row, last.column),
                    "put quotes around a text or number that holds the separator, or give the column a name"});
}

Result<std::vector<Table>> parse_csv(std::string_view text, const std::string& name, const TableOptions& options) {
  if (find_invalid_text(text)) decode_text(std::string(text), name).value();  // Throws the error, with its place.
  auto [reader, table] = read_csv_header(text, name, options);
  Diagnostics errors;
  for (const Row& row : table.rows) check_row_length(table, row, errors);
  hand_over_rows(table, options);
  for (Row row; read_csv_row(reader, row);) {
    check_row_length(table, row, errors);
    if (options.on_row) {
      options.on_row(table, row);
    } else {
      learn_decimals(table, table.rows.emplace_back(std::exchange(row, {})));
    }
  }
  std::vector<Table> tables;
  tables.push_back(std::move(table));
  return {std::move(tables), std::move(errors)};
}

Diagnostic sheet_not_read(const std::string& file, std::string_view sheet, std::string_view reason) {
  return {.code = "sheet-not-read",
          .message = fmt::format("the worksheet '{}' was not read: {}", sheet, reason),
          .where = {file},
          .hint = "name the worksheet to read",
          .severity = Severity::warning};
}

/// A caller that `wants_all` is told of each worksheet that it does not get.
Result<std::vector<Table>> parse_workbook(std::string_view bytes, const std::string& name, const TableOptions& options,
                                          bool wants_all) {
  auto [sheets, hidden] = read_worksheets(bytes, name, options.sheet);
  std::vector<Table> tables;
  Diagnostics left_out;
  for (const std::string& sheet : hidden) left_out.push_back(sheet_not_read(name, sheet, "it is hidden"));
  for (Table& sheet : sheets) {
    if (take_header(sheet, options)) {
      tables.push_back(std::move(sheet));
    } else if (!sheet.rows.empty()) {
      left_out.push_back(sheet_not_read(name, sheet.sheet, "no row of it names the columns that are needed"));
    }
  }
  if (!tables.empty()) return {std::move(tables), wants_all ? std::move(left_out) : Diagnostics()};
  const auto filled = std::ranges::find_if(sheets, [](const Table& sheet) { return !sheet.rows.empty(); });
  fail_without_header(filled == sheets.end() ? Table{name} : std::move(*filled), options);
}

Result<std::vector<Table>> parse_any(std::string_view bytes, const std::string& file, const TableOptions& options,
                                     bool wants_all) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail("unsupported-format", "this workbook is in the old .xls format, or has a password", {file},
         "save it as .xlsx without a password, or as CSV UTF-8");
  }
  if (looks_like_zip(bytes)) return parse_workbook(bytes, file, options, wants_all);
  return parse_csv(bytes, file, options);
}

}  // namespace

Result<std::vector<Table>> parse_tables(std::string_view bytes, std::string_view name, const TableOptions& options) {
  return attempt<std::vector<Table>>([&] {
    Result<std::vector<Table>> tables = parse_any(bytes, std::string(name), options, true);
    for (Table& table : tables.value()) hand_over_rows(table, options);
    return tables;
  });
}

Result<Table> parse_table(std::string_view bytes, std::string_view name, const TableOptions& options) {
  return attempt<Table>([&]() -> Result<Table> {
    Diagnostics diagnostics;
    std::vector<Table> tables = parse_any(bytes, std::string(name), options, false).collect(diagnostics);
    hand_over_rows(tables.front(), options);
    for (const Table& other : std::span(tables).subspan(1)) {
      const std::string reason = fmt::format("'{}' comes before it", tables.front().sheet);
      diagnostics.push_back(sheet_not_read(other.file, other.sheet, reason));
    }
    return {std::move(tables.front()), std::move(diagnostics)};
  });
}

Result<Table> read_table(const std::filesystem::path& path, const TableOptions& options) {
  return attempt<Table>([&] { return parse_table(read_file(path).value(), path.string(), options); });
}

}  // namespace warrant
