#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <warrant/engine/block.hpp>

#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// Tells at each step whether any of some signals is true, by running their observer on the engine.
/// It keeps the delay lines itself, a byte for each step: the engine's single step is much quicker without them.
class Alarm {
 public:
  /// @pre The signals do not look ahead.
  Alarm(const Plan& plan, std::span<const Expr> signals);

  /// Takes a value for each column of the plan.
  bool step(const double* values) {
    if (!lines_.empty()) return step_with_lines(values);
    block_.step(values, outputs_.data());
    return outputs_.front() != 0;
  }

  void restart();

 private:
  struct Line {
    std::vector<std::uint8_t> ring;
    std::size_t oldest = 0;
  };

  Program build(const Plan& plan, std::span<const Expr> signals);
  bool step_with_lines(const double* values);

  std::vector<Line> lines_;
  std::vector<double> inputs_;   ///< The columns, then what leaves each line.
  std::vector<double> outputs_;  ///< The alarm, then what enters each line.
  Block block_;
};

}  // namespace warrant::monitoring
