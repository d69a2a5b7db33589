#include "render/invariant.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/obligation.hpp>
#include <warrant/monitor/observer.hpp>

namespace warrant::rendering {
namespace {

[[noreturn]] void refuse_for_memory(const Pattern& pattern) {
  fail("needs-memory", fmt::format("the template {},{},{} must remember more than the step before",
                                   key_of(pattern.scope), key_of(pattern.condition), key_of(pattern.timing)));
}

/// The steps at which the response must be `wanted`: those at which the observer objects if it never is.
Expr when_due(Graph& graph, const Pattern& pattern, bool wanted) {
  Specification outline;
  System system;
  Substitution copies(system.graph, graph);
  std::vector<Expr> inputs;
  const auto stand_in = [&](Expr field) {
    if (!field) return Expr{};
    copies.bind(inputs.emplace_back(system.add_input("", Type::boolean)), field);
    return outline.declarations.emplace_back(Declaration{outline.graph.variable("", Type::boolean)}).variable;
  };
  Pattern form = pattern;
  form.mode = stand_in(pattern.mode);
  form.trigger = stand_in(pattern.trigger);
  form.response = outline.graph.boolean(!wanted);
  outline.requirements.push_back({.meaning = form});
  const auto bind = [&](Expr variable) { return inputs.at(outline.graph[variable].reference); };
  const Expr violated = observe(system, outline, 0, bind).flawless().violated;

  return copies.copy(violated, [&](Expr variable) {
    const auto state = std::ranges::find(system.states, variable, &System::State::variable);
    const auto too_old = [&](Expr) -> Expr { refuse_for_memory(pattern); };
    for (const Expr read : variables_under(system.graph, state->next)) {
      if (std::ranges::count(inputs, read) == 0) too_old(read);
    }
    return graph.apply(Op::previous, copies.copy(state->initial, too_old), copies.copy(state->next, too_old));
  });
}

Invariant of_pattern(Graph& graph, const Pattern& pattern) {
  using Kind = Obligation::Kind;
  const auto [kind, wanted] = obligation_of(pattern);
  if (kind != Kind::immediately && kind != Kind::next && kind != Kind::always) refuse_for_memory(pattern);
  return {{when_due(graph, pattern, wanted)}, wanted ? pattern.response : graph.negation(pattern.response)};
}

Invariant of_formula(Graph& graph, Formula formula) {
  using enum Formula::Anchor;
  formula = without_outer_always(graph, formula);
  if (formula.anchor == last_step) fail("needs-memory", "it concerns the last step");
  if (formula.anchor == every_step) return {{}, formula.body};
  return {{graph.apply(Op::previous, graph.boolean(true), graph.boolean(false))}, formula.body};
}

}  // namespace

Invariant invariant_of(Graph& graph, const Requirement& requirement) {
  const auto* pattern = std::get_if<Pattern>(&requirement.meaning);
  Invariant invariant =
      pattern != nullptr ? of_pattern(graph, *pattern) : of_formula(graph, std::get<Formula>(requirement.meaning));
  while (true) {
    const auto [left, right, unused] = graph[invariant.demand].slots;
    const Expr denial = denial_of_guard(graph, invariant.demand);
    if (!denial && graph[invariant.demand].op != Op::implies) return invariant;
    invariant.guards.push_back(denial ? graph.negation(denial) : left);
    invariant.demand = denial == right ? left : right;
  }
}

}  // namespace warrant::rendering
