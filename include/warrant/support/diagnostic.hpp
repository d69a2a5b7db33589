#pragma once
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warrant {

enum class Severity { error, warning, note };

/// A place in a user's text. Lines and columns count characters from 1; 0 means that the part is unknown.
struct Location {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;

  friend bool operator==(const Location&, const Location&) = default;
};

/// Something to tell the user about their input.
struct Diagnostic {
  std::string code;  ///< Stable, such as "unknown-name".
  std::string message;
  Location where;
  std::string hint;  ///< How to put it right, if that is known.
  Severity severity = Severity::error;
  std::string excerpt;  ///< The source line and its carets, ready to print. See Source::error.
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] bool has_errors(std::span<const Diagnostic> diagnostics);
[[nodiscard]] std::string_view name_of(Severity severity);

/// `file:line:column`, without the parts that are unknown.
[[nodiscard]] std::string to_string(const Location& where);

/// The message with its place, excerpt and hint, one or more lines, each ended by a newline.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);
[[nodiscard]] std::string to_string(std::span<const Diagnostic> diagnostics);

}  // namespace warrant
