#include "analysis/decide/pairing.hpp"

#include <warrant/analysis/analyze.hpp>

// Bounds on a line have a common point if each lower bound has one with each upper bound. This holds among the
// integers too, once a bound of each pair is rounded.
namespace warrant::analysis {
namespace {

/// Calls `case_of(r)` for each whole r below `modulus`, and gives the disjunction.
template <class Case>
Predicate any_residue(TheoryTables& tables, const Rational& modulus, Case case_of) {
  if (modulus > max_analysis_cases) throw Undecided("its arithmetic has too many cases");
  Predicate any = tables.diagrams.constant(false);
  for (Rational residue = 0; residue < modulus; residue += 1) {
    tables.diagrams.budget().check();
    any |= case_of(residue);
  }
  return any;
}

/// Pairs bounds in which the unknown has the factor 1 or -1 and is in no remainder.
class Pairing {
 public:
  Pairing(TheoryTables& tables, Symbol unknown) : tables_(&tables), unknown_(unknown) {}

  [[nodiscard]] Predicate project(std::span<const Inequality> bounds) const {
    std::vector<Inequality> lower;
    std::vector<Inequality> upper;
    Predicate all = tables_->diagrams.constant(true);
    for (const auto& [left, is_strict] : bounds) {
      const auto factor = left.factors.find(unknown_);
      if (factor == left.factors.end()) {
        all &= tables_->predicate(Inequality{left, is_strict});
      } else {
        (factor->second > 0 ? upper : lower).push_back({left.times(1 / abs(factor->second)), is_strict});
      }
    }
    for (const Inequality& below : lower) {
      for (const Inequality& above : upper) {
        const auto [overlap, is_strict] = order_of(below, above);
        const bool is_equation = !is_strict && overlap.factors.empty() && overlap.constant == 0 && is_attained(below);
        if (is_equation) return all & meets_each(below, upper) & meets_each(above, lower);
      }
    }
    for (const Inequality& below : lower) all &= meets_each(below, upper);
    return all;
  }

 private:
  /// That the lower of two opposite bounds does not pass the upper.
  [[nodiscard]] static Inequality order_of(const Inequality& a, const Inequality& b) {
    return {a.left.plus(b.left), a.is_strict || b.is_strict};
  }

  /// Whether the unknown can be as near to the bound as a real number can.
  [[nodiscard]] bool is_attained(const Inequality& bound) const {
    return tables_->symbols[unknown_].type == Type::real ||
           (tables_->has_only_integers(bound.left) && bound.left.common_denominator() == 1);
  }

  [[nodiscard]] Predicate meets_each(const Inequality& one, std::span<const Inequality> others) const {
    Predicate all = tables_->diagrams.constant(true);
    for (const Inequality& other : others) all &= meets(one, other);
    return all;
  }

  [[nodiscard]] Predicate meets(const Inequality& a, const Inequality& b) const {
    const Inequality order = order_of(a, b);
    if (is_attained(a) || is_attained(b)) return tables_->predicate(order);
    if (order.left.factors.empty()) {
      const Rational room = -order.left.constant;
      if (room < 0 || room > 1 || (room == 1 && !(a.is_strict && b.is_strict)))
        return tables_->diagrams.constant(room > 0);
    }
    const auto can_round = [&](const Inequality& bound) { return tables_->has_only_integers(bound.left); };
    if (!can_round(a) && !can_round(b)) throw Undecided("it needs the integer part of a real number");
    const bool rounds_first = can_round(a) && (!can_round(b) || a.left.factors.size() <= b.left.factors.size());
    return rounds_first ? meets_rounded(a.left, b) : meets_rounded(b.left, a);
  }

  /// For the bound `left <= 0`. Remainders in it are split into their values, since remainders do not nest.
  [[nodiscard]] Predicate meets_rounded(const Linear& left, const Inequality& other) const {
    for (const auto& factor : left.factors) {
      const Rational& modulus = tables_->symbols[factor.first].modulus;
      if (modulus == 0 || is_whole(factor.second)) continue;
      return any_residue(*tables_, modulus, [&](const Rational& residue) {
        const Linear excess = Linear::of(factor.first).plus({.constant = -residue});
        return tables_->predicate(Inequality{excess}) & tables_->predicate(Inequality{excess.times(-1)}) &
               meets_rounded(left.plus(excess, -factor.second), other);
      });
    }
    const Rational scale = left.common_denominator();
    const Linear rounded = left.plus(tables_->remainder(left.times(-scale), scale), 1 / scale);
    return tables_->predicate(order_of({rounded}, other));
  }

  TheoryTables* tables_;
  Symbol unknown_;
};

}  // namespace

// An unknown x is taken out of remainders as period * x + residue.
Predicate project(TheoryTables& tables, std::span<const Inequality> bounds, Symbol unknown) {
  Rational period = 1;
  for (const Inequality& bound : bounds) {
    for (const auto& factor : bound.left.factors) {
      const TheoryTables::SymbolInfo& symbol = tables.symbols[factor.first];
      if (symbol.dividend.factors.contains(unknown)) period = common_multiple(period, symbol.modulus);
    }
  }
  if (period == 1) return Pairing(tables, unknown).project(bounds);
  return any_residue(tables, period, [&](const Rational& residue) {
    const Valuation spread{{unknown, tables.intern({{{unknown, period}}, residue})}};
    std::vector<Inequality> own(bounds.begin(), bounds.end());
    for (Inequality& bound : own) bound.left = tables.substitute(bound.left, spread);
    return Pairing(tables, unknown).project(own);
  });
}

}  // namespace warrant::analysis
