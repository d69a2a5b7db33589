#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <warrant/support/execution.hpp>

#include "sim/stepper.hpp"
#include "sim/worker.hpp"

namespace warrant {

/// Takes the steps of one run, here or in a worker process. Its members throw Failure.
class SingleRun {
 public:
  /// The recorded values of some steps.
  struct Piece {
    std::uint64_t first;
    std::size_t steps;
    const double* values;

    [[nodiscard]] const double* column(std::size_t index) const { return values + index * steps; }
  };

  struct Outcome {
    std::vector<double> measures;      ///< NaN where one is undefined.
    std::vector<double> fault_starts;  ///< As steps.
    Diagnostics warnings;
  };

  /// `recorded` are expressions of the plan's System.
  SingleRun(RunPlan& plan, const std::vector<Expr>& recorded, Backend backend);

  /// Also throws EndedEarly.
  Outcome run(Containment containment, const std::function<void(const Piece&)>& on_piece, const Execution& execution);

 private:
  /// The first number of a message.
  enum Topic : int { piece, outcome, ended_early };

  struct Copied {
    std::size_t column;
    std::size_t input;
  };

  std::vector<Expr> computed_among(const std::vector<Expr>& recorded);
  void take_steps(Stepper& stepper, const Worker::Receiver& reply);
  void require_finite(Stepper& stepper, Block& block, std::uint64_t sound) const;

  RunPlan& plan_;
  std::size_t columns_;
  std::vector<Copied> copied_;
  std::vector<std::size_t> computed_;  ///< The columns that the first outputs fill.
  std::vector<Expr> outputs_;
  std::size_t first_fault_ = 0;
  MeasureReader measures_;
  Wiring wiring_;
  Program program_;
};

}  // namespace warrant
