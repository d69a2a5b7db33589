#pragma once
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/text.hpp>
#include <warrant/table/table.hpp>

namespace warrant {

/// Whether a person would see nothing in `row`.
inline bool is_blank(const Row& row) {
  return std::ranges::all_of(row.cells, [](const Cell& cell) { return trim(cell.text).empty(); });
}

struct Worksheets {
  std::vector<Table> tables;        ///< With all of their rows in `rows`.
  std::vector<std::string> hidden;  ///< The names of those that were passed over for that.
};

/// The worksheet `wanted` of an xlsx file, or every visible one if that is empty. Throws Failure.
[[nodiscard]] Worksheets read_worksheets(std::string_view bytes, const std::string& file, std::string_view wanted);

}  // namespace warrant
