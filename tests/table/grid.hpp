#pragma once
#include <string>

#include <warrant/table/table.hpp>

#include "common/environment.hpp"

namespace warrant::test {

/// The header and the rows as "a|b/1|2", or else the first problem.
inline std::string grid_of(const Result<Table>& table) {
  if (!table.ok()) return first_problem(table);
  std::string grid;
  const auto add = [&](const Row& row) {
    for (std::size_t column = 0; column <= table->header.cells.back().column; ++column) {
      if (column > 0) grid += '|';
      grid += row.text(column);
    }
  };
  add(table->header);
  for (const Row& row : table->rows) {
    grid += '/';
    add(row);
  }
  return grid;
}

}  // namespace warrant::test
