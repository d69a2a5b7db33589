#pragma once
#include <cstddef>
#include <string>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/table/table.hpp>

#include "trade/prose_tokens.hpp"

namespace warrant::trade_detail {

/// Whether it is what a spreadsheet calls its own total.
[[nodiscard]] inline bool names_total(std::string_view text) {
  std::string name = lower_case(text);
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-' || letter == ':'; });
  return is_among(name, " total totals subtotal grandtotal sum ");
}

/// Such a row would count everything twice.
[[noreturn]] inline void refuse_row_of_totals(const Table& table, const Row& row, std::size_t name_column) {
  fail("row-of-totals", fmt::format("'{}' looks like a row of totals", row.text(name_column)),
       table.where(row, name_column), "remove the row, or give it another name");
}

}  // namespace warrant::trade_detail
