#pragma once
#include <warrant/logic/specification.hpp>

namespace warrant {

/// What a pattern asks of each trigger. The `only` scopes ask for the opposite of their timing.
struct Obligation {
  enum class Kind { immediately, next, always, eventually, finally, within, during, after, not_after, until, before };

  Kind kind = Kind::immediately;
  bool wanted = true;  ///< The value that the response must take.
};

[[nodiscard]] Obligation obligation_of(const Pattern& pattern);

/// Whether `!a | b` in the response has the guard `a`, as `a -> b` does. It has none where the response must come and
/// need not hold: to ask for `!busy | done` within 3 ticks is to ask for either.
[[nodiscard]] bool has_guarded_disjunctions(const Requirement& requirement);

/// The duration in steps of `period` seconds. It has a fraction unless it is a multiple of them but for rounding.
[[nodiscard]] double steps_in(Duration duration, double period);

}  // namespace warrant
