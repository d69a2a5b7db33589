#include <bit>
#include <cmath>
#include <limits>

#include <warrant/expr/op.hpp>

namespace warrant {
namespace {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

double uniform(double key, double counter) {
  constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15U;
  const std::uint64_t stream = mix(std::bit_cast<std::uint64_t>(key) + gamma);
  const std::uint64_t bits = mix(stream + gamma * mix(std::bit_cast<std::uint64_t>(counter)));
  return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
}

double floored_remainder(double dividend, double divisor) {
  const double rest = std::fmod(dividend, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

double with_bit_flipped(double value, double bit) {
  if (bit >= 0 && bit < 64) {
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
    case Op::exp: return std::exp(a);
    case Op::log: return std::log(a);
    case Op::sin: return std::sin(a);
    case Op::cos: return std::cos(a);
    case Op::tan: return std::tan(a);
    case Op::asin: return std::asin(a);
    case Op::acos: return std::acos(a);
    case Op::atan: return std::atan(a);
    case Op::atan2: return std::atan2(a, b);
    case Op::tanh: return std::tanh(a);
    case Op::random: return uniform(a, b);
    case Op::flip_bit: return with_bit_flipped(a, b);
    default: return std::numeric_limits<double>::quiet_NaN();
  }
}

}  // namespace warrant
