#include "render/language.hpp"

#include <algorithm>

#include <warrant/support/text.hpp>

namespace warrant::rendering {
namespace {

constexpr int disjunction_level = 20;
constexpr int conjunction_level = 30;

}  // namespace

Syntax infix_syntax(const Symbols& symbols) {
  Syntax syntax;
  for (const Op op :
       {Op::sqrt, Op::exp, Op::log, Op::sin, Op::cos, Op::tan, Op::asin, Op::acos, Op::atan, Op::atan2, Op::tanh}) {
    syntax[op] = Spelling::call(info(op).name, info(op).arity);
  }
  const auto compare = [](std::string_view symbol) {
    Spelling spelling = Spelling::infix(symbol, 40);
    spelling.operand_precedence = {60, 60};
    return spelling;
  };
  for (const Op op : {Op::less, Op::less_equal, Op::greater, Op::greater_equal}) syntax[op] = compare(info(op).name);
  syntax[Op::equal] = syntax[Op::iff] = compare(symbols.equal);
  syntax[Op::not_equal] = syntax[Op::logical_xor] = compare(symbols.not_equal);
  syntax[Op::logical_not] = {std::string(symbols.negation) + "{0}", 50, {Spelling::atom}};
  for (const Op op : {Op::add, Op::subtract}) syntax[op] = Spelling::infix(info(op).name, 60);
  for (const Op op : {Op::multiply, Op::divide}) syntax[op] = Spelling::infix(info(op).name, 70);
  syntax[Op::negate] = Spelling::prefix("-", 80);
  syntax[Op::logical_and] = Spelling::infix(symbols.conjunction, conjunction_level);
  syntax[Op::logical_and].operand_precedence = {conjunction_level, conjunction_level};
  syntax[Op::logical_or] = Spelling::infix(symbols.disjunction, disjunction_level);

  std::array<Spelling, 4> disjunctions;
  for (std::size_t i = 0; i < disjunctions.size(); ++i) {
    const auto level = [&](std::size_t bit) { return (i & bit) != 0 ? conjunction_level + 1 : disjunction_level; };
    disjunctions[i] = {syntax[Op::logical_or].form, disjunction_level, {level(1), level(2)}};
  }
  syntax.special = [disjunctions](const Graph& graph, Expr expr) -> const Spelling* {
    if (graph[expr].op != Op::logical_or) return nullptr;
    const auto bit = [&](std::size_t operand) { return graph[graph[expr].slots[operand]].op == Op::logical_and; };
    return &disjunctions[(bit(0) ? 1U : 0U) + (bit(1) ? 2U : 0U)];
  };
  return syntax;
}

std::string with_decimal_point(double value) {
  std::string digits = format_number(value);
  if (digits.find('.') == std::string::npos) digits.insert(std::min(digits.find('e'), digits.size()), ".0");
  return digits;
}

bool is_elementary(Op op) { return op == Op::power || (op >= Op::sqrt && op <= Op::tanh); }

std::string_view elementary_name(Op op) { return op == Op::power ? "pow" : info(op).name; }

}  // namespace warrant::rendering
