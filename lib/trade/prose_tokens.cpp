#include "trade/prose_tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::trade_detail {
namespace {

constexpr auto prose_spaces =
    std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\u00A0", "\u2009", "\u202F", "\u200B"});
constexpr auto group_gaps = std::to_array<std::string_view>({" ", "'", "\u00A0", "\u2009", "\u202F", "\u2019"});
constexpr auto prose_signs = std::to_array<std::string_view>({"-", "+", "\u2212", "\u2013"});
constexpr auto prose_marks =
    std::to_array<std::string_view>({"<=", ">=", "!=", "<", ">", "=", "≤", "≥", "±", "~", ".", ",",
                                     ";",  ":",  "!",  "?", "(", ")", "[", "]", "$", "€", "£", "—"});
constexpr auto number_words = std::to_array<std::string_view>(
    {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"});

/// The length of the first of `choices` that `text` starts with, or 0.
std::size_t leading(std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find_if(choices, [&](std::string_view choice) { return text.starts_with(choice); });
  return found != choices.end() ? found->size() : 0;
}

std::size_t digits_at(std::string_view text, std::size_t offset) {
  return offset >= text.size() ? 0 : std::min(text.find_first_not_of("0123456789", offset), text.size()) - offset;
}

std::size_t number_length(std::string_view text, bool may_have_sign) {
  std::size_t end = may_have_sign ? leading(text, prose_signs) : 0;
  if (may_have_sign && text.substr(end).starts_with('.')) ++end;
  if (digits_at(text, end) == 0) return 0;
  while (true) {
    end += digits_at(text, end);
    const std::string_view rest = text.substr(end);
    const std::size_t gap = leading(rest, group_gaps);
    if (gap > 0 && digits_at(rest, gap) == 3) {
      end += gap;
    } else if ((rest.starts_with('.') || rest.starts_with(',')) && digits_at(rest, 1) > 0) {
      ++end;
    } else {
      const bool has_letter = rest.starts_with('e') || rest.starts_with('E');
      const std::size_t start = has_letter ? 1 + leading(rest.substr(1), prose_signs) : rest.size();
      return digits_at(rest, start) > 0 ? end + start + digits_at(rest, start) : end;
    }
  }
}

std::size_t word_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && leading(text.substr(end), prose_spaces) + leading(text.substr(end), prose_marks) == 0) {
    ++end;
  }
  return end;
}

/// In lower case, with a plain apostrophe, and without quotes or emphasis, so that **Not** is known as a negation.
std::string plain_word(std::string_view text) {
  std::string word = lower_case(text);
  for (const std::string_view quote : {"‘", "’", "“", "”"}) boost::replace_all(word, quote, "'");
  constexpr std::string_view decoration = "'\"`*_";
  const std::size_t begin = word.find_first_not_of(decoration);
  return begin == std::string::npos ? word : word.substr(begin, word.find_last_not_of(decoration) + 1 - begin);
}

/// The value of a number if `mark` is the decimal mark. Other separators must be alike, and part groups of three.
std::optional<double> read_with_mark(std::string text, char mark) {
  for (const std::string_view minus : {"\u2212", "\u2013"}) boost::replace_all(text, minus, "-");
  for (const std::string_view gap : group_gaps) boost::replace_all(text, gap, "_");
  const std::size_t begin = text.find_first_not_of("+-");
  const std::size_t end = std::min(text.find_first_of(std::string{mark, 'e'}), text.size());
  const std::string whole = text.substr(begin, end - begin);
  if (const std::size_t first = digits_at(whole, 0); first < whole.size()) {
    if (first == 0 || first > 3 || whole.front() == '0') return std::nullopt;
    for (std::size_t at = first; at < whole.size(); at += 4) {
      if (whole[at] != whole[first] || digits_at(whole, at + 1) != 3) return std::nullopt;
    }
  }
  std::string plain = text.starts_with('-') ? "-0" : "0";
  std::ranges::copy_if(whole, std::back_inserter(plain), [](char letter) { return letter >= '0' && letter <= '9'; });
  if (end < text.size() && text[end] == mark) text[end] = '.';
  return parse_number(plain + text.substr(end));
}

}  // namespace

std::vector<ProseToken> tokenize_prose(std::string_view text) {
  using Kind = ProseToken::Kind;
  std::vector<ProseToken> tokens;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t space = leading(rest, prose_spaces); space > 0) {
      at += space;
      continue;
    }
    const bool stands_apart = tokens.empty() || tokens.back().span.end < at || tokens.back().kind == Kind::mark;
    Kind kind = Kind::number;
    std::size_t length = number_length(rest, stands_apart);
    if (length == 0) {
      length = leading(rest, prose_marks);
      kind = length > 0 ? Kind::mark : Kind::word;
    }
    if (length == 0) length = word_length(rest);
    ProseToken& token = tokens.emplace_back(ProseToken{kind, plain_word(rest.substr(0, length)), {at, at + length}});
    if (std::ranges::count(number_words, token.text) > 0) token.kind = Kind::number;
    at += length;
  }
  return tokens;
}

double read_prose_number(const Source& source, const ProseToken& token, const ProseOptions& options) {
  if (const auto* const word = std::ranges::find(number_words, token.text); word != number_words.end()) {
    return static_cast<double>(word - number_words.begin());
  }
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const double with_point = options.decimal_mark == ',' ? none : read_with_mark(token.text, '.').value_or(none);
  const double with_comma = options.decimal_mark == '.' ? none : read_with_mark(token.text, ',').value_or(none);
  if (std::isnan(with_point) && std::isnan(with_comma)) {
    source.fail(token.span, "bad-number", fmt::format("'{}' is not a well-formed number", token.text),
                "write it with no thousands separators");
  }
  if (std::isnan(with_point)) return with_comma;
  // In an English sentence, 15,000 is a whole number. But 15.000 may be a writer's own habit.
  const bool is_english = token.text.find(',') != std::string::npos && !options.has_decimal_commas;
  if (!std::isnan(with_comma) && with_comma != with_point && !is_english) {
    source.fail(token.span, "ambiguous-number",
                fmt::format("'{}' may be {} or {}", token.text, format_number(with_point), format_number(with_comma)),
                R"(write it with no thousands separator, or state the study's "decimal_mark")");
  }
  return with_point;
}

bool shows_decimal_comma(std::string_view text) {
  return text.size() <= max_limit_prose_bytes && std::ranges::any_of(tokenize_prose(text), [](const ProseToken& token) {
           return token.kind == ProseToken::Kind::number && token.text.find(',') != std::string::npos &&
                  read_with_mark(token.text, ',') && !read_with_mark(token.text, '.');
         });
}

}  // namespace warrant::trade_detail
