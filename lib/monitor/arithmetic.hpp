#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <warrant/engine/block.hpp>
#include <warrant/engine/columns.hpp>

#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// Evaluates the numbers and comparisons of a plan over columns, piece after piece.
class Arithmetic {
 public:
  /// Throws Failure. @pre The results include the comparisons of the plan's typed columns.
  Arithmetic(const Plan& plan, std::span<const Expr> all_results);

  /// How many columns of its own it keeps.
  [[nodiscard]] std::size_t column_count() const { return shifts_.size() + recorded_.size(); }

  /// Makes room for pieces of this many steps.
  void reserve(std::size_t steps);
  void restart();

  /// `columns` are those of the plan, and `steps` is at least one.
  void evaluate(std::size_t steps, std::span<const double* const> columns, std::span<ColumnResult> results);

 private:
  /// The previous value of a column.
  struct Shift {
    std::size_t column;
    double initial;
    double last;
    std::vector<double> values;
  };

  /// A column of Booleans, and the results that say where it is 1 and where it is 0.
  struct Flag {
    std::size_t column;
    std::size_t ones;
    std::size_t zeros;
  };

  /// Finds the flags among the results, and returns the others.
  std::vector<Expr> set_flags_apart(const Plan& plan, std::span<const Expr> results);

  std::vector<Flag> flags_;
  std::vector<std::size_t> other_indices_;
  std::vector<ColumnResult> other_results_;
  std::vector<Shift> shifts_;
  std::optional<Block> block_;  ///< Computes, step by step, whatever else depends on earlier steps.
  std::vector<std::vector<double>> recorded_;
  std::vector<double*> records_;
  std::optional<ColumnEvaluator> evaluator_;  ///< Of the other results, if there are any.
  std::vector<const double*> operands_;
};

/// The inputs of a system that reads the columns of a plan, as realise() wants them.
[[nodiscard]] std::vector<Expr> add_column_inputs(const Plan& plan, System& system);

}  // namespace warrant::monitoring
