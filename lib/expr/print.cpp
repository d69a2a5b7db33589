#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/support/ascii.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/shorten.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

class Printer {
 public:
  Printer(const Graph& graph, const Syntax& syntax, const PrintOptions& options)
      : graph_(&graph), syntax_(&syntax), options_(&options) {}

  std::string print(Expr root) && {
    begin(root, 0, (*graph_)[root].op == Op::variable);
    while (!open_.empty() && text_.size() <= options_->max_length) continue_innermost();
    if (text_.size() <= options_->max_length) return std::move(text_);
    return shortened(text_, options_->max_length);
  }

 private:
  /// A node whose form is partly written.
  struct Open {
    Expr expr;
    const Spelling* spelling;
    std::string_view rest;
    bool has_brackets;
  };

  void begin(Expr expr, int least_precedence, bool may_be_named) {
    const Node& node = (*graph_)[expr];
    if (const std::string name = may_be_named && options_->name_of ? options_->name_of(expr) : ""; !name.empty()) {
      text_ += name;
    } else if (node.op == Op::variable) {
      text_ += syntax_->variable ? syntax_->variable(graph_->name(expr)) : graph_->name(expr);
    } else if (node.op == Op::constant) {
      const std::string value = syntax_->constant(node.value, node.type);
      const bool has_brackets = value.starts_with('-') && (*syntax_)[Op::negate].precedence < least_precedence;
      text_ += has_brackets ? "(" + value + ")" : value;
    } else {
      const Spelling& spelling = spelling_of(expr);
      const bool has_brackets = spelling.precedence < least_precedence;
      if (has_brackets) text_ += '(';
      open_.push_back({expr, &spelling, spelling.form, has_brackets});
    }
  }

  [[nodiscard]] const Spelling& spelling_of(Expr expr) const {
    const Op op = (*graph_)[expr].op;
    const Spelling* special = syntax_->special ? syntax_->special(*graph_, expr) : nullptr;
    const Spelling& spelling = special != nullptr ? *special : (*syntax_)[op];
    if (spelling.form.empty()) fail("no-spelling", fmt::format("the target language has no '{}'", info(op).name));
    return spelling;
  }

  void continue_innermost() {
    Open& node = open_.back();
    const auto is_placeholder = [](std::string_view text) {
      return text.size() >= 3 && text[0] == '{' && text[2] == '}' &&
             (text[1] == 'b' || (text[1] >= '0' && text[1] <= '2'));
    };
    for (; !node.rest.empty() && !is_placeholder(node.rest); node.rest.remove_prefix(1)) text_ += node.rest.front();
    if (node.rest.empty()) {
      if (node.has_brackets) text_ += ')';
      open_.pop_back();
      return;
    }
    const char placeholder = node.rest[1];
    node.rest.remove_prefix(3);
    if (placeholder == 'b') {
      text_ += syntax_->bounds((*graph_)[node.expr].op, graph_->interval(node.expr));
    } else {
      const auto operand = static_cast<std::size_t>(placeholder - '0');
      begin((*graph_)[node.expr].slots.at(operand), node.spelling->operand_precedence.at(operand), true);
    }
  }

  const Graph* graph_;
  const Syntax* syntax_;
  const PrintOptions* options_;
  std::string text_;
  std::vector<Open> open_;
};

std::string fretish_constant(double value, Type type) {
  if (type == Type::boolean) return value != 0 ? "true" : "false";
  const std::string digits = format_number(value);
  const bool looks_whole = digits.find_first_not_of("-0123456789") == std::string::npos;
  return type == Type::real && looks_whole ? digits + ".0" : digits;
}

std::string fretish_name(const std::string& name) {
  const auto is_plain = [](char c) {
    return is_alphanumeric(c) || std::string_view("_.%[]").find(c) != std::string_view::npos;
  };
  if (!name.empty() && is_letter(name.front()) && std::ranges::all_of(name, is_plain)) return name;
  std::string quoted = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string fretish_bounds(Op op, Interval interval) {
  const auto bound = [&](double value) -> std::string {
    if (std::isinf(value)) return "inf";
    if (interval.unit == TimeUnit::ticks) return format_number(value);
    return fmt::format("{} {}", format_number(value), spelling_of(interval.unit));
  };
  if (op >= Op::persisted) return (interval.lower == 0 ? "" : bound(interval.lower) + ", ") + bound(interval.upper);
  if (interval.lower == 0 && std::isinf(interval.upper)) return "";
  return fmt::format("[{},{}]", bound(interval.lower), bound(interval.upper));
}

}  // namespace

Spelling Spelling::infix(std::string_view symbol, int precedence, Grouping grouping) {
  return {fmt::format("{{0}} {} {{1}}", symbol),
          precedence,
          {precedence + (grouping == Grouping::left ? 0 : 1), precedence + (grouping == Grouping::right ? 0 : 1)}};
}

Spelling Spelling::prefix(std::string_view symbol, int precedence) {
  return {fmt::format("{}{{0}}", symbol), precedence, {precedence + 1}};
}

Spelling Spelling::call(std::string_view name, std::size_t arity) {
  constexpr std::array operands{"", "{0}", "{0}, {1}", "{0}, {1}, {2}"};
  return {fmt::format("{}({})", name, operands.at(arity))};
}

std::string_view spelling_of(TimeUnit unit) {
  constexpr std::array names{"ticks", "microseconds", "milliseconds", "seconds", "minutes", "hours"};
  return names.at(static_cast<std::size_t>(unit));
}

Syntax fretish_syntax() {
  using enum Spelling::Grouping;
  Syntax syntax{.constant = fretish_constant, .variable = fretish_name, .bounds = fretish_bounds};
  for (std::size_t i = 0; i < syntax.spellings.size(); ++i) {
    const OpInfo& operation = info(static_cast<Op>(i));
    if (operation.is_function) syntax.spellings[i] = Spelling::call(operation.name, operation.arity);
  }
  syntax[Op::iff] = Spelling::infix("<->", 10);
  syntax[Op::implies] = Spelling::infix("->", 20, right);
  syntax[Op::logical_xor] = Spelling::infix("xor", 30);
  syntax[Op::logical_or] = Spelling::infix("|", 40);
  syntax[Op::logical_and] = Spelling::infix("&", 50);
  for (const Op op : {Op::less, Op::less_equal, Op::greater, Op::greater_equal, Op::not_equal}) {
    syntax[op] = Spelling::infix(info(op).name, 70, none);
  }
  syntax[Op::equal] = Spelling::infix("=", 70, none);
  for (const Op op : {Op::add, Op::subtract}) syntax[op] = Spelling::infix(info(op).name, 80);
  for (const Op op : {Op::multiply, Op::divide, Op::modulo}) syntax[op] = Spelling::infix(info(op).name, 90);
  syntax[Op::negate] = {"-{0}", 100, {Spelling::atom}};  // `-2 ^ i` would be read as a power of -2.
  syntax[Op::power] = Spelling::infix("^", 110, right);
  syntax[Op::select] = Spelling::call("ite", 3);
  syntax[Op::random] = Spelling::call("random", 2);
  syntax[Op::flip_bit] = Spelling::call("flip_bit", 2);

  // Readers differ on how far these reach, so their operands are bracketed unless they are atoms.
  const auto unary = [](const char* form) { return Spelling{form, 60, {Spelling::atom}}; };
  const auto binary = [](const char* form) { return Spelling{form, 0, {Spelling::atom, Spelling::atom}}; };
  syntax[Op::logical_not] = unary("!{0}");
  syntax[Op::next] = unary("X {0}");
  syntax[Op::once] = unary("O{b} {0}");
  syntax[Op::historically] = unary("H{b} {0}");
  syntax[Op::eventually] = unary("F{b} {0}");
  syntax[Op::always] = unary("G{b} {0}");
  syntax[Op::since] = binary("{0} S{b} {1}");
  syntax[Op::until] = binary("{0} U{b} {1}");
  for (const Op op : {Op::persisted, Op::occurred, Op::persists, Op::occurs}) {
    syntax[op] = {fmt::format("{}({{b}}, {{0}})", info(op).name)};
  }
  for (const Op op : {Op::previous_occurrence, Op::next_occurrence}) syntax[op] = Spelling::call(info(op).name, 2);

  syntax[Op::previous] = Spelling::call("preBool", 2);
  syntax.special = [](const Graph& graph, Expr expr) -> const Spelling* {
    static const Spelling of_integer = Spelling::call("preInt", 2);
    static const Spelling of_real = Spelling::call("preReal", 2);
    if (graph[expr].op != Op::previous || graph.type(expr) == Type::boolean) return nullptr;
    return graph.type(expr) == Type::integer ? &of_integer : &of_real;
  };
  return syntax;
}

std::string print(const Graph& graph, Expr root, const Syntax& syntax, const PrintOptions& options) {
  return Printer(graph, syntax, options).print(root);
}

}  // namespace warrant
