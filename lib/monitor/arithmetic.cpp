#include "monitor/arithmetic.hpp"

#include "monitor/realise.hpp"

namespace warrant::monitoring {

std::vector<Expr> add_column_inputs(const Plan& plan, System& system) {
  std::unordered_map<std::uint32_t, Expr> added;
  for (std::size_t i = 0; i < plan.columns().size(); ++i)
    added[plan.inputs()[i].index] = system.add_input(plan.columns()[i]);
  std::vector<Expr> inputs = plan.circuit().system().inputs;
  for (Expr& input : inputs) input = added[input.index];
  return inputs;
}

Arithmetic::Arithmetic(const Plan& plan, std::span<const Expr> results) {
  const Circuit& circuit = plan.circuit();
  const Graph& graph = circuit.graph();
  std::unordered_map<std::uint32_t, std::size_t> columns;
  for (std::size_t i = 0; i < plan.inputs().size(); ++i) columns[plan.inputs()[i].index] = i;
  std::unordered_map<std::uint32_t, const System::State*> states;
  for (const System::State& state : circuit.system().states) states[state.variable.index] = &state;

  std::vector<Expr> variables(plan.inputs().begin(), plan.inputs().end());
  std::vector<Expr> sequential;
  const auto is_variable = [&](Expr expr) { return graph[expr].op == Op::variable; };
  for (const Expr expr : circuit.cone(results, is_variable)) {
    if (!is_variable(expr) || columns.contains(expr.index)) continue;
    const auto state = states.find(expr.index);
    const auto column = state == states.end() ? columns.end() : columns.find(state->second->next.index);
    if (column == columns.end()) {
      sequential.push_back(expr);
    } else {
      const double initial = graph[state->second->initial].value;
      shifts_.push_back({column->second, initial, initial});
      variables.push_back(expr);
    }
  }
  if (!sequential.empty()) {
    System system;
    const std::vector<Expr> inputs = add_column_inputs(plan, system);
    const std::vector<Expr> outputs = realise(circuit, sequential, system, inputs);
    block_.emplace(Program::build(system, outputs, {.backend = Backend::scalar}).value());
    recorded_.resize(sequential.size());
    records_.resize(sequential.size());
    variables.insert(variables.end(), sequential.begin(), sequential.end());
  }
  program_ = ColumnProgram::build(graph, variables, results).value();
  operands_.reserve(variables.size());
}

void Arithmetic::reserve(std::size_t steps) {
  for (Shift& shift : shifts_) shift.values.resize(steps);
  for (std::size_t i = 0; i < recorded_.size(); ++i) {
    recorded_[i].resize(steps);
    records_[i] = recorded_[i].data();
  }
}

void Arithmetic::restart() {
  for (Shift& shift : shifts_) shift.last = shift.initial;
  if (block_) block_->restart();
}

void Arithmetic::evaluate(std::size_t steps, std::span<const double* const> columns, std::span<ColumnResult> results) {
  operands_.assign(columns.begin(), columns.end());
  for (Shift& shift : shifts_) {
    const double* values = columns[shift.column];
    shift.values.front() = std::exchange(shift.last, values[steps - 1]);
    std::copy_n(values, steps - 1, shift.values.begin() + 1);
    operands_.push_back(shift.values.data());
  }
  operands_.insert(operands_.end(), records_.begin(), records_.end());
  if (block_) block_->advance(steps, columns, records_);
  program_.evaluate(steps, operands_, results);
}

}  // namespace warrant::monitoring
