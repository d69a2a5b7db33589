#pragma once
#include <map>
#include <tuple>

#include "analysis/decide/arena.hpp"

namespace warrant::analysis {

/// Arithmetic on Cases. What is not linear becomes a guess, and so does a comparison with an undefined number.
class Numbers {
 public:
  explicit Numbers(Arena& arena) : arena_(&arena), theory_(&arena.theory) {}

  /// A place in the order of tests, after all so far.
  std::uint32_t next_position() { return ++position_; }

  [[nodiscard]] Cases of(Term term) const { return {{term, theory_->constant(true)}}; }
  [[nodiscard]] Cases constant(double value) const;
  [[nodiscard]] Predicate is_defined(const Cases& number) const;

  [[nodiscard]] static Cases select(Predicate condition, const Cases& if_true, const Cases& if_false);

  /// An operator with one operand ignores `b`.
  [[nodiscard]] Cases apply(Op op, const Cases& a, const Cases& b);
  [[nodiscard]] Predicate compare(Op op, const Cases& a, const Cases& b);

 private:
  [[nodiscard]] Cases apply_to_terms(Op op, Term a, Term b);
  [[nodiscard]] Predicate compare_terms(Op op, Term a, Term b);
  [[nodiscard]] Predicate domain_of(Op op, Term a, Term b);
  [[nodiscard]] Predicate facts_of(Op op, Term a, Term b, Term result);
  [[nodiscard]] Term guess(Op op, Term a, Term b);

  Arena* arena_;
  Theory* theory_;
  std::uint32_t position_ = 0;
  std::map<std::tuple<Op, Term, Term>, Term> guesses_;
};

}  // namespace warrant::analysis
