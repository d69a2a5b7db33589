#include "engine/column_piece.hpp"

#include <algorithm>
#include <bit>

namespace warrant::engine {
namespace {

/// 64 three-valued Booleans.
struct Kleene {
  std::uint64_t certain;
  std::uint64_t possible;

  Kleene operator~() const { return {~possible, ~certain}; }
  Kleene operator&(Kleene other) const { return {certain & other.certain, possible & other.possible}; }
  Kleene operator|(Kleene other) const { return {certain | other.certain, possible | other.possible}; }
};

Kleene connect(Op op, Kleene a, Kleene b, Kleene c) {
  switch (op) {
    case Op::logical_not: return ~a;
    case Op::logical_and: return a & b;
    case Op::logical_or: return a | b;
    case Op::logical_xor: return (a & ~b) | (~a & b);
    case Op::implies: return ~a | b;
    case Op::iff: return (a & b) | (~a & ~b);
    default: return (a & b) | (~a & c) | (b & c);
  }
}

}  // namespace

ColumnPiece::ColumnPiece(const ColumnCode& code)
    : code_(code),
      kernels_(kernels_for(code.instructions).columns),
      buffers_(code.buffers * max_steps),
      values_(code.terms.size()) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const ColumnTerm& term = code.terms[i];
    if (!term.is_boolean) values_[i].numbers = buffer(term);
    if (term.op != Op::constant) continue;
    if (!term.is_boolean) std::fill_n(buffer(term), max_steps, term.value);
    if (term.value != 0) values_[i].truth.fill(~std::uint64_t{0});
  }
}

std::size_t ColumnPiece::evaluate(std::span<const double* const> columns, std::size_t first, std::size_t remaining) {
  const bool is_ragged = remaining < 64;
  words_ = std::clamp<std::size_t>(remaining / 64, 1, max_words);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const ColumnTerm& term = code_.terms[i];
    if (term.op == Op::constant) continue;
    if (term.is_boolean) {
      evaluate_boolean(term, values_[i]);
    } else if (term.op != Op::variable) {
      evaluate_number(term);
    } else if (is_ragged) {  // Kernels read whole words, which the caller's column does not have.
      std::copy_n(columns[term.column] + first, remaining, buffer(term));
      values_[i].numbers = buffer(term);
    } else {
      values_[i].numbers = columns[term.column] + first;
    }
  }
  return std::min(remaining, 64 * words_);
}

void ColumnPiece::evaluate_number(const ColumnTerm& term) {
  const Values& a = values_[term.operands[0]];
  const Values& b = values_[term.operands[1]];
  double* results = buffer(term);
  if (term.op != Op::select) {
    Code code = code_of(term.op);
    if (term.op == Op::negate) code = Code::bit_xor;
    if (term.op == Op::abs) code = Code::and_not;
    const ArrayFunction function = code == Code::call ? function_for(term.op, code_.instructions)
                                                      : kernels_.arithmetic[static_cast<std::size_t>(code)];
    function(a.numbers, b.numbers, results, 64 * words_);
    return;
  }
  const Values& c = values_[term.operands[2]];
  kernels_.select(a.truth.data(), b.numbers, c.numbers, results, words_);
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::uint64_t bits = a.unknown[word]; bits != 0; bits &= bits - 1) {
      const std::size_t step = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
      if (b.numbers[step] != c.numbers[step]) results[step] = std::numeric_limits<double>::quiet_NaN();
    }
  }
}

void ColumnPiece::evaluate_boolean(const ColumnTerm& term, Values& result) const {
  if (term.op >= Op::less && term.op <= Op::not_equal) {
    auto constant = code_.terms[term.operands[0]].op == Op::constant ? ColumnKernels::first : ColumnKernels::neither;
    if (code_.terms[term.operands[1]].op == Op::constant) constant = ColumnKernels::second;
    const auto compare =
        kernels_
            .comparisons[static_cast<std::size_t>(code_of(term.op)) - static_cast<std::size_t>(Code::less)][constant];
    const double* a = values_[term.operands[0]].numbers;
    const double* b = values_[term.operands[1]].numbers;
    if (!compare(a, b, result.truth.data(), result.unknown.data(), words_)) return;
    for (std::size_t word = 0; word < words_; ++word) result.truth[word] &= ~result.unknown[word];
    return;
  }
  for (std::size_t word = 0; word < words_; ++word) {
    const auto operand = [&](std::size_t position) {
      const Values& values = values_[term.operands[position]];
      return Kleene{values.truth[word], values.truth[word] | values.unknown[word]};
    };
    const auto [certain, possible] = connect(term.op, operand(0), operand(1), operand(2));
    result.truth[word] = certain;
    result.unknown[word] = possible & ~certain;
  }
}

void ColumnPiece::deliver(std::span<ColumnResult> results, std::size_t first, std::size_t count) const {
  const std::uint64_t in_trace = count < 64 ? (std::uint64_t{1} << count) - 1 : ~std::uint64_t{0};
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Values& values = values_[code_.results[i]];
    ColumnResult& result = results[i];
    if (values.numbers != nullptr) {
      std::copy_n(values.numbers, count, result.values + first);
      continue;
    }
    std::uint64_t any_unknown = 0;
    for (const std::uint64_t bits : std::span(values.unknown).first(words_)) any_unknown |= bits & in_trace;
    for (const auto& [source, target] : {std::pair{&values.truth, result.truth}, {&values.unknown, result.unknown}}) {
      if (target == nullptr) continue;
      std::copy_n(source->begin(), words_, target + first / 64);
      target[first / 64] &= in_trace;
    }
    result.has_unknown = result.has_unknown || any_unknown != 0;
  }
}

}  // namespace warrant::engine
