#pragma once
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <warrant/logic/specification.hpp>

// Questions about one requirement, expression or variable of a specification.

namespace warrant {

/// Calls `visit(expr)` for each expression of a requirement, const or not, in the order of its text. The response, or
/// the body of a formula, comes last. There is none unless the requirement is formal.
template <class AnyRequirement, class Visit>
void for_each_expression(AnyRequirement& requirement, Visit visit) {
  if (auto* const formula = std::get_if<Formula>(&requirement.meaning)) visit(formula->body);
  if (auto* const pattern = std::get_if<Pattern>(&requirement.meaning)) {
    for (auto* const field : {&pattern->mode, &pattern->trigger, &pattern->stop, &pattern->response}) {
      if (*field) visit(*field);
    }
  }
}

/// What for_each_expression visits.
[[nodiscard]] std::vector<Expr> expressions_of(const Requirement& requirement);

/// Throws Failure if the index, which a caller has given, is out of range.
[[nodiscard]] const Requirement& requirement_at(const Specification& specification, std::size_t index);

/// A project and one of its components, which has variables of its own.
using ComponentKey = std::pair<std::string_view, std::string_view>;

/// Of a Requirement or a Declaration, which it borrows.
[[nodiscard]] ComponentKey component_of(const auto& part) { return {part.project, part.component}; }

/// A clause such as "it is prose"; empty if it is formal.
[[nodiscard]] std::string why_not_formal(const Requirement& requirement);

[[nodiscard]] bool is_probabilistic(const Requirement& requirement);

/// Whether it is an assumption that each single run must keep. One in prose or with a probability is not.
[[nodiscard]] bool restricts_each_run(const Requirement& requirement);

/// Whether an operator reads later steps.
[[nodiscard]] bool looks_ahead(Op op);

/// Takes away an outer G or H that only says "at every step". Any other formula stays as it is.
[[nodiscard]] Formula without_outer_always(const Graph& graph, Formula formula);

/// Of `!a | b` or `b | !a`, which say `a -> b`: the operand that denies the guard, such as `!a` or `!a | !c`.
/// Empty for any other expression, and for `!a | !b`, in which neither side is more of a guard than the other.
[[nodiscard]] Expr denial_of_guard(const Graph& graph, Expr expr);

[[nodiscard]] inline const Declaration& declaration_of(const Specification& specification, Expr variable) {
  return specification.declarations[specification.graph[variable].reference];
}

/// The column of a trace that holds a variable, unless the caller maps it to another.
[[nodiscard]] const std::string& column_of(const Specification& specification, const Declaration& declaration);

/// The word that declares a type: "boolean", "integer" or "real".
[[nodiscard]] std::string_view keyword_of(Type type);

}  // namespace warrant
