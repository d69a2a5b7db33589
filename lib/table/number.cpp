#include <algorithm>
#include <cmath>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <warrant/support/ascii.hpp>
#include <warrant/table/number.hpp>
#include <warrant/table/quote.hpp>

namespace warrant {
namespace {

bool is_mark(char letter) { return letter == '.' || letter == ','; }
bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

/// Takes the sign off `text`, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
  for (const std::string_view sign : {"-", "+", "\u2212"}) {
    if (!text.starts_with(sign)) continue;
    text.remove_prefix(sign.size());
    return sign != "+";
  }
  return false;
}

/// Such as `12,345`, which is a fraction to some and an integer to others.
bool has_two_meanings(std::string_view digits) {
  if (digits.size() < 5 || digits.size() > 7 || digits.front() == '0') return false;
  const std::size_t mark = digits.size() - 4;
  return is_mark(digits[mark]) && all_digits(digits.substr(0, mark)) && all_digits(digits.substr(mark + 1));
}

/// Whether `digits` start with a group of thousands, such as `1,234.5`, `1 234` or `1'234`.
bool is_grouped(std::string_view digits) {
  const auto leading = static_cast<std::size_t>(std::ranges::find_if_not(digits, is_digit) - digits.begin());
  if (leading == 0 || leading > 3) return false;
  digits.remove_prefix(leading);
  for (const std::string_view gap : {",", ".", " ", "'", "_", "\u00A0", "\u202F", "\u2019"}) {
    if (!digits.starts_with(gap)) continue;
    const std::string_view rest = digits.substr(gap.size());
    return rest.size() >= 3 && all_digits(rest.substr(0, 3)) && (rest.size() == 3 || !is_digit(rest[3])) &&
           is_digit(rest.back()) && rest.find_first_of(";\t|") == std::string_view::npos;
  }
  return false;
}

bool is_rounded_integer(std::string_view digits, double value) {
  constexpr double all_exact_below = 0x1p53;
  return value >= all_exact_below && all_digits(digits) &&
         fmt::format("{:.0f}", value) != digits.substr(digits.find_first_not_of('0'));
}

}  // namespace

char DecimalStyle::mark() const {
  if (seen_point_ == seen_comma_) return usual_;
  return seen_comma_ ? ',' : '.';
}

void DecimalStyle::learn(std::string_view text) {
  if (text.empty() || !is_digit(text.back())) return;
  const auto* const shown = std::ranges::find_if(text, is_mark);
  if (shown == text.end() || (*shown == ',' ? seen_comma_ : seen_point_)) return;
  if (read(text).problem != Problem::none) return;
  take_sign(text);
  if (!has_two_meanings(text)) settle(*shown);
}

DecimalStyle::Number DecimalStyle::read(std::string_view text) const {
  const bool negative = take_sign(text);
  if (text.empty() || !(is_digit(text.front()) || is_mark(text.front()))) return {.problem = Problem::not_a_number};
  const char shown = text.find(',') == std::string_view::npos ? '.' : ',';
  double value = 0;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  const auto parsed = fast_float::from_chars_advanced(
      begin, end, value, fast_float::parse_options(fast_float::chars_format::general, shown));
  if (parsed.ptr != end) return {.problem = is_grouped(text) ? Problem::grouped : Problem::not_a_number};
  if (std::isinf(value)) return {.problem = Problem::out_of_range};
  if (shown != mark() && has_two_meanings(text)) return {.problem = Problem::ambiguous};
  if (is_rounded_integer(text, value)) return {.problem = Problem::inexact_integer};
  return {negative ? -value : value};
}

void DecimalStyle::refuse(Problem problem, std::string_view text, std::string_view column, Location where) {
  const std::string cell = fmt::format("{} in the column {}", quote_cell(text), quote_cell(column));
  switch (problem) {
    case Problem::grouped:
      fail("grouped-number", cell + " has thousands separators", std::move(where), "save the numbers without them");
    case Problem::ambiguous:
      fail("ambiguous-number", cell + " may be a fraction, or an integer with a thousands separator", std::move(where),
           fmt::format("save the numbers without thousands separators, or write {}0 for the fraction", text));
    case Problem::inexact_integer:
      fail("inexact-integer", cell + " has more digits than a double can hold", std::move(where),
           fmt::format("subtract an offset from the column, or write {}.0 to accept rounding", text));
    case Problem::out_of_range: fail("out-of-range", cell + " is too large for a double", std::move(where));
    case Problem::not_a_number:
    case Problem::none: break;
  }
  fail("not-a-number", cell + " is not a number", std::move(where),
       "write a plain decimal number, or leave the cell empty if the value is missing");
}

}  // namespace warrant
