#pragma once
#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "monitor/coverage.hpp"
#include "monitor/translator.hpp"

namespace warrant::monitoring {

/// How far the comparisons of a response are from changing it, and the steps at which that counts.
struct Gauge {
  enum class Kind {
    worst,  ///< The least distance at any step that is `due`.
    best,   ///< For each trigger, the greatest distance while `due` lasts; the least of those.
    last,   ///< The least distance at the end of any stretch that is `due`.
  };

  Kind kind = Kind::worst;
  Expr distance;  ///< Negative where the response has the wrong value.
  Expr due;
  double limit = 0;  ///< How long a trigger's search lasts, if positive; it is then excused if cut short.
  bool is_timed = false;
  Expr stop;  ///< If there is one, it ends a search, and a search that it does not end is excused.
};

/// The Boolean signals from which a verdict and its explanation are made.
enum class Signal {
  // It matters when these are first true.
  violated,
  maybe_violated,
  discharged,
  maybe_discharged,
  entered,    ///< The step is in the scope.
  triggered,  ///< It is a trigger.
  maybe_triggered,
  met,  ///< An obligation is met, if only vacuously.

  // These describe the first violation.
  waits_from,  ///< It is a trigger, and no earlier one is still waiting.
  too_early,   ///< The response of an `after` timing is forbidden.

  // These matter at the last step.
  open,
  fails_at_end,
  may_fail_at_end,
  meets_at_end,
};

inline constexpr std::size_t milestone_count = static_cast<std::size_t>(Signal::met) + 1;
inline constexpr std::size_t signal_count = static_cast<std::size_t>(Signal::meets_at_end) + 1;

/// An array with an element for each Signal.
template <class T>
struct BySignal : std::array<T, signal_count> {
  T& operator()(Signal signal) { return (*this)[static_cast<std::size_t>(signal)]; }
  const T& operator()(Signal signal) const { return (*this)[static_cast<std::size_t>(signal)]; }
};

/// One requirement as signals of a circuit.
struct Watch {
  std::size_t requirement = 0;
  BySignal<Expr> signals;
  Expr exhausted;  ///< No obligation is pending, and none can follow.
  std::vector<Gauge> gauges;
  std::optional<std::size_t> trigger_distance;  ///< If a violation always comes this many steps after its trigger.
  std::optional<Coverage> coverage;             ///< Only where real time is read from a clock.
  bool looks_ahead = false;
};

/// Throws Failure, with the requirement's id and place. @pre The requirement is formal.
[[nodiscard]] Watch make_watch(Translator& translator, std::size_t requirement);

/// Puts the requirement's id and place into the diagnostics of a failure.
[[nodiscard]] Failure blamed_on(const Requirement& requirement, const Failure& failure);

/// Runs `body`, and blames a Failure from it on the requirement.
template <class Body>
auto blaming(const Requirement& requirement, Body&& body) {
  try {
    return std::forward<Body>(body)();
  } catch (const Failure& failure) {
    throw blamed_on(requirement, failure);
  }
}

}  // namespace warrant::monitoring
