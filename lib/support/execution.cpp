#include <charconv>

#include <fmt/core.h>

#include <warrant/support/execution.hpp>

namespace warrant {

Result<Shard> parse_shard(std::string_view text) {
  const auto read = [](std::string_view digits, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc{} && end == digits.data() + digits.size();
  };
  Shard shard;
  const std::size_t slash = text.find('/');
  if (slash != std::string_view::npos && read(text.substr(0, slash), shard.index) &&
      read(text.substr(slash + 1), shard.count) && shard.index >= 1 && shard.index <= shard.count) {
    return shard;
  }
  return Failure(Diagnostic{.code = "bad-shard",
                            .message = fmt::format("'{}' is not a shard", text),
                            .hint = "write I/N with I from 1 to N, such as 2/4"});
}

}  // namespace warrant
