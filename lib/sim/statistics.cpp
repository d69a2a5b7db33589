#include "sim/statistics.hpp"

#include <bit>
#include <numbers>

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>

#include <warrant/expr/op.hpp>

namespace warrant {
namespace {

/// Without long double, which is slow and differs between processors.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

}  // namespace

double spread(double first, double last, std::uint64_t index, std::uint64_t count) {
  if (count == 1) return (first + last) / 2;
  if (index + 1 == count) return last;
  return first + (last - first) * static_cast<double>(index) / static_cast<double>(count - 1);
}

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDoubles());
}

std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, double key) {
  // A Feistel network permutes the next power of four; walking its cycle comes back into the range.
  constexpr int rounds = 8;
  const auto half = static_cast<unsigned>(std::bit_width(count) + 1) / 2;
  const std::uint64_t size = std::uint64_t{1} << half;
  do {
    for (int round = 0; round < rounds; ++round) {
      const std::uint64_t low = index & (size - 1);
      const double noise = compute(Op::random, key, static_cast<double>(low * rounds + static_cast<unsigned>(round)));
      index = (low << half) | ((index >> half) ^ static_cast<std::uint64_t>(noise * static_cast<double>(size)));
    }
  } while (index >= count);
  return index;
}

double lowest_rate(std::uint64_t successes, std::uint64_t trials, double confidence) {
  if (successes == 0) return 0;
  return boost::math::ibeta_inv(static_cast<double>(successes), static_cast<double>(trials - successes + 1),
                                (1 - confidence) / 2, InDoubles());
}

double highest_rate(std::uint64_t successes, std::uint64_t trials, double confidence) {
  return 1 - lowest_rate(trials - successes, trials, confidence);
}

}  // namespace warrant
