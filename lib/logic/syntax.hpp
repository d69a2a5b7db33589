#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <warrant/logic/specification.hpp>

#include "logic/token.hpp"

namespace warrant::logic {

enum class Form : std::uint8_t {
  literal,
  name,
  call,          ///< name(operands)
  element,       ///< name[operand]
  index,         ///< (vector, index)
  vector,        ///< [operands]
  duration,      ///< A number with a unit.
  operation,     ///< `op` on the operands.
  bounded,       ///< A temporal `op`; its two bounds, if written, come before its last operand.
  bounded_dual,  ///< The same, with the operands and the result negated.
  first_step,
  last_step,
  yesterday,
  weak_yesterday,
  pre,
  unguarded_pre,  ///< A `pre` whose value at step 0 no `->` replaces.
  followed_by,
  whole_division,
};

struct SyntaxNode {
  Form form = Form::operation;
  Op op = Op::constant;
  std::uint32_t arity = 0;
  Place place;  ///< Of the whole subexpression.
  std::string_view name;
  double number = 0;
  Type type = Type::real;
  TimeUnit unit = TimeUnit::ticks;
};

/// An expression of any dialect in postfix order, so that nothing needs recursion to walk it.
struct Expression {
  Dialect dialect = Dialect::fretish;
  std::vector<SyntaxNode> nodes;

  [[nodiscard]] bool empty() const { return nodes.empty(); }
  [[nodiscard]] const Place& place() const { return nodes.back().place; }
};

/// Appends the longest expression at `cursor` to `out`, and moves past it. Like all parsers here, it throws Failure.
void parse_expression(const Token*& cursor, Expression& out);

/// Refuses what is left after an expression that should end the text.
void require_end(const Token& next);

[[nodiscard]] Expression parse_whole_expression(const Passage& passage, Dialect dialect, StringPool& pool);

/// The operator of a comparison token.
[[nodiscard]] std::optional<Op> find_comparison(Lexeme lexeme);

inline constexpr const char* sentence_order =
    "a sentence goes: scope, condition, component, 'shall', timing, 'satisfy', response";

struct SentenceSyntax {
  bool is_prose = false;
  std::string_view component;
  Pattern pattern;  ///< Without its expressions and duration.
  Expression mode;
  Expression trigger;
  Expression duration;
  Expression stop;
  Expression response;
  Wording words;
};

/// The grammar of FRETish, built once for many sentences.
class SentenceParser {
 public:
  explicit SentenceParser(SentenceSyntax& out);
  SentenceParser(const SentenceParser&) = delete;
  SentenceParser& operator=(const SentenceParser&) = delete;
  ~SentenceParser();

  /// Fills `out` anew, as far as the sentence is right.
  void parse(const Passage& passage, StringPool& pool);

 private:
  struct Grammar;
  std::unique_ptr<Grammar> grammar_;
};

/// A declaration of a `.fretish` or `.mtl` file, or a variable of an export.
struct DeclarationSyntax {
  enum class Kind { variable, constant, function };

  Kind kind = Kind::variable;
  std::vector<Token> names;
  Declaration::Role role = Declaration::Role::unknown;
  std::optional<Type> type;
  std::size_t size = 0;  ///< Of a vector.
  std::vector<std::string_view> parameters;
  Expression definition;
  std::vector<std::string_view> columns;
};

inline constexpr std::array declaration_words{"input",    "output",   "variable", "internal",
                                              "constant", "function", "column"};

[[nodiscard]] bool is_declaration_word(std::string_view word);

/// Fills `out` as far as the declaration is right.
void parse_declaration(const Passage& passage, Dialect dialect, StringPool& pool, DeclarationSyntax& out);

/// The type that a declaration or an export names, such as "real" or "uint8".
[[nodiscard]] std::optional<Type> find_type(std::string_view name);

}  // namespace warrant::logic
