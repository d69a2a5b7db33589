#pragma once
#include <cstddef>
#include <functional>

#include <warrant/expr/system.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The most steps that an observer may look ahead. Its size grows with them.
inline constexpr std::size_t max_observer_look_ahead = 1024;

/// The longest delay line of an observer. Only a window that begins away from the present step needs one.
inline constexpr std::size_t max_observer_delay = std::size_t{1} << 24U;

/// Gives the expression in a System that a variable of a requirement stands for. May throw Failure.
/// A number may stand for a Boolean variable: it is unknown unless it is 0 or 1.
using SignalBinding = std::function<Expr(Expr variable)>;

/// A requirement as Boolean signals of a System. With look-ahead, the first two come at the step at which they are
/// known. Once a requirement has failed, they may stay true for as long as the obligation stays broken.
struct Observer {
  Expr violated;    ///< An obligation is broken at this step, and nothing later can make it good.
  Expr discharged;  ///< An obligation is really met at this step.
  Expr open;        ///< An obligation is pending after this step.

  // The verdict of a run that ends with this step: `untested` if neither holds.
  Expr failed;
  Expr passed;

  Expr settled;  ///< No later step can change the verdict.

  /// A run that ends with this step is `untested` because an assumption is broken or a NaN may hide a violation, and
  /// not for want of an obligation.
  Expr unknown;
};

/// Adds to `system` the flags, counters and delay lines that watch one requirement, under the assumptions that bear
/// on it. A probability bound is left to the caller: the signals are those of the sentence without it.
/// Look-ahead that it cannot express is an error with the reason, and the system is then as it was but for `bind`.
/// Without a period, real time is read from `time`, in seconds, if that is given; gaps in it are not noticed.
[[nodiscard]] Result<Observer> observe(System& system, const Specification& specification, std::size_t requirement,
                                       const SignalBinding& bind, const MonitorOptions& options = {}, Expr time = {});

}  // namespace warrant
