#pragma once
#include <cstddef>
#include <functional>

#include <warrant/expr/system.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// Gives the expression in a System that a variable of a requirement stands for. May throw Failure.
using SignalBinding = std::function<Expr(Expr variable)>;

/// A requirement as Boolean signals of a System.
struct Observer {
  Expr violated;    ///< An obligation is broken at this step, and nothing later can make it good.
  Expr discharged;  ///< An obligation is really met at this step.
  Expr open;        ///< An obligation is pending after this step.

  // The verdict of a run that ends with this step: `untested` if neither holds.
  Expr failed;
  Expr passed;

  Expr settled;  ///< No later step can change the verdict.
};

/// Adds to `system` the flags, counters and delay lines that watch one requirement, under the assumptions that bear
/// on it. A probability bound is left to the caller: the signals are those of the sentence without it.
/// Look-ahead that it cannot express is an error with the reason.
[[nodiscard]] Result<Observer> observe(System& system, const Specification& specification, std::size_t requirement,
                                       const SignalBinding& bind, const MonitorOptions& options = {});

}  // namespace warrant
