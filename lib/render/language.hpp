#pragma once
#include <array>
#include <string>
#include <string_view>

#include <warrant/expr/print.hpp>

namespace warrant::rendering {

/// A language in which a Machine can be written.
struct Language {
  Syntax syntax;

  /// Makes a node in `graph` that means in this language what `op` means in Warrant. `may_be_nan` tells whether
  /// an operand can be NaN.
  Expr (*adapt)(Graph& graph, Op op, std::array<Expr, 3> operands, bool may_be_nan) = nullptr;

  /// Converts an integer that is stored in a real, if the language needs that.
  Expr (*to_real)(Graph& graph, Expr integer) = nullptr;

  std::string_view memory_prefix;  ///< What stands before the name of a state in an expression.
};

/// The operators that MATLAB, C and Lustre write alike but for these symbols.
struct Symbols {
  const char* negation;
  const char* conjunction;
  const char* disjunction;
  const char* equal;
  const char* not_equal;
};

/// Arithmetic, comparisons, connectives and calls of the elementary functions. A conjunction inside a disjunction
/// has brackets, though it needs none.
[[nodiscard]] Syntax infix_syntax(const Symbols& symbols);

/// The digits of a finite number, with a point among them.
[[nodiscard]] std::string with_decimal_point(double value);

/// Whether C calls <math.h> for an operator, and Lustre an imported function.
[[nodiscard]] bool is_elementary(Op op);

/// The name of that function.
[[nodiscard]] std::string_view elementary_name(Op op);

}  // namespace warrant::rendering
