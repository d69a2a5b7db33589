#pragma once
#include <string_view>

#include <warrant/support/result.hpp>

namespace warrant {

/// Reads the numbers of one file, whose decimal mark may be a point or a comma.
///
/// Most numbers show their mark: `0,5` and `12.25` have one meaning. `1,234` and `1.234` have two, and are read as
/// fractions only if their mark is the file's: the one that its other numbers show or, failing that, the one that
/// goes with its separator (a comma with `;`, else a point).
class DecimalStyle {
 public:
  enum class Problem { none, not_a_number, grouped, ambiguous, inexact_integer, out_of_range };

  struct Number {
    double value = 0;
    Problem problem = Problem::none;
  };

  DecimalStyle() = default;
  explicit DecimalStyle(char separator) : usual_(separator == ';' ? ',' : '.') {}

  /// Takes note of the mark in `text`, if that is a number with one meaning.
  void learn(std::string_view text);

  /// Takes note that a number with `mark` was read as a fraction.
  void settle(char mark) { (mark == ',' ? seen_comma_ : seen_point_) = true; }

  [[nodiscard]] char mark() const;
  [[nodiscard]] bool is_settled() const { return seen_comma_ || seen_point_; }

  /// The nearest double, if all of `text` is a finite decimal number.
  [[nodiscard]] Number read(std::string_view text) const;

  /// Throws the Failure that explains why `text`, under the heading `column`, was not read.
  [[noreturn]] static void refuse(Problem problem, std::string_view text, std::string_view column, Location where);

 private:
  char usual_ = '.';
  bool seen_point_ = false;
  bool seen_comma_ = false;
};

}  // namespace warrant
