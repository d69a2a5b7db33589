#pragma once
#include <string_view>

namespace warrant {

/// What one run shows about one requirement.
enum class Verdict {
  failed,    ///< The requirement is false on the run.
  untested,  ///< It is true only vacuously, or the run cannot decide it.
  passed,    ///< It is true, and at least one obligation was really met.
};

[[nodiscard]] constexpr std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::failed: return "failed";
    case Verdict::passed: return "passed";
    case Verdict::untested: break;
  }
  return "untested";
}

}  // namespace warrant
