#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "logic/symbols.hpp"

namespace warrant::logic {
namespace {

/// A stack machine over postfix syntax. A call of a user's function pushes a frame, so depth costs no call stack.
class Evaluator {
 public:
  explicit Evaluator(const Evaluation& context) : context_(context), algebra_(context.algebra) {}
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  ~Evaluator() {
    for (const Frame& frame : frames_) {
      if (frame.function != nullptr) frame.function->is_being_called = false;
    }
  }

  Value run(const Expression& expression) {
    frames_.push_back({&expression});
    stack_.reserve(8);
    while (frames_.front().next_node < expression.nodes.size()) {
      step();
      if (frames_.size() > 1) finish_call();
    }
    return std::move(stack_.back());
  }

 private:
  using Operands = std::span<const Value>;

  struct Frame {
    const Expression* expression;
    Symbol* function = nullptr;
    Place call;
    std::size_t first_argument = 0;  ///< On the stack.
    std::size_t next_node = 0;
  };

  /// A mistake inside a function is reported at the call that the text itself makes.
  void finish_call() {
    const auto inner = mistake_of([&] {
      while (frames_.size() > 1) step();
    });
    if (!inner) return;
    if (inner->code == "too-large") throw Failure(*inner);
    const Frame& outermost = frames_[1];
    outermost.call.fail(inner->code,
                        fmt::format("this call of '{}' fails at {}: {}", outermost.function->name,
                                    to_string(inner->where), inner->message),
                        inner->hint);
  }

  void step() {
    Frame& frame = frames_.back();
    if (frame.next_node == frame.expression->nodes.size()) {
      frame.function->is_being_called = false;
      replace_operands(frame.first_argument, std::move(stack_.back()), frame.call);
      frames_.pop_back();
      return;
    }
    const SyntaxNode& node = frame.expression->nodes[frame.next_node++];
    const std::size_t first = stack_.size() - node.arity;
    algebra_.set_operation(node.place);
    if (node.form == Form::call && find_argument(node.name) == nullptr && symbol_of(node).is_function()) {
      enter(symbol_of(node), node, first);
      return;
    }
    const TermId first_new_term = algebra_.terms.size();
    Value value = value_of(node, Operands(stack_).subspan(first));
    algebra_.charge(value.terms().size());
    if (context_.defined != nullptr) refuse_temporal_operators(first_new_term, node);
    replace_operands(first, std::move(value), node.place);
  }

  void replace_operands(std::size_t first, Value result, const Place& place) {
    result.place = place;
    stack_.resize(first);
    stack_.push_back(std::move(result));
  }

  void enter(Symbol& function, const SyntaxNode& call, std::size_t first_argument) {
    const std::size_t count = function.description.parameters.size();
    require_argument_count(call.place, call.name, call.arity, count, count);
    if (function.is_being_called) call.place.fail("recursive-function", fmt::format("'{}' calls itself", call.name));
    algebra_.charge(1);
    function.is_being_called = true;
    frames_.push_back({function.description.definition, &function, call.place, first_argument});
  }

  void refuse_temporal_operators(TermId first, const SyntaxNode& node) const {
    for (TermId term = first; term < algebra_.terms.size(); ++term) {
      if (algebra_.terms[term].op <= Op::previous) continue;
      node.place.fail(
          "temporal-definition", "a variable can be defined only by the present step and the one before",
          fmt::format("make it a function with no parameters: 'function {}() = ...'", context_.defined->name));
    }
  }

  Value value_of(const SyntaxNode& node, Operands operands) {
    switch (node.form) {
      case Form::literal: return algebra_.constant(node.number, node.type);
      case Form::name: return named_value(node);
      case Form::call: return call(node, operands);
      case Form::element: return named_element(node, operands[0]);
      case Form::index: return element(operands[0], operands[1]);
      case Form::vector: return algebra_.make_vector(operands);
      case Form::duration: return {.scalar = algebra_.scalar(operands[0], Sorts::number), .unit = node.unit};
      case Form::bounded:
      case Form::bounded_dual: return bounded(node, operands);
      case Form::first_step: return first_step();
      case Form::last_step: return negation(algebra_.apply(Op::next, {truth(true)}));
      case Form::yesterday:
      case Form::weak_yesterday:
        return algebra_.apply(Op::previous, {truth(node.form == Form::weak_yesterday), operands[0]});
      case Form::pre:
      case Form::unguarded_pre: return pre(node, operands[0]);
      case Form::followed_by: return followed_by(operands[0], operands[1]);
      case Form::whole_division: return algebra_.apply(Op::floor, {algebra_.apply(Op::divide, operands)});
      case Form::operation: break;
    }
    const Value result = algebra_.apply(node.op, operands);
    return node.op == Op::divide && divides_integers(operands) ? algebra_.apply(Op::floor, {result}) : result;
  }

  /// In Lustre, `/` on integers gives an integer. The definition of a real is taken at its evident meaning.
  bool divides_integers(Operands operands) const {
    const auto is_whole = [&](const Value& operand) { return algebra_.terms[operand.at(0)].is_whole; };
    return dialect() == Dialect::lustre && context_.defined->description.type != Type::real &&
           std::ranges::all_of(operands, is_whole);
  }

  Dialect dialect() const { return frames_.back().expression->dialect; }
  Symbol& symbol_of(const SyntaxNode& node) const { return context_.names.symbols.at(node.name); }

  const Value* find_argument(std::string_view name) const {
    const Frame& frame = frames_.back();
    if (frame.function == nullptr) return nullptr;
    const auto parameters = frame.function->description.parameters;
    const auto found = std::ranges::find(parameters, name);
    return found == parameters.end()
               ? nullptr
               : &stack_[frame.first_argument + static_cast<std::size_t>(found - parameters.begin())];
  }

  Value named_value(const SyntaxNode& node) {
    const Value* const argument = find_argument(node.name);
    Value value = argument != nullptr ? *argument : variable(symbol_of(node), node);
    value.place = node.place;
    return value;
  }

  const Value& variable(Symbol& symbol, const SyntaxNode& use) {
    if (symbol.is_function()) {
      use.place.fail("not-a-value", fmt::format("'{}' is a function", use.name),
                     fmt::format("call it as {}(...)", use.name));
    }
    if (symbol.value.at(0) == no_term) create_variables(algebra_, context_.names, symbol, symbol.description.size);
    return symbol.value;
  }

  bool names_a_vector(const SyntaxNode& node) const {
    if (const Value* const argument = find_argument(node.name)) return argument->is_vector();
    return symbol_of(node).value.is_vector() || symbol_of(node).description.size > 0;
  }

  Value call(const SyntaxNode& node, Operands arguments) {
    if (names_a_vector(node)) {
      require_argument_count(node.place, node.name, arguments.size(), 1, 1);
      return named_element(node, arguments[0]);
    }
    if (auto result = call_builtin(algebra_, node.name, arguments)) return std::move(*result);
    std::string hint = fmt::format("define it in a .fretish file, as in 'function {}({}) = ...'", node.name,
                                   arguments.size() == 1 ? "a" : "a, b");
    if (arguments.size() == 1) hint += fmt::format(", or declare a vector, as in 'input {}: real[3]'", node.name);
    if (const std::string spelling = suggest_builtin(node.name); !spelling.empty()) hint += "; or " + spelling;
    node.place.fail("unknown-function", fmt::format("the function '{}' is undefined", node.name), hint);
  }

  Value named_element(const SyntaxNode& node, const Value& index) {
    if (const Value* const argument = find_argument(node.name)) return element(*argument, index);
    Symbol& symbol = symbol_of(node);
    const Description& description = symbol.description;
    if (!description.type && description.definition == nullptr && description.columns.empty()) {
      return loose_element(symbol, algebra_.position(index, max_vector_size, dialect()), node);
    }
    variable(symbol, node);
    symbol.value.place = node.place;
    return element(symbol.value, index);
  }

  /// An element of a vector whose size is not declared is a variable of its own.
  Value loose_element(const Symbol& vector, std::size_t position, const SyntaxNode& use) {
    Namespace& names = context_.names;
    const std::string name = fmt::format("{}[{}]", vector.name, position);
    auto found = names.symbols.find(name);
    if (found == names.symbols.end()) {
      const std::string_view kept = context_.strings.keep(name);
      found = names.symbols.emplace(kept, Symbol{.name = kept, .first_use = use.place}).first;
      const Declaration declaration{.component = names.component,
                                    .role = vector.description.role,
                                    .vector = std::string(vector.name),
                                    .element = position,
                                    .where = use.place.location(),
                                    .project = names.project};
      found->second.value.scalar = algebra_.terms.variable(name, declaration, std::nullopt);
    }
    if (found->second.mistake != nullptr) throw Failure(*found->second.mistake);
    return variable(found->second, use);
  }

  Value element(const Value& vector, const Value& index) {
    if (!vector.is_vector()) algebra_.require_vector(vector);
    return {vector.elements[algebra_.position(index, vector.elements.size(), dialect()) - 1]};
  }

  Value bounded(const SyntaxNode& node, Operands operands) {
    const std::size_t arity = info(node.op).arity;
    const Interval interval =
        operands.size() == arity ? Interval{} : algebra_.interval(operands[arity - 1], operands[arity]);
    if (arity == 1) return algebra_.apply(node.op, operands.last(1), interval);
    if (node.form == Form::bounded) return algebra_.apply(node.op, {operands.front(), operands.back()}, interval);
    return negation(algebra_.apply(node.op, {negation(operands.front()), negation(operands.back())}, interval));
  }

  Value truth(bool value) { return algebra_.constant(value ? 1 : 0, Type::boolean); }
  Value negation(const Value& operand) { return algebra_.apply(Op::logical_not, {operand}); }
  Value first_step() { return algebra_.apply(Op::previous, {truth(true), truth(false)}); }

  /// Lustre gives `pre x` no value at step 0. Where that can show, a number is NaN, on which nothing passes.
  Value pre(const SyntaxNode& node, const Value& operand) {
    Terms& terms = algebra_.terms;
    const Term term = terms[operand.at(0)];
    if (node.form == Form::pre) return algebra_.apply(Op::previous, {{terms.constant(0, term.sort, true)}, operand});
    if (terms.sorts.resolve(term.sort) != Sorts::number) {
      node.place.fail("no-initial-value", fmt::format("{} has no value at step 0", node.place.quoted()),
                      "give it one, as in 'false -> pre p' or '0 -> pre x'");
    }
    const TermId undefined = terms.constant(std::numeric_limits<double>::quiet_NaN(), Sorts::number, term.is_whole);
    return algebra_.apply(Op::previous, {{undefined}, operand});
  }

  Value followed_by(const Value& first, const Value& rest) {
    if (rest.is_vector() || algebra_.terms[rest.scalar].op != Op::previous) {
      return algebra_.apply(Op::select, {first_step(), first, rest});
    }
    return algebra_.apply(Op::previous,
                          {first, {.scalar = algebra_.terms[rest.scalar].operands[1], .place = rest.place}});
  }

  const Evaluation& context_;
  Algebra& algebra_;
  std::vector<Frame> frames_;
  std::vector<Value> stack_;
};

}  // namespace

Value evaluate(const Expression& expression, const Evaluation& context) { return Evaluator(context).run(expression); }

}  // namespace warrant::logic
