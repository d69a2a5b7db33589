#pragma once
#include <map>
#include <tuple>

#include <boost/multiprecision/cpp_int.hpp>

#include "analysis/decide/theory.hpp"

namespace warrant::analysis {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Rational =
    boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, boost::multiprecision::et_off>;

inline Rational round_down(const Rational& value) {
  const Rational truncated(Integer(numerator(value)) / Integer(denominator(value)));
  return truncated > value ? truncated - 1 : truncated;
}

inline Rational round_up(const Rational& value) { return -round_down(-value); }
inline bool is_whole(const Rational& value) { return denominator(value) == 1; }

/// The least common multiple of two positive whole numbers.
inline Rational common_multiple(const Rational& a, const Rational& b) { return a * Rational(denominator(a / b)); }

/// A sum of multiples of symbols, and a constant.
struct Linear {
  std::map<Symbol, Rational> factors;  ///< None is zero.
  Rational constant;

  [[nodiscard]] static Linear of(Symbol symbol) { return {{{symbol, Rational(1)}}}; }

  /// This and `factor` times `other`.
  [[nodiscard]] Linear plus(const Linear& other, const Rational& factor = 1) const {
    Linear sum = *this;
    sum.constant += factor * other.constant;
    for (const auto& [symbol, own] : other.factors) {
      Rational& total = sum.factors[symbol];
      total += factor * own;
      if (total == 0) sum.factors.erase(symbol);
    }
    return sum;
  }

  [[nodiscard]] Linear times(const Rational& factor) const { return Linear{}.plus(*this, factor); }

  /// The least number that makes the factors and the constant whole.
  [[nodiscard]] Rational common_denominator() const {
    Rational common(denominator(constant));
    for (const auto& factor : factors) common = common_multiple(common, Rational(denominator(factor.second)));
    return common;
  }

  friend bool operator<(const Linear& a, const Linear& b) {
    return std::tie(a.factors, a.constant) < std::tie(b.factors, b.constant);
  }
};

/// `left <= 0`, or `left < 0`.
struct Inequality {
  Linear left;
  bool is_strict = false;

  [[nodiscard]] Inequality negated() const { return {left.times(-1), !is_strict}; }
};

}  // namespace warrant::analysis
