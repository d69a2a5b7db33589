#pragma once
#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// When a run that ends at `last` certainly failed, if it did.
[[nodiscard]] std::optional<Moment> failure_in(const Evidence& evidence, Moment last);

/// Whether a missing value may hide a failure of a run that ends here.
[[nodiscard]] bool is_in_doubt(const Evidence& evidence);

/// The verdict of a run that ends here, before assumptions and probabilities are taken into account.
[[nodiscard]] Verdict verdict_in(const Evidence& evidence);

/// The finding for a run that ends at `last`, before assumptions are taken into account.
[[nodiscard]] Finding explain(const Specification& specification, const MonitorOptions& options, const Subject& subject,
                              const Outcome& outcome, Moment last);

}  // namespace warrant::monitoring
