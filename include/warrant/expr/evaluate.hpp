#pragma once
#include <cstddef>
#include <span>
#include <vector>

#include <warrant/expr/graph.hpp>

namespace warrant {

/// Works out a few expressions now and then, where an engine would be too much. It keeps no reference to the graph.
class Evaluator {
 public:
  /// With `strict`, a value that is not finite is undefined, and so is all that is computed from it, comparisons and
  /// limits included; only the branch that an `if` does not take is spared. Undefined is NaN.
  enum class Arithmetic : bool { ieee, strict };

  Evaluator() = default;

  /// @pre No operator is temporal.
  Evaluator(const Graph& graph, std::span<const Expr> results, Arithmetic arithmetic = Arithmetic::ieee);

  /// The variables that the results depend on.
  [[nodiscard]] const std::vector<Expr>& variables() const noexcept { return variables_; }

  /// The results, given the values of variables(). They are valid until the next call.
  std::span<const double> evaluate(std::span<const double> values);

 private:
  Arithmetic arithmetic_ = Arithmetic::ieee;
  std::vector<Node> nodes_;  ///< Their operands and references are indices here and in variables_.
  std::vector<Expr> variables_;
  std::vector<std::size_t> result_nodes_;
  std::vector<double> values_;
};

}  // namespace warrant
