#include <bit>
#include <cmath>
#include <limits>

#include <sleef.h>

#include <warrant/expr/op.hpp>

#include "expr/random.hpp"

// Elementary functions are SLEEF's "cinz" ones, which are within 1 ULP and give the same bits at every vector width
// and on every processor. Powers are the C library's, which is exact wherever the result can be.

namespace warrant {
namespace {

/// std::fmod, which takes a step for each bit of the quotient, with a short cut for whole numbers.
double truncated_remainder(double dividend, double divisor) {
  if (dividend > 0 && dividend < 0x1p53 && divisor >= 1 && divisor < 0x1p53) {
    const auto whole_dividend = static_cast<std::int64_t>(dividend);
    const auto whole_divisor = static_cast<std::int64_t>(divisor);
    if (static_cast<double>(whole_divisor) == divisor) {
      return dividend - static_cast<double>(whole_dividend - whole_dividend % whole_divisor);
    }
  }
  return std::fmod(dividend, divisor);
}

double floored_remainder(double dividend, double divisor) {
  const double rest = truncated_remainder(dividend, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

double with_bit_flipped(double value, double bit) {
  if (!std::isnan(value) && bit >= 0 && bit < 64) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) ^
                                 (std::uint64_t{1} << static_cast<unsigned>(bit)));
  }
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

double compute(Op op, double a, double b, double c) {
  switch (op) {
    case Op::logical_not: return a == 0;
    case Op::logical_and: return a != 0 && b != 0;
    case Op::logical_or: return a != 0 || b != 0;
    case Op::logical_xor: return (a != 0) != (b != 0);
    case Op::implies: return a == 0 || b != 0;
    case Op::iff: return (a != 0) == (b != 0);
    case Op::less: return a < b;
    case Op::less_equal: return a <= b;
    case Op::greater: return a > b;
    case Op::greater_equal: return a >= b;
    case Op::equal: return a == b;
    case Op::not_equal: return a != b;
    case Op::select: return a != 0 ? b : c;
    case Op::negate: return -a;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::modulo: return floored_remainder(a, b);
    case Op::power: return b == 2 ? a * a : std::pow(a, b);
    case Op::minimum: return a < b || std::isnan(a) ? a : b;
    case Op::maximum: return a > b || std::isnan(a) ? a : b;
    case Op::abs: return std::fabs(a);
    case Op::floor: return std::floor(a);
    case Op::ceil: return std::ceil(a);
    case Op::round: return std::round(a);
    case Op::sqrt: return std::sqrt(a);
    case Op::exp: return Sleef_cinz_expd1_u10purec(a);
    case Op::log: return Sleef_cinz_logd1_u10purec(a);
    case Op::sin: return Sleef_cinz_sind1_u10purec(a);
    case Op::cos: return Sleef_cinz_cosd1_u10purec(a);
    case Op::tan: return Sleef_cinz_tand1_u10purec(a);
    case Op::asin: return Sleef_cinz_asind1_u10purec(a);
    case Op::acos: return Sleef_cinz_acosd1_u10purec(a);
    case Op::atan: return Sleef_cinz_atand1_u10purec(a);
    case Op::atan2: return Sleef_cinz_atan2d1_u10purec(a, b);
    case Op::tanh: return Sleef_cinz_tanhd1_u10purec(a);
    case Op::random: return uniform_draw(a, b);
    case Op::flip_bit: return with_bit_flipped(a, b);
    default: return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace warrant
