#pragma once
#include <optional>
#include <string_view>

namespace warrant {

/// The sample that a word stands for: 1 or 0 for a truth value, NaN for one that is missing or empty, or an infinity.
[[nodiscard]] std::optional<double> value_of_word(std::string_view text);

/// What a cell seems to hold, for telling a header from data.
enum class CellContent {
  missing,  ///< Empty, or a word such as `NaN`.
  value,    ///< A number, well or badly written, or a truth value.
  stamp,    ///< A date or a time of day.
  either,   ///< A word such as `off`, which may be a value or a name.
  text,
};

[[nodiscard]] CellContent content_of(std::string_view text);

/// Whether `line` starts with a `#` that is not part of a spreadsheet's error value, such as `#N/A`.
[[nodiscard]] bool starts_as_comment(std::string_view line, char separator);

}  // namespace warrant
