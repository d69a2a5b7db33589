#include <cmath>

#include <warrant/monitor/obligation.hpp>

#include "monitor/circuit.hpp"

namespace warrant {

Obligation obligation_of(const Pattern& pattern) {
  using enum Obligation::Kind;
  const bool is_only =
      pattern.scope == Scope::only_in || pattern.scope == Scope::only_after || pattern.scope == Scope::only_before;
  const auto choose = [&](Obligation::Kind ordinary, Obligation::Kind opposite, bool wanted = true) {
    return is_only ? Obligation{opposite, !wanted} : Obligation{ordinary, wanted};
  };
  switch (pattern.timing) {
    case Timing::immediately: return choose(immediately, immediately);
    case Timing::next: return choose(next, next);
    case Timing::always: return choose(always, eventually);
    case Timing::never: return choose(always, eventually, false);
    case Timing::finally: return choose(finally, finally);
    case Timing::within: return choose(within, during);
    case Timing::for_duration: return choose(during, within);
    case Timing::after: return {is_only ? not_after : after};
    case Timing::until: return choose(until, before);
    case Timing::before: return choose(before, until);
    default: return choose(eventually, always);
  }
}

bool has_guarded_disjunctions(const Requirement& requirement) {
  using enum Obligation::Kind;
  const auto* const pattern = std::get_if<Pattern>(&requirement.meaning);
  if (pattern == nullptr) return true;
  const Obligation::Kind kind = obligation_of(*pattern).kind;
  return kind != eventually && kind != within && kind != before && kind != after && kind != not_after;
}

double steps_in(Duration duration, double period) {
  if (duration.unit == TimeUnit::ticks || std::isinf(duration.amount)) return duration.amount;
  const double seconds = monitoring::to_seconds(duration.amount, duration.unit);
  const double steps = seconds / period;
  const bool is_whole = std::abs(std::round(steps) * period - seconds) <= monitoring::duration_slack(seconds);
  return is_whole ? std::round(steps) : steps;
}

}  // namespace warrant
