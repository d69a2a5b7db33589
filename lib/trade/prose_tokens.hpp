#pragma once
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/source.hpp>
#include <warrant/trade/limit.hpp>

namespace warrant::trade_detail {

struct ProseToken {
  enum class Kind { word, number, mark };

  Kind kind = Kind::word;
  std::string text;  ///< In lower case, without quotes or emphasis around it.
  Span span;
  bool is_accounted_for = false;
};

/// A number takes in its sign, its separators and its exponent. The words from "zero" to "twelve" are numbers too.
[[nodiscard]] std::vector<ProseToken> tokenize_prose(std::string_view text);

/// Throws Failure if the number is malformed or can be read in two ways.
[[nodiscard]] double read_prose_number(const Source& source, const ProseToken& token, const ProseOptions& options);

/// Whether some number in `text` can only be read with a decimal comma.
[[nodiscard]] bool shows_decimal_comma(std::string_view text);

/// Whether `word` is among `words`, which have a space before and after each.
[[nodiscard]] inline bool is_among(std::string_view word, std::string_view words) {
  return words.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace warrant::trade_detail
