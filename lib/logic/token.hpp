#pragma once
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/expr/graph.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant::logic {

/// The three spellings of an expression. They differ only in their tables of words, symbols and operators.
enum class Dialect : std::uint8_t { fretish, mtl, lustre };

/// A part of a source that a diagnostic can point at.
struct Place {
  const Source* source = nullptr;
  Span span;

  [[nodiscard]] Location location() const { return source->locate(span.begin); }
  [[nodiscard]] Place through(const Place& last) const { return {source, {span.begin, last.span.end}}; }

  /// The text in quotes for a message, shortened if it is long.
  [[nodiscard]] std::string quoted() const;

  [[nodiscard]] Diagnostic error(std::string code, std::string message, std::string hint = {}) const {
    return source->error(span, std::move(code), std::move(message), std::move(hint));
  }

  [[noreturn]] void fail(std::string code, std::string message, std::string hint = {}) const {
    source->fail(span, std::move(code), std::move(message), std::move(hint));
  }
};

/// Text to parse: what `source` has at `offset`, with comments blanked out.
struct Passage {
  const Source* source = nullptr;
  std::size_t offset = 0;
  std::string_view text;

  [[nodiscard]] Place place() const { return {source, {offset, offset + text.size()}}; }
  [[nodiscard]] Passage part(std::string_view inner) const {
    return {source, offset + static_cast<std::size_t>(inner.data() - text.data()), inner};
  }
};

/// Owns the strings that no source holds, for as long as tokens and syntax refer to them.
class StringPool {
 public:
  std::string& keep(std::string text) { return strings_.emplace_back(std::move(text)); }

 private:
  std::deque<std::string> strings_;
};

// clang-format off
enum class Lexeme : std::uint8_t {
  end, invalid, name, quoted_name, number,

  open_round, close_round, open_square, close_square, comma, colon,
  plus, minus, times, slash, caret, less, less_equal, greater, greater_equal, equal, not_equal,
  negation, conjunction, disjunction, implies, iff, followed_by,

  // From here on, words.
  true_word, false_word, first_step, last_step, xor_word, mod, div, pre, if_word, then, else_word, unit,

  after, always, and_word, at, before, during, eventually, except, finally, first, for_word, immediately, in, is, last,
  mode, never, next, not_word, occurrence, of, only, or_word, previous, probability, same, satisfy, shall, the,
  timepoint, unless, until, upon, what, when, whenever, where, while_word, with, within,

  mtl_yesterday, mtl_weak_yesterday, mtl_once, mtl_historically, mtl_next, mtl_eventually, mtl_always,
  mtl_since, mtl_triggered, mtl_until, mtl_release,
};
// clang-format on

struct Token {
  Lexeme lexeme = Lexeme::end;
  Place place;
  std::string_view text;  ///< Of a quoted name, what is between the quotes.

  [[nodiscard]] bool is_name() const { return lexeme == Lexeme::name || lexeme == Lexeme::quoted_name; }
  [[nodiscard]] bool is_word() const { return lexeme >= Lexeme::true_word; }
};

/// Text with a word processor's spaces, quotes and signs replaced by ASCII.
struct PlainText {
  std::string text;
  std::vector<std::size_t> origins;  ///< For each byte and for the end, its offset in the original.
};

inline constexpr std::string_view zero_width_space = "\u200B";

/// A zero-width space is usually a stray mark, but may also be all that stands between two words.
enum class ZeroWidthSpace : bool { ignored, separates };

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] PlainText to_plain_text(std::string_view text, ZeroWidthSpace zero_width = ZeroWidthSpace::ignored);

/// The text with each run of white space outside quotes as one space.
[[nodiscard]] std::string on_one_line(std::string_view text);

/// The tokens of a passage, then Lexeme::end. What is no token becomes Lexeme::invalid, for the parser to report.
[[nodiscard]] std::vector<Token> tokenize(const Passage& passage, Dialect dialect, StringPool& pool,
                                          ZeroWidthSpace zero_width = ZeroWidthSpace::ignored);

/// The unit that FRETish spells so, and the one that a symbol such as "ms" stands for.
[[nodiscard]] std::optional<TimeUnit> find_unit(std::string_view word);
[[nodiscard]] std::optional<TimeUnit> find_unit_symbol(std::string_view word);

/// Reports that `found` is not what the grammar has next. An invalid token is explained instead.
[[noreturn]] void fail_at(const Token& found, std::string code, std::string_view expected, std::string hint = {});

/// Runs `body`, and returns the mistake that it throws, if any.
template <class Body>
std::optional<Diagnostic> mistake_of(Body&& body) {
  try {
    body();
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure.diagnostics().front();
  }
}

}  // namespace warrant::logic
