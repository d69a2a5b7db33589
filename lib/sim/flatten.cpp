#include "sim/flatten.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>

#include "sim/component_scope.hpp"

namespace warrant {
namespace {

/// Declares every name first and defines them afterwards, so that the order of statements does not matter.
class Flattener {
 public:
  Flattener(std::span<const syntax::Component* const> lineage, const FindComponent& find_component)
      : find_component_(find_component) {
    equations_.name = lineage.back()->source->text(lineage.back()->name);
    for (const syntax::Component* component : lineage) collect(*component);
  }

  Equations flatten() && {
    for_each([&](const auto& statement) { copy_part(statement); });
    for_each([&](const auto& statement) { note_type(statement); });
    for_each([&](const auto& statement) { declare(statement); });
    for_each([&](const auto& statement) { define_table(statement); });
    for_each([&](const auto& statement) { define(statement); });
    inherit_parameters();
    require_updates();
    return std::move(equations_);
  }

 private:
  using Kind = Signal::Kind;
  using Role = SignalInfo::Role;
  using Declared = syntax::Declaration::Kind;

  struct Statement {
    const Source* source;
    const syntax::Statement* syntax;
  };

  /// The type of a name, or the name whose type it has.
  struct TypeClue {
    std::optional<Type> type;
    std::string_view same_as;
  };

  /// A parameter of a derived component takes the place of its base's.
  void collect(const syntax::Component& component) {
    NameMap<std::size_t> own;
    for (const syntax::Statement& statement : component.statements) {
      const auto* declaration = std::get_if<syntax::Declaration>(&statement);
      if (declaration != nullptr && declaration->kind == Declared::parameter) {
        const std::string_view name = component.source->text(declaration->name);
        if (const auto inherited = parameters_.find(name); inherited != parameters_.end()) {
          statements_[inherited->second] = {component.source, &statement};
          own.insert(parameters_.extract(inherited));
          continue;
        }
        own.emplace(name, statements_.size());
      }
      statements_.push_back({component.source, &statement});
    }
    parameters_.merge(own);
  }

  template <class Action>
  void for_each(Action action) {
    for (const Statement& statement : statements_) {
      scope_.source = statement.source;
      std::visit(action, *statement.syntax);
    }
  }

  void copy_part(const auto&) {}
  void copy_part(const syntax::Part& part) {
    scope_.reserve(scope_.text(part.name), part.name);
    const Equations& inner = find_component_(*scope_.source, part.component);
    const std::string prefix = std::string(scope_.text(part.name)) + ".";
    const std::size_t first = equations_.signals.size();
    Substitution substitution(inner.graph, equations_.graph);
    for (std::size_t i = 0; i < inner.signals.size(); ++i) {
      Signal signal = inner.signals[i];
      const Expr original = signal.variable;
      signal.path.insert(0, prefix);
      signal.is_nested = true;
      if (signal.port) signal.port->part += equations_.externals.size();
      substitution.bind(original, i < Equations::clock_signals
                                      ? equations_.signals[i].variable
                                      : equations_.add(std::move(signal), inner.graph.type(original)));
    }
    for (ExternalPart external : inner.externals) {
      if (external.path.empty()) external.where = scope_.source->locate(part.name.begin);
      external.path = external.path.empty() ? std::string(scope_.text(part.name)) : prefix + external.path;
      equations_.externals.push_back(std::move(external));
    }
    for (const auto& [path, index] : inner.by_path) {
      const bool is_alias = index >= Equations::clock_signals && path != inner.signals[index].path;
      if (is_alias) equations_.by_path.emplace(prefix + path, first + index - Equations::clock_signals);
    }
    for (Signal& signal : std::span(equations_.signals).subspan(first)) {
      for (Expr* field : {&signal.value, &signal.update, &signal.lower, &signal.upper, &signal.length}) {
        if (*field) *field = substitution.copy(*field, [](Expr) { return Expr{}; });
      }
    }
  }

  /// The last term of an expression decides its type, or that of the `else` branch if it ends in `if`.
  void note_type_of(Span name, const Postfix& value) {
    const auto last =
        std::find_if(value.terms.rbegin(), value.terms.rend(), [](auto& term) { return term.op != Op::select; });
    TypeClue& clue = clues_[std::string(scope_.text(name))];
    if (last->kind == Postfix::Term::Kind::name) {
      clue.same_as = scope_.text(last->span);
      return;
    }
    const Signature signature = info(last->op).signature;
    const bool is_boolean = last->type == Type::boolean || signature == Signature::logical ||
                            signature == Signature::ordering || signature == Signature::equality;
    clue.type = is_boolean ? Type::boolean : Type::real;
  }

  void note_type(const auto&) {}
  void note_type(const syntax::Latch& latch) { clues_[std::string(scope_.text(latch.name))].type = Type::boolean; }
  void note_type(const syntax::Delay& delay) { note_type_of(delay.name, delay.initial ? *delay.initial : delay.input); }

  void note_type(const syntax::Machine& machine) {
    declare_machine(scope_, machine);
    for (const syntax::Binding& output : machine.outputs) note_type_of(output.name, output.value);
  }

  void note_type(const syntax::Declaration& declaration) {
    if (declaration.kind == Declared::continuous && declaration.type.value_or(Type::real) != Type::real) {
      scope_.source->fail(declaration.name, "type", "a continuous state is real", "declare it with 'discrete'");
    }
    if (declaration.type || !declaration.value || declaration.kind == Declared::continuous) {
      clues_[std::string(scope_.text(declaration.name))].type = declaration.type.value_or(Type::real);
    } else {
      note_type_of(declaration.name, *declaration.value);
    }
  }

  /// A name that is not declared with a type is Boolean or real.
  Type type_of(std::string_view name) {
    std::vector<TypeClue*> chain;
    auto clue = clues_.find(name);
    for (; clue != clues_.end() && !clue->second.type; clue = clues_.find(name)) {
      clue->second.type = Type::real;  // Ends a chain that is a loop.
      chain.push_back(&clue->second);
      name = clue->second.same_as;
    }
    if (chain.empty()) return *clue->second.type;
    const Expr declared = equations_.find(name);
    const bool is_boolean = clue != clues_.end() ? clue->second.type == Type::boolean
                                                 : declared && equations_.graph.type(declared) == Type::boolean;
    for (TypeClue* link : chain) link->type = is_boolean ? Type::boolean : Type::real;
    return *chain.front()->type;
  }

  Symbolic declare_name(Span name, Kind kind, Role role) {
    return scope_.declare(scope_.text(name), name, kind, role, type_of(scope_.text(name)));
  }

  void declare(const auto&) {}
  void declare(const syntax::Latch& latch) { declare_name(latch.name, Kind::sampled, Role::state); }
  void declare(const syntax::Delay& delay) { declare_name(delay.name, Kind::delay, Role::state); }
  void declare(const syntax::Table& table) { scope_.reserve(scope_.text(table.name), table.name); }

  void declare(const syntax::Machine& machine) {
    for (const syntax::Binding& output : machine.outputs) declare_name(output.name, Kind::sampled, Role::output);
  }

  void declare(const syntax::Declaration& declaration) {
    constexpr std::array kinds{Kind::parameter, Kind::input,      Kind::equation,
                               Kind::equation,  Kind::continuous, Kind::discrete};
    constexpr std::array roles{Role::parameter, Role::input, Role::output, Role::local, Role::state, Role::state};
    const auto index = static_cast<std::size_t>(declaration.kind);
    const Symbolic variable = declare_name(declaration.name, kinds.at(index), roles.at(index));
    equations_[variable].is_checked = roles.at(index) == Role::state && is_number(variable.type());
  }

  void define_table(const auto&) {}
  void define_table(const syntax::Table& table) { scope_.define_table(table); }

  void define(const syntax::Table&) {}
  void define(const syntax::Machine& machine) { define_machine(scope_, machine); }

  void define(const syntax::Declaration& declaration) {
    const Symbolic variable = scope_.variable(declaration.name);
    if (declaration.value) set_value(variable, *declaration.value);
    if (!declaration.lower) return;
    if (!is_number(variable.type())) scope_.source->fail(declaration.name, "type", "a Boolean has no limits");
    equations_[variable].lower = scope_.expression(*declaration.lower, variable.type());
    equations_[variable].upper = scope_.expression(*declaration.upper, variable.type());
  }

  void set_value(Symbolic variable, const Postfix& value) {
    const bool is_parameter = equations_[variable].kind == Kind::parameter;
    equations_[variable].value = is_parameter ? scope_.constant_expression(value, variable.type(), "a parameter")
                                              : scope_.expression(value, variable.type());
  }

  void define(const syntax::Update& update) {
    const std::string_view name = scope_.text(update.name);
    const Symbolic variable = scope_.variable(update.name);
    if (!variable.expr || !equations_[variable].role ||
        equations_[variable].kind != (update.is_derivative ? Kind::continuous : Kind::discrete)) {
      scope_.source->fail(
          update.name, "not-a-state",
          fmt::format("'{}' is not declared with '{}'", name, update.is_derivative ? "state" : "discrete"),
          variable.expr ? "" : equations_.suggest(name));
    }
    if (equations_[variable].update) {
      scope_.source->fail(update.name, "duplicate-name", fmt::format("'{}' has two equations", name));
    }
    equations_[variable].update = scope_.expression(update.value, variable.type());
  }

  void define(const syntax::Latch& latch) {
    const Symbolic variable = scope_.variable(latch.name);
    const Symbolic initial = latch.initial ? scope_.expression(*latch.initial, Type::boolean) : equations_.truth(false);
    const Symbolic before = equations_.add_hidden(variable, Kind::discrete, Type::boolean, initial);
    const NameMap<Expr> local{{std::string(scope_.text(latch.name)), before}};
    const Symbolic set = scope_.expression(latch.set, Type::boolean, local);
    const Symbolic now = (before || set) && !scope_.expression(latch.reset, Type::boolean, local);
    equations_[variable].value = equations_[before].update = now;
  }

  void define(const syntax::Delay& delay) {
    const Symbolic variable = scope_.variable(delay.name);
    const Type type = variable.type();
    equations_[variable].update = scope_.expression(delay.input, type);
    equations_[variable].value = delay.initial ? scope_.expression(*delay.initial, type) : equations_.zero(type);
    equations_[variable].length =
        equations_.steps_in(scope_.constant_expression(delay.seconds, Type::real, "a delay's length"));
  }

  void define(const syntax::Part& part) {
    const Equations& inner = find_component_(*scope_.source, part.component);
    const auto is_port = [](const Signal& signal) {
      return (signal.role == Role::parameter || signal.role == Role::input) && !signal.is_nested;
    };
    const auto outer = [&](std::string_view port) {
      return equations_.wrap(equations_.find(fmt::format("{}.{}", scope_.text(part.name), port)));
    };
    NameMap<bool> given;
    for (const syntax::Binding& argument : part.arguments) {
      const std::string_view name = scope_.text(argument.name);
      if (const Expr port = inner.find(name); !port || !is_port(inner[port])) {
        scope_.source->fail(
            argument.name, "unknown-name", fmt::format("{} has no parameter or input '{}'", inner.name, name),
            did_you_mean(name, inner.signals, [&](const Signal& each) { return is_port(each) ? each.path : ""; }));
      }
      if (!given.emplace(inner[inner.find(name)].path, true).second) {
        scope_.source->fail(argument.name, "duplicate-name", fmt::format("'{}' is given twice", name));
      }
      set_value(outer(name), argument.value);
    }
    for (const Signal& port : inner.signals) {
      if (!is_port(port) || given.contains(port.path)) continue;
      if (port.role == Role::parameter && part.inherits) {
        equations_[outer(port.path)].inherits = true;
      } else if (!port.value) {
        const bool is_input = port.role == Role::input;
        scope_.source->fail(part.name, is_input ? "unconnected-input" : "unset-parameter",
                            fmt::format("nothing {} '{}.{}'", is_input ? "drives the input" : "sets the parameter",
                                        scope_.text(part.name), port.path),
                            fmt::format("add {} = ... to the arguments", port.path));
      }
    }
  }

  void inherit_parameters() {
    for (Signal& signal : equations_.signals) {
      if (!signal.inherits) continue;
      const Expr own = equations_.find(std::string_view(signal.path).substr(signal.path.rfind('.') + 1));
      if (!own || equations_[own].role != Role::parameter) continue;
      const Type type = equations_.graph.type(own);
      const Type wanted = equations_.graph.type(signal.variable);
      if (type != wanted && (type != Type::integer || wanted != Type::real)) {
        fail("type",
             fmt::format("this is {}, but '{}', which takes its value, is {}", describe(type), signal.path,
                         describe(wanted)),
             equations_[own].where);
      }
      signal.value = own;
      signal.inherits = false;
    }
  }

  void require_updates() const {
    for (const Signal& signal : equations_.signals) {
      if (!signal.is_state() || signal.update) continue;
      fail("missing-equation", fmt::format("nothing says how the state '{}' changes", signal.path), signal.where,
           fmt::format("add {} {} = ...", signal.kind == Kind::continuous ? "der" : "next", signal.path));
    }
  }

  const FindComponent& find_component_;
  Equations equations_;
  ComponentScope scope_{equations_};
  std::vector<Statement> statements_;
  NameMap<std::size_t> parameters_;  ///< Of the bases collected so far: their places in statements_.
  NameMap<TypeClue> clues_;
};

}  // namespace

Equations flatten(std::span<const syntax::Component* const> lineage, const FindComponent& find_component) {
  return Flattener(lineage, find_component).flatten();
}

}  // namespace warrant
