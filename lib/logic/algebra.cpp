#include "logic/algebra.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::logic {
namespace {

std::string shape_of(const Value& value) { return describe_shape(value.elements.size()); }

void require_no_unit(const Value& value) {
  if (!value.unit) return;
  value.place.fail("misplaced-duration",
                   fmt::format("{} is a duration, which has no meaning here", value.place.quoted()),
                   "'within', 'for' and 'after' take a duration; 'until' and 'before' take a condition");
}

void require_scalar(const Value& value) {
  if (!value.is_vector()) return;
  value.place.fail("shape-mismatch",
                   fmt::format("{} is {}, but a scalar is needed here", value.place.quoted(), shape_of(value)),
                   "take one element, as in v[1], or the length mag(v)");
}

void require_same_shape(const Value& first, const Value& second) {
  if (first.elements.size() == second.elements.size()) return;
  second.place.fail("shape-mismatch",
                    fmt::format("{} is {}, but {} is {}", second.place.quoted(), shape_of(second), first.place.quoted(),
                                shape_of(first)),
                    "a name is a scalar unless it is declared otherwise, as in 'input v: real[3]'");
}

double microseconds_in(TimeUnit unit) {
  constexpr std::array factors{0.0, 1.0, 1e3, 1e6, 6e7, 3.6e9};
  return factors.at(static_cast<std::size_t>(unit));
}

}  // namespace

void Algebra::begin_text(const Place& text, std::size_t written) {
  text_ = text;
  free_operations_ = free_expansion * written;
}

void Algebra::charge(std::size_t operations) {
  const std::size_t excess = operations - std::min(operations, free_operations_);
  free_operations_ -= operations - excess;
  if (excess == 0) return;
  if (excess_operations_ + excess > max_expansion) {
    text_.fail("too-large",
               fmt::format("with this text, functions and vectors expand to more than {} operations", max_expansion),
               "a part that is declared 'internal' is computed once, however often it is used");
  }
  excess_operations_ += excess;
}

TermId Algebra::apply(Op op, TermId a, TermId b, TermId c, const Interval& interval) {
  charge(1);
  return terms.apply(op, a, b, c, interval);
}

Value Algebra::apply(Op op, std::span<const Value> operands, const Interval& interval) {
  const Signature signature = info(op).signature;
  if (signature == Signature::equality && !operands[0].is_vector() && !operands[1].is_vector()) {
    if (is_zero_or_one(operands[1])) return compare_with_flag(op, operands[0], operands[1]);
    if (is_zero_or_one(operands[0])) return compare_with_flag(op, operands[1], operands[0]);
  }
  check_sorts(op, operands);
  const auto element = [&](std::size_t index) {
    const auto operand = [&](std::size_t which) {
      return which < operands.size() ? operands[which].at(index) : no_term;
    };
    return apply(op, operand(0), operand(1), operand(2), interval);
  };
  const auto vector = std::ranges::find_if(operands, &Value::is_vector);
  if (vector == operands.end()) return {element(0)};

  const bool takes_scalars = op != Op::add && op != Op::subtract && signature != Signature::equality;
  for (const Value& operand : operands) {
    if (signature == Signature::logical || signature == Signature::ordering) require_scalar(operand);
    if (operand.is_vector() || !takes_scalars) require_same_shape(*vector, operand);
  }
  if (op == Op::multiply && operands[0].is_vector() && operands[1].is_vector()) {
    return {inner_product(operands[0], operands[1])};
  }
  Value result;
  result.elements.resize(vector->elements.size());
  for (std::size_t i = 0; i < result.elements.size(); ++i) result.elements[i] = element(i);
  if (signature != Signature::equality) return result;
  return {fold(op == Op::equal ? Op::logical_and : Op::logical_or, result.elements)};
}

bool Algebra::is_zero_or_one(const Value& value) const {
  const Term& term = terms[value.scalar];
  return term.op == Op::constant && term.sort == Sorts::number && !value.unit && (term.value == 0 || term.value == 1);
}

/// Logs hold Booleans as 0 and 1, so `flag = 1` says nothing of the sort of `flag`.
Value Algebra::compare_with_flag(Op op, const Value& flag, const Value& literal) {
  require_no_unit(flag);
  const Term number = terms[literal.scalar];
  return {apply(op, flag.scalar, terms.constant(*number.value, terms[flag.scalar].sort, number.is_whole))};
}

void Algebra::check_sorts(Op op, std::span<const Value> operands) {
  const Signature signature = info(op).signature;
  if (signature == Signature::choice || signature == Signature::equality) {
    if (op == Op::select) scalar(operands[0], Sorts::boolean);
    require_same_sort(operands[operands.size() - 2], operands.back());
    return;
  }
  for (const Value& operand : operands)
    require_sort(operand, signature == Signature::logical ? Sorts::boolean : Sorts::number);
}

Value Algebra::make_vector(std::span<const Value> elements) {
  if (elements.size() > max_vector_size) {
    operation_.fail("vector-size", fmt::format("a vector has from 1 to {} elements", max_vector_size));
  }
  Value vector;
  for (const Value& element : elements) {
    require_scalar(element);
    require_same_sort(elements.front(), element);
    vector.elements.push_back(element.scalar);
  }
  return vector;
}

TermId Algebra::fold(Op op, std::span<const TermId> operands) {
  TermId result = operands.front();
  for (const TermId operand : operands.subspan(1)) result = apply(op, result, operand);
  return result;
}

TermId Algebra::inner_product(const Value& left, const Value& right) {
  require_vector(left);
  require_vector(right);
  require_same_shape(left, right);
  std::vector<TermId> products(left.elements.size());
  for (std::size_t i = 0; i < products.size(); ++i) products[i] = apply(Op::multiply, left.at(i), right.at(i));
  return fold(Op::add, products);
}

void Algebra::require_sort(const Value& value, Sort sort) {
  require_no_unit(value);
  for (const TermId term : value.terms()) {
    if (!terms.sorts.join(terms[term].sort, sort, value.place)) fail_sort(value, terms.sorts.resolve(sort));
  }
}

void Algebra::require_same_sort(const Value& first, const Value& second) {
  const Sort sort = terms[first.at(0)].sort;
  require_sort(first, sort);
  require_sort(second, sort);
}

void Algebra::fail_sort(const Value& value, Sort wanted) const {
  const std::string subject = value.place.quoted();
  std::string message =
      fmt::format("{} {} {}, but {} is needed here", subject, value.is_vector() ? "holds" : "is",
                  describe(terms.type(value.at(0))), wanted == Sorts::boolean ? "a Boolean" : "a number");
  std::string hint = wanted == Sorts::boolean ? "compare it with something, as in 'x != 0'"
                                              : "ite(p, 1, 0) turns a Boolean into a number";
  if (const auto use = terms.sorts.settled_by(terms[value.at(0)].sort)) {
    hint =
        fmt::format("its type follows from the use of {} at {}; {}", use->quoted(), to_string(use->location()), hint);
  }
  value.place.fail("type-mismatch", std::move(message), std::move(hint));
}

void Algebra::require_vector(const Value& value) {
  if (value.is_vector()) {
    require_sort(value, Sorts::number);
    return;
  }
  mistaken_for_vectors.push_back(value.scalar);
  value.place.fail("shape-mismatch", fmt::format("{} is a scalar, but a vector is needed here", value.place.quoted()),
                   "declare vectors in a .fretish file, as in 'input v: real[3]'");
}

TermId Algebra::scalar(const Value& value, Sort sort) {
  require_scalar(value);
  require_sort(value, sort);
  return value.scalar;
}

Duration Algebra::duration(const Value& value, TimeUnit unit) {
  const auto amount = terms[scalar({value.scalar, value.elements, std::nullopt, value.place}, Sorts::number)].value;
  const auto refuse = [&](const char* code, const char* fault, const char* hint) {
    value.place.fail(code, fmt::format("{} {}", value.place.quoted(), fault), hint);
  };
  if (!amount) {
    refuse("not-constant", "is not a constant, as a duration must be",
           "write a number, or name one in a .fretish file, as in 'constant limit = 5'");
  }
  if (std::isnan(*amount) || *amount < 0) refuse("bad-duration", "is not a length of time", "a duration is 0 or more");
  unit = value.unit.value_or(unit);
  if (unit == TimeUnit::ticks && *amount != std::floor(*amount)) {
    refuse("bad-duration", "is not a whole number of ticks", "for real time, write a unit such as 'seconds'");
  }
  if (*amount > 0x1p53 && (std::isfinite(*amount) || terms[value.scalar].op != Op::constant)) {
    refuse("bad-duration", "is too long a duration", "the longest is 2^53 units");
  }
  return {*amount + 0.0, unit};
}

Interval Algebra::interval(const Value& lower, const Value& upper) {
  const TimeUnit written = upper.unit.value_or(lower.unit.value_or(TimeUnit::ticks));
  const Duration from = duration(lower, written);
  const Duration to = duration(upper, written);
  const Place place = lower.place.through(upper.place);
  Interval bounds{from.amount, to.amount, std::min(from.unit, to.unit)};
  if (from.unit != to.unit) {
    if (bounds.unit == TimeUnit::ticks) {
      place.fail("bad-interval", "one bound is in ticks and the other in real time", "give both the same kind of unit");
    }
    bounds.lower *= microseconds_in(from.unit) / microseconds_in(bounds.unit);
    bounds.upper *= microseconds_in(to.unit) / microseconds_in(bounds.unit);
  }
  if (std::isinf(bounds.lower)) place.fail("bad-interval", "only the upper bound may be 'inf'");
  if (bounds.lower > bounds.upper) {
    place.fail("reversed-interval",
               fmt::format("this interval starts at {} but ends at {}", lower.place.quoted(), upper.place.quoted()),
               "the smaller bound comes first");
  }
  return bounds;
}

std::size_t Algebra::position(const Value& index, std::size_t size, Dialect dialect) {
  const auto value = terms[scalar(index, Sorts::number)].value;
  if (!value) index.place.fail("not-constant", fmt::format("the index {} is not a constant", index.place.quoted()));
  const std::size_t first = dialect == Dialect::lustre ? 0 : 1;
  const double position = *value + 1 - static_cast<double>(first);
  if (position != std::floor(position) || position < 1 || position > static_cast<double>(size)) {
    index.place.fail("index-range", fmt::format("there is no element {}", format_number(*value)),
                     fmt::format("elements count from {} to {}", first, size - 1 + first));
  }
  return static_cast<std::size_t>(position);
}

std::string describe_shape(std::size_t size) {
  return size == 0 ? "a scalar" : "a vector of " + counted(size, "element");
}

void require_argument_count(const Place& call, std::string_view name, std::size_t given, std::size_t least,
                            std::size_t most) {
  if (given >= least && given <= most) return;
  std::string wanted = counted(least, "argument");
  if (most != least) wanted = most == least + 1 ? fmt::format("{} or {} arguments", least, most) : "at least " + wanted;
  call.fail("argument-count", fmt::format("'{}' takes {}, but is given {}", name, wanted, given));
}

}  // namespace warrant::logic
