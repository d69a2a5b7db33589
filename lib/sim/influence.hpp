#pragma once
#include <vector>

#include "sim/equations.hpp"

namespace warrant {

/// For how long the value of each signal matters to a model. States, outputs, what an external part is given, and
/// signals that are only there to be watched matter throughout; any other matters as far as they read it.
class Influence {
 public:
  enum class Extent { none, first_step, whole_run };

  explicit Influence(const Equations& equations);

  /// @pre The signal was there at construction.
  [[nodiscard]] Extent of(Expr signal) const {
    if (read_throughout_[signal.index]) return Extent::whole_run;
    return read_at_all_[signal.index] ? Extent::first_step : Extent::none;
  }

 private:
  std::vector<bool> read_throughout_;  ///< By node, as is the next.
  std::vector<bool> read_at_all_;
};

}  // namespace warrant
