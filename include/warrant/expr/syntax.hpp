#pragma once
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/op.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::size_t max_expression_depth = 256;  ///< Of brackets, calls and `if`. An `else if` adds none.

/// An expression in Warrant's own notation (docs/models.md), in postfix order, before its names mean anything.
struct Postfix {
  struct Term {
    enum class Kind : std::uint8_t { literal, name, call, operation };

    Kind kind;
    Span span;  ///< Of the literal, the name, the function's name or the operator.
    Op op = Op::constant;
    std::size_t arity = 0;  ///< Of a call or an operation.
    Type type = Type::real;
    double value = 0;
  };

  std::vector<Term> terms;  ///< A list and no tree, so that length costs no stack.
  Span span;
};

/// Reads the tokens and expressions of Warrant's own notation, for the grammars that are built from them.
/// White space and `#` comments are skipped. What is expected and missing throws a located Failure.
class Scanner {
 public:
  explicit Scanner(const Source& source) : source_(&source) {}

  /// Reads `token`, a whole word or punctuation, if it comes next.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  [[nodiscard]] bool at_end();

  /// A name without dots. `what` says in an error what it was to be.
  Span name(std::string_view what);

  /// A name with dots and subscripts, such as `plant.x[2]`, or any text in single quotes, which are not part of it.
  Span path(std::string_view what);
  std::string quoted();
  Postfix expression();

  /// The next word or character.
  [[nodiscard]] Span next();
  [[noreturn]] void expected(std::string_view what, std::string hint = {});

 private:
  const Source* source_;
  std::size_t offset_ = 0;
};

/// All of `source` as one expression. Throws Failure.
[[nodiscard]] Postfix parse_expression(const Source& source);

}  // namespace warrant
