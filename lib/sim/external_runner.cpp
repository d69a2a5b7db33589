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
              [this](Worker::Message request, const Worker::Receiver& reply) {
                serve(request, reply);
                return Diagnostics{};
              }) {}

void ExternalRunner::run(const Job& job, std::uint64_t fork_step, const std::function<void()>& while_waiting) {
  std::vector<double> request{static_cast<double>(fork_step), static_cast<double>(job.scenario->number)};
  request.insert(request.end(), job.scenario->values.begin(), job.scenario->values.end());
  for (const std::size_t fault : job.faults) request.push_back(static_cast<double>(fault));
  ScenarioResult& result = *job.result;
  result.measures.resize(program_.plan.rig.measures.size());
  result.fault_starts.resize(job.faults.size());
  result.requirements.resize(program_.watches.size());
  try {
    worker_.call(request, [&](Worker::Message reply) { from_message({reply}, result); }, while_waiting);
  } catch (const Failure& failure) {
    const std::string& code = failure.diagnostics().front().code;
    if (code == "cancelled" || code == "worker") throw;
    runner_.reset();
    result.is_error = true;
  }
}

void ExternalRunner::serve(Worker::Message request, const Worker::Receiver& reply) {
  MessageReader reader{request};
  const auto fork_step = reader.next<std::uint64_t>();
  Scenario scenario{.number = reader.next<std::uint64_t>(),
                    .values = std::vector<double>(program_.plan.rig.knobs.size())};
  for (double& value : scenario.values) value = reader.next();
  ScenarioResult result;
  Job job{&scenario, &result};
  while (!reader.rest.empty()) job.faults.push_back(reader.next<std::size_t>());
  run_here(job, fork_step);
  reply(to_message(result));
}

void ExternalRunner::run_here(Job& job, std::uint64_t fork_step) {
  const std::array jobs{&job};
  std::optional<std::uint64_t> ended;
  try {
    if (!runner_) runner_.emplace(program_, &worker_.pulse());
    runner_->run(jobs, fork_step);
  } catch (const EndedEarly& early) {
    runner_.reset();
    ended = early.last_step;
  }
  while (ended) {
    const std::unique_ptr<LaneProgram> shorter = shorten_(program_.plan.seconds_at(static_cast<double>(*ended)));
    try {
      BlockRunner(*shorter, &worker_.pulse()).run(jobs, 0);
      ended.reset();
      for (ScenarioResult::Judged& judged : job.result->requirements) {
        if (judged.verdict == Verdict::passed && !program_.plan.rig.may_end_early) judged = {.is_unknown = true};
      }
    } catch (const EndedEarly& early) {
      ended = early.last_step;
    }
  }
}

}  // namespace warrant
