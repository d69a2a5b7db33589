#include "monitor/window.hpp"

#include <cmath>

#include <warrant/logic/inspect.hpp>

namespace warrant::monitoring {

Window::Window(Circuit& circuit, const Graph& graph, Expr temporal, std::optional<Truth> scope)
    : circuit_(&circuit),
      role_(info(graph[temporal].op).name),
      direction_(looks_ahead(graph[temporal].op) ? Direction::future : Direction::past),
      interval_(graph.interval(temporal)),
      inside_(scope && graph[temporal].op >= Op::persisted ? *scope : circuit.constant(true)) {}

Truth Window::since(Truth hold, Truth event) const {
  return circuit_->since(direction_, hold, event, {interval_}, role_);
}

Truth Window::is_whole() const {
  const double length = std::isfinite(interval_.upper) ? interval_.upper : interval_.lower;
  return length == 0 ? inside_ : circuit_->spans(direction_, inside_, length, interval_.unit, "elapsed");
}

Truth Window::throughout(Truth x) const {
  const bool is_one_count =
      interval_.lower == 0 && std::isfinite(interval_.upper) && circuit_->whole_steps(interval_.upper, interval_.unit);
  if (is_one_count) return circuit_->spans(direction_, inside_ & x, interval_.upper, interval_.unit, role_);
  return is_whole() & !some(!x);
}

Truth Window::at_occurrence(Truth p, Truth q) const {
  const Truth latest = circuit_->since(direction_, inside_ & !p, inside_ & p & q, {}, role_);
  return inside_ & circuit_->neighbour(direction_, latest, role_);
}

}  // namespace warrant::monitoring
