#include "sim/external_runner.hpp"

#include <cmath>

namespace warrant {
namespace {

/// Reads the numbers of a message in turn.
struct MessageReader {
  Worker::Message rest;

  template <class Number = double>
  Number next() {
    const double number = rest.front();
    rest = rest.subspan(1);
    return static_cast<Number>(number);
  }
};

std::vector<double> to_message(const ScenarioResult& result) {
  std::vector<double> message{result.is_error ? 1.0 : 0.0, result.detection};
  message.insert(message.end(), result.measures.begin(), result.measures.end());
  message.insert(message.end(), result.fault_starts.begin(), result.fault_starts.end());
  for (const ScenarioResult::Judged& judged : result.requirements) {
    message.insert(message.end(), {static_cast<double>(judged.verdict), judged.is_unknown ? 1.0 : 0.0,
                                   judged.violation.value_or(NAN)});
  }
  return message;
}

/// @pre The vectors of `result` have their sizes.
void from_message(MessageReader reader, ScenarioResult& result) {
  result.is_error = reader.next<bool>();
  result.detection = reader.next();
  for (double& measure : result.measures) measure = reader.next();
  for (double& start : result.fault_starts) start = reader.next();
  for (ScenarioResult::Judged& judged : result.requirements) {
    judged = {static_cast<Verdict>(reader.next<int>()), reader.next<bool>()};
    if (const double violation = reader.next(); !std::isnan(violation)) judged.violation = violation;
  }
}

}  // namespace

ExternalRunner::ExternalRunner(const LaneProgram& program, Containment containment, Shorten shorten)
    : program_(program),
      shorten_(std::move(shorten)),
      worker_(containment, program.plan.rig.equations.place_of_externals(),
              [this](Worker::Message request, const Worker::Receiver& reply) { return serve(request, reply); }) {}

void ExternalRunner::run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting) {
  const bool forks = can_fork_ && fork_step > 0;
  if (forks && try_run(job, fork_step, while_waiting)) return;
  // Not every FMU that can save its state can go back to it once it has been terminated.
  if (try_run(job, 0, while_waiting) && forks) can_fork_ = false;
}

bool ExternalRunner::try_run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting) {
  std::vector<double> request{static_cast<double>(fork_step), static_cast<double>(job.scenario->number)};
  request.insert(request.end(), job.scenario->values.begin(), job.scenario->values.end());
  for (const std::size_t fault : job.faults) request.push_back(static_cast<double>(fault));
  ScenarioResult& result = *job.result;
  result.measures.resize(program_.plan.rig.measures.size());
  result.fault_starts.resize(job.faults.size());
  result.requirements.resize(program_.watches.size());
  try {
    result.warnings =
        worker_.call(request, [&](Worker::Message reply) { from_message({reply}, result); }, while_waiting);
    return true;
  } catch (const Failure& failure) {
    const std::string& code = failure.diagnostics().front().code;
    if (code == "cancelled" || code == "worker") throw;
    runner_.reset();
    result.is_error = true;
    return false;
  }
}

Diagnostics ExternalRunner::serve(Worker::Message request, const Worker::Receiver& reply) {
  MessageReader reader{request};
  const auto fork_step = reader.next<std::uint64_t>();
  Scenario scenario{.number = reader.next<std::uint64_t>(),
                    .values = std::vector<double>(program_.plan.rig.knobs.size())};
  for (double& value : scenario.values) value = reader.next();
  ScenarioResult result;
  Job job{&scenario, &result};
  while (!reader.rest.empty()) job.faults.push_back(reader.next<std::size_t>());
  Diagnostics warnings = run_here(job, fork_step);
  reply(to_message(result));
  return warnings;
}

Diagnostics ExternalRunner::run_here(Job& job, std::uint64_t fork_step) {
  const std::array jobs{&job};
  std::uint64_t last_step = 0;
  try {
    if (!runner_) runner_.emplace(program_, &worker_.pulse());
    runner_->run(jobs, fork_step);
    return runner_->take_warnings();
  } catch (const EndedEarly& early) {
    runner_.reset();
    last_step = early.last_step;
  }
  while (true) {
    const std::unique_ptr<LaneProgram> shorter = shorten_(program_.plan.seconds_at(static_cast<double>(last_step)));
    try {
      BlockRunner runner(*shorter, &worker_.pulse());
      runner.run(jobs, 0);
      for (ScenarioResult::Judged& judged : job.result->requirements) {
        if (judged.verdict == Verdict::passed && !program_.plan.rig.may_end_early) judged = {.is_unknown = true};
      }
      return runner.take_warnings();
    } catch (const EndedEarly& early) {
      last_step = early.last_step;
    }
  }
}

}  // namespace warrant
