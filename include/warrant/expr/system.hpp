#pragma once
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <warrant/expr/graph.hpp>

namespace warrant {

/// A synchronous program with no temporal operators: what models and requirement observers are lowered to, and what
/// engines run. In each step every expression is evaluated on the present values, and then all states and delay
/// lines advance together. An expression is *invariant* if its only variables are parameters.
struct System {
  struct State {
    Expr variable;
    Expr initial;  ///< Invariant.
    Expr next;
  };

  /// `variable` is `input` as it was `length` steps earlier, and `initial` before there is such a step.
  struct DelayLine {
    Expr variable;
    Expr initial;  ///< Invariant.
    Expr input;
    Expr length;  ///< Invariant, and a whole number from 1 to `capacity`.
    std::size_t capacity;
  };

  Graph graph{Graph::Simplification::on};
  std::vector<Expr> parameters;  ///< Fixed during a run; they may differ between runs.
  std::vector<Expr> inputs;      ///< Given from outside at each step.
  std::vector<State> states;
  std::vector<DelayLine> delay_lines;

  Expr add_parameter(std::string name, Type type = Type::real) {
    return parameters.emplace_back(graph.variable(std::move(name), type));
  }

  Expr add_input(std::string name, Type type = Type::real) {
    return inputs.emplace_back(graph.variable(std::move(name), type));
  }

  /// Adds a state that keeps its value until the caller sets `states[index].next`, and returns that index.
  std::size_t add_state(std::string name, Type type, Expr initial) {
    const Expr variable = graph.variable(std::move(name), type);
    states.push_back({variable, initial, variable});
    return states.size() - 1;
  }

  /// Adds a state whose next value is `update(present value)`, and returns that next value.
  template <class Update>
  Expr accumulate(std::string name, Type type, Expr initial, Update&& update) {
    const std::size_t index = add_state(std::move(name), type, initial);
    const Expr next = std::forward<Update>(update)(Expr(states[index].variable));
    return states[index].next = next;
  }

  /// `input` as it was `steps` steps earlier.
  Expr delayed(std::string name, Expr input, std::size_t steps, Expr initial) {
    if (steps == 0) return input;
    const Expr variable = graph.variable(std::move(name), graph.type(input));
    if (steps == 1) {
      states.push_back({variable, initial, input});
    } else {
      delay_lines.push_back(
          {variable, initial, input, graph.constant(static_cast<double>(steps), Type::integer), steps});
    }
    return variable;
  }
};

}  // namespace warrant
