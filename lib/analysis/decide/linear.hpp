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
      if ((sum.factors[symbol] += factor * own) == 0) sum.factors.erase(symbol);
    }
    return sum;
  }

  [[nodiscard]] Linear times(const Rational& factor) const { return Linear{}.plus(*this, factor); }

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
