#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/compile.h>

#include <warrant/table/csv_writer.hpp>

namespace warrant {
namespace {

/// Apostrophes in front count too, so that a text that has one of its own keeps it.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \n");
  return first != std::string_view::npos && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

/// Quotes also hide the separators that this file does not use from a reader that has to find the one it does.
bool needs_quotes(std::string_view text, char separator) {
  const auto is_special = [separator](char letter) {
    return letter == separator || letter == ',' || letter == ';' || letter == '|' || letter == '\t' || letter == '"' ||
           letter == '\r' || letter == '\n';
  };
  return std::ranges::any_of(text, is_special) || text.starts_with(' ') || text.ends_with(' ') ||
         text.starts_with('#') || text.starts_with("\xEF\xBB\xBF");
}

}  // namespace

std::string_view without_formula_guard(std::string_view text) {
  return text.starts_with('\'') && looks_like_formula(text) ? text.substr(1) : text;
}

CsvWriter::CsvWriter(Output output, CsvFormat format) : output_(std::move(output)), separator_(format.separator) {
  if (format.byte_order_mark) output_("\xEF\xBB\xBF");
}

void CsvWriter::separate() {
  if (std::exchange(row_has_cells_, true)) row_ += separator_;
}

CsvWriter& CsvWriter::text(std::string_view content) {
  separate();
  const bool quoted = needs_quotes(content, separator_);
  if (quoted) row_ += '"';
  if (looks_like_formula(content)) row_ += '\'';
  for (std::size_t quote = content.find('"'); quote != std::string_view::npos; quote = content.find('"')) {
    row_.append(content.substr(0, quote)).append("\"\"");
    content.remove_prefix(quote + 1);
  }
  row_ += content;
  if (quoted) row_ += '"';
  return *this;
}

CsvWriter& CsvWriter::number(double value) {
  separate();
  if (std::isnan(value)) {
    row_ += "NaN";
  } else if (std::isinf(value)) {
    row_ += value < 0 ? "-Inf" : "Inf";
  } else if (!std::signbit(value) && value < 10 && value == static_cast<int>(value)) {
    row_ += static_cast<char>('0' + static_cast<int>(value));
  } else {
    std::array<char, 32> digits{};
    char* const end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
    if (separator_ == ';') std::replace(digits.data(), end, '.', ',');
    row_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
  }
  return *this;
}

void CsvWriter::end_row() {
  row_ += '\n';
  output_(row_);
  row_.clear();
  row_has_cells_ = false;
}

}  // namespace warrant
