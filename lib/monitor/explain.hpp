#pragma once
#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// The finding for a run that ends at `last`, before assumptions are taken into account.
[[nodiscard]] Finding explain(const Specification& specification, const MonitorOptions& options, const Subject& subject,
                              const Outcome& outcome, Moment last);

}  // namespace warrant::monitoring
