#pragma once
#include <cmath>
#include <limits>

#include "render/connectives.hpp"

namespace warrant::rendering {

/// Distances in steps. A duration that is not a whole number of steps has a fraction.
struct Steps {
  double lower = 0;
  double upper = std::numeric_limits<double>::infinity();

  [[nodiscard]] static Steps up_to(double count) { return {0, count}; }
  [[nodiscard]] static Steps exactly(double count) { return {count, count}; }
};

enum class Tense { past, future };

/// Builds formulas of one tense, so that what holds for both is written once.
class Temporal : public Connectives {
 public:
  Temporal(Graph& graph, Tense tense) : Connectives(graph), graph_(&graph), is_past_(tense == Tense::past) {}

  /// `Y x` or `X x`: false if there is no such step.
  [[nodiscard]] Expr neighbour(Expr x) const {
    if (is(x, false)) return x;
    return is_past_ ? graph_->apply(Op::previous, graph_->boolean(false), x) : graph_->apply(Op::next, x);
  }

  /// `hold S event` or `hold U event`.
  [[nodiscard]] Expr since(Expr hold, Expr event, Steps steps = {}) const {
    const Interval bounds{std::ceil(steps.lower), std::floor(steps.upper)};
    if (bounds.upper < bounds.lower || is(event, false)) return graph_->boolean(false);
    if (bounds.upper == 0 || (is(event, true) && bounds.lower == 0)) return event;
    if (is(hold, true)) return graph_->apply(is_past_ ? Op::once : Op::eventually, bounds, event);
    return graph_->apply(is_past_ ? Op::since : Op::until, bounds, hold, event);
  }

  /// `O x` or `F x`.
  [[nodiscard]] Expr some(Expr x, Steps steps = {}) const { return since(graph_->boolean(true), x, steps); }

  /// `H x` or `G x`; or, in the future, `x` for as long as `hold` lets the search go on.
  [[nodiscard]] Expr every(Expr x, Steps steps = {}, Expr hold = {}) const {
    const Expr counter = since(hold ? hold : graph_->boolean(true), negation(x), steps);
    const Op op = (*graph_)[counter].op;
    if (op != (is_past_ ? Op::once : Op::eventually) || counter == negation(x)) return negation(counter);
    return graph_->apply(is_past_ ? Op::historically : Op::always, graph_->interval(counter), x);
  }

 private:
  Graph* graph_;
  bool is_past_;
};

}  // namespace warrant::rendering
