#include <cmath>

#include <fmt/core.h>

#include <warrant/monitor/check.hpp>

namespace warrant {

Result<> validate(const MonitorOptions& options) {
  return attempt([&] {
    if (const double period = options.period.value_or(1); period <= 0 || !std::isfinite(period)) {
      fail("bad-period", fmt::format("the period must be a positive number of seconds, not {}", period));
    }
    if (options.tolerance < 0 || !std::isfinite(options.tolerance)) {
      fail("bad-tolerance", fmt::format("the tolerance must be zero or a positive number, not {}", options.tolerance));
    }
    if (const double gap = options.max_gap.value_or(1); gap <= 0 || std::isnan(gap)) {
      fail("bad-gap", fmt::format("the longest gap must be a positive number of seconds, not {}", gap));
    }
  });
}

}  // namespace warrant
