#pragma once
#include <cstddef>
#include <string>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/table/table.hpp>

#include "trade/prose_tokens.hpp"

namespace warrant::trade_detail {

/// Throws Failure if the row's name is that of a spreadsheet's own total, which would count everything twice.
inline void refuse_row_of_totals(const Table& table, const Row& row, std::size_t name_column) {
  std::string name = lower_case(row.text(name_column));
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-' || letter == ':'; });
  if (!is_among(name, " total totals subtotal grandtotal sum ")) return;
  fail("row-of-totals", fmt::format("'{}' looks like a row of totals", row.text(name_column)),
       table.where(row, name_column), "remove the row, or give it another name");
}

}  // namespace warrant::trade_detail
