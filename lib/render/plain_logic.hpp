#pragma once
#include <warrant/expr/graph.hpp>

namespace warrant::rendering {

/// A form of `op` on these operands that has the same value and is easier to read, or nothing. An observer is built
/// from general parts, which leaves such forms as `!(p && !q)` and `p || (q && p)`.
[[nodiscard]] Expr plainer_logic(Graph& graph, Op op, Expr a, Expr b, bool integers_may_be_nan);

}  // namespace warrant::rendering
