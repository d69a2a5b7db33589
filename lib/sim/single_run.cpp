#include "sim/single_run.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warrant {

SingleRun::SingleRun(RunPlan& plan, const std::vector<Expr>& recorded, Backend backend)
    : plan_(plan), columns_(recorded.size()), outputs_(computed_among(recorded)), measures_(plan, outputs_) {
  first_fault_ = outputs_.size();
  for (const Rig::RiggedFault& fault : plan.rig.faults) outputs_.push_back(plan.lower(fault.start));
  plan.keep_checked_states(outputs_);
  wiring_ = Wiring(plan, outputs_, recorded);
  program_ = Program::build(plan.system, outputs_, wiring_.options_for(backend, 1, plan.last_step + 1)).value();
}

/// What comes from outside and is recorded as it is need not pass through the program.
std::vector<Expr> SingleRun::computed_among(const std::vector<Expr>& recorded) {
  const std::vector<Expr>& inputs = plan_.system.inputs;
  std::vector<Expr> computed;
  for (std::size_t column = 0; column < recorded.size(); ++column) {
    const auto input = std::ranges::lower_bound(inputs, recorded[column]);
    if (input != inputs.end() && *input == recorded[column]) {
      copied_.push_back({column, static_cast<std::size_t>(input - inputs.begin())});
    } else {
      computed_.push_back(column);
      computed.push_back(recorded[column]);
    }
  }
  return computed;
}

SingleRun::Outcome SingleRun::run(Containment containment, const std::function<void(const Piece&)>& on_piece,
                                  const Execution& execution) {
  Worker worker(containment, plan_.rig.equations.place_of_externals(),
                [&](Worker::Message, const Worker::Receiver& reply) {
                  Stepper stepper(plan_, wiring_, &worker.pulse());
                  try {
                    take_steps(stepper, reply);
                  } catch (const EndedEarly& ended) {
                    reply(std::array<double, 2>{ended_early, static_cast<double>(ended.last_step)});
                  }
                  return stepper.take_warnings();
                });

  Outcome result;
  std::optional<EndedEarly> ended;
  std::uint64_t done = 0;
  const auto report = [&] { execution.report(done, plan_.last_step + 1); };
  const auto receive = [&](Worker::Message message) {
    const Worker::Message body = message.subspan(1);
    if (message[0] == double{piece}) {
      const auto steps = static_cast<std::size_t>(body[0]);
      on_piece({done, steps, body.data() + 1});
      done += steps;
      report();
    } else if (message[0] == double{outcome}) {
      const auto faults = body.begin() + static_cast<std::ptrdiff_t>(plan_.rig.measures.size());
      result = {{body.begin(), faults}, {faults, body.end()}};
    } else {
      ended = {static_cast<std::uint64_t>(body[0])};
    }
  };
  Diagnostics warnings = worker.call({}, receive, report);
  if (ended) throw EndedEarly{*ended};
  result.warnings = std::move(warnings);
  return result;
}

void SingleRun::take_steps(Stepper& stepper, const Worker::Receiver& reply) {
  Block block(program_);
  stepper.restart(block);
  std::vector<double> message;
  std::vector<double*> records(computed_.empty() ? 0 : outputs_.size());
  const std::uint64_t last = plan_.last_step;
  for (std::uint64_t from = 0; from <= last;) {
    // The last step goes alone: the states that it leads to lie past the stop, and may be anything.
    const std::uint64_t steps = from == last ? 1 : std::min(chunk_steps, last - from);
    message.resize(2 + columns_ * steps);
    message[0] = piece;
    message[1] = static_cast<double>(steps);
    const auto column = [&](std::size_t index) { return &message[2 + index * steps]; };
    std::ranges::transform(computed_, records.begin(), column);
    if (from == last) require_finite(stepper, block, last - std::min(last, chunk_steps));
    stepper.advance(block, from, from + steps, records);
    for (const Copied copied : copied_) std::copy_n(stepper.samples(copied.input), steps, column(copied.column));
    if (from + steps < last) require_finite(stepper, block, from);
    reply(message);
    from += steps;
  }
  stepper.finish();
  stepper.release();
  const std::span<const double> measures = measures_.read(block, 0);
  message = {outcome};
  message.insert(message.end(), measures.begin(), measures.end());
  for (std::size_t i = 0; i < plan_.rig.faults.size(); ++i) message.push_back(block.output(first_fault_ + i, 0));
  reply(message);
}

/// If a state has diverged, runs again to find the step, which is `sound` or later, and the state that went first.
void SingleRun::require_finite(Stepper& stepper, Block& block, std::uint64_t sound) const {
  const RunPlan::CheckedState* found = plan_.find_diverged(block, 0);
  if (found == nullptr) return;
  stepper.restart(block);
  stepper.advance(block, 0, sound);
  std::uint64_t step = sound;
  // Bounded, since an external part need not do the same again.
  for (; step < std::min(sound + chunk_steps, plan_.last_step) && plan_.find_diverged(block, 0) == nullptr; ++step) {
    stepper.advance(block, step, step + 1);
  }
  if (const RunPlan::CheckedState* first = plan_.find_diverged(block, 0)) found = first;
  const Signal& signal = plan_.rig.equations[found->signal];
  fail("diverged",
       fmt::format("the state '{}' is {} at {} s", signal.path,
                   std::isinf(block.state(found->state, 0)) ? "infinite" : "NaN",
                   format_number(plan_.seconds_at(static_cast<double>(step)))),
       signal.where, "look for a division by zero, or take a smaller step");
}

}  // namespace warrant
