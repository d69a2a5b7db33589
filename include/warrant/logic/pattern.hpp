#pragma once
#include <optional>
#include <string_view>

#include <warrant/expr/graph.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

enum class Scope { none, in, not_in, after, before, only_in, only_after, only_before };
enum class Condition { none, regular, holding };
enum class Timing {
  none,
  immediately,
  next,
  always,
  never,
  eventually,
  finally,
  within,
  for_duration,
  after,
  until,
  before
};

struct Duration {
  double amount = 0;
  TimeUnit unit = TimeUnit::ticks;
};

/// `with probability >= 0.99`.
struct ProbabilityBound {
  Op comparison = Op::greater_equal;
  double value = 1;
};

/// A FRETish sentence: in every interval of the scope, every trigger must meet its obligation.
/// The expressions are Boolean. Those that the scope, condition or timing does not use are empty.
struct Pattern {
  Scope scope = Scope::none;
  Expr mode;
  Condition condition = Condition::none;
  Expr trigger;
  Timing timing = Timing::none;
  Duration duration;
  Expr stop;
  Expr response;
  std::optional<ProbabilityBound> probability;
};

/// A formula of metric temporal logic, and the steps at which it must hold.
struct Formula {
  enum class Anchor { every_step, first_step, last_step };

  Expr body;
  Anchor anchor = Anchor::every_step;
};

/// The parts of FRET's template key, such as "onlyIn", "regular" and "for"; "null" for an absent field.
[[nodiscard]] std::string_view key_of(Scope scope);
[[nodiscard]] std::string_view key_of(Condition condition);
[[nodiscard]] std::string_view key_of(Timing timing);

/// Whether a timing takes a Duration.
[[nodiscard]] constexpr bool has_duration(Timing timing) {
  return timing == Timing::within || timing == Timing::for_duration || timing == Timing::after;
}

/// The comparison as FRETish writes it, such as ">=".
[[nodiscard]] std::string_view comparison_of(const ProbabilityBound& bound);

/// Checks a pattern or formula that was built in code: it has just the fields that it needs, each is a well-typed
/// Boolean expression of `graph`, and its bounds are in range. What the parser gives is always valid.
[[nodiscard]] Result<> validate(const Graph& graph, const Pattern& pattern);
[[nodiscard]] Result<> validate(const Graph& graph, const Formula& formula);

}  // namespace warrant
