#pragma once
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

// Columns of bits: step t is bit t % 64 of word t / 64. The bits after the last step may hold anything.

namespace warrant::monitoring {

using Word = std::uint64_t;

inline constexpr std::size_t word_bits = 64;
inline constexpr Word all_bits = ~Word{0};

[[nodiscard]] constexpr std::size_t words_for(std::size_t steps) { return (steps + word_bits - 1) / word_bits; }

/// The lowest `count` bits, or all.
[[nodiscard]] constexpr Word low_bits(std::uint64_t count) {
  return count >= word_bits ? all_bits : (Word{1} << count) - 1;
}

[[nodiscard]] inline bool bit_at(const Word* bits, std::size_t step) {
  return ((bits[step / word_bits] >> (step % word_bits)) & 1U) != 0;
}

inline void put_bit(Word* bits, std::size_t step, bool value) {
  Word& word = bits[step / word_bits];
  word = (word & low_bits(step % word_bits)) | (static_cast<Word>(value) << (step % word_bits));
}

/// The last of `steps` at which the bit is set in `word_at(index)`.
template <class WordAt>
[[nodiscard]] std::optional<std::size_t> last_where(std::size_t steps, WordAt word_at) {
  for (std::size_t index = words_for(steps); index-- > 0;) {
    const Word word = word_at(index) & low_bits(steps - index * word_bits);
    if (word != 0) return index * word_bits + static_cast<std::size_t>(std::bit_width(word)) - 1;
  }
  return std::nullopt;
}

[[nodiscard]] inline std::optional<std::size_t> last_set(const Word* bits, std::size_t steps) {
  return last_where(steps, [&](std::size_t index) { return bits[index]; });
}

[[nodiscard]] std::optional<std::size_t> first_set(const Word* bits, std::size_t steps);

/// Copies `count` bits. Those of `to` before `to_step` are kept.
void copy_bits(Word* to, std::size_t to_step, const Word* from, std::size_t from_step, std::size_t count);

/// Puts the steps of `from` into `to` in the opposite order.
void reverse_bits(Word* to, const Word* from, std::size_t steps);

}  // namespace warrant::monitoring
