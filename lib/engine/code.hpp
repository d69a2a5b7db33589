#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <warrant/expr/op.hpp>

// The step program that every back end executes. It works on an array of slots, each of which holds one double for
// each lane. A Boolean is a mask there: all bits set, or none.

namespace warrant::engine {

using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

enum class Code : std::uint8_t {
  copy,
  floor,
  ceil,
  sqrt,
  bit_and,
  bit_or,
  bit_xor,
  and_not,  ///< ~a & b
  less,
  less_equal,
  equal,
  not_equal,
  add,
  subtract,
  multiply,
  divide,
  minimum,
  maximum,
  lesser,   ///< a < b ? a : b
  greater,  ///< a > b ? a : b
  call,     ///< compute(function, a, b)
  select,
  first_fusion,  ///< This and those after it are the entries of `fusions`.
};

/// Two operations in one instruction, which saves an interpreter a store and a load.
struct Fusion {
  Code outer;
  Code inner;
  std::size_t position;  ///< 0: outer(inner(a, b), c). 1: outer(c, inner(a, b)).
};

inline constexpr auto fusions = std::to_array<Fusion>({
    {Code::add, Code::multiply, 0},      {Code::add, Code::divide, 0},         {Code::add, Code::subtract, 0},
    {Code::add, Code::add, 0},           {Code::add, Code::bit_and, 0},        {Code::subtract, Code::multiply, 0},
    {Code::subtract, Code::multiply, 1}, {Code::subtract, Code::bit_and, 0},   {Code::multiply, Code::subtract, 0},
    {Code::multiply, Code::multiply, 0}, {Code::divide, Code::subtract, 0},    {Code::minimum, Code::maximum, 1},
    {Code::minimum, Code::multiply, 0},  {Code::bit_or, Code::bit_and, 0},     {Code::bit_or, Code::and_not, 0},
    {Code::bit_or, Code::bit_or, 0},     {Code::bit_and, Code::bit_and, 0},    {Code::bit_and, Code::and_not, 0},
    {Code::bit_and, Code::less, 0},      {Code::bit_and, Code::less_equal, 0},
});

inline constexpr std::size_t first_fusion = static_cast<std::size_t>(Code::first_fusion);
inline constexpr std::size_t code_count = first_fusion + fusions.size();

[[nodiscard]] constexpr std::size_t arity(Code code) {
  if (code <= Code::sqrt) return 1;
  return code < Code::select ? 2 : 3;
}

struct Instruction {
  Code code = Code::copy;
  Op function = Op::constant;  ///< Of a call. A function of one operand has it twice.
  Index result = 0;
  std::array<Index, 3> operands{};
};

/// Copies a slot to another, and notes whether that changed a bit.
struct Update {
  Index target;
  Index source;
  Index care = no_index;  ///< If set, a Boolean state: a change counts only in lanes where it is true.
  bool is_boolean = false;
};

/// A piece of the step. A guarded one is a pure function of its watched values and its own states. It is skipped
/// while, in every lane, those are as they were when it last ran: its results are still in their slots.
struct Segment {
  std::vector<Instruction> body;

  Index unsettled = no_index;   ///< If guarded, a slot that is not 0 when the last run changed a state.
  std::vector<Update> watches;  ///< Before the body: each watched value to its copy.
  std::vector<Update> commits;  ///< After the body: each next value to its state.

  [[nodiscard]] bool is_guarded() const { return unsettled != no_index; }
};

struct StepCode {
  std::vector<Segment> segments;
  Index lasting_slots = 0;  ///< The slots from here on hold nothing that outlives a step.
  Index slots = 0;

  [[nodiscard]] std::size_t instruction_count() const {
    std::size_t count = 0;
    for (const Segment& segment : segments) count += segment.body.size();
    return count;
  }
};

/// Applies an operation to `count` pairs of values.
using ArrayFunction = void (*)(const double* a, const double* b, double* results, std::size_t count);

}  // namespace warrant::engine
