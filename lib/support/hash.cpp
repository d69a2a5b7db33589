#include <array>
#include <bit>

#include <boost/endian/conversion.hpp>
#include <xxhash.h>

#include <warrant/support/hash.hpp>

namespace warrant {

namespace {

constexpr std::size_t digits_a_half = 16;
constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::uint8_t not_a_digit = 16;

constexpr auto digit_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(not_a_digit);
  for (std::uint8_t value = 0; value < not_a_digit; ++value)
    values.at(static_cast<std::size_t>(hex_digits[value])) = value;
  return values;
}();

}  // namespace

ContentHash hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

// By table, since a large project reads and writes a hash for each of its links.
std::string to_string(ContentHash hash) {
  std::string digits(2 * digits_a_half, '0');
  for (std::size_t i = digits_a_half; i-- > 0; hash.high >>= 4U, hash.low >>= 4U) {
    digits[i] = hex_digits[hash.high & 15U];
    digits[digits_a_half + i] = hex_digits[hash.low & 15U];
  }
  return digits;
}

std::optional<ContentHash> parse_hash(std::string_view digits) {
  if (digits.size() != 2 * digits_a_half) return std::nullopt;
  ContentHash hash;
  unsigned seen = 0;
  for (std::size_t i = 0; i < digits_a_half; ++i) {
    const unsigned high = digit_values[static_cast<unsigned char>(digits[i])];
    const unsigned low = digit_values[static_cast<unsigned char>(digits[digits_a_half + i])];
    hash = {(hash.high << 4U) | high, (hash.low << 4U) | low};
    seen |= high | low;
  }
  return seen < not_a_digit ? std::optional(hash) : std::nullopt;
}

Hasher& Hasher::add(double field) { return add(ContentHash{0, std::bit_cast<std::uint64_t>(field)}); }

Hasher& Hasher::add(ContentHash field) {
  std::array words{state_.high, state_.low, field.high, field.low};
  for (std::uint64_t& word : words) boost::endian::native_to_little_inplace(word);
  state_ = hash_of({reinterpret_cast<const char*>(words.data()), sizeof words});
  return *this;
}

}  // namespace warrant
