#pragma once
#include <compare>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/decide/linear.hpp"

namespace warrant::analysis {

/// A test and its outcome.
struct Literal {
  Test test;
  bool holds;

  friend auto operator<=>(Literal, Literal) = default;
};

/// Literals that all hold.
using Cube = std::vector<Literal>;

class Solver;

/// What the symbols, terms and tests of a Theory stand for. References to the elements stay valid.
struct TheoryTables {
  struct SymbolInfo {
    Type type;
    std::uint32_t position;
    Test test = 0;  ///< Of a Boolean.

    // If `modulus` is not zero, the symbol is no unknown, but the remainder of `dividend`.
    Rational modulus;
    Linear dividend;
  };

  struct TestInfo {
    std::vector<Symbol> symbols;  ///< The unknowns that it depends on.
    Diagrams::Chain chain;
    bool is_plain = true;             ///< It is a flag, or a bound on one unknown.
    std::optional<Inequality> bound;  ///< Unless it is a flag.
  };

  explicit TheoryTables(const Budget& budget);
  ~TheoryTables();

  Term intern(const Linear& linear);
  [[nodiscard]] const Linear& operator[](Term term) const { return *terms[static_cast<std::size_t>(term)]; }

  [[nodiscard]] bool has_only_integers(const Linear& linear) const;
  [[nodiscard]] std::vector<Symbol> unknowns_of(const Linear& linear) const;
  [[nodiscard]] Linear substitute(const Linear& linear, const Valuation& values);

  /// @pre `dividend` is an integer and `modulus` a positive one.
  [[nodiscard]] Linear remainder(const Linear& dividend, const Rational& modulus);

  [[nodiscard]] Predicate predicate(const Inequality& inequality);
  [[nodiscard]] Predicate predicate(const Cube& cube);

  /// @pre It is no flag.
  [[nodiscard]] Inequality inequality(Literal literal) const;

  /// Adds a literal that follows those of `cube` on a path, and drops the one that it makes needless.
  void extend(Cube& cube, Literal literal) const;

  /// Z3, started at the first use.
  Solver& solver();

  Diagrams diagrams;
  std::deque<SymbolInfo> symbols;
  std::deque<TestInfo> tests;
  bool has_only_plain_tests = true;
  std::vector<const Linear*> terms;
  std::map<std::pair<Symbol, Cube>, Predicate> projections;

 private:
  Test find_test(const Inequality& normal);

  std::map<Linear, Term> term_numbers_;
  std::map<std::map<Symbol, Rational>, Diagrams::Chain> chains_;
  std::map<std::pair<Linear, Rational>, Symbol> remainders_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace warrant::analysis
