#pragma once
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace warrant {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
inline std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

/// Which NaN an operation gives depends on the processor and on the order of its operands, so all count as one.
inline std::uint64_t canonical_bits(double value) {
  return std::bit_cast<std::uint64_t>(std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value);
}

/// Op::random, in a header so that the engine's loops over lanes can inline it.
inline double uniform_draw(double key, double counter) {
  constexpr std::uint64_t gamma = 0x9E3779B97F4A7C15U;
  const std::uint64_t stream = mix_bits(canonical_bits(key) + gamma);
  const std::uint64_t bits = mix_bits(stream + gamma * mix_bits(canonical_bits(counter)));
  return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
}

}  // namespace warrant
