#include <algorithm>
#include <array>

#include <warrant/expr/op.hpp>

namespace warrant {
namespace {

using enum Signature;

constexpr auto operators = std::to_array<OpInfo>({
    {"constant", 0, leaf},
    {"variable", 0, leaf},
    {"not", 1, logical},
    {"and", 2, logical},
    {"or", 2, logical},
    {"xor", 2, logical},
    {"implies", 2, logical},
    {"iff", 2, logical},
    {"<", 2, ordering},
    {"<=", 2, ordering},
    {">", 2, ordering},
    {">=", 2, ordering},
    {"==", 2, equality},
    {"!=", 2, equality},
    {"if", 3, choice},
    {"-", 1, arithmetic},
    {"+", 2, arithmetic},
    {"-", 2, arithmetic},
    {"*", 2, arithmetic},
    {"/", 2, real},
    {"mod", 2, arithmetic},
    {"^", 2, real},
    {"min", 2, arithmetic, true},
    {"max", 2, arithmetic, true},
    {"abs", 1, arithmetic, true},
    {"floor", 1, rounding, true},
    {"ceil", 1, rounding, true},
    {"round", 1, rounding, true},
    {"sqrt", 1, real, true},
    {"exp", 1, real, true},
    {"log", 1, real, true},
    {"sin", 1, real, true},
    {"cos", 1, real, true},
    {"tan", 1, real, true},
    {"asin", 1, real, true},
    {"acos", 1, real, true},
    {"atan", 1, real, true},
    {"atan2", 2, real, true},
    {"tanh", 1, real, true},
    {"random", 2, real},
    {"flip_bit", 2, real},
    {"previous", 2, choice},
    {"next", 1, logical},
    {"once", 1, logical},
    {"historically", 1, logical},
    {"since", 2, logical},
    {"eventually", 1, logical},
    {"always", 1, logical},
    {"until", 2, logical},
    {"persisted", 1, logical},
    {"occurred", 1, logical},
    {"persists", 1, logical},
    {"occurs", 1, logical},
    {"prevOcc", 2, logical},
    {"nextOcc", 2, logical},
});
static_assert(operators.size() == static_cast<std::size_t>(Op::next_occurrence) + 1);

}  // namespace

const OpInfo& info(Op op) { return operators[static_cast<std::size_t>(op)]; }

std::string_view describe(Type type) {
  constexpr std::array names{"a Boolean", "an integer", "a real number"};
  return names.at(static_cast<std::size_t>(type));
}

std::optional<Op> find_function(std::string_view name) {
  for (std::size_t i = 0; i < operators.size(); ++i) {
    if (operators[i].is_function && operators[i].name == name) return static_cast<Op>(i);
  }
  return std::nullopt;
}

std::optional<std::size_t> find_mistyped_operand(Op op, std::span<const Type> operands) {
  const Signature signature = info(op).signature;
  if (signature == choice || signature == equality) {
    if (op == Op::select && operands[0] != Type::boolean) return 0;
    const std::size_t last = operands.size() - 1;
    return is_number(operands[last - 1]) == is_number(operands[last]) ? std::nullopt : std::optional(last);
  }
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_number(operands[i]) == (signature == logical)) return i;
  }
  return std::nullopt;
}

Type result_type(Op op, std::span<const Type> operands) {
  switch (info(op).signature) {
    case choice: return std::ranges::max(operands.last(2));
    case arithmetic: return std::ranges::max(operands);
    case rounding: return Type::integer;
    case real: return Type::real;
    default: return Type::boolean;
  }
}

}  // namespace warrant
