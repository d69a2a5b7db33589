#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <warrant/monitor/observer.hpp>

#include "monitor/circuit.hpp"

namespace warrant::monitoring {

/// When a Boolean expression has its value for a reason that shows nothing.
struct Vacuity {
  Truth truth;    ///< It is true only because a guard is false or a window is cut short.
  Truth falsity;  ///< It is false for such a reason.
};

/// Whether `!a | b` has the guard `a`, as `a -> b` does.
enum class Disjunctions : bool { alternatives, may_be_guarded };

/// Copies the expressions of a specification into a circuit.
class Translator {
 public:
  /// A number or a truth value. An unknown number is NaN.
  struct Value {
    Expr number;
    Truth truth;
  };

  /// Where expressions stand, and those translated there so far.
  struct Context {
    std::optional<Truth> scope;  ///< What FRETish's built-ins see. There is none within the scope field itself.
    std::unordered_map<std::uint32_t, Value> values;
  };

  /// `bind` gives an expression of the circuit for each variable that has no definition and is not a constant.
  Translator(Circuit& circuit, const Specification& specification, const MonitorOptions& options, SignalBinding bind);

  [[nodiscard]] Circuit& circuit() const { return *circuit_; }
  [[nodiscard]] const Specification& specification() const { return *specification_; }
  [[nodiscard]] const MonitorOptions& options() const { return *options_; }

  /// Both throw Failure.
  Truth truth(Context& context, Expr expr) { return value(context, expr).truth; }
  Expr number(Context& context, Expr expr) { return value(context, expr).number; }

  /// Whether `=` or `!=` compares real numbers, so that the tolerance applies.
  [[nodiscard]] bool compares_reals(Expr comparison) const;

  /// What vacuity_of has found for defined variables, which is the same in every context.
  std::map<std::pair<Expr, Disjunctions>, Vacuity> defined_vacuities;

 private:
  /// A `pre` in a definition, whose operand may use the definition itself and so is translated afterwards.
  struct Loop {
    Expr operand;
    std::size_t state;        ///< Of a number, or of the sure rail.
    std::size_t maybe_state;  ///< The same, if there is only one.
  };

  Value value(Context& context, Expr expr);
  Value defined_value(Expr variable);
  void translate_definition(Expr root);
  [[nodiscard]] Expr first_untranslated_part(Expr expr) const;
  Value open_loop(Expr previous);
  Value translate_node(const Context& context, Expr expr);
  Value translate_variable(Expr variable);
  Value translate_previous(Value initial, Value operand);
  Truth translate_window(const Context& context, Expr expr, Truth a, Truth b);
  Value choose(Truth condition, Value a, Value b);
  Truth compare(Expr comparison, Expr a, Expr b);
  Truth rails(Expr sure, Expr surely_not);
  Truth truth_of_number(Expr number);
  Truth starting();

  Circuit* circuit_;
  const Specification* specification_;
  const MonitorOptions* options_;
  SignalBinding bind_;
  Context definitions_;
  std::vector<Loop> loops_;
  std::map<std::pair<Expr, Expr>, Expr> previous_numbers_;
  Expr starting_;
};

}  // namespace warrant::monitoring
