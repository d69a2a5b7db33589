#include "monitor/bits.hpp"

namespace warrant::monitoring {
namespace {

/// The `count` bits from `step` on, which are at most a word's, in the lowest places.
Word bits_from(const Word* bits, std::size_t step, std::size_t count) {
  const std::size_t offset = step % word_bits;
  const Word low = bits[step / word_bits] >> offset;
  return offset + count > word_bits ? low | (bits[step / word_bits + 1] << (word_bits - offset)) : low;
}

Word reversed(Word word) {
  constexpr Word masks[] = {0x5555555555555555U, 0x3333333333333333U, 0x0F0F0F0F0F0F0F0FU};
  word = ((word >> 1U) & masks[0]) | ((word & masks[0]) << 1U);
  word = ((word >> 2U) & masks[1]) | ((word & masks[1]) << 2U);
  word = ((word >> 4U) & masks[2]) | ((word & masks[2]) << 4U);
  return __builtin_bswap64(word);
}

}  // namespace

std::optional<std::size_t> first_set(const Word* bits, std::size_t steps) {
  const Word* end = bits + words_for(steps);
  const Word* found = std::find_if(bits, end, [](Word word) { return word != 0; });
  if (found == end) return std::nullopt;
  const auto step =
      static_cast<std::size_t>(found - bits) * word_bits + static_cast<std::size_t>(std::countr_zero(*found));
  return step < steps ? std::optional(step) : std::nullopt;
}

void copy_bits(Word* to, std::size_t to_step, const Word* from, std::size_t from_step, std::size_t count) {
  to += to_step / word_bits;
  if (const std::size_t offset = to_step % word_bits; offset != 0 && count != 0) {
    const std::size_t part = std::min(count, word_bits - offset);
    *to = (*to & low_bits(offset)) | (bits_from(from, from_step, part) << offset);
    ++to;
    from_step += part;
    count -= part;
  }
  const std::size_t whole = count / word_bits;
  const std::size_t shift = from_step % word_bits;
  const Word* source = from + from_step / word_bits;
  if (shift == 0) {
    std::copy_n(source, whole, to);
  } else {
    for (std::size_t i = 0; i < whole; ++i) to[i] = (source[i] >> shift) | (source[i + 1] << (word_bits - shift));
  }
  if (count % word_bits != 0) to[whole] = bits_from(from, from_step + whole * word_bits, count % word_bits);
}

void reverse_bits(Word* to, const Word* from, std::size_t steps) {
  for (; steps >= word_bits; steps -= word_bits) *to++ = reversed(bits_from(from, steps - word_bits, word_bits));
  if (steps != 0) *to = reversed(from[0]) >> (word_bits - steps);
}

}  // namespace warrant::monitoring
