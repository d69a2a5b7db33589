#pragma once
#include <memory>
#include <optional>

#include "analysis/decide/tables.hpp"

namespace warrant::analysis {

/// The questions about conjunctions of bounds that go to Z3. If it does not know, they throw Undecided.
class Solver {
 public:
  explicit Solver(TheoryTables& tables);
  ~Solver();

  /// Some literals of `cube` that contradict each other, if it has no solution.
  [[nodiscard]] std::optional<Cube> contradiction(const Cube& cube);

  /// A solution, in numbers that a double holds exactly if there are such. @pre There is one.
  [[nodiscard]] Valuation solution(const Cube& cube);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace warrant::analysis
