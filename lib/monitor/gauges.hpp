#pragma once
#include <vector>

#include "monitor/watch.hpp"

namespace warrant::monitoring {

/// Adds gauges like `form` for the comparisons that decide whether `response` has the `wanted` value. A comparison
/// under a temporal operator gets none.
void append_gauges(std::vector<Gauge>& gauges, Translator& translator, Translator::Context& context, Expr response,
                   bool wanted, const Gauge& form);

}  // namespace warrant::monitoring
