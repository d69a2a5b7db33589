#pragma once
#include <cstddef>
#include <span>

// Arithmetic on numbers as people wrote them. Each double stands for its shortest decimal form, the work is exact, and
// the result is rounded once. So 0.1 + 0.2 is 0.3, in any order, and a total that is on its limit needs no tolerance.
// All numbers must be finite. A result that is too large is NaN.

namespace warrant::trade_detail {

/// @pre `divisor` is not 0.
[[nodiscard]] double decimal_sum(std::span<const double> terms, std::size_t divisor = 1);

/// The product of `factors` over that of `divisors`. @pre Each divisor is above 0.
[[nodiscard]] double decimal_ratio(std::span<const double> factors, std::span<const double> divisors);

}  // namespace warrant::trade_detail
