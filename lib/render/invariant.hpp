#pragma once
#include <vector>

#include <warrant/logic/specification.hpp>

namespace warrant::rendering {

/// A requirement in the form: at every step at which all guards hold, so does the demand.
struct Invariant {
  std::vector<Expr> guards;  ///< When an obligation is due, then the antecedents of the response.
  Expr demand;
};

/// Adds the nodes that it needs to `graph`. Throws Failure with the reason if the scope, condition and timing need
/// more memory than one earlier step.
[[nodiscard]] Invariant invariant_of(Graph& graph, const Requirement& requirement);

}  // namespace warrant::rendering
