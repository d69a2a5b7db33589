#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace warrant {

/// Every value is held as a double. A Boolean is 0 or 1, and an integer is exact up to 2^53.
enum class Type : std::uint8_t { boolean, integer, real };

enum class Op : std::uint8_t {
  constant,
  variable,

  logical_not,
  logical_and,
  logical_or,
  logical_xor,
  implies,
  iff,

  // As in IEEE 754: with a NaN operand, all are false but not_equal.
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,

  select,  ///< (condition, if true, if false)

  negate,
  add,
  subtract,
  multiply,
  divide,  ///< Real division, of integers too.
  modulo,  ///< Takes the sign of the divisor.
  power,
  minimum,  ///< a < b ? a : b, but NaN if either is.
  maximum,  ///< a > b ? a : b, but NaN if either is.
  abs,
  floor,
  ceil,
  round,  ///< Halves go away from zero.
  sqrt,
  exp,
  log,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  atan2,
  tanh,
  random,    ///< (key, counter): uniform in (0, 1), a pure function of the bits of both.
  flip_bit,  ///< (x, n): x with bit n of its IEEE 754 form inverted; 0 is the lowest and 63 the sign.

  // Temporal operators, which read other steps. Front ends build them; monitors lower them.
  previous,  ///< (initial, x): `initial` at step 0, then x one step earlier. Of any type.
  next,      ///< False at the last step.
  once,      ///< This and the next five have an Interval.
  historically,
  since,  ///< (x, y): y held in the interval, and x at every step after that.
  eventually,
  always,
  until,  ///< (x, y): y holds in the interval, and x at every step before that.

  // FRETish's built-ins, which see only the interval of the requirement's scope. The first four have an Interval.
  persisted,
  occurred,
  persists,
  occurs,
  previous_occurrence,  ///< (p, q)
  next_occurrence,      ///< (p, q)
};

/// What an operator takes and gives.
enum class Signature : std::uint8_t {
  leaf,
  logical,     ///< Booleans to a Boolean.
  ordering,    ///< Numbers to a Boolean.
  equality,    ///< Two numbers or two Booleans to a Boolean.
  choice,      ///< The last two operands are both numbers or both Booleans, and give the type.
  arithmetic,  ///< Numbers to an integer if all are integers, else to a real.
  rounding,    ///< A number to an integer.
  real,        ///< Numbers to a real.
};

struct OpInfo {
  std::string_view name;
  std::uint8_t arity;
  Signature signature;
  bool is_function = false;  ///< Users call it by its name.
};

[[nodiscard]] const OpInfo& info(Op op);
[[nodiscard]] constexpr bool is_temporal(Op op) { return op >= Op::previous; }
[[nodiscard]] constexpr bool is_number(Type type) { return type != Type::boolean; }

/// "a Boolean", "an integer" or "a real number".
[[nodiscard]] std::string_view describe(Type type);

/// The operator that users call as `name(...)`.
[[nodiscard]] std::optional<Op> find_function(std::string_view name);

/// The index of the first operand whose type does not suit `op`.
[[nodiscard]] std::optional<std::size_t> find_mistyped_operand(Op op, std::span<const Type> operands);

/// @pre No operand is mistyped.
[[nodiscard]] Type result_type(Op op, std::span<const Type> operands);

/// The definition of every operator that is neither a leaf nor temporal. Each engine gives these bits.
[[nodiscard]] double compute(Op op, double a, double b = 0, double c = 0);

}  // namespace warrant
