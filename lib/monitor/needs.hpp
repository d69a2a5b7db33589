#pragma once
#include <vector>

#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/specification.hpp>

namespace warrant::monitoring {

/// The variables without a definition that a requirement reads, in the order of its text.
[[nodiscard]] std::vector<Expr> free_variables(const Specification& specification, const Requirement& requirement);

[[nodiscard]] bool is_probabilistic(const Requirement& requirement);

}  // namespace warrant::monitoring
