#include <array>
#include <bit>
#include <charconv>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <xxhash.h>

#include <warrant/support/hash.hpp>

namespace warrant {

ContentHash hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

std::string to_string(ContentHash hash) { return fmt::format("{:016x}{:016x}", hash.high, hash.low); }

std::optional<ContentHash> parse_hash(std::string_view digits) {
  ContentHash hash;
  const auto read = [&](std::size_t at, std::uint64_t& half) {
    const char* first = &digits[at];
    return std::from_chars(first, first + 16, half, 16).ptr == first + 16;
  };
  if (digits.size() != 32 || !read(0, hash.high) || !read(16, hash.low)) return std::nullopt;
  return hash;
}

Hasher& Hasher::add(double field) { return add(ContentHash{0, std::bit_cast<std::uint64_t>(field)}); }

Hasher& Hasher::add(ContentHash field) {
  std::array words{state_.high, state_.low, field.high, field.low};
  for (std::uint64_t& word : words) boost::endian::native_to_little_inplace(word);
  state_ = hash_of({reinterpret_cast<const char*>(words.data()), sizeof words});
  return *this;
}

}  // namespace warrant
