#pragma once
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warrant {

/// 128 bits of XXH3, the same on every platform. It detects change; it does not resist forgery.
struct ContentHash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend auto operator<=>(const ContentHash&, const ContentHash&) = default;
};

[[nodiscard]] ContentHash hash_of(std::string_view bytes);

/// 32 hexadecimal digits, and back.
[[nodiscard]] std::string to_string(ContentHash hash);
[[nodiscard]] std::optional<ContentHash> parse_hash(std::string_view digits);

/// Hashes a sequence of fields. Their borders count: ("ab", "c") differs from ("a", "bc").
class Hasher {
 public:
  Hasher& add(std::string_view field) { return add(hash_of(field)); }
  Hasher& add(double field);
  Hasher& add(ContentHash field);

  [[nodiscard]] ContentHash hash() const noexcept { return state_; }

 private:
  ContentHash state_;
};

}  // namespace warrant
