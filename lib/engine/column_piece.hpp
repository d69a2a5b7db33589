#pragma once
#include <span>
#include <vector>

#include <warrant/engine/columns.hpp>

#include "engine/aligned.hpp"
#include "engine/kernels.hpp"

namespace warrant::engine {

/// A node of a ColumnProgram. Comparisons are of numbers and never `>` or `>=`. A variable is a number. The first
/// operand of `negate` and `abs` is the sign bit.
struct ColumnTerm {
  Op op;
  bool is_boolean = false;
  std::array<Index, 3> operands{no_index, no_index, no_index};
  double value = 0;  ///< Of a constant.
  Index column = 0;  ///< Of a variable.
  Index buffer = 0;  ///< Of a number.
};

struct ColumnCode {
  InstructionSet instructions = InstructionSet::baseline;
  std::vector<ColumnTerm> terms;
  std::vector<Index> results;
  Index buffers = 0;
};

/// The values of all terms over a thousand steps or so.
class ColumnPiece {
 public:
  explicit ColumnPiece(const ColumnCode& code);

  /// Evaluates some of the `remaining` steps from `first` on, and tells how many: a multiple of 64, or all.
  std::size_t evaluate(std::span<const double* const> columns, std::size_t first, std::size_t remaining);

  void deliver(std::span<ColumnResult> results, std::size_t first, std::size_t count) const;

 private:
  static constexpr std::size_t max_words = 16;
  static constexpr std::size_t max_steps = 64 * max_words;

  using Words = std::array<std::uint64_t, max_words>;

  /// No bit is set in both `truth` and `unknown`.
  struct Values {
    const double* numbers = nullptr;
    Words truth{};
    Words unknown{};
  };

  [[nodiscard]] double* buffer(const ColumnTerm& term) const { return buffers_.data() + term.buffer * max_steps; }
  void evaluate_number(const ColumnTerm& term);
  void evaluate_boolean(const ColumnTerm& term, Values& result) const;

  const ColumnCode& code_;
  const ColumnKernels& kernels_;
  AlignedDoubles buffers_;
  std::vector<Values> values_;
  std::size_t words_ = 0;
};

}  // namespace warrant::engine
