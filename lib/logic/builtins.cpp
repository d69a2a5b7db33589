#include <algorithm>
#include <array>
#include <limits>

#include <warrant/support/text.hpp>

#include "logic/algebra.hpp"

namespace warrant::logic {
namespace {
namespace builtins {

using Arguments = std::span<const Value>;

template <Op op>
Value direct(Algebra& algebra, Arguments arguments) {
  return algebra.apply(op, arguments);
}

template <Sort sort>
Value previous(Algebra& algebra, Arguments arguments) {
  for (const Value& argument : arguments) algebra.require_sort(argument, sort);
  return algebra.apply(Op::previous, arguments);
}

/// persisted([lo,] n, p) and its kin.
template <Op op>
Value window(Algebra& algebra, Arguments arguments) {
  const Value& upper = arguments[arguments.size() - 2];
  Value lower = arguments.size() == 3 ? arguments[0] : algebra.constant(0, Type::integer);
  lower.place = arguments[0].place;
  return algebra.apply(op, arguments.last(1), algebra.interval(lower, upper));
}

/// The elements of one vector, or several scalars.
std::vector<TermId> numbers_in(Algebra& algebra, Arguments arguments) {
  const Value all = arguments.size() == 1 ? arguments[0] : algebra.make_vector(arguments);
  algebra.require_sort(arguments[0], Sorts::number);
  algebra.require_vector(all);
  return all.elements;
}

template <Op op>
Value extremum(Algebra& algebra, Arguments arguments) {
  return arguments.size() == 2 ? algebra.apply(op, arguments) : Value{algebra.fold(op, numbers_in(algebra, arguments))};
}

Value sum(Algebra& algebra, Arguments arguments) { return {algebra.fold(Op::add, numbers_in(algebra, arguments))}; }

TermId mean_of(Algebra& algebra, std::span<const TermId> numbers) {
  const TermId total = algebra.fold(Op::add, numbers);
  return algebra.apply(Op::divide, total, algebra.terms.constant(static_cast<double>(numbers.size()), Type::real));
}

Value mean(Algebra& algebra, Arguments arguments) { return {mean_of(algebra, numbers_in(algebra, arguments))}; }

/// By a sorting network, so that it is an expression like any other.
Value median(Algebra& algebra, Arguments arguments) {
  std::vector<TermId> numbers = numbers_in(algebra, arguments);
  for (std::size_t sorted = 1; sorted < numbers.size(); ++sorted) {
    for (std::size_t i = sorted; i > 0; --i) {
      const TermId smaller = algebra.apply(Op::minimum, numbers[i - 1], numbers[i]);
      numbers[i] = algebra.apply(Op::maximum, numbers[i - 1], numbers[i]);
      numbers[i - 1] = smaller;
    }
  }
  const std::size_t middle = numbers.size() / 2;
  return {numbers.size() % 2 == 1 ? numbers[middle] : mean_of(algebra, std::span(numbers).subspan(middle - 1, 2))};
}

Value dot(Algebra& algebra, Arguments arguments) { return {algebra.inner_product(arguments[0], arguments[1])}; }

Value magnitude(Algebra& algebra, Arguments arguments) {
  return {algebra.apply(Op::sqrt, algebra.inner_product(arguments[0], arguments[0]))};
}

Value cross_product(Algebra& algebra, std::span<const TermId> left, std::span<const TermId> right) {
  Value product;
  for (std::size_t i = 0; i < 3; ++i) {
    const TermId forward = algebra.apply(Op::multiply, left[(i + 1) % 3], right[(i + 2) % 3]);
    const TermId backward = algebra.apply(Op::multiply, left[(i + 2) % 3], right[(i + 1) % 3]);
    product.elements.push_back(algebra.apply(Op::subtract, forward, backward));
  }
  return product;
}

Value cross(Algebra& algebra, Arguments arguments) {
  for (const Value& argument : arguments) {
    algebra.require_vector(argument);
    if (argument.elements.size() != 3) argument.place.fail("shape-mismatch", "'cross' takes vectors of 3 elements");
  }
  return cross_product(algebra, arguments[0].elements, arguments[1].elements);
}

/// Nine numbers, column by column: the triple product of the columns.
Value determinant(Algebra& algebra, Arguments arguments) {
  const std::vector<TermId> numbers = numbers_in(algebra, arguments);
  const std::span all(numbers);
  const Value first_column{.elements = {numbers.begin(), numbers.begin() + 3}};
  return {algebra.inner_product(first_column, cross_product(algebra, all.subspan(3, 3), all.subspan(6, 3)))};
}

struct Row {
  std::string_view name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  Value (*call)(Algebra&, Arguments);
};

constexpr std::size_t many = std::numeric_limits<std::size_t>::max();

/// These come before the functions of the expression graph.
constexpr auto table = std::to_array<Row>({
    {"preBool", 2, 2, previous<Sorts::boolean>},
    {"preInt", 2, 2, previous<Sorts::number>},
    {"preReal", 2, 2, previous<Sorts::number>},
    {"persisted", 2, 3, window<Op::persisted>},
    {"occurred", 2, 3, window<Op::occurred>},
    {"persists", 2, 3, window<Op::persists>},
    {"occurs", 2, 3, window<Op::occurs>},
    {"prevOcc", 2, 2, direct<Op::previous_occurrence>},
    {"nextOcc", 2, 2, direct<Op::next_occurrence>},
    {"ite", 3, 3, direct<Op::select>},
    {"absReal", 1, 1, direct<Op::abs>},
    {"absInt", 1, 1, direct<Op::abs>},
    {"minReal", 2, 2, direct<Op::minimum>},
    {"minInt", 2, 2, direct<Op::minimum>},
    {"maxReal", 2, 2, direct<Op::maximum>},
    {"maxInt", 2, 2, direct<Op::maximum>},
    {"pow", 2, 2, direct<Op::power>},
    {"min", 1, many, extremum<Op::minimum>},
    {"max", 1, many, extremum<Op::maximum>},
    {"sum", 1, many, sum},
    {"mean", 1, many, mean},
    {"median", 1, many, median},
    {"mag", 1, 1, magnitude},
    {"dot", 2, 2, dot},
    {"cross", 2, 2, cross},
    {"det_3x3", 9, 9, determinant},
});

}  // namespace builtins
}  // namespace

std::optional<Value> call_builtin(Algebra& algebra, std::string_view name, std::span<const Value> arguments) {
  if (const auto* row = std::ranges::find(builtins::table, name, &builtins::Row::name); row != builtins::table.end()) {
    require_argument_count(algebra.operation(), name, arguments.size(), row->least_arguments, row->most_arguments);
    return row->call(algebra, arguments);
  }
  const auto op = find_function(name);
  if (!op) return std::nullopt;
  require_argument_count(algebra.operation(), name, arguments.size(), info(*op).arity, info(*op).arity);
  return algebra.apply(*op, arguments);
}

std::string suggest_builtin(std::string_view misspelt) {
  Suggestion suggestion(misspelt);
  for (const builtins::Row& row : builtins::table) suggestion.consider(row.name);
  for (auto op = Op::constant; !is_temporal(op); op = static_cast<Op>(static_cast<int>(op) + 1)) {
    if (info(op).is_function) suggestion.consider(info(op).name);
  }
  return suggestion.hint();
}

}  // namespace warrant::logic
