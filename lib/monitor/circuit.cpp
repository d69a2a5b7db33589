#include "monitor/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/monitor/obligation.hpp>
#include <warrant/support/result.hpp>

namespace warrant::monitoring {
namespace {

/// No run has more steps, and a counter in a double can still count one past it.
constexpr double most_steps = 0x1p52;

void merge(Circuit::Traits& traits, Circuit::Traits other) {
  traits.has_gate |= other.has_gate;
  traits.looks_ahead |= other.looks_ahead;
  traits.is_timed |= other.is_timed;
  traits.needs_queue |= other.needs_queue;
}

}  // namespace

double to_seconds(double amount, TimeUnit unit) {
  switch (unit) {
    case TimeUnit::microseconds: return amount / 1e6;
    case TimeUnit::milliseconds: return amount / 1e3;
    case TimeUnit::minutes: return amount * 60;
    case TimeUnit::hours: return amount * 3600;
    default: return amount;
  }
}

Circuit::Circuit(std::optional<double> period, bool has_clock) : period_(period) {
  if (has_clock && !period) clock_ = system_.add_input("time");
}

const Gate* Circuit::gate(Expr expr) const {
  const auto found = gates_.find(expr.index);
  return found == gates_.end() ? nullptr : found->second;
}

std::array<Expr, 3> Circuit::sources(Expr expr) const {
  const Gate* own = graph()[expr].op == Op::variable ? gate(expr) : nullptr;
  return own != nullptr ? std::array{own->event, own->hold, Expr{}} : graph()[expr].slots;
}

std::vector<Expr> Circuit::cone(std::span<const Expr> roots, const std::function<bool(Expr)>& is_leaf) const {
  std::vector<Expr> nodes;
  std::unordered_set<std::uint32_t> seen;
  const auto include = [&](Expr expr) {
    if (expr && seen.insert(expr.index).second) nodes.push_back(expr);
  };
  std::ranges::for_each(roots, include);
  for (std::size_t next = 0; next < nodes.size();) {
    const Expr expr = nodes[next++];
    if (!is_leaf(expr)) std::ranges::for_each(sources(expr), include);
  }
  std::ranges::sort(nodes);
  return nodes;
}

Circuit::Traits Circuit::traits(Expr expr) const {
  while (traits_.size() <= expr.index) {
    const Expr next{static_cast<std::uint32_t>(traits_.size())};
    Traits found;
    if (const Gate* own = gate(next)) {
      found = {true, own->direction == Direction::future, own->is_timed, own->needs_queue()};
    }
    for (const Expr source : sources(next)) {
      if (source) merge(found, traits_[source.index]);
    }
    traits_.push_back(found);
  }
  return traits_[expr.index];
}

bool Circuit::is_timed(TimeUnit unit) {
  if (unit == TimeUnit::ticks) return false;
  if (!period_ && !clock_) {
    fail("no-time", "it speaks of real time, but there is neither a time column nor a period", {},
         "name the trace's column of seconds 'time' (or give it a unit, as in 't [s]'), or state the seconds per step "
         "with --period");
  }
  uses_real_time_ = true;
  return !period_;
}

double Circuit::in_steps(double amount, TimeUnit unit) const {
  const double steps = warrant::steps_in({amount, unit}, period_.value_or(1));
  return std::isinf(amount) ? amount : std::min(steps, most_steps);
}

std::optional<double> Circuit::steps_in(double amount, TimeUnit unit) {
  return is_timed(unit) ? std::nullopt : std::optional(in_steps(amount, unit));
}

std::optional<double> Circuit::whole_steps(double amount, TimeUnit unit) {
  const std::optional<double> steps = steps_in(amount, unit);
  return steps && *steps == std::floor(*steps) ? steps : std::nullopt;
}

Truth Circuit::neighbour(Direction direction, Truth x, std::string_view role, bool outside) {
  return add({.kind = Gate::Kind::delay, .direction = direction, .farthest = 1, .outside = outside}, {}, x, role);
}

// The oldest event that `hold` still carries must be far enough, and the newest that is far enough must be near
// enough. The first needs only a counter; so does the second unless both bounds matter.
Truth Circuit::since(Direction direction, Truth hold, Truth event, Reach reach, std::string_view role) {
  const std::string name(role);
  const Interval bounds = reach.interval;
  const bool has_lower = bounds.lower > 0 || reach.excludes_lower;
  const bool has_upper = std::isfinite(bounds.upper);
  if (has_upper && hold.is_always(true)) return once(direction, event, reach, name + "_age");

  Gate latch{.kind = Gate::Kind::latch, .direction = direction, .farthest = Interval{}.upper};
  if (has_upper && direction == Direction::future) {
    latch.is_timed = is_timed(bounds.unit);
    latch.farthest =
        latch.is_timed ? to_seconds(bounds.upper, bounds.unit) : std::floor(in_steps(bounds.upper, bounds.unit));
  }
  const Truth latched = add(latch, hold, event, role);
  Truth result = latched;
  if (has_lower) {
    const Truth restarts = !(hold & neighbour(direction, latched, role));
    const Reach too_near{{0, bounds.lower, bounds.unit}, false, !reach.excludes_lower};
    result = result & !once(direction, restarts, too_near, name + "_for");
  }
  return has_upper ? result & once(direction, event, reach, name + "_age") : result;
}

Truth Circuit::once(Direction direction, Truth event, Reach reach, const std::string& role) {
  const auto [lower, upper, unit] = reach.interval;
  Gate recent{.kind = Gate::Kind::recent, .direction = direction};
  if (is_timed(unit)) {
    recent.is_timed = true;
    recent.nearest = to_seconds(lower, unit);
    recent.farthest = to_seconds(upper, unit);
    recent.excludes_farthest = reach.excludes_upper;
    return add(recent, {}, event, role);
  }
  const double nearest = std::ceil(in_steps(lower, unit));
  const double end = in_steps(upper, unit);
  const double farthest = reach.excludes_upper ? std::ceil(end) - 1 : std::floor(end);
  if (farthest < nearest) return constant(false);
  recent.farthest = farthest - nearest;
  const Truth delayed =
      add({.kind = Gate::Kind::delay, .direction = direction, .farthest = nearest}, {}, event, role + "_delay");
  return add(recent, {}, delayed, role);
}

Truth Circuit::spans(Direction direction, Truth x, double amount, TimeUnit unit, std::string_view role) {
  if (is_timed(unit)) return since(direction, x, x, {{.lower = amount, .unit = unit}}, role);
  const double steps = std::ceil(in_steps(amount, unit));
  return !add({.kind = Gate::Kind::recent, .direction = direction, .farthest = steps, .outside = true}, {}, !x, role);
}

Truth Circuit::just_beyond(Truth event, double amount, TimeUnit unit, std::string_view role) {
  const bool timed = is_timed(unit);
  const double distance = timed ? to_seconds(amount, unit) : std::floor(in_steps(amount, unit)) + 1;
  return add({.kind = Gate::Kind::delay, .farthest = distance, .is_timed = timed}, {}, event, role);
}

Truth Circuit::add(Gate gate, Truth hold, Truth event, std::string_view role) {
  gate.event = event.sure;
  gate.hold = hold.sure;
  const Expr sure = add_rail(gate, role, "");
  gate.event = event.maybe;
  gate.hold = hold.maybe;
  gate.unseen = gate.direction == Direction::future;
  return {&graph(), sure, add_rail(gate, role, "_maybe")};
}

Expr Circuit::add_rail(const Gate& gate, std::string_view role, std::string_view rail) {
  if (const Expr simpler = fold(gate)) return simpler;
  const auto [entry, is_new] = outputs_.try_emplace(gate);
  if (is_new) {
    entry->second = graph().variable(fmt::format("{}.{}{}", prefix_, role, rail), Type::boolean);
    gates_[entry->second.index] = &entry->first;
  }
  return entry->second;
}

Expr Circuit::fold(const Gate& gate) {
  const std::optional<double> event = graph().constant_value(gate.event);
  if (event == 0 && !gate.outside) return gate.event;
  if (gate.kind == Gate::Kind::latch) {
    const bool adds_nothing = event || gate.hold == gate.event || gate.hold == graph().boolean(false);
    return adds_nothing ? gate.event : Expr{};
  }
  if (gate.is_timed) return {};
  const bool is_always_true = event == 1 && (gate.outside || gate.kind == Gate::Kind::recent);
  return gate.farthest == 0 || is_always_true ? gate.event : Expr{};
}

}  // namespace warrant::monitoring
