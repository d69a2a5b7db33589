#pragma once
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <boost/endian/conversion.hpp>
#include <fast_float/fast_float.h>

/// Reads the usual numbers eight bytes at a time. The text must end in a line break, with eight readable bytes after
/// it.
namespace warrant::quick {

constexpr std::uint64_t in_each_byte(unsigned char byte) { return 0x0101010101010101ULL * byte; }

inline std::uint64_t load_word(const char* at) {
  return boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(at));
}

inline unsigned digit_at(const char* at) { return static_cast<unsigned char>(*at) - unsigned{'0'}; }

inline bool is_exponent_letter(char letter) { return letter == 'e' || letter == 'E'; }

/// Takes no branch, as signs are often unpredictable.
inline double with_sign(double magnitude, bool negative) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | static_cast<std::uint64_t>(negative) << 63U);
}

template <class Number, std::size_t count>
inline constexpr auto powers_of_ten = [] {
  std::array<Number, count> powers{1};
  for (std::size_t i = 1; i < count; ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// The value of eight digits from 0 to 9, of which the first is the lowest byte.
inline std::uint64_t combine_digits(std::uint64_t digits) {
  const std::uint64_t pairs = (digits * (1 + (10ULL << 8U)) >> 8U) & 0x00FF00FF00FF00FFULL;
  const std::uint64_t fours = (pairs * (1 + (100ULL << 16U)) >> 16U) & 0x0000FFFF0000FFFFULL;
  return fours * (1 + (10'000ULL << 32U)) >> 32U;
}

/// Appends a run of digits to `mantissa`, which may wrap around, and returns its end.
[[gnu::always_inline]] inline const char* append_digits(const char* at, std::uint64_t& mantissa) {
  while (true) {
    const std::uint64_t digits = load_word(at) ^ in_each_byte('0');
    const std::uint64_t above_nine = ((digits + in_each_byte(0x76)) | digits) & in_each_byte(0x80);
    if (above_nine != 0) {
      const unsigned count = static_cast<unsigned>(std::countr_zero(above_nine)) / 8;
      mantissa = mantissa * powers_of_ten<std::uint64_t, 8>[count] + combine_digits(digits << 8U << (56 - 8 * count));
      return at + count;
    }
    mantissa = mantissa * 100'000'000 + combine_digits(digits);
    at += 8;
  }
}

/// Adds an exponent such as `-05` to `exponent`, and returns its end; null if there are no digits.
inline const char* add_exponent(const char* at, std::int64_t& exponent) {
  const bool negative = *at == '-';
  at += static_cast<int>(negative) + static_cast<int>(*at == '+');
  const char* const start = at;
  std::int64_t written = 0;
  for (; digit_at(at) <= 9 && at - start < 4; ++at) written = 10 * written + digit_at(at);
  exponent += negative ? -written : written;
  return at == start ? nullptr : at;
}

/// For the few numbers that one product of 128 bits cannot round.
[[gnu::noinline]] inline double round_long_number(const char* begin, const char* end, char mark) {
  double value = 0;
  fast_float::from_chars_advanced(begin, end, value,
                                  fast_float::parse_options(fast_float::chars_format::general, mark));
  return value;
}

/// Sets `value` to the nearest double, and returns the end of the number. Returns null for all that
/// DecimalStyle::read must decide: no number, another mark, an integer that may be inexact, or an overflow.
[[gnu::always_inline]] inline const char* read_number(const char* at, char mark, double& value) {
  constexpr std::ptrdiff_t digits_of_double = 15;
  constexpr std::ptrdiff_t digits_of_word = 19;
  constexpr std::int64_t greatest_exact_power = 22;

  const bool negative = *at == '-';
  const char* const start = at += static_cast<int>(negative);
  std::uint64_t mantissa = 0;
  std::int64_t exponent = 0;
  at = append_digits(at, mantissa);
  std::ptrdiff_t digits = at - start;
  if (*at == mark) {
    const char* const fraction = at + 1;
    at = append_digits(fraction, mantissa);
    digits += at - fraction;
    exponent = fraction - at;
  } else if (digits > digits_of_double) {
    return nullptr;
  } else if (digits > 0 && !is_exponent_letter(*at)) {
    value = with_sign(static_cast<double>(static_cast<std::int64_t>(mantissa)), negative);
    return at;
  }
  if (digits == 0) return nullptr;
  if (is_exponent_letter(*at)) at = add_exponent(at + 1, exponent);
  if (!at) return nullptr;

  double magnitude = 0;
  if (digits <= digits_of_double && exponent <= 0 && exponent >= -greatest_exact_power) {
    // Both are exact, so the division rounds once.
    magnitude = static_cast<double>(static_cast<std::int64_t>(mantissa)) /
                powers_of_ten<double, greatest_exact_power + 1>[static_cast<std::size_t>(-exponent)];
  } else {
    const auto binary = fast_float::compute_float<fast_float::binary_format<double>>(exponent, mantissa);
    fast_float::to_float(false, binary, magnitude);
    if (digits > digits_of_word || binary.power2 < 0) magnitude = round_long_number(start, at, mark);
    if (std::isinf(magnitude)) return nullptr;
  }
  value = with_sign(magnitude, negative);
  return at;
}

/// Like read_number, for `true`, `false` and `nan` in any letter case. Anything else is taken for an empty cell, which
/// ends where it starts.
inline const char* read_word(const char* at, double& value) {
  const std::uint64_t letters = load_word(at) | in_each_byte(0x20);
  const bool is_true = (letters ^ load_word("true    ")) << 32U == 0;
  const bool is_false = (letters ^ load_word("false   ")) << 24U == 0;
  const bool is_nan = (letters ^ load_word("nan     ")) << 40U == 0;
  const int length = 4 * static_cast<int>(is_true) + 5 * static_cast<int>(is_false) + 3 * static_cast<int>(is_nan);
  value = length > 3 ? static_cast<int>(is_true) : std::numeric_limits<double>::quiet_NaN();
  return at + length;
}

}  // namespace warrant::quick
