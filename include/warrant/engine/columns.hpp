#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <warrant/engine/instruction_set.hpp>
#include <warrant/expr/graph.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// Where one result of a ColumnProgram goes. Step t is bit t % 64 of word t / 64; bits past the last step are 0.
struct ColumnResult {
  double* values = nullptr;          ///< For a number: one for each step.
  std::uint64_t* truth = nullptr;    ///< For a Boolean: where it is certainly true.
  std::uint64_t* unknown = nullptr;  ///< For a Boolean, unless null: where a NaN leaves it undecided.
  bool has_unknown = false;          ///< Set by evaluate(): whether the Boolean is undecided at any step.
};

/// Expressions without temporal operators, evaluated over whole columns of a trace. Immutable: copies share it, and
/// threads may use it at once.
///
/// A NaN stands for a missing sample, and Booleans follow Kleene's three-valued logic. A Boolean variable that is NaN
/// is unknown, and so is a comparison with a NaN operand; `false and unknown` is false. If the condition of a select
/// is unknown, so is the result (a number is NaN), unless both choices are equal. All else is as compute() defines it.
class ColumnProgram {
 public:
  /// `variables` are the nodes that the columns stand for. They may be any nodes, temporal ones too: nothing below
  /// them is looked at. Any other variable or temporal operator under `results` is an error.
  [[nodiscard]] static Result<ColumnProgram> build(const Graph& graph, std::span<const Expr> variables,
                                                   std::span<const Expr> results,
                                                   InstructionSet instructions = InstructionSet::best);

  /// `columns[v]` points to `steps` values of `variables[v]`, which are read in place; it may be null if no result
  /// depends on it. A Boolean is true where it is not 0. A long trace may be given in pieces.
  void evaluate(std::size_t steps, std::span<const double* const> columns, std::span<ColumnResult> results) const;

  struct Implementation;

 private:
  friend class ColumnEvaluator;

  std::shared_ptr<const Implementation> implementation_;
};

/// A ColumnProgram with working memory of its own, for many calls from one thread. Only construction allocates.
class ColumnEvaluator {
 public:
  explicit ColumnEvaluator(ColumnProgram program);
  ColumnEvaluator(ColumnEvaluator&&) noexcept;
  ColumnEvaluator& operator=(ColumnEvaluator&&) noexcept;
  ~ColumnEvaluator();

  /// As ColumnProgram::evaluate.
  void evaluate(std::size_t steps, std::span<const double* const> columns, std::span<ColumnResult> results);

 private:
  struct Implementation;

  std::unique_ptr<Implementation> implementation_;
};

}  // namespace warrant
