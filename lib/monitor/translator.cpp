#include "monitor/translator.hpp"

#include <array>
#include <limits>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/definitions.hpp>

#include "monitor/window.hpp"

namespace warrant::monitoring {
namespace {

constexpr double unknown_number = std::numeric_limits<double>::quiet_NaN();

Truth differ(Truth a, Truth b) {
  if (a.sure == a.maybe && b.sure == b.maybe) {
    const Expr either = a.graph->apply(Op::logical_xor, a.sure, b.sure);
    return {a.graph, either, either};
  }
  return (a & !b) | (b & !a);
}

}  // namespace

Translator::Translator(Circuit& circuit, const Specification& specification, const MonitorOptions& options,
                       SignalBinding bind)
    : circuit_(&circuit), specification_(&specification), options_(&options), bind_(std::move(bind)) {}

Translator::Value Translator::value(Context& context, Expr expr) {
  const Graph& source = specification_->graph;
  visit_operands_first(
      source, expr, [&](Expr node) { return context.values.contains(node.index); },
      [&](Expr node) {
        const Value found = source[node].op == Op::variable ? defined_value(node) : translate_node(context, node);
        context.values[node.index] = found;
      });
  return context.values.at(expr.index);
}

Translator::Value Translator::defined_value(Expr variable) {
  translate_definition(variable);
  while (!loops_.empty()) {
    const Loop loop = loops_.back();
    loops_.pop_back();
    translate_definition(loop.operand);
    const Value next = definitions_.values.at(loop.operand.index);
    circuit_->system().states[loop.maybe_state].next = next.number ? next.number : next.truth.maybe;
    circuit_->system().states[loop.state].next = next.number ? next.number : next.truth.sure;
  }
  return definitions_.values.at(variable.index);
}

void Translator::translate_definition(Expr root) {
  const Graph& source = specification_->graph;
  std::vector<Expr> pending;
  if (!definitions_.values.contains(root.index)) pending.push_back(root);
  while (!pending.empty()) {
    const Expr expr = pending.back();
    if (const Expr part = first_untranslated_part(expr)) {
      if (pending.size() > source.size()) fail("circular-definition", "a variable is defined by itself, without 'pre'");
      pending.push_back(part);
      continue;
    }
    const Value found = source[expr].op == Op::previous ? open_loop(expr) : translate_node(definitions_, expr);
    definitions_.values[expr.index] = found;
    pending.pop_back();
  }
}

Expr Translator::first_untranslated_part(Expr expr) const {
  std::span<const Expr> parts = parts_of(*specification_, expr);
  if (specification_->graph[expr].op == Op::previous) parts = parts.first(1);
  for (const Expr part : parts) {
    if (!definitions_.values.contains(part.index)) return part;
  }
  return {};
}

Translator::Value Translator::open_loop(Expr previous) {
  const Graph& source = specification_->graph;
  const Node& node = source[previous];
  const Value initial = definitions_.values.at(node.slots[0].index);
  const Expr operand = node.slots[1];
  System& system = circuit_->system();
  const std::string name = source[operand].op == Op::variable ? "previous_" + source.name(operand) : "previous";
  const Expr start = initial.number ? initial.number : initial.truth.sure;
  const bool is_constant = system.graph.constant_value(start) && initial.truth.sure == initial.truth.maybe;
  const Expr stored = is_constant ? start : system.graph.constant(0, node.type);

  Loop loop{operand, system.add_state(name, node.type, stored)};
  const bool has_two_rails = node.type == Type::boolean && options_->track_missing;
  loop.maybe_state = has_two_rails ? system.add_state(name + "_maybe", node.type, stored) : loop.state;
  loops_.push_back(loop);

  const Expr held = system.states[loop.state].variable;
  const Value later =
      initial.number ? Value{held} : Value{.truth{&system.graph, held, system.states[loop.maybe_state].variable}};
  return is_constant ? later : choose(starting(), initial, later);
}

Translator::Value Translator::translate_node(const Context& context, Expr expr) {
  const Node& node = specification_->graph[expr];
  Graph& graph = circuit_->graph();
  std::array<Value, 3> operands{};
  for (std::size_t i = 0; i < node.operands().size(); ++i) operands[i] = context.values.at(node.slots[i].index);
  const Truth a = operands[0].truth;
  const Truth b = operands[1].truth;
  const auto boolean = [](Truth truth) { return Value{.truth = truth}; };

  switch (node.op) {
    case Op::constant:
      if (is_number(node.type)) return {graph.constant(node.value, node.type)};
      return boolean(truth_of_number(graph.constant(node.value)));
    case Op::variable: return translate_variable(expr);
    case Op::logical_not: return boolean(!a);
    case Op::logical_and: return boolean(a & b);
    case Op::logical_or: return boolean(a | b);
    case Op::logical_xor: return boolean(differ(a, b));
    case Op::implies: return boolean(b | !a);
    case Op::iff: return boolean(!differ(a, b));
    case Op::select: return choose(a, operands[1], operands[2]);
    case Op::previous: return translate_previous(operands[0], operands[1]);
    case Op::next: return boolean(circuit_->neighbour(Direction::future, a, "next"));
    default: break;
  }
  if (is_temporal(node.op)) return boolean(translate_window(context, expr, a, b));
  if (is_number(node.type)) return {graph.apply(node.op, operands[0].number, operands[1].number)};
  if (operands[0].number) return boolean(compare(expr, operands[0].number, operands[1].number));
  return boolean(node.op == Op::equal ? !differ(a, b) : differ(a, b));
}

Translator::Value Translator::translate_variable(Expr variable) {
  const Graph& source = specification_->graph;
  const Declaration& declaration = declaration_of(*specification_, variable);
  if (declaration.definition) return definitions_.values.at(declaration.definition.index);

  Graph& graph = circuit_->graph();
  const auto constant = options_->constants.find(source.name(variable));
  const Expr given = constant != options_->constants.end() ? graph.constant(constant->second) : bind_(variable);
  const Type type = source.type(variable);
  if (graph.type(given) == Type::boolean) {
    if (type == Type::boolean) return {.truth = circuit_->known(given)};
    return {graph.select(given, graph.constant(1, type), graph.constant(0, type))};
  }
  if (type == Type::boolean) return {.truth = truth_of_number(given)};
  if (type == Type::integer && declaration.type_is_declared && graph.type(given) == Type::real &&
      options_->track_missing) {
    const Expr has_fraction = graph.apply(Op::less, graph.apply(Op::floor, given), given);
    return {graph.select(has_fraction, graph.constant(unknown_number), given)};
  }
  return {given};
}

Translator::Value Translator::translate_previous(Value initial, Value operand) {
  Graph& graph = circuit_->graph();
  if (!initial.number) {
    const bool starts_true = initial.truth.is_always(true);
    const Truth later = circuit_->neighbour(Direction::past, operand.truth, "previous", starts_true);
    return {.truth = starts_true ? later : later | (initial.truth & circuit_->first_step())};
  }
  const bool is_constant = graph.constant_value(initial.number).has_value();
  const Expr stored = is_constant ? initial.number : graph.constant(0, graph.type(initial.number));
  Expr& held = previous_numbers_[{stored, operand.number}];
  if (!held) {
    const bool is_named = graph[operand.number].op == Op::variable;
    System& system = circuit_->system();
    const std::size_t state = system.add_state(is_named ? "previous_" + graph.name(operand.number) : "previous",
                                               std::max(graph.type(stored), graph.type(operand.number)), stored);
    system.states[state].next = operand.number;
    held = system.states[state].variable;
  }
  return is_constant ? Value{held} : choose(starting(), initial, {held});
}

Truth Translator::translate_window(const Context& context, Expr expr, Truth a, Truth b) {
  const Window window(*circuit_, specification_->graph, expr, context.scope);
  switch (specification_->graph[expr].op) {
    case Op::historically:
    case Op::always: return !window.some(!a);
    case Op::since:
    case Op::until: return window.since(a, b);
    case Op::persisted:
    case Op::persists: return context.scope ? window.throughout(a) : !window.some(!a);
    case Op::previous_occurrence:
    case Op::next_occurrence: return context.scope ? !window.at_occurrence(a, !b) : window.at_occurrence(a, b);
    default: return window.some(a);
  }
}

Translator::Value Translator::choose(Truth condition, Value a, Value b) {
  if (!a.number) {
    const Truth chosen = (condition & a.truth) | (b.truth & !condition);
    return {.truth = condition.sure == condition.maybe ? chosen : chosen | (a.truth & b.truth)};
  }
  if (circuit_->traits(condition.sure).looks_ahead || circuit_->traits(condition.sure).needs_queue) {
    fail("temporal-number", "a number is chosen by a condition that looks ahead, or into a window of irregular time",
         {}, "move the condition out of the comparison: ite(c, x > 1, y > 1) in place of ite(c, x, y) > 1");
  }
  Graph& graph = circuit_->graph();
  if (condition.sure == condition.maybe || a.number == b.number) {
    return {graph.select(condition.sure, a.number, b.number)};
  }
  const Expr in_doubt =
      graph.select(graph.apply(Op::equal, a.number, b.number), a.number, graph.constant(unknown_number));
  return {graph.select(condition.sure, a.number, graph.select(condition.maybe, in_doubt, b.number))};
}

bool Translator::compares_reals(Expr comparison) const {
  const Graph& source = specification_->graph;
  const auto [a, b, unused] = source[comparison].slots;
  return source.type(a) == Type::real || source.type(b) == Type::real;
}

Truth Translator::compare(Expr comparison, Expr a, Expr b) {
  Graph& graph = circuit_->graph();
  const auto less = [&](Expr x, Expr y) {
    return rails(graph.apply(Op::less, x, y), graph.apply(Op::less_equal, y, x));
  };
  const auto at_most = [&](Expr x, Expr y) {
    return rails(graph.apply(Op::less_equal, x, y), graph.apply(Op::less, y, x));
  };
  const Op op = specification_->graph[comparison].op;
  switch (op) {
    case Op::less: return less(a, b);
    case Op::greater: return less(b, a);
    case Op::less_equal: return at_most(a, b);
    case Op::greater_equal: return at_most(b, a);
    default: break;
  }
  const Expr same = graph.apply(Op::equal, a, b);
  Truth equal = rails(same, graph.either(graph.apply(Op::less, a, b), graph.apply(Op::less, b, a)));
  if (options_->tolerance > 0 && compares_reals(comparison)) {
    // Equal infinities have no difference.
    const Expr distance = graph.apply(Op::abs, graph.apply(Op::subtract, a, b));
    equal = circuit_->known(same) | at_most(distance, graph.constant(options_->tolerance));
  }
  return op == Op::equal ? equal : !equal;
}

Truth Translator::rails(Expr sure, Expr surely_not) {
  Graph& graph = circuit_->graph();
  const bool is_constant = graph.constant_value(sure) && graph.constant_value(surely_not);
  return options_->track_missing || is_constant ? Truth{&graph, sure, graph.negation(surely_not)}
                                                : circuit_->known(sure);
}

Truth Translator::truth_of_number(Expr number) {
  Graph& graph = circuit_->graph();
  const Expr not_zero = graph.negation(graph.apply(Op::equal, number, graph.constant(0)));
  if (!options_->track_missing && !graph.constant_value(number)) return circuit_->known(not_zero);
  return {&graph, graph.apply(Op::equal, number, graph.constant(1)), not_zero};
}

/// True at step 0. It is a state and not a gate, because arithmetic reads it.
Truth Translator::starting() {
  if (!starting_) {
    Graph& graph = circuit_->graph();
    starting_ = circuit_->system().delayed("first_step", graph.boolean(false), 1, graph.boolean(true));
  }
  return circuit_->known(starting_);
}

}  // namespace warrant::monitoring
