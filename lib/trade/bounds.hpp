#pragma once
#include <warrant/expr/op.hpp>
#include <warrant/trade/limit.hpp>

namespace warrant::trade_detail {

/// The ordering that holds just where `op` does not. @pre `op` is an ordering.
[[nodiscard]] Op opposite_ordering(Op op);

/// Adds the bound `x op value` to a limit on x. @pre `op` is an ordering or Op::equal.
void tighten(GateLimit& limit, Op op, double value);

/// Whether no number lies within it.
[[nodiscard]] bool admits_nothing(const GateLimit& limit);

}  // namespace warrant::trade_detail
