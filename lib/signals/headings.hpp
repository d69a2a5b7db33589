#pragma once
#include <string>
#include <string_view>

#include <warrant/signals/trace_file.hpp>

namespace warrant {

/// Whether `text` is plainly a unit, such as `kPa`, `m/s` or `[anything]`.
[[nodiscard]] bool looks_like_unit(std::string_view text);

/// `text` without the brackets around it, if it has them.
[[nodiscard]] std::string_view without_brackets(std::string_view text);

/// Parts a title such as `speed [m/s]` into a name and a unit. An index, as in `x[2]`, stays with the name.
[[nodiscard]] TraceHeading parse_heading(std::string_view title);

/// How strongly a title says that its column is the time. Later ones win.
enum class TimeClaim {
  none,
  needs_unit,  ///< `t` or `timestamp`, which are the time only with a unit of time, or with dates or clock times.
  likely,      ///< `tout`, `time_ms`, `t [s]`.
  named,       ///< `Time`, `TIME [ms]`.
  exact,       ///< `time`, `time [ms]`.
};

struct TimeTitle {
  TimeClaim claim = TimeClaim::none;
  std::string unit;
};

[[nodiscard]] TimeTitle parse_time_title(std::string_view title);

/// The unit in the title of a column that is known to be the time, as in `elapsed [ms]` or `elapsed_ms`; else empty.
[[nodiscard]] std::string time_unit_in(std::string_view title);

}  // namespace warrant
