#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/table/csv.hpp>

#include "signals/words.hpp"

namespace warrant {

/// A row near the top of a trace file that is not empty.
struct TopRow {
  struct Cell {
    std::string text;
    CellContent content = CellContent::missing;
  };

  std::vector<Cell> cells;
  std::size_t line = 0;
  std::size_t next_line = 0;
  std::size_t end = 0;  ///< The offset of the next row.
  bool is_units = false;

  /// An empty cell if the row is shorter.
  [[nodiscard]] const Cell& at(std::size_t column) const;

  /// The number of columns up to the last that is not empty.
  [[nodiscard]] std::size_t extent() const;
};

/// The header of a trace and the rows that follow it, without the titles above.
/// `lines` start at `first_line_number`. Empty if they have no header.
[[nodiscard]] std::vector<TopRow> rows_from_header(std::string_view lines, std::size_t first_line_number,
                                                   CsvDialect dialect);

}  // namespace warrant
