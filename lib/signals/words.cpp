#include "signals/words.hpp"

#include <algorithm>
#include <limits>

#include <warrant/support/text.hpp>

namespace warrant {
namespace {

struct Word {
  std::string_view text;
  double value;
  CellContent content;
};

constexpr Word truth(std::string_view text, bool value) { return {text, value ? 1.0 : 0.0, CellContent::value}; }
constexpr Word state(std::string_view text, bool value) { return {text, value ? 1.0 : 0.0, CellContent::either}; }
constexpr Word infinite(std::string_view text) {
  return {text, (text.starts_with('-') ? -1 : 1) * std::numeric_limits<double>::infinity(), CellContent::either};
}
constexpr Word gap(std::string_view text) {
  return {text, std::numeric_limits<double>::quiet_NaN(), CellContent::missing};
}

// clang-format off
constexpr Word words[] = {
    gap(""), gap("nan"), gap("-nan"), gap("+nan"), gap("nan(ind)"), gap("-nan(ind)"), gap("na"), gap("n/a"),
    gap("null"), gap("none"), gap("<missing>"), gap("<na>"),
    gap("#n/a"), gap("#nv"), gap("#div/0!"), gap("#value!"), gap("#num!"), gap("#ref!"), gap("#name?"), gap("#null!"),
    truth("true", true), truth("false", false), truth("wahr", true), truth("falsch", false),
    truth("vrai", true), truth("faux", false),
    state("on", true), state("off", false), state("yes", true), state("no", false),
    infinite("inf"), infinite("+inf"), infinite("-inf"),
    infinite("infinity"), infinite("+infinity"), infinite("-infinity"),
};
// clang-format on

const Word* find_word(std::string_view text) {
  const Word* const found = std::ranges::find_if(
      words, [&](const Word& word) { return word.text.size() == text.size() && equal_ignoring_case(word.text, text); });
  return found == std::end(words) ? nullptr : found;
}

}  // namespace

std::optional<double> value_of_word(std::string_view text) {
  const Word* const word = find_word(text);
  return word ? std::optional(word->value) : std::nullopt;
}

CellContent content_of(std::string_view text) {
  if (const Word* const word = find_word(text)) return word->content;
  constexpr auto none = std::string_view::npos;
  const std::size_t first = text.find_first_not_of("+-.,\u2212");
  if (first == none || text[first] < '0' || text[first] > '9') return CellContent::text;
  const bool has_date_or_clock =
      text.find_first_of(":/") != none || (text.size() >= 10 && text[4] == '-' && text[7] == '-');
  if (has_date_or_clock && text.find_first_not_of("0123456789+-.,:/ TZAPM") == none) return CellContent::stamp;
  return text.find_first_not_of("0123456789+-.,eE' \u2212\u00A0\u202F") == none ? CellContent::value
                                                                                : CellContent::text;
}

bool starts_as_comment(std::string_view line, char separator) {
  if (!line.starts_with('#')) return false;
  const std::string_view first = trim(line.substr(0, line.find(separator)));
  // A spreadsheet shows a row of # for a number that its column is too narrow for.
  const bool is_overflow = first.size() > 2 && first.find_first_not_of('#') == std::string_view::npos &&
                           line.find(separator) != std::string_view::npos;
  return !find_word(first) && !is_overflow;
}

}  // namespace warrant
