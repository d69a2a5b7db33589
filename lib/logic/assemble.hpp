#pragma once
#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>

#include "logic/draft.hpp"

namespace warrant::logic {

/// Gives a repeated id a mistake if the texts differ, and leaves the repetition out with a warning if they do not.
void check_ids(Draft& draft);

/// Parses, types and expands the requirements of a draft, which it uses up.
[[nodiscard]] Result<Specification> assemble(Draft& draft);

}  // namespace warrant::logic
