#pragma once
#include <cstdint>
#include <optional>
#include <string>

#include <warrant/support/execution.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/source.hpp>

#include "sim/tally.hpp"

namespace warrant {

/// How far one shard has come.
struct Checkpoint {
  ContentHash inputs;
  Shard shard;
  std::string results;             ///< The path of the results file,
  std::uint64_t result_bytes = 0;  ///< and how much of it these runs have filled.
  Tally tally;
};

[[nodiscard]] std::string to_text(const Checkpoint& checkpoint);

/// Nothing if the text is from other inputs than `blank`'s. Throws Failure if it is no checkpoint.
[[nodiscard]] std::optional<Checkpoint> parse_checkpoint(const Source& text, Checkpoint blank);

}  // namespace warrant
