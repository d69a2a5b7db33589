#pragma once
#include <string_view>
#include <vector>

#include "sim/equations.hpp"
#include "sim/model_syntax.hpp"

namespace warrant {

/// Turns the expressions of one component's text into expressions of its equations. Its members throw Failure.
class ComponentScope {
 public:
  explicit ComponentScope(Equations& target) : equations(target) {}

  Equations& equations;
  const Source* source = nullptr;  ///< Of the statement at hand; a base component may be in another file.

  [[nodiscard]] std::string_view text(Span span) const { return source->text(span); }
  [[nodiscard]] Symbolic variable(Span name) const { return equations.wrap(equations.find(text(name))); }

  /// Refuses a name that is taken.
  void reserve(std::string_view name, Span span);
  Symbolic declare(std::string_view name, Span span, Signal::Kind kind, SignalInfo::Role role, Type type);

  /// Names in `local` hide the component's.
  Symbolic expression(const Postfix& syntax, Type type, const NameMap<Expr>& local = {});

  /// An expression that may read parameters only, because it is `what`.
  Symbolic constant_expression(const Postfix& syntax, Type type, std::string_view what);

  /// Makes a table callable by its name. Its values may call the tables defined before it.
  void define_table(const syntax::Table& table);

 private:
  struct Point {
    double x;
    Expr y;
  };

  Symbolic look_up(const std::vector<Point>& table, Symbolic x);

  NameMap<Location> reserved_;
  NameMap<std::vector<Point>> tables_;
};

/// Declares the signals that show a machine's state. The caller declares its outputs.
void declare_machine(ComponentScope& scope, const syntax::Machine& machine);
void define_machine(ComponentScope& scope, const syntax::Machine& machine);

}  // namespace warrant
