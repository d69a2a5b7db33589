#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <warrant/logic/parse.hpp>

#include "logic/terms.hpp"

namespace warrant::logic {

/// What an expression stands for: a scalar, a vector of scalars or a duration.
struct Value {
  TermId scalar = no_term;
  std::vector<TermId> elements;  ///< Of a vector, which has at least one.
  std::optional<TimeUnit> unit;
  Place place;

  [[nodiscard]] bool is_vector() const { return !elements.empty(); }
  [[nodiscard]] std::span<const TermId> terms() const {
    return is_vector() ? std::span(elements) : std::span<const TermId>(&scalar, 1);
  }

  /// A scalar stands for a vector of any size.
  [[nodiscard]] TermId at(std::size_t index) const { return is_vector() ? elements[index] : scalar; }
};

/// Operations on values. Each checks the types and shapes of its operands, and throws Failure at the one that is
/// wrong. The caller gives a result its place.
class Algebra {
 public:
  Terms terms;

  /// The terms that `mag` and the like were given in place of a vector.
  std::vector<TermId> mistaken_for_vectors;

  /// Starts the allowance of work for a text of `written` operations.
  void begin_text(const Place& text, std::size_t written);
  void charge(std::size_t operations);

  /// The operation being applied, for messages about it as a whole.
  void set_operation(const Place& place) { operation_ = place; }
  [[nodiscard]] const Place& operation() const { return operation_; }

  Value constant(double value, Type type) { return {terms.constant(value, type)}; }
  TermId apply(Op op, TermId a, TermId b = no_term, TermId c = no_term, const Interval& interval = {});

  /// Element by element, except that two vectors multiply to their inner product and compare as wholes.
  Value apply(Op op, std::span<const Value> operands, const Interval& interval = {});
  Value apply(Op op, std::initializer_list<Value> operands, const Interval& interval = {}) {
    return apply(op, std::span(operands.begin(), operands.size()), interval);
  }

  Value make_vector(std::span<const Value> elements);
  TermId fold(Op op, std::span<const TermId> operands);
  TermId inner_product(const Value& left, const Value& right);

  void require_sort(const Value& value, Sort sort);
  void require_same_sort(const Value& first, const Value& second);
  void require_vector(const Value& value);
  TermId scalar(const Value& value, Sort sort);

  /// A constant that is not negative; a whole number if it counts ticks. With no unit of its own it has `unit`.
  Duration duration(const Value& value, TimeUnit unit);
  Interval interval(const Value& lower, const Value& upper);

  /// The constant whole number from 1 to `size` that picks an element.
  std::size_t position(const Value& index, std::size_t size, Dialect dialect);

 private:
  void check_sorts(Op op, std::span<const Value> operands);
  Value compare_with_flag(Op op, const Value& flag, const Value& literal);
  [[nodiscard]] bool is_zero_or_one(const Value& value) const;
  [[noreturn]] void fail_sort(const Value& value, Sort wanted) const;

  Place text_;
  Place operation_;
  std::size_t free_operations_ = 0;
  std::size_t excess_operations_ = 0;  ///< Of all texts so far.
};

/// The call of a function that needs no definition, or nothing if there is none of that name.
[[nodiscard]] std::optional<Value> call_builtin(Algebra& algebra, std::string_view name,
                                                std::span<const Value> arguments);
[[nodiscard]] std::string suggest_builtin(std::string_view misspelt);

/// "a scalar" for a size of 0, else such as "a vector of 3 elements".
[[nodiscard]] std::string describe_shape(std::size_t size);

void require_argument_count(const Place& call, std::string_view name, std::size_t given, std::size_t least,
                            std::size_t most);

}  // namespace warrant::logic
