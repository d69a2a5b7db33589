#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/observer.hpp>

#include "monitor/realise.hpp"
#include "monitor/unroll.hpp"

namespace warrant {
namespace {

using namespace monitoring;

/// The observer of one watch, before assumptions are taken into account.
struct Judged {
  Observer observer;  ///< `settled` says only that no obligation is left.
  Expr holds;         ///< If the run ends here, it is certainly not violated.
  Expr has_failed;    ///< It is violated, whether or not the run goes on.
};

Judged judged(System& system, const std::string& id, const Knowledge& known) {
  Graph& graph = system.graph;
  const auto so_far = [&](Expr signal, const char* role) {
    if (graph.constant_value(signal)) return signal;
    return system.accumulate(id + role, Type::boolean, graph.boolean(false),
                             [&](Expr before) { return graph.either(before, signal); });
  };
  const Expr violated = so_far(known.settled(Signal::violated), ".violated");
  const bool has_doubt = known.settled(Signal::maybe_violated) != known.settled(Signal::violated);
  const Expr lost = has_doubt ? so_far(known.settled(Signal::maybe_violated), ".maybe_violated") : violated;
  const Expr discharged = so_far(known.settled(Signal::discharged), ".discharged");
  const auto at_end = [&](Expr before, Signal on_the_way, Signal last) {
    return graph.either(graph.either(before, known.recent_if_ended(on_the_way)), known.now_if_ended(last));
  };
  const auto now = [&](Signal signal) { return graph.either(known.settled(signal), known.recent_if_open(signal)); };

  const Expr holds = graph.negation(at_end(lost, Signal::maybe_violated, Signal::may_fail_at_end));
  const Expr is_undecided =
      graph.both(known.recent_if_open(Signal::maybe_violated), graph.negation(now(Signal::violated)));
  return {{.violated = now(Signal::violated),
           .discharged = now(Signal::discharged),
           .open = graph.either(known.now_if_open(Signal::open), is_undecided),
           .failed = at_end(violated, Signal::violated, Signal::fails_at_end),
           .passed = graph.both(holds, at_end(discharged, Signal::discharged, Signal::meets_at_end)),
           .settled = known.exhausted},
          holds,
          graph.either(violated, known.recent_if_open(Signal::violated))};
}

}  // namespace

Result<Observer> observe(System& system, const Specification& specification, std::size_t requirement,
                         const SignalBinding& bind, const MonitorOptions& options, Expr time) {
  return attempt<Observer>([&] {
    validate(options).flawless();
    Circuit circuit(options.period, static_cast<bool>(time));
    std::vector<Expr> inputs;
    if (circuit.clock()) inputs.push_back(time);
    const auto bind_input = [&](Expr variable) {
      const Expr given = bind(variable);
      const Node node = system.graph[given];
      if (node.op == Op::constant) return circuit.graph().constant(node.value, node.type);
      inputs.push_back(given);
      return circuit.system().add_input(specification.graph.name(variable), node.type);
    };
    MonitorOptions without_margins = options;
    without_margins.margins = false;
    Translator translator(circuit, specification, without_margins, bind_input);

    const Assumptions assumptions(specification);
    const std::span<const std::size_t> assumed = assumptions.on(requirement_at(specification, requirement));
    std::vector<Watch> watches{make_watch(translator, requirement)};
    for (const std::size_t assumption : assumed) watches.push_back(make_watch(translator, assumption));
    for (const Watch& watch : watches) {
      blaming(specification.requirements[watch.requirement], [&] {
        static_cast<void>(look_ahead_of(circuit, watch));
        require_bounded_memory(circuit, watch.signals);
      });
    }

    const auto add = [&](const Watch& watch) {
      return judged(system, specification.requirements[watch.requirement].id, unroll(circuit, watch, system, inputs));
    };
    Graph& graph = system.graph;
    auto [observer, holds, has_failed] = add(watches.front());
    Expr is_valid = graph.boolean(true);
    for (const Watch& watch : std::span(watches).subspan(1)) is_valid = graph.both(is_valid, add(watch).holds);
    observer.passed = graph.both(observer.passed, is_valid);
    observer.unknown = graph.negation(graph.either(observer.failed, graph.both(holds, is_valid)));
    const Expr has_passed = assumed.empty() ? graph.both(observer.settled, observer.passed) : graph.boolean(false);
    observer.settled = graph.either(has_failed, has_passed);
    return observer;
  });
}

}  // namespace warrant
