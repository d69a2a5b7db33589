#pragma once
#include <array>
#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <warrant/expr/op.hpp>

namespace warrant {

/// A node of a Graph. Its operands have lower indices, so index order is an order of evaluation.
struct Expr {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t index = none;

  explicit operator bool() const noexcept { return index != none; }
  friend auto operator<=>(Expr, Expr) = default;
};

enum class TimeUnit : std::uint8_t { ticks, microseconds, milliseconds, seconds, minutes, hours };

/// The closed bounds of a temporal operator, as distances from the present step.
struct Interval {
  double lower = 0;
  double upper = std::numeric_limits<double>::infinity();
  TimeUnit unit = TimeUnit::ticks;

  friend bool operator==(const Interval&, const Interval&) = default;
};

struct Node {
  Op op = Op::constant;
  Type type = Type::real;
  std::array<Expr, 3> slots{};
  std::uint32_t reference = 0;  ///< The number of a variable, or of a temporal operator's interval.
  double value = 0;             ///< Of a constant.

  [[nodiscard]] std::span<const Expr> operands() const noexcept {
    return {slots.data(), (slots[0] ? 1U : 0U) + (slots[1] ? 1U : 0U) + (slots[2] ? 1U : 0U)};
  }
};

/// Typed expressions in which equal subexpressions are one node. Nodes are only ever added.
class Graph {
 public:
  /// With `on`, apply() folds constants and uses identities that keep every bit of the result, such as x * 1 = x.
  /// Leave it off where the form matters as well as the value, as in a requirement.
  enum class Simplification : bool { off, on };

  explicit Graph(Simplification simplification = Simplification::off) : simplification_(simplification) {}

  Expr constant(double value, Type type = Type::real);
  Expr boolean(bool truth) { return constant(truth ? 1 : 0, Type::boolean); }

  /// A new variable, even if another has the same name.
  Expr variable(std::string name, Type type);

  /// @pre The operands suit `op`: see find_mistyped_operand.
  Expr apply(Op op, Expr a, Expr b = {}, Expr c = {});
  Expr apply(Op op, Interval interval, Expr a, Expr b = {});

  Expr negation(Expr a) { return apply(Op::logical_not, a); }
  Expr both(Expr a, Expr b) { return apply(Op::logical_and, a, b); }
  Expr either(Expr a, Expr b) { return apply(Op::logical_or, a, b); }
  Expr select(Expr condition, Expr a, Expr b) { return apply(Op::select, condition, a, b); }

  /// The reference is valid until the next node is added.
  [[nodiscard]] const Node& operator[](Expr expr) const { return nodes_[expr.index]; }
  [[nodiscard]] std::size_t size() const noexcept { return nodes_.size(); }
  [[nodiscard]] Type type(Expr expr) const { return (*this)[expr].type; }

  [[nodiscard]] std::optional<double> constant_value(Expr expr) const {
    return (*this)[expr].op == Op::constant ? std::optional((*this)[expr].value) : std::nullopt;
  }

  /// Variables are numbered from 0 in the order of their creation; Node::reference holds the number.
  [[nodiscard]] std::size_t variable_count() const noexcept { return names_.size(); }
  [[nodiscard]] const std::string& name(Expr variable) const { return names_[(*this)[variable].reference]; }
  [[nodiscard]] Interval interval(Expr temporal) const { return intervals_[(*this)[temporal].reference]; }

 private:
  Expr intern(const Node& node);
  Expr add(Op op, std::array<Expr, 3> operands, Interval interval);
  Expr simplify(const Node& node);
  [[nodiscard]] std::size_t find_slot(const Node& node) const;

  Simplification simplification_;
  std::vector<Node> nodes_;
  std::vector<Expr> table_;  ///< Open addressing over nodes_; at most half full.
  std::vector<std::string> names_;
  std::vector<Interval> intervals_{Interval{}};
};

}  // namespace warrant
