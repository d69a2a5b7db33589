#include "sim/block_runner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warrant {

bool history_precedes(const Rig& rig, std::span<const double> a, std::span<const double> b) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const auto left = std::bit_cast<std::uint64_t>(a[i]);
    const auto right = std::bit_cast<std::uint64_t>(b[i]);
    if (rig.knobs[i].shapes_history && left != right) return left < right;
  }
  return false;
}

BlockRunner::BlockRunner(const LaneProgram& program, std::atomic<std::uint64_t>* pulse)
    : program_(program),
      plan_(program.plan),
      stepper_(plan_, program.first_wiring, pulse),
      second_stepper_(plan_, program.second_wiring, pulse),
      measures_(*program.measures),
      block_(*program.first_pass) {
  if (program.second_pass) second_block_.emplace(*program.second_pass);
}

/// Spare lanes repeat the last job, so that they hold nothing that is slow to compute with.
void BlockRunner::load(Block& block, std::size_t lanes, std::span<Job* const> jobs, bool with_faults) const {
  const Rig& rig = plan_.rig;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const Job& job = *jobs[std::min(lane, jobs.size() - 1)];
    const auto set = [&](Expr signal, double value) { block.set_parameter(plan_.parameter_of(signal), lane, value); };
    set(rig.scenario, static_cast<double>(job.scenario->number));
    for (std::size_t i = 0; i < rig.knobs.size(); ++i) set(rig.knobs[i].variable, job.scenario->values[i]);
    for (const Rig::RiggedFault& fault : rig.faults) set(fault.armed, 0);
    for (const std::size_t fault : job.faults) set(rig.faults[fault].armed, with_faults ? 1 : 0);
  }
}

void BlockRunner::advance_trunk(Job* job, std::uint64_t step) {
  const std::vector<double>& values = job->scenario->values;
  if (step < trunk_step_ || history_precedes(plan_.rig, values, trunk_values_) ||
      history_precedes(plan_.rig, trunk_values_, values)) {
    if (!trunk_) trunk_.emplace(*program_.first_pass);
    load(*trunk_, program_.first_pass->lanes(), {&job, 1}, false);
    stepper_.restart(*trunk_);
    trunk_values_ = values;
    trunk_step_ = 0;
  } else {
    stepper_.restore();
  }
  stepper_.advance(*trunk_, trunk_step_, step);
  if (step > trunk_step_) stepper_.save();
  trunk_step_ = step;
}

void BlockRunner::run(std::span<Job* const> jobs, std::uint64_t fork_step) {
  load(block_, program_.first_pass->lanes(), jobs, true);
  if (fork_step == 0) {
    stepper_.restart(block_);
    trunk_step_ = no_trunk;
  } else {
    advance_trunk(jobs.front(), fork_step);
    block_.continue_from(*trunk_);
  }

  // Each lane ends at the first multiple of chunk_steps where it can, whatever the other lanes of its block do. So
  // its result does not depend on which scenarios it runs with.
  const std::uint64_t last = plan_.last_step;
  is_finished_.assign(jobs.size(), false);
  std::size_t running = jobs.size();
  for (std::uint64_t step = fork_step; running > 0;) {
    const std::uint64_t next = std::min(last, (step / chunk_steps + 1) * chunk_steps);
    stepper_.advance(block_, step, next);
    step = next;
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      if (is_finished_[lane]) continue;
      jobs[lane]->result->is_error = plan_.find_diverged(block_, lane) != nullptr;
      if (!jobs[lane]->result->is_error && (step == last || !is_decided(*jobs[lane], lane, step))) continue;
      harvest(*jobs[lane], lane);
      is_finished_[lane] = true;
      --running;
    }
    if (step == last) break;
  }
  if (running > 0) stepper_.advance(block_, last, last + 1);
  for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
    if (!is_finished_[lane]) harvest(*jobs[lane], lane);
  }
  stepper_.finish();
  if (fork_step == 0) stepper_.release();
  if (second_block_) run_second_pass(jobs);
}

bool BlockRunner::is_decided(const Job& job, std::size_t lane, std::uint64_t step) const {
  const auto has_happened = [&](std::size_t output) { return block_.output(output, lane) < static_cast<double>(step); };
  const auto is_final = [&](const LaneProgram::Watch& watch) {
    const auto is = [&](LaneProgram::Watch::Output which) {
      return block_.output(watch.first_output + which, lane) != 0;
    };
    // A state may yet diverge, which would undo any verdict but a failure.
    return is(LaneProgram::Watch::settled) && (plan_.checked_states.empty() || is(LaneProgram::Watch::failed));
  };
  // An external part may yet crash or end the run, which would undo a pass.
  return program_.first_wiring.parts.empty() && plan_.rig.measures.empty() && !program_.watches.empty() &&
         std::ranges::all_of(program_.watches, is_final) &&
         std::ranges::all_of(job.faults,
                             [&](std::size_t fault) { return has_happened(program_.first_fault_output + fault); }) &&
         (!program_.detection_output || has_happened(*program_.detection_output));
}

void BlockRunner::harvest(const Job& job, std::size_t lane) {
  ScenarioResult& result = *job.result;
  const std::span<const double> measures = measures_.read(block_, lane);
  result.measures.assign(measures.begin(), measures.end());
  result.fault_starts.clear();
  for (const std::size_t fault : job.faults) {
    const double start = block_.output(program_.first_fault_output + fault, lane);
    result.fault_starts.push_back(start <= static_cast<double>(plan_.last_step) ? start : INFINITY);
  }
  result.detection = program_.detection_output ? block_.output(*program_.detection_output, lane) : INFINITY;
  result.requirements.resize(program_.watches.size());
  judge(block_, false, lane, result);
}

void BlockRunner::judge(const Block& block, bool second_pass, std::size_t lane, ScenarioResult& result) const {
  using Watch = LaneProgram::Watch;
  for (std::size_t i = 0; i < program_.watches.size(); ++i) {
    const Watch& watch = program_.watches[i];
    if (watch.in_second_pass != second_pass) continue;
    const auto output = [&](Watch::Output which) { return block.output(watch.first_output + which, lane); };
    ScenarioResult::Judged& judged = result.requirements[i] = {};
    if (output(Watch::failed) != 0) {
      judged.verdict = Verdict::failed;
      // What was still owed when the run ended fails at its last step.
      if (watch.reads_signals)
        judged.violation = std::min(output(Watch::first_violation), static_cast<double>(plan_.last_step));
    } else if (output(Watch::passed) != 0) {
      judged.verdict = Verdict::passed;
    } else {
      judged.is_unknown = output(Watch::unknown) != 0;
    }
  }
}

void BlockRunner::run_second_pass(std::span<Job* const> jobs) {
  Block& block = *second_block_;
  const std::size_t lanes = program_.second_pass->lanes();
  for (std::size_t first = 0; first < jobs.size(); first += lanes) {
    const std::span<Job* const> some = jobs.subspan(first, std::min(lanes, jobs.size() - first));
    load(block, lanes, some, true);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const std::vector<double>& measures = some[std::min(lane, some.size() - 1)]->result->measures;
      for (std::size_t i = 0; i < measures.size(); ++i)
        block.set_parameter(program_.measure_parameters[i], lane, measures[i]);
    }
    second_stepper_.restart(block);
    if (program_.settling_states) {
      settle(block, some.size());
    } else {
      second_stepper_.advance(block, 0, plan_.last_step + 1);
    }
    for (std::size_t lane = 0; lane < some.size(); ++lane) judge(block, true, lane, *some[lane]->result);
  }
}

/// A step that leaves all states as they were is followed by steps just like it, to the end of the run.
void BlockRunner::settle(Block& block, std::size_t lanes) {
  const auto states = [&] {
    std::vector<double> values;
    values.reserve(lanes * program_.settling_states->size());
    for (const std::size_t state : *program_.settling_states) {
      for (std::size_t lane = 0; lane < lanes; ++lane) values.push_back(block.state(state, lane));
    }
    return values;
  };
  const std::uint64_t end = plan_.last_step + 1;
  for (std::uint64_t step = 0; step < end;) {
    const std::vector<double> before = states();
    second_stepper_.advance(block, step, step + 1);
    if (states() == before) return;
    const std::uint64_t next = std::min(end, 2 * (step + 1));
    second_stepper_.advance(block, step + 1, next);
    step = next;
  }
}

}  // namespace warrant
