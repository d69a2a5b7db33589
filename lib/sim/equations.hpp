#pragma once
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/elaborate.hpp>
#include <warrant/expr/graph.hpp>
#include <warrant/expr/symbolic.hpp>
#include <warrant/sim/model.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

/// An instance of an FMU or of a host's model.
struct ExternalPart {
  std::shared_ptr<const ExternalModel> model;
  std::string path;  ///< Empty if it is the whole model.
  Location where;

  [[nodiscard]] const std::string& name() const { return path.empty() ? model->description().name : path; }
  [[nodiscard]] Diagnostic diagnostic(std::string code, std::string_view message,
                                      Severity severity = Severity::error) const;

  /// Runs code of the model, and turns what it throws into a Failure that names this part.
  template <class Action>
  void guard(Action&& action) const {
    try {
      action();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      blame(error);
    }
  }

  [[noreturn]] void blame(const std::exception& error) const;
};

struct ExternalPort {
  std::size_t part;
  std::size_t variable;
};

/// A variable of Equations::graph and what gives it its value, in terms of other such variables.
struct Signal {
  enum class Kind {
    parameter,   ///< `value`, of other parameters. Empty until somebody sets it.
    input,       ///< `value`. Empty until something drives it.
    equation,    ///< `value`.
    sampled,     ///< `value` at the start of a step, held while the solver crosses the step.
    continuous,  ///< Starts at `value`, and has the derivative `update`.
    discrete,    ///< Starts at `value`, and is `update` in the next step.
    delay,       ///< `update` as it was `length` steps earlier, and `value` before that.
    varied,      ///< A parameter that each run of a campaign gives.
    column,      ///< An input that a table gives.
    external,    ///< What an external part gives. `value`, if any, is what it is to start with.
  };

  std::string path;  ///< Of a hidden signal: that of the visible one which it serves.
  Kind kind = Kind::equation;
  std::optional<SignalInfo::Role> role;  ///< Empty for a hidden signal, which users cannot name.
  Location where;
  Expr value;
  Expr update;
  Expr lower;
  Expr upper;
  Expr length;
  Expr variable;
  std::optional<ExternalPort> port;  ///< The variable that it is read from or given to.
  bool has_start = false;            ///< What an external part gives can be set to start with.
  bool is_nested = false;            ///< It belongs to a part.
  bool inherits = false;             ///< A parameter that the nearest enclosing parameter of its name will set.
  bool is_readout = false;           ///< It only shows a machine's state, so a fault on it would not reach the machine.
  bool is_bypassed = false;          ///< A delay whose length of 0, if it can have that, is already seen to.
  bool is_checked = false;           ///< A user's state, which must stay finite.

  [[nodiscard]] bool is_state() const {
    return kind == Kind::continuous || kind == Kind::discrete || kind == Kind::delay;
  }
};

/// A flat model. Faults, measures and settings are edits of a copy.
struct Equations {
  /// The first signals of every model.
  enum Clock : std::size_t {
    step_numerator,  ///< The step is a ratio of whole numbers where it can be, so that 3 steps of 0.7 s are 2.1 s.
    step_denominator,
    step_size,
    step_count,
    started,  ///< False in the first step only.
    time,
    clock_signals,
  };

  Equations();

  std::string name;
  Graph graph{Graph::Simplification::on};
  std::vector<Signal> signals;   ///< By the number of their variable.
  NameMap<std::size_t> by_path;  ///< Aliases too.
  std::vector<ExternalPart> externals;
  std::optional<double> default_step;
  std::optional<double> default_stop;

  Symbolic add(Signal signal, Type type);

  /// A hidden signal that serves `owner`.
  Symbolic add_hidden(Expr owner, Signal::Kind kind, Type type, Expr value = {});

  /// Moves the definition of a signal to a new, hidden one, which is returned. The signal becomes an equation that
  /// copies it, ready to be given another value for all its readers.
  Symbolic detach(Expr variable);

  /// The reference is valid until the next signal is added.
  Signal& operator[](Expr variable) { return signals[graph[variable].reference]; }
  const Signal& operator[](Expr variable) const { return signals[graph[variable].reference]; }

  [[nodiscard]] Expr find(std::string_view path) const;
  [[nodiscard]] std::string suggest(std::string_view path) const;

  /// The visible signals that match a pattern and that `accept` takes, in the order of their declaration.
  [[nodiscard]] std::vector<Expr> match(std::string_view pattern, bool (*accept)(const Signal&)) const;

  /// Where to report what one of the external parts did, when it is not known which.
  [[nodiscard]] Location place_of_externals() const { return externals.empty() ? Location{} : externals.front().where; }

  /// Whether `expr` reads parameters only.
  [[nodiscard]] bool reads_only_parameters(Expr expr);

  /// Throws Failure unless `phrase`, which is `what`, reads parameters only.
  void require_constant(const Source& source, Phrase phrase, std::string_view what);
  [[nodiscard]] Vocabulary vocabulary();

  Symbolic wrap(Expr expr) { return {&graph, expr}; }
  Symbolic number(double value) { return wrap(graph.constant(value)); }
  Symbolic integer(double value) { return wrap(graph.constant(value, Type::integer)); }
  Symbolic truth(bool value) { return wrap(graph.boolean(value)); }
  Symbolic zero(Type type) { return wrap(graph.constant(0, type)); }
  Symbolic clock(Clock signal) { return wrap(signals[signal].variable); }

  Symbolic seconds_in(Expr steps);

  /// The steps in a time: a whole number if only rounding keeps it from being one.
  Symbolic steps_in(Expr seconds);

 private:
  std::vector<bool> reads_only_parameters_;  ///< By node, as far as it was asked for.
};

/// The flat model that is one external part and nothing else. Throws Failure.
[[nodiscard]] Equations equations_of(std::shared_ptr<const ExternalModel> model, const Location& where);

/// The signals in an order in which each comes after those that it reads in the same step. Throws Failure, naming the
/// signals of an algebraic loop.
[[nodiscard]] std::vector<std::size_t> evaluation_order(const Equations& equations);

}  // namespace warrant
