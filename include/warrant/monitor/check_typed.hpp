#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include <warrant/monitor/check.hpp>
#include <warrant/signals/typed_trace.hpp>
#include <warrant/support/execution.hpp>

namespace warrant {

/// Feeds the columns that the checker needs, piece by piece. Arrays of doubles are read in place, and the rest is
/// converted in a buffer that stays in the processor's cache. Progress counts the steps that the checker has taken,
/// which it keeps after an error.
[[nodiscard]] Result<> feed_typed(Checker& checker, const TypedTrace& chunk, const Execution& execution = {});

/// check() for columns of any type.
[[nodiscard]] Result<std::vector<Finding>> check_typed(const Specification& specification,
                                                       std::span<const std::size_t> selection, const TypedTrace& trace,
                                                       const MonitorOptions& options = {},
                                                       const Execution& execution = {});

}  // namespace warrant
