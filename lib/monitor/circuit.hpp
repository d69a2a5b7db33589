#pragma once
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <warrant/expr/system.hpp>

namespace warrant::monitoring {

/// A truth value that may be unknown, as two Boolean signals: Kleene's logic on two rails. Where nothing can be
/// unknown, both rails are one node.
struct Truth {
  Graph* graph = nullptr;
  Expr sure;   ///< It holds, whatever the unknown values are.
  Expr maybe;  ///< It holds, or that is unknown.

  [[nodiscard]] bool is_always(bool value) const {
    return sure == maybe && graph->constant_value(sure) == (value ? 1.0 : 0.0);
  }

  friend Truth operator!(Truth a) { return {a.graph, a.graph->negation(a.maybe), a.graph->negation(a.sure)}; }
  friend Truth operator&(Truth a, Truth b) {
    return {a.graph, a.graph->both(a.sure, b.sure), a.graph->both(a.maybe, b.maybe)};
  }
  friend Truth operator|(Truth a, Truth b) {
    return {a.graph, a.graph->either(a.sure, b.sure), a.graph->either(a.maybe, b.maybe)};
  }
};

enum class Direction : std::uint8_t { past, future };

/// The only things that remember. Every temporal operator is made of these three, and one that looks ahead is the
/// same gate with time running backwards. Each is monotone, so it treats the rails of a Truth apart.
struct Gate {
  enum class Kind : std::uint8_t {
    delay,   ///< `event` was `farthest` steps away. If timed: an event has just become more than that old.
    latch,   ///< `event` holds, or `hold` does and the latch was set at the neighbouring step.
    recent,  ///< `event` held between `nearest` and `farthest` away.
  };

  Kind kind = Kind::delay;
  Direction direction = Direction::past;
  Expr event;
  Expr hold;
  double nearest = 0;              ///< Zero unless timed.
  double farthest = 0;             ///< Of a latch: its value is of no consequence unless there is an event this near.
  bool is_timed = false;           ///< Distances are in seconds on the clock, not in steps.
  bool excludes_farthest = false;  ///< False unless timed.
  bool outside = false;            ///< The value of `event` outside the trace,
  bool unseen = false;             ///< and at steps that may yet come.

  /// Whether it must remember the time of any number of events.
  [[nodiscard]] bool needs_queue() const { return is_timed && (kind == Kind::delay || nearest > 0); }

  friend auto operator<=>(const Gate&, const Gate&) = default;
};

/// Distances from the present step.
struct Reach {
  Interval interval;
  bool excludes_lower = false;
  bool excludes_upper = false;
};

/// Two time stamps are `seconds` apart if they differ from that by no more than duration_slack(seconds) plus
/// stamp_slack times the size of a stamp. This absorbs the rounding in stamps such as 0.1 * k.
[[nodiscard]] constexpr double duration_slack(double seconds) {
  return std::min(1e-6 * seconds, 1e-7) + 1e-9 * seconds;
}
inline constexpr double stamp_slack = 0x1p-51;

[[nodiscard]] double to_seconds(double amount, TimeUnit unit);

/// Requirements as Boolean logic, arithmetic and gates, with equal parts shared. The output of a gate is a variable
/// of the graph, so index order is still an order of evaluation.
class Circuit {
 public:
  /// What a signal depends on.
  struct Traits {
    bool has_gate = false;
    bool looks_ahead = false;
    bool is_timed = false;
    bool needs_queue = false;
  };

  /// Real time is counted in steps of `period` if there is one, and else read from a clock if `has_clock`.
  Circuit(std::optional<double> period, bool has_clock);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;

  [[nodiscard]] System& system() { return system_; }
  [[nodiscard]] const System& system() const { return system_; }
  [[nodiscard]] Graph& graph() { return system_.graph; }
  [[nodiscard]] const Graph& graph() const { return system_.graph; }

  /// The input that gives the time of each step, if timed gates can be made.
  [[nodiscard]] Expr clock() const { return clock_; }

  /// Whether a duration was given in real time.
  [[nodiscard]] bool uses_real_time() const { return uses_real_time_; }

  /// The gate whose output `expr` is, or null.
  [[nodiscard]] const Gate* gate(Expr expr) const;
  [[nodiscard]] Traits traits(Expr expr) const;

  /// The operands of a node, or the inputs of a gate. Unused slots are empty.
  [[nodiscard]] std::array<Expr, 3> sources(Expr expr) const;

  /// What `roots` depend on at the same step, themselves included, in an order of evaluation. Nothing below a node
  /// that `is_leaf` accepts is looked at.
  [[nodiscard]] std::vector<Expr> cone(std::span<const Expr> roots, const std::function<bool(Expr)>& is_leaf) const;

  /// New gates are named `prefix`, a dot and their role.
  void set_prefix(std::string prefix) { prefix_ = std::move(prefix); }

  [[nodiscard]] Truth known(Expr signal) { return {&graph(), signal, signal}; }
  [[nodiscard]] Truth constant(bool value) { return known(graph().boolean(value)); }

  /// The duration in steps, perhaps with a fraction, unless it is measured on the clock.
  [[nodiscard]] std::optional<double> steps_in(double amount, TimeUnit unit);

  /// The duration in steps, if it is a whole number of them.
  [[nodiscard]] std::optional<double> whole_steps(double amount, TimeUnit unit);

  /// `x` at the neighbouring step, and `outside` if there is none.
  Truth neighbour(Direction direction, Truth x, std::string_view role, bool outside = false);
  Truth previous(Truth x, std::string_view role) { return neighbour(Direction::past, x, role); }
  Truth first_step() { return neighbour(Direction::past, constant(false), "first_step", true); }

  /// `event` held at a step within `reach`, and `hold` at each step between that one and this, this one included.
  /// Towards the future this is `until`. Throws Failure if real time cannot be measured.
  Truth since(Direction direction, Truth hold, Truth event, Reach reach, std::string_view role);
  Truth latch(Truth hold, Truth event, std::string_view role) { return since(Direction::past, hold, event, {}, role); }

  /// `x` holds from this step to one that is at least `amount` away.
  Truth spans(Direction direction, Truth x, double amount, TimeUnit unit, std::string_view role);

  /// This is the first step that is more than `amount` after some `event`.
  Truth just_beyond(Truth event, double amount, TimeUnit unit, std::string_view role);

 private:
  [[nodiscard]] bool is_timed(TimeUnit unit);
  [[nodiscard]] double in_steps(double amount, TimeUnit unit) const;
  Truth once(Direction direction, Truth event, Reach reach, const std::string& role);
  Truth add(Gate gate, Truth hold, Truth event, std::string_view role);
  Expr add_rail(const Gate& gate, std::string_view role, std::string_view rail);
  [[nodiscard]] Expr fold(const Gate& gate);

  System system_;
  std::optional<double> period_;
  Expr clock_;
  bool uses_real_time_ = false;
  std::string prefix_;
  std::map<Gate, Expr> outputs_;
  std::unordered_map<std::uint32_t, const Gate*> gates_;
  mutable std::vector<Traits> traits_;  ///< Of the nodes that have been asked about, and all before them.
};

}  // namespace warrant::monitoring
