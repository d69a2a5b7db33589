#pragma once
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <warrant/expr/op.hpp>

#include "analysis/decide/diagram.hpp"

namespace warrant::analysis {

/// A Boolean, integer or real unknown.
using Symbol = std::uint32_t;

/// A linear expression with exact rational coefficients. Equal expressions are one term.
enum class Term : std::uint32_t { zero, one };

/// Terms for some symbols. That of a Boolean is `zero` or `one`.
using Valuation = std::map<Symbol, Term>;

using SymbolFilter = std::function<bool(Symbol)>;

struct TheoryTables;

/// Predicates over flags and linear constraints, in exact arithmetic. Its members may throw Undecided.
class Theory {
 public:
  explicit Theory(const Budget& budget);
  ~Theory();

  [[nodiscard]] Diagrams& diagrams();
  [[nodiscard]] Predicate constant(bool truth) { return diagrams().constant(truth); }

  /// Symbols are tested in the order of their `position`.
  Symbol add_symbol(Type type, std::uint32_t position);
  [[nodiscard]] Predicate flag(Symbol symbol);
  [[nodiscard]] Term term(Symbol symbol);

  /// The number that the shortest decimal form of `value` spells. @pre It is finite.
  [[nodiscard]] Term number(double value);
  [[nodiscard]] std::optional<double> value(Term term) const;
  [[nodiscard]] bool is_integer(Term term) const;

  /// The result of an arithmetic operator, if it is linear or a remainder by a constant.
  [[nodiscard]] std::optional<Term> apply(Op op, Term a, Term b);
  [[nodiscard]] Predicate at_most(Term a, Term b);

  [[nodiscard]] std::vector<Symbol> symbols_of(Term term) const;
  [[nodiscard]] std::span<const Symbol> symbols_of(Test test) const;
  [[nodiscard]] bool is_flag(Test test) const;
  [[nodiscard]] bool mentions(Predicate predicate, const SymbolFilter& filter);

  [[nodiscard]] Term given(Term term, const Valuation& values);
  [[nodiscard]] Predicate given(Test test, const Valuation& values);
  [[nodiscard]] Predicate given(Predicate predicate, const Valuation& values);

  /// @pre `values` has a constant for each symbol that matters.
  [[nodiscard]] bool holds(Predicate predicate, const Valuation& values);

  [[nodiscard]] Predicate exists(Predicate predicate, const SymbolFilter& filter);

  [[nodiscard]] bool is_possible(Predicate predicate);
  [[nodiscard]] bool implies(Predicate a, Predicate b) { return a == b || !is_possible(b.choose(constant(false), a)); }

  /// Constants that make `predicate` true whatever the other symbols are. It prefers false, zero and round numbers.
  [[nodiscard]] std::optional<Valuation> example(Predicate predicate);

 private:
  std::unique_ptr<TheoryTables> tables_;
};

}  // namespace warrant::analysis
