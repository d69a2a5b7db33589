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
