#include <algorithm>
#include <limits>
#include <numbers>

#include <fmt/core.h>

#include <warrant/expr/elaborate.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

class Elaborator {
 public:
  Elaborator(Graph& graph, const Source& source, const Vocabulary& vocabulary)
      : graph_(graph), source_(source), vocabulary_(vocabulary) {}

  Expr term(const Postfix::Term& term, std::span<const Phrase> operands) {
    switch (term.kind) {
      case Postfix::Term::Kind::literal: return graph_.constant(term.value, term.type);
      case Postfix::Term::Kind::name: return name(term.span);
      case Postfix::Term::Kind::call: return call(term.span, operands);
      case Postfix::Term::Kind::operation: break;
    }
    return operation(term.op, operands);
  }

 private:
  Expr name(Span span) {
    const std::string_view text = source_.text(span);
    if (const Expr found = vocabulary_.find(text)) return found;
    if (text == "pi") return graph_.constant(std::numbers::pi);
    if (text == "inf") return graph_.constant(std::numeric_limits<double>::infinity());
    source_.fail(span, "unknown-name", fmt::format("'{}' is not known here", text), vocabulary_.suggest(text));
  }

  Expr operation(Op op, std::span<const Phrase> operands) {
    std::array<Type, 3> types{};
    std::array<Expr, 3> exprs{};
    for (std::size_t i = 0; i < operands.size(); ++i) {
      exprs.at(i) = operands[i].expr;
      types.at(i) = graph_.type(operands[i].expr);
    }
    if (const auto wrong = find_mistyped_operand(op, std::span(types).first(operands.size()))) {
      require_type(graph_, source_, operands[*wrong], is_number(types.at(*wrong)) ? Type::boolean : Type::real);
    }
    return graph_.apply(op, exprs[0], exprs[1], exprs[2]);
  }

  Expr extreme(Op op, Expr a, Expr b) {
    if (vocabulary_.is_invariant && vocabulary_.is_invariant(b) && !vocabulary_.is_invariant(a)) std::swap(a, b);
    return graph_.apply(op, a, b);
  }

  Expr call(Span span, std::span<const Phrase> arguments) {
    if (const Expr own = vocabulary_.call ? vocabulary_.call(span, arguments) : Expr{}) return own;
    const std::string_view function = source_.text(span);
    const auto require = [&](Type type, std::size_t count, bool or_more = false) {
      if (arguments.size() < count || (arguments.size() > count && !or_more)) {
        source_.fail(span, "arguments",
                     fmt::format("'{}' takes {}{}, not {}", function, or_more ? "at least " : "",
                                 counted(count, "argument"), arguments.size()));
      }
      for (const Phrase argument : arguments) require_type(graph_, source_, argument, type);
    };
    if (function == "count") {
      require(Type::boolean, 1, true);
      return count(arguments);
    }
    if (function == "clamp" || function == "median") {
      require(Type::real, 3);
      const auto [a, b, c] = std::array{arguments[0].expr, arguments[1].expr, arguments[2].expr};
      if (function == "clamp") return extreme(Op::minimum, extreme(Op::maximum, a, b), c);
      return extreme(Op::maximum, extreme(Op::minimum, a, b), extreme(Op::minimum, extreme(Op::maximum, a, b), c));
    }
    const auto op = find_function(function);
    if (!op)
      source_.fail(span, "unknown-function", fmt::format("'{}' is not a function here", function), suggest(function));
    const bool folds = op == Op::minimum || op == Op::maximum;
    require(Type::real, info(*op).arity, folds);
    if (!folds) return operation(*op, arguments);
    Expr result = arguments[0].expr;
    for (const Phrase argument : arguments.subspan(1)) result = extreme(*op, result, argument.expr);
    return result;
  }

  Expr count(std::span<const Phrase> conditions) {
    Expr sum;
    for (const Phrase condition : conditions) {
      const Expr one =
          graph_.select(condition.expr, graph_.constant(1, Type::integer), graph_.constant(0, Type::integer));
      sum = sum ? graph_.apply(Op::add, sum, one) : one;
    }
    return sum;
  }

  static std::string suggest(std::string_view function) {
    Suggestion suggestion(function);
    for (const char* known : {"count", "clamp", "median"}) suggestion.consider(known);
    for (Op op = Op::constant; !is_temporal(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
      if (info(op).is_function) suggestion.consider(info(op).name);
    }
    return suggestion.hint();
  }

  Graph& graph_;
  const Source& source_;
  const Vocabulary& vocabulary_;
};

}  // namespace

Phrase elaborate(Graph& graph, const Source& source, const Postfix& syntax, const Vocabulary& vocabulary) {
  Elaborator elaborator(graph, source, vocabulary);
  std::vector<Phrase> stack;
  for (const Postfix::Term& term : syntax.terms) {
    const std::span<const Phrase> operands = std::span(stack).last(term.arity);
    Phrase phrase{elaborator.term(term, operands), term.span};
    if (!operands.empty() && term.kind == Postfix::Term::Kind::operation) {
      phrase.span = {std::min(term.span.begin, operands.front().span.begin), operands.back().span.end};
    }
    stack.resize(stack.size() - term.arity);
    stack.push_back(phrase);
  }
  return {stack.back().expr, syntax.span};
}

void require_type(const Graph& graph, const Source& source, Phrase phrase, Type wanted) {
  const Type type = graph.type(phrase.expr);
  if (type == wanted || (type == Type::integer && wanted == Type::real)) return;
  const char* hint = "round it with floor, ceil or round";
  if (type == Type::boolean) hint = "to use it as 1 or 0, write count(...)";
  if (wanted == Type::boolean) hint = "compare it with something, or write true or false";
  source.fail(phrase.span, "type",
              fmt::format("this is {}, where {} is needed", describe(type),
                          wanted == Type::real ? "a number" : describe(wanted)),
              hint);
}

}  // namespace warrant
