#include "sim/lane_program.hpp"

#include <limits>

#include <warrant/monitor/observer.hpp>

#include "sim/obligations.hpp"

namespace warrant {

LaneProgram::LaneProgram(const Model& model, const Experiment& experiment, std::size_t first_candidate,
                         const std::optional<SourceText>& detection, const Obligations& obligations)
    : plan(model, experiment, true), settling_states(std::in_place) {
  measures.emplace(plan, first_outputs_);
  first_fault_output = first_outputs_.size();
  for (const Rig::RiggedFault& fault : plan.rig.faults) first_outputs_.push_back(plan.lower(fault.start));
  if (detection) watch_detection(*detection, first_candidate);
  for (const Assignment& measure : experiment.measures) {
    measure_parameters.push_back(plan.system.parameters.size());
    plan.system.add_parameter(measure.name.text);
  }
  require_formal(obligations);
  for (const std::size_t requirement : obligations.requirements) watch(requirement, experiment, obligations);
}

Expr LaneProgram::first_step_of(Expr condition) {
  Graph& graph = plan.system.graph;
  const Symbolic step{&graph, plan.lower(plan.rig.equations.clock(Equations::step_count))};
  return plan.system.accumulate(
      "first step", Type::real, graph.constant(std::numeric_limits<double>::infinity()),
      [&](Expr first) { return (step < Symbolic{&graph, first} && condition).choose(step, first); });
}

/// An alarm that was already on when the fault began has noticed nothing, so only a rise counts.
void LaneProgram::watch_detection(const SourceText& condition, std::size_t first_candidate) {
  Rig& rig = plan.rig;
  Graph& graph = plan.system.graph;
  const Symbolic alarm{&graph, plan.lower(rig.expression(Source(condition), Type::boolean, rig.vocabulary()).expr)};
  Symbolic has_begun = rig.equations.truth(false);
  for (const Rig::RiggedFault& fault : std::span(rig.faults).subspan(first_candidate)) {
    has_begun = has_begun || rig.equations.wrap(fault.start) <= rig.equations.clock(Equations::step_count);
  }
  const Expr was_on = plan.system.delayed("alarm", alarm, 1, graph.boolean(false));
  detection_output = first_outputs_.size();
  first_outputs_.push_back(first_step_of(alarm && graph.negation(was_on) && plan.lower(has_begun)));
}

void LaneProgram::watch(std::size_t requirement, const Experiment& experiment, const Obligations& obligations) {
  const Specification& specification = *obligations.specification;
  System& system = plan.system;
  Watch watch;
  const auto bind = [&](Expr variable) {
    const Declaration& declared = specification.declarations[specification.graph[variable].reference];
    const std::string name = declared.column.empty() ? specification.graph.name(variable) : declared.column;
    const std::optional<Subject> subject = find_subject(plan.rig, experiment, name);
    if (!subject) fail_on_unknown_subject(plan.rig, experiment, specification.requirements[requirement], name);
    watch.in_second_pass |= subject->measure.has_value();
    if (subject->measure) return system.parameters[measure_parameters[*subject->measure]];
    watch.reads_signals |= !plan.is_invariant(plan.lower(subject->signal));
    return plan.lower(subject->signal);
  };
  const std::size_t earlier_states = system.states.size();
  const std::size_t earlier_lines = system.delay_lines.size();
  const Observer observer =
      observe(system, specification, requirement, bind, {.period = plan.rig.step, .tolerance = obligations.tolerance})
          .flawless();

  if (watch.in_second_pass && (watch.reads_signals || system.delay_lines.size() > earlier_lines))
    settling_states.reset();
  for (std::size_t state = earlier_states; watch.in_second_pass && settling_states && state < system.states.size();
       ++state) {
    settling_states->push_back(state);
  }
  std::vector<Expr>& outputs = watch.in_second_pass ? second_outputs_ : first_outputs_;
  watch.first_output = outputs.size();
  outputs.insert(outputs.end(), {observer.failed, observer.passed, observer.unknown, observer.settled});
  if (watch.reads_signals) outputs.push_back(first_step_of(observer.violated));
  watches.push_back(watch);
}

void LaneProgram::compile(Backend backend, std::size_t runs) {
  const std::size_t steps = plan.last_step + 1;
  plan.keep_checked_states(first_outputs_);
  first_wiring = Wiring(plan, first_outputs_);
  first_pass = Program::build(plan.system, first_outputs_, first_wiring.options_for(backend, runs, steps)).value();
  if (second_outputs_.empty()) return;
  if (!settling_states) {
    second_wiring = Wiring(plan, second_outputs_);
    second_pass =
        Program::build(plan.system, second_outputs_, second_wiring.options_for(first_pass->backend(), runs, steps))
            .value();
    return;
  }
  constexpr std::size_t steps_to_settle = 4;
  second_pass = Program::build(plan.system, second_outputs_,
                               {first_pass->lanes() == 1 ? Backend::scalar : Backend::vector, runs, steps_to_settle})
                    .value();
  std::erase_if(*settling_states, [&](std::size_t state) { return !second_pass->keeps_state(state); });
}

}  // namespace warrant
