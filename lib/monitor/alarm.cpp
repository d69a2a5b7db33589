#include "monitor/alarm.hpp"

#include "monitor/arithmetic.hpp"
#include "monitor/realise.hpp"

namespace warrant::monitoring {

Alarm::Alarm(const Plan& plan, std::span<const Expr> signals) : block_(build(plan, signals)) {}

Program Alarm::build(const Plan& plan, std::span<const Expr> signals) {
  System system;
  const std::vector<Expr> inputs = add_column_inputs(plan, system);
  std::vector<Expr> outputs{system.graph.boolean(false)};
  for (const Expr signal : realise(plan.circuit(), signals, system, inputs)) {
    outputs.front() = system.graph.either(outputs.front(), signal);
  }
  // The lines of an observer are Boolean and start false.
  for (const System::DelayLine& line : std::exchange(system.delay_lines, {})) {
    system.inputs.push_back(line.variable);
    outputs.push_back(line.input);
    lines_.push_back({std::vector<std::uint8_t>(line.capacity)});
  }
  inputs_.resize(system.inputs.size());
  outputs_.resize(outputs.size());
  constexpr std::size_t a_great_many = 1'000'000'000;
  const std::size_t expected = plan.options().expected_steps;
  return Program::build(system, outputs, {.steps = expected == 0 ? a_great_many : expected}).value();
}

bool Alarm::step_with_lines(const double* values) {
  const std::size_t width = inputs_.size() - lines_.size();
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    inputs_[i] = i < width ? values[i] : lines_[i - width].ring[lines_[i - width].oldest];
  }
  block_.step(inputs_.data(), outputs_.data());
  const double* entering = outputs_.data() + 1;
  for (auto& [ring, oldest] : lines_) {
    const std::size_t place = oldest;
    oldest = place + 1 == ring.size() ? 0 : place + 1;
    ring[place] = *entering++ != 0 ? 1 : 0;
  }
  return outputs_.front() != 0;
}

void Alarm::restart() {
  block_.restart();
  for (Line& line : lines_) std::ranges::fill(line.ring, 0);
}

}  // namespace warrant::monitoring
