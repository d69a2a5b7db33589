#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace warrant {

/// Over a requirement's links and its children, the first that applies.
enum class Status : std::uint8_t {
  failed,      ///< Some evidence fails.
  stale,       ///< What some evidence rested on has changed since, or a link is suspect.
  unexecuted,  ///< A linked test was skipped or never run.
  untested,    ///< Some evidence is only vacuous.
  uncovered,   ///< Nothing verifies it, or one of its children.
  justified,   ///< It, or one of its children, is waived with a reason and an approver.
  passed,      ///< All of it passes.
};

inline constexpr std::array<std::string_view, 7> status_names = {"failed",    "stale",     "unexecuted", "untested",
                                                                 "uncovered", "justified", "passed"};

/// Verification follows Verify links and their evidence. Implementation follows Implement links, which need none, so
/// its status is `stale`, `uncovered`, `justified` or `passed`.
enum class Aspect : std::uint8_t { verification, implementation };

/// An implementation that is `passed` is called "implemented".
[[nodiscard]] constexpr std::string_view name_of(Status status, Aspect aspect = Aspect::verification) {
  if (status == Status::passed && aspect == Aspect::implementation) return "implemented";
  return status_names[static_cast<std::size_t>(status)];
}

[[nodiscard]] constexpr bool is_met(Status status) { return status >= Status::justified; }

}  // namespace warrant
