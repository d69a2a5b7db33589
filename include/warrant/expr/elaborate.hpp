#pragma once
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <warrant/expr/graph.hpp>
#include <warrant/expr/syntax.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

/// A typed expression and its text.
struct Phrase {
  Expr expr;
  Span span;
};

/// The names and functions that an expression may use, besides the built-in ones, which they hide.
struct Vocabulary {
  std::function<Expr(std::string_view name)> find;  ///< Empty if it is unknown.
  std::function<std::string(std::string_view name)> suggest;

  /// Optional. Empty if the function is unknown. `call` spans the function's name.
  std::function<Expr(Span call, std::span<const Phrase> arguments)> call;

  /// Optional. Whether an expression is constant during a run. Such an operand of `min` or `max` goes first, where
  /// engines need not test it for NaN at each step.
  std::function<bool(Expr)> is_invariant;
};

/// Gives the names their meaning and checks the types. Throws a located Failure.
[[nodiscard]] Phrase elaborate(Graph& graph, const Source& source, const Postfix& syntax, const Vocabulary& vocabulary);

/// Throws a located Failure unless `phrase` can stand where `wanted` is needed. An integer can stand for a real.
void require_type(const Graph& graph, const Source& source, Phrase phrase, Type wanted);

}  // namespace warrant
