#include "render/machine.hpp"

#include <algorithm>

#include <warrant/expr/traverse.hpp>

namespace warrant::rendering {
namespace {

/// The observer puts the id before the names of its states and before its messages.
constexpr std::string_view stand_in_id = "R";

/// The other operand of `expr`, if that is `op` of `operand` and one more.
Expr partner_of(const Graph& graph, Expr expr, Op op, Expr operand) {
  const Node& node = graph[expr];
  if (node.op != op || (node.slots[0] != operand && node.slots[1] != operand)) return {};
  return node.slots[node.slots[0] == operand ? 1 : 0];
}

/// Whether `expr` says that `signal` has been true at some step.
bool accumulates(const System& system, Expr expr, Expr signal) {
  if (system.graph.constant_value(signal)) return expr == signal;
  const Expr before = partner_of(system.graph, expr, Op::logical_or, signal);
  return std::ranges::any_of(
      system.states, [&](const System::State& state) { return state.variable == before && state.next == expr; });
}

bool depends_on_end(const System& system, const Observer& observer) {
  const auto is_discharge = [&](Expr expr) { return accumulates(system, expr, observer.discharged); };
  const Node& passed = system.graph[observer.passed];
  const bool passes_on_the_way = system.graph.constant_value(observer.discharged) == 1 ||
                                 system.graph.constant_value(observer.passed) == 0 || is_discharge(observer.passed) ||
                                 (passed.op == Op::logical_and && std::ranges::any_of(passed.operands(), is_discharge));
  return !accumulates(system, observer.failed, observer.violated) || !passes_on_the_way;
}

/// Equal expressions are one node, so a copy of a definition is the node that the observer made of it, if it made one.
void find_internals(Machine& machine, const Specification& specification, const Member& member) {
  const Graph& source = specification.graph;
  Substitution copies(source, machine.system.graph);
  std::unordered_map<std::uint32_t, bool> is_known;
  for (const auto& [input, variable] : machine.signals) {
    copies.bind(variable, input);
    is_known[variable.index] = true;
  }
  const auto can_be_copied = [&](Expr expr) {
    return source[expr].op == Op::variable ? is_known[expr.index] : !is_temporal(source[expr].op);
  };
  for (std::size_t i = member.defined.size(); i-- > 0;) {
    const Expr variable = member.defined[i];
    const Expr definition = declaration_of(specification, variable).definition;
    if (!std::ranges::all_of(nodes_under(source, {&definition, 1}), can_be_copied)) continue;
    const Expr copy = copies.copy(definition, [](Expr) { return Expr{}; });
    copies.bind(variable, copy);
    is_known[variable.index] = true;
    machine.internals.emplace_back(copy, source.name(variable));
  }
}

}  // namespace

Machine::Machine(Job& job, const Member& member, Missing missing) {
  Specification& specification = job.specification;
  specification.requirements = {{.id = std::string(stand_in_id), .meaning = member.requirement->meaning}};
  std::unordered_map<std::uint32_t, Expr> inputs;
  for (const Expr variable : member.signals) {
    const Type type = specification.graph.type(variable);
    const bool may_have_fraction = type == Type::integer && !declaration_of(specification, variable).type_is_declared;
    inputs[variable.index] =
        system.add_input(specification.graph.name(variable), may_have_fraction ? Type::real : type);
    signals.emplace_back(system.inputs.back(), variable);
  }
  const MonitorOptions options{
      .period = job.options->period, .tolerance = job.options->tolerance, .track_missing = missing == Missing::tracked};
  const Result<Observer> observed =
      observe(system, specification, 0, [&](Expr variable) { return inputs.at(variable.index); }, options);
  if (!observed.has_value()) {
    const Diagnostic& cause = observed.diagnostics().front();
    const std::string blame = std::string(stand_in_id) + ": ";
    fail(cause.code, cause.message.substr(cause.message.starts_with(blame) ? blame.size() : 0));
  }
  observer = observed.value();
  needs_last_step = depends_on_end(system, observer);
  last_step = system.add_input("last_step", Type::boolean);
  assumed = system.add_input("assumed", Type::boolean);
  find_internals(*this, specification, member);
}

Expr Machine::intact() { return system.graph.negation(system.graph.either(observer.failed, observer.unknown)); }

Machine::Check Machine::check(bool is_conditional) {
  Graph& graph = system.graph;
  Expr wrong = graph.either(observer.violated, graph.both(last_step, graph.negation(intact())));
  if (!needs_last_step) {
    // `unknown` stays true once a NaN has hidden a violation. What set it is shorter, and points at the step.
    wrong = graph.either(observer.violated, observer.unknown);
    for (const System::State& state : system.states) {
      const Expr cause = partner_of(graph, state.next, Op::logical_or, state.variable);
      if (cause && role_of(graph, state.variable) == "ever_maybe_violated") wrong = cause;
    }
  }
  Expr met = observer.discharged;
  if (needs_last_step || is_conditional) met = graph.both(last_step, observer.passed);
  if (is_conditional) met = graph.both(met, assumed);
  return {graph.either(wrong, met), graph.negation(wrong)};
}

std::string role_of(const Graph& graph, Expr state) {
  const std::string& name = graph.name(state);
  const std::string prefix = std::string(stand_in_id) + ".";
  if (!name.starts_with(prefix)) return name;
  const std::string role = name.substr(prefix.size());
  return role == "violated" || role == "maybe_violated" || role == "discharged" ? "ever_" + role : role;
}

}  // namespace warrant::rendering
