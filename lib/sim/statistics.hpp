#pragma once
#include <cstdint>

namespace warrant {

/// Value `index` of `count` that are spread evenly from `first` to `last`. One alone lies in the middle.
[[nodiscard]] double spread(double first, double last, std::uint64_t index, std::uint64_t count);

/// The value below which the share `probability` of the standard normal distribution lies.
[[nodiscard]] double normal_quantile(double probability);

/// Where a permutation of 0 .. count-1 that `key` picks at random puts `index`. It needs no table.
[[nodiscard]] std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, double key);

/// The ends of the two-sided Clopper-Pearson interval for a probability.
[[nodiscard]] double lowest_rate(std::uint64_t successes, std::uint64_t trials, double confidence);
[[nodiscard]] double highest_rate(std::uint64_t successes, std::uint64_t trials, double confidence);

}  // namespace warrant
