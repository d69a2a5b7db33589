#pragma once
#include <cstdint>
#include <functional>

#include <warrant/support/result.hpp>

namespace warrant {

/// How a long call uses the host's machine. Results never depend on it.
struct Execution {
  unsigned threads = 0;  ///< 0 uses every core.

  /// Told from time to time how much is done, by one thread at a time. Returning false cancels the call, which then
  /// gives the error "cancelled".
  std::function<bool(std::uint64_t done, std::uint64_t total)> progress;

  /// Calls `progress`, and throws Failure if it cancels.
  void report(std::uint64_t done, std::uint64_t total) const {
    if (progress && !progress(done, total)) fail("cancelled", "the run was cancelled");
  }
};

/// One of `count` equal shares of some work; `index` counts from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
};

/// Reads "I/N".
[[nodiscard]] Result<Shard> parse_shard(std::string_view text);

}  // namespace warrant
