#pragma once
#include <cstddef>
#include <optional>
#include <span>

#include <warrant/logic/selection.hpp>

namespace warrant {

/// The same requirements, with each general assumption (see Assumptions) replaced by one copy for each component that
/// it bears on, for work that takes a component at a time. A copy keeps the id. It reads the component's variable
/// wherever both are read from one column of a trace, and otherwise a new input of the component.
///
/// Nothing if there is no general assumption, or if `selection` has an index that is out of range.
[[nodiscard]] std::optional<SelectedRequirements> localize_assumptions(const Specification& specification,
                                                                       std::span<const std::size_t> selection);

}  // namespace warrant
