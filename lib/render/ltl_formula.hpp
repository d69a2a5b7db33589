#pragma once
#include <functional>

#include "render/job.hpp"
#include "render/temporal.hpp"

namespace warrant::rendering {

/// Gives the variable of the formula's graph that stands for one of the specification.
using FormulaBinding = std::function<Expr(Expr variable)>;

/// A formula in `graph` that is true at the last step (past) or the first (future) of just those runs that meet the
/// requirement. Its bounds are in steps, and it has none of FRETish's built-ins but preInt and preReal.
/// Throws Failure if a past formula would have to look ahead, or real time has no period.
[[nodiscard]] Expr formula_of(const Job& job, const Requirement& requirement, Tense tense, Graph& graph,
                              const FormulaBinding& bind);

/// The definition of an internal variable in the same terms.
[[nodiscard]] Expr definition_formula(const Job& job, Expr definition, Graph& graph, const FormulaBinding& bind);

}  // namespace warrant::rendering
