#pragma once
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/graph.hpp>

namespace warrant {

/// How one language writes one operator.
struct Spelling {
  /// The precedence of what never needs brackets: a name, a call, or a form that has its own.
  static constexpr int atom = 1000;

  /// Literal text, with `{0}`, `{1}` and `{2}` for the operands and `{b}` for Syntax::bounds. An operand may appear
  /// any number of times. If it is empty, the language lacks the operator.
  std::string form;

  int precedence = atom;  ///< Higher binds tighter.

  /// For each operand, the lowest precedence that it may have without brackets.
  std::array<int, 3> operand_precedence{};

  enum class Grouping { left, right, none };

  /// `a symbol b`.
  [[nodiscard]] static Spelling infix(std::string_view symbol, int precedence, Grouping grouping = Grouping::left);

  /// `symbol` directly before an operand that binds tighter, so that `--x` cannot arise.
  [[nodiscard]] static Spelling prefix(std::string_view symbol, int precedence);

  /// `name(a, b)`.
  [[nodiscard]] static Spelling call(std::string_view name, std::size_t arity);
};

/// An output language.
struct Syntax {
  std::array<Spelling, static_cast<std::size_t>(Op::next_occurrence) + 1> spellings;

  /// The text of a constant. One that starts with `-` has the precedence of Op::negate.
  std::function<std::string(double value, Type type)> constant;

  /// The text of a variable with this name. Without it, the name itself.
  std::function<std::string(const std::string& name)> variable;

  /// The text of the interval of a temporal operator.
  std::function<std::string(Op op, Interval interval)> bounds;

  /// If it gives a spelling for a node, that is used in place of the table's: for those that depend on types.
  std::function<const Spelling*(const Graph& graph, Expr expr)> special;

  [[nodiscard]] Spelling& operator[](Op op) { return spellings[static_cast<std::size_t>(op)]; }
  [[nodiscard]] const Spelling& operator[](Op op) const { return spellings[static_cast<std::size_t>(op)]; }
};

/// The plural that FRETish uses, such as "milliseconds".
[[nodiscard]] std::string_view spelling_of(TimeUnit unit);

/// FRETish, with the temporal operators of MTL. Other languages may start from a copy.
[[nodiscard]] Syntax fretish_syntax();

struct PrintOptions {
  /// The name that stands for a subexpression or variable, or an empty string to write it out. It is not asked about
  /// the root, unless that is a variable.
  std::function<std::string(Expr expr)> name_of;

  /// Longer text is cut off with "...". Shared subexpressions that have no name can make it exponentially long.
  std::size_t max_length = std::numeric_limits<std::size_t>::max();
};

/// The expression with as few brackets as the syntax allows. Depth costs no stack.
/// Throws Failure if the syntax lacks one of its operators.
[[nodiscard]] std::string print(const Graph& graph, Expr root, const Syntax& syntax, const PrintOptions& options = {});

}  // namespace warrant
