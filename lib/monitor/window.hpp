#pragma once
#include <optional>
#include <string_view>

#include "monitor/circuit.hpp"

namespace warrant::monitoring {

/// The steps that a temporal operator sees, and whether they all exist.
class Window {
 public:
  Window(Circuit& circuit, const Graph& graph, Expr temporal, std::optional<Truth> scope);

  /// `x` holds at some step of it.
  [[nodiscard]] Truth some(Truth x) const { return since(inside_, inside_ & x); }
  [[nodiscard]] Truth since(Truth hold, Truth event) const;

  [[nodiscard]] bool has_present_step() const { return interval_.lower == 0; }

  /// Neither the trace nor the scope cuts it short.
  [[nodiscard]] Truth is_whole() const;

  /// It is whole, and `x` holds at every step of it.
  [[nodiscard]] Truth throughout(Truth x) const;

  /// `q` holds at the nearest other step at which `p` does.
  [[nodiscard]] Truth at_occurrence(Truth p, Truth q) const;

 private:
  Circuit* circuit_;
  std::string_view role_;
  Direction direction_;
  Interval interval_;
  Truth inside_;
};

}  // namespace warrant::monitoring
