#pragma once
#include <functional>
#include <span>

#include "sim/equations.hpp"
#include "sim/model_syntax.hpp"

namespace warrant {

/// Gives the flat equations of the component that `name`, a part of `source`, names. Throws Failure.
using FindComponent = std::function<const Equations&(const Source& source, Span name)>;

/// Flattens a component. `lineage` holds its bases, the furthest first, and then itself. Throws Failure.
[[nodiscard]] Equations flatten(std::span<const syntax::Component* const> lineage, const FindComponent& find_component);

}  // namespace warrant
