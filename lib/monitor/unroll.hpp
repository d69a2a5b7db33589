#pragma once
#include <cstddef>
#include <span>

#include "monitor/watch.hpp"

namespace warrant::monitoring {

/// What a System knows, after each step, of the signals of a Watch.
struct Knowledge {
  /// The signal is true at a step that is not followed by enough others to be in doubt.
  BySignal<Expr> settled;

  /// It is true at some later step, up to this one, if the run goes on; or if it ends here.
  BySignal<Expr> recent_if_open;
  BySignal<Expr> recent_if_ended;

  /// It is true at this step, if the run goes on; or if it ends here.
  BySignal<Expr> now_if_open;
  BySignal<Expr> now_if_ended;

  Expr exhausted;
};

/// How many steps a watch looks ahead. Throws Failure if that is more than an observer can.
[[nodiscard]] std::size_t look_ahead_of(const Circuit& circuit, const Watch& watch);

/// Adds a watch to `target`. One that looks ahead keeps the last few steps, and is evaluated anew over them at each
/// step. `inputs` are as for realise().
[[nodiscard]] Knowledge unroll(const Circuit& circuit, const Watch& watch, System& target,
                               std::span<const Expr> inputs);

}  // namespace warrant::monitoring
