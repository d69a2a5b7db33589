#pragma once
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>
#include <warrant/table/number.hpp>

namespace warrant {

/// The header must be among this many rows at the top, empty ones aside.
inline constexpr std::size_t max_header_row = 1000;

/// A cell that holds something.
struct Cell {
  enum class Kind {
    text,     ///< Every cell of a CSV file is text.
    number,   ///< `text` gives the exact value, such as "3.1". A date is text, such as "2024-03-01".
    boolean,  ///< `text` is "true" or "false".
    error,    ///< A formula that failed or was never computed. `text` is such as "#REF!".
  };

  std::string text;
  std::size_t column = 0;    ///< From 0.
  std::size_t line = 0;      ///< The line of the file, or the row of the worksheet, from 1.
  std::size_t position = 0;  ///< The character in that line, or the column of the worksheet, from 1.
  Kind kind = Kind::text;
};

struct Row {
  std::size_t line = 0;
  std::vector<Cell> cells;  ///< Only those that hold something, from left to right.

  /// The cell in `column`, or null if it is empty.
  [[nodiscard]] const Cell* find(std::size_t column) const;

  /// The text in `column` without the white space around it; empty if there is none.
  [[nodiscard]] std::string_view text(std::size_t column) const;

  /// The column of the first cell that is `name`, whatever its letter case and its spaces, `_` and `-`.
  [[nodiscard]] std::optional<std::size_t> column_of(std::string_view name) const;
};

/// The rows of a CSV file or a worksheet, under their header.
struct Table {
  std::string file;
  std::string sheet;        ///< Empty for CSV.
  std::vector<Row> titles;  ///< What stands above the header.
  Row header;
  std::vector<Row> rows;  ///< Without the empty ones.
  DecimalStyle decimals;
  bool is_one_of_several_sheets = false;  ///< Then places are in `file:sheet`.

  /// The column under `name`, matched as by Row::column_of. Throws Failure if there are two.
  [[nodiscard]] std::optional<std::size_t> find_column(std::string_view name) const;

  /// Like find_column, but throws Failure, with a suggestion, if there is none.
  [[nodiscard]] std::size_t column(std::string_view name) const;

  /// The finite number in a cell, or nothing if it is empty. Throws Failure if it holds anything else.
  [[nodiscard]] std::optional<double> number(const Row& row, std::size_t column) const;

  /// The place of a cell; that of its row if it is empty.
  [[nodiscard]] Location where(const Row& row, std::size_t column) const;
  [[nodiscard]] Location where(const Row& row) const {
    return {is_one_of_several_sheets ? file + ":" + sheet : file, row.line};
  }
};

struct TableOptions {
  /// The header is the first row that has all `columns` and that `is_header` accepts. With neither, it is the first
  /// row that is about as full as most.
  std::vector<std::string> columns;
  std::function<bool(const Row&)> is_header;

  std::string sheet;   ///< The one worksheet to read.
  char separator = 0;  ///< 0 finds it from the content.

  /// If set, is given each row below the header, valid for that call, and Table::rows stays empty. This is quicker
  /// for a long CSV file, but the decimal mark is judged by its first rows alone. It may throw Failure.
  std::function<void(const Table&, const Row&)> on_row;
};

/// Reads CSV, TSV or xlsx, told apart by their content. Of a workbook it gives the first visible worksheet that has
/// the header, and warns if others have it too. A CSV row with more cells than the header comes with an error.
[[nodiscard]] Result<Table> read_table(const std::filesystem::path& path, const TableOptions& options = {});

/// read_table for the `bytes` of a file called `name`.
[[nodiscard]] Result<Table> parse_table(std::string_view bytes, std::string_view name,
                                        const TableOptions& options = {});

/// Like parse_table, but gives every visible worksheet that has the header: at least one.
[[nodiscard]] Result<std::vector<Table>> parse_tables(std::string_view bytes, std::string_view name,
                                                      const TableOptions& options = {});

}  // namespace warrant
