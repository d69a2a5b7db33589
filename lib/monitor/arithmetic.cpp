#include "monitor/arithmetic.hpp"

#include "monitor/flag_columns.hpp"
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

std::vector<Expr> Arithmetic::set_flags_apart(const Plan& plan, std::span<const Expr> results) {
  std::unordered_map<std::uint32_t, std::size_t> indices;
  for (std::size_t i = 0; i < results.size(); ++i) indices[results[i].index] = i;
  std::vector<bool> is_flag(results.size());
  for (const Plan::TypedColumn& typed : plan.typed_columns()) {
    if (!typed.is_one || !can_split_flags_quickly()) continue;
    const Flag& flag =
        flags_.emplace_back(typed.column, indices.at(typed.is_one.index), indices.at(typed.is_zero.index));
    is_flag[flag.ones] = is_flag[flag.zeros] = true;
  }
  std::vector<Expr> others;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (is_flag[i]) continue;
    others.push_back(results[i]);
    other_indices_.push_back(i);
  }
  other_results_.resize(others.size());
  return others;
}

Arithmetic::Arithmetic(const Plan& plan, std::span<const Expr> all_results) {
  const std::vector<Expr> results = set_flags_apart(plan, all_results);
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
  if (!results.empty()) evaluator_.emplace(ColumnProgram::build(graph, variables, results).value());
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
  for (const auto& [column, ones, zeros] : flags_)
    split_flags(columns[column], steps, results[ones].truth, results[zeros].truth);
  if (!evaluator_) return;
  std::ranges::transform(other_indices_, other_results_.begin(), [&](std::size_t index) { return results[index]; });
  operands_.assign(columns.begin(), columns.end());
  for (Shift& shift : shifts_) {
    const double* values = columns[shift.column];
    shift.values.front() = std::exchange(shift.last, values[steps - 1]);
    std::copy_n(values, steps - 1, shift.values.begin() + 1);
    operands_.push_back(shift.values.data());
  }
  operands_.insert(operands_.end(), records_.begin(), records_.end());
  if (block_) block_->advance(steps, columns, records_);
  evaluator_->evaluate(steps, operands_, other_results_);
}

}  // namespace warrant::monitoring
