#include "sim/wiring.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/dependence.hpp"

namespace warrant {
namespace {

/// By node: whether one of `roots` depends on it, in this step or a later one.
std::vector<bool> live_nodes(const System& system, std::vector<Expr> roots) {
  std::vector<Expr> updates(system.graph.size());
  for (const System::State& state : system.states) updates[state.variable.index] = state.next;
  for (const System::DelayLine& line : system.delay_lines) updates[line.variable.index] = line.input;
  return mark_under(system.graph, std::move(roots), [&](Expr variable) { return std::array{updates[variable.index]}; });
}

}  // namespace

Wiring::Wiring(RunPlan& plan, std::vector<Expr>& outputs, std::span<const Expr> also_wanted) {
  const Equations& equations = plan.rig.equations;
  if (equations.externals.empty()) return;
  for (const ExternalPart& part : equations.externals) {
    part.guard([&] { part.model->prepare(); });
    parts.push_back({&part});
  }
  for (const Signal& signal : equations.signals) {
    if (!signal.port) continue;
    Part& part = parts[signal.port->part];
    const ExternalVariable& variable = part.part->model->description().variables[signal.port->variable];
    const Expr given = signal.kind == Signal::Kind::external ? signal.value : signal.variable;
    if (!given) continue;
    outputs.push_back(plan.lower(given));
    const bool is_constant = plan.is_invariant(outputs.back());
    if (!is_constant && variable.role != ExternalVariable::Role::input &&
        variable.role != ExternalVariable::Role::tunable_parameter) {
      fail("not-tunable", fmt::format("'{}' cannot change during a run", signal.path), signal.where,
           "set or vary it instead, or export the model with it tunable");
    }
    (is_constant ? part.constants : part.writes).push_back({signal.port->variable, outputs.size() - 1});
  }
  std::vector<Expr> wanted = outputs;
  wanted.insert(wanted.end(), also_wanted.begin(), also_wanted.end());
  const std::vector<bool> live = live_nodes(plan.system, std::move(wanted));
  for (std::size_t input = 0; input < plan.taps.size(); ++input) {
    const std::optional<ExternalPort>& port = plan.taps[input].port;
    if (port && live[plan.system.inputs[input].index]) parts[port->part].reads.push_back({port->variable, input});
  }
  for (Part& part : parts) std::ranges::sort(part.reads, {}, &Wire::variable);
  output_count = outputs.size();
}

ProgramOptions Wiring::options_for(Backend backend, std::size_t runs, std::size_t steps) const {
  if (parts.empty()) return {backend, runs, steps};
  constexpr std::size_t plenty = 1'000'000;
  return {.backend = backend == Backend::vector ? Backend::scalar : backend,
          .runs = 1,
          .steps = std::min(runs, plenty) * steps,
          .lanes = 1};
}

}  // namespace warrant
