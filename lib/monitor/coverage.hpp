#pragma once
#include <optional>

#include <warrant/logic/specification.hpp>

namespace warrant::monitoring {

/// A requirement claims something of a whole length of real time, which samples on both sides of a gap cannot show.
struct Coverage {
  /// Which gaps count.
  enum class Gaps {
    all,
    while_open,    ///< The length is that of the timing, so those during which an obligation is pending.
    at_scope_end,  ///< It is a deadline, which is met or missed unless the scope ends in the gap and excuses it.
  };

  double seconds;  ///< The shortest such length.
  Gaps gaps;
};

/// @pre The requirement is formal.
[[nodiscard]] std::optional<Coverage> coverage_of(const Graph& graph, const Requirement& requirement);

}  // namespace warrant::monitoring
