#include <cmath>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/trade/limit.hpp>

#include "trade/bounds.hpp"
#include "trade/units.hpp"

namespace warrant {
namespace trade_detail {

Op opposite_ordering(Op op) {
  switch (op) {
    case Op::less: return Op::greater_equal;
    case Op::less_equal: return Op::greater;
    case Op::greater: return Op::less_equal;
    default: return Op::less;
  }
}

void tighten(GateLimit& limit, Op op, double value) {
  const GateLimit::Bound bound{value, op == Op::less || op == Op::greater};
  if (op != Op::greater && op != Op::greater_equal && (!limit.upper || GateLimit{.upper = limit.upper}.admits(value))) {
    limit.upper = bound;
  }
  if (op != Op::less && op != Op::less_equal && (!limit.lower || GateLimit{.lower = limit.lower}.admits(value))) {
    limit.lower = bound;
  }
}

bool admits_nothing(const GateLimit& limit) {
  return limit.lower && limit.upper && limit.lower->value >= limit.upper->value && !limit.admits(limit.lower->value);
}

}  // namespace trade_detail

bool GateLimit::admits(double value) const {
  const bool is_high_enough = !lower || (lower->is_strict ? value > lower->value : value >= lower->value);
  const bool is_low_enough = !upper || (upper->is_strict ? value < upper->value : value <= upper->value);
  return (lower || upper) && is_high_enough && is_low_enough;
}

std::string to_string(const GateLimit& limit, std::string_view unit) {
  const auto amount = [&](const GateLimit::Bound& bound) { return trade_detail::with_unit(bound.value, unit); };
  if (limit.lower && limit.lower == limit.upper && !limit.lower->is_strict) return "exactly " + amount(*limit.lower);
  std::vector<std::string> parts;
  if (limit.lower) parts.push_back((limit.lower->is_strict ? "more than " : "at least ") + amount(*limit.lower));
  if (limit.upper) parts.push_back((limit.upper->is_strict ? "less than " : "at most ") + amount(*limit.upper));
  return join(parts, " and ");
}

std::string rounded_amount(double value, const GateLimit& limit, std::string_view unit) {
  constexpr int fewest_digits = 6;
  constexpr int exact_digits = 17;
  double beyond_digits = 1e6;
  for (int digits = fewest_digits; digits < exact_digits; ++digits, beyond_digits *= 10) {
    const std::optional<double> rounded = parse_number(fmt::format("{:.{}g}", value, digits));
    if (rounded && std::abs(value) < beyond_digits && limit.admits(*rounded) == limit.admits(value)) {
      return trade_detail::with_unit(*rounded, unit);
    }
  }
  return trade_detail::with_unit(value, unit);
}

}  // namespace warrant
