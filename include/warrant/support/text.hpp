#pragma once
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace warrant {

/// A map from names that can be searched with a string_view.
struct NameHash : std::hash<std::string_view> {
  using is_transparent = void;
};
template <class Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

/// Without leading and trailing ASCII white space.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Only ASCII letters have a case here, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);

/// The number of code points in UTF-8 text.
[[nodiscard]] std::size_t character_count(std::string_view text);

/// Whether all of `text` matches `pattern`, in which `*` stands for any run of characters.
[[nodiscard]] bool matches_wildcard(std::string_view pattern, std::string_view text);

[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator = ", ");

/// "1 case", "2 cases".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// The shortest decimal text that reads back as the same double.
[[nodiscard]] std::string format_number(double value);

/// The nearest double, if all of `text` is a finite decimal number.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Finds the known name that a misspelt one was most likely meant to be.
class Suggestion {
 public:
  explicit Suggestion(std::string_view misspelt);

  void consider(std::string_view known);

  /// "did you mean 'x'?", or empty if no name was close.
  [[nodiscard]] std::string hint() const;

 private:
  std::string misspelt_;
  std::string best_;
  std::size_t distance_;
};

/// The hint of a Suggestion over the names that `name_of` gives for the elements of `known`.
template <class Range, class Name = std::identity>
[[nodiscard]] std::string did_you_mean(std::string_view misspelt, const Range& known, Name name_of = {}) {
  Suggestion suggestion(misspelt);
  for (const auto& element : known) suggestion.consider(std::invoke(name_of, element));
  return suggestion.hint();
}

/// Rows as lines of text, with the columns aligned. Control characters in cells become spaces.
[[nodiscard]] std::string align_columns(std::span<const std::vector<std::string>> rows);

}  // namespace warrant
