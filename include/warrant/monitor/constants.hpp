#pragma once
#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

/// A check ignores those of MonitorOptions::constants that it has no use for, as a run's measures need. For constants
/// that a person typed, this refuses a name that is no variable or whose value the requirements fix themselves.
[[nodiscard]] Result<> validate_constants(const Specification& specification, const NameMap<double>& constants);

}  // namespace warrant
