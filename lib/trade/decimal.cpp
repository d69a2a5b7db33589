#include "trade/decimal.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>

#include <boost/multiprecision/cpp_int.hpp>

#include <warrant/support/text.hpp>

#include "support/plain_digits.hpp"

namespace warrant::trade_detail {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// `digits` times ten to the `exponent`.
struct ShortDecimal {
  std::int64_t digits = 0;
  int exponent = 0;
};

ShortDecimal shortest_decimal(double value) {
  std::array<char, 32> text{};
  char* const end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr;
  const char* const letter = std::find(text.data(), end, 'e');
  ShortDecimal decimal;
  std::from_chars(letter + (letter[1] == '+' ? 2 : 1), end, decimal.exponent);
  ++decimal.exponent;
  for (const char* digit = text.data(); digit != letter; ++digit) {
    if (*digit == '-' || *digit == '.') continue;
    decimal.digits = decimal.digits * 10 + (*digit - '0');
    --decimal.exponent;
  }
  if (value < 0) decimal.digits = -decimal.digits;
  return decimal;
}

Integer power_of_ten(int exponent) { return pow(Integer(10), static_cast<unsigned>(exponent)); }

double nearest_double(Integer numerator, const Integer& denominator, int exponent) {
  if (denominator != 1) {
    // Far more digits than a double has, and a last one that says whether anything was cut off.
    const int extra = 60 + static_cast<int>(msb(denominator) / 3);
    Integer quotient;
    Integer remainder;
    divide_qr(numerator * power_of_ten(extra), denominator, quotient, remainder);
    numerator = quotient * 10 + remainder.sign();
    exponent -= extra + 1;
  }
  return parse_number(plain_digits(numerator.str()) + 'e' + std::to_string(exponent))
      .value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

double decimal_sum(std::span<const double> terms, std::size_t divisor) {
  Integer sum;
  int exponent = 0;
  for (const double term : terms) {
    const ShortDecimal decimal = shortest_decimal(term);
    if (decimal.exponent < exponent) {
      sum *= power_of_ten(exponent - decimal.exponent);
      exponent = decimal.exponent;
    }
    sum += power_of_ten(decimal.exponent - exponent) * decimal.digits;
  }
  return nearest_double(std::move(sum), divisor, exponent);
}

double decimal_ratio(std::span<const double> factors, std::span<const double> divisors) {
  int exponent = 0;
  const auto product = [&](std::span<const double> numbers, int sign) {
    Integer digits = 1;
    for (const double number : numbers) {
      const ShortDecimal decimal = shortest_decimal(number);
      digits *= decimal.digits;
      exponent += sign * decimal.exponent;
    }
    return digits;
  };
  Integer numerator = product(factors, 1);
  const Integer denominator = product(divisors, -1);
  return nearest_double(std::move(numerator), denominator, exponent);
}

}  // namespace warrant::trade_detail
