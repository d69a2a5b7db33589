#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/diagnostic.hpp>

namespace warrant {

/// The bytes [begin, end) of a text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// A user's text and where it came from, such as a formula typed into a form or held in a JSON string.
struct SourceText {
  std::string text;
  Location origin;  ///< Of the text's first character.
};

/// UTF-8 text that can turn byte offsets into places and carets. Immutable.
class Source {
 public:
  /// A whole file, or other text with a name of its own.
  Source(std::string name, std::string text);

  /// Text embedded in a larger file.
  explicit Source(SourceText embedded);

  [[nodiscard]] const std::string& name() const noexcept { return origin_.file; }
  [[nodiscard]] std::string_view text() const noexcept { return text_; }
  [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.begin, span.end - span.begin); }

  /// Takes logarithmic time, however long the line is.
  [[nodiscard]] Location locate(std::size_t offset) const;

  /// An error at `span`, with the line quoted and the span underlined.
  [[nodiscard]] Diagnostic error(Span span, std::string code, std::string message, std::string hint = {}) const;

  /// Throws error(...) as a Failure.
  [[noreturn]] void fail(Span span, std::string code, std::string message, std::string hint = {}) const;

 private:
  [[nodiscard]] std::size_t line_index(std::size_t offset) const;
  [[nodiscard]] std::size_t characters_before(std::size_t offset) const;

  Location origin_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
  std::vector<std::size_t> characters_before_block_;
};

}  // namespace warrant
