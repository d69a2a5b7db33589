#pragma once
#include <warrant/engine/instruction_set.hpp>

#include "engine/code.hpp"

// The inner loops of the interpreters and of trace arithmetic, compiled once for each instruction set.

namespace warrant::engine {

/// How many runs the vector interpreter takes at once.
inline constexpr std::size_t interpreter_lanes = 16;

/// The operands and the result of an instruction, as offsets into the slots in doubles.
struct Offsets {
  Index a;
  Index b;
  Index c;  ///< For a call, the Op.
  Index result;
};

struct StepKernels {
  /// Executes instructions of one code. @pre begin != end
  using Run = void (*)(double* slots, const Offsets* begin, const Offsets* end);

  /// Does updates whose slots are given as offsets, and tells whether a bit changed.
  using Updates = bool (*)(double* slots, const Update* begin, const Update* end);

  std::array<Run, code_count> runs;
  Updates update;
};

struct ColumnKernels {
  /// Which operand of a comparison is the same at all steps.
  enum Constant : std::uint8_t { neither, first, second };

  /// Compares 64 * `words` pairs. `unordered` is where either is NaN, which it is nowhere if the result is false.
  using Compare = bool (*)(const double* a, const double* b, std::uint64_t* holds, std::uint64_t* unordered,
                           std::size_t words);

  std::array<ArrayFunction, first_fusion> arithmetic;  ///< For a count that is a multiple of 64.
  std::array<std::array<Compare, 3>, 4> comparisons;   ///< By code from Code::less on, and by Constant.
  void (*select)(const std::uint64_t* conditions, const double* a, const double* b, double* results, std::size_t words);
};

struct Kernels {
  StepKernels one_lane;
  StepKernels block;
  ColumnKernels columns;
};

/// Replaces `best`. Throws Failure if the processor lacks the set.
[[nodiscard]] InstructionSet resolve(InstructionSet instructions);

/// @pre `instructions` is resolved.
[[nodiscard]] const Kernels& kernels_for(InstructionSet instructions);

/// compute() over arrays of any length. @pre `instructions` is resolved.
[[nodiscard]] ArrayFunction function_for(Op op, InstructionSet instructions);

/// The code that does just what `op` does to the same operands, or else Code::call.
[[nodiscard]] constexpr Code code_of(Op op) {
  switch (op) {
    case Op::logical_or: return Code::bit_or;
    case Op::logical_xor: return Code::bit_xor;
    case Op::less: return Code::less;
    case Op::less_equal: return Code::less_equal;
    case Op::equal: return Code::equal;
    case Op::not_equal: return Code::not_equal;
    case Op::add: return Code::add;
    case Op::subtract: return Code::subtract;
    case Op::multiply: return Code::multiply;
    case Op::divide: return Code::divide;
    case Op::minimum: return Code::minimum;
    case Op::maximum: return Code::maximum;
    case Op::floor: return Code::floor;
    case Op::ceil: return Code::ceil;
    case Op::sqrt: return Code::sqrt;
    default: return Code::call;
  }
}

}  // namespace warrant::engine
