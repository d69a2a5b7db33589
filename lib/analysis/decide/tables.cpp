#include "analysis/decide/tables.hpp"

#include <algorithm>

#include "analysis/decide/solver.hpp"

namespace warrant::analysis {

TheoryTables::TheoryTables(const Budget& budget) : diagrams(budget) {
  intern({});
  intern({.constant = 1});
}

TheoryTables::~TheoryTables() = default;

Solver& TheoryTables::solver() {
  if (!solver_) solver_ = std::make_unique<Solver>(*this);
  return *solver_;
}

Term TheoryTables::intern(const Linear& linear) {
  const auto [entry, is_new] = term_numbers_.try_emplace(linear, static_cast<Term>(terms.size()));
  if (is_new) terms.push_back(&entry->first);
  return entry->second;
}

bool TheoryTables::has_only_integers(const Linear& linear) const {
  return std::ranges::all_of(linear.factors,
                             [&](const auto& factor) { return symbols[factor.first].type == Type::integer; });
}

// A dividend holds no remainder, so this and substitute() go only one level down.
std::vector<Symbol> TheoryTables::unknowns_of(const Linear& linear) const {
  std::vector<Symbol> unknowns;
  for (const auto& [symbol, factor] : linear.factors) {
    if (symbols[symbol].modulus == 0) unknowns.push_back(symbol);
    for (const auto& inner : symbols[symbol].dividend.factors) unknowns.push_back(inner.first);
  }
  std::ranges::sort(unknowns);
  unknowns.erase(std::ranges::unique(unknowns).begin(), unknowns.end());
  return unknowns;
}

Linear TheoryTables::substitute(const Linear& linear, const Valuation& values) {
  Linear result{.constant = linear.constant};
  for (const auto& [symbol, factor] : linear.factors) {
    const SymbolInfo& info = symbols[symbol];
    if (info.modulus != 0) {
      result = result.plus(remainder(substitute(info.dividend, values), info.modulus), factor);
    } else {
      const auto value = values.find(symbol);
      result = result.plus(value != values.end() ? (*this)[value->second] : Linear::of(symbol), factor);
    }
  }
  return result;
}

Linear TheoryTables::remainder(const Linear& dividend, const Rational& modulus) {
  const auto reduce = [&](const Rational& value) { return value - modulus * round_down(value / modulus); };
  Linear unwrapped{.constant = dividend.constant};
  for (const auto& [symbol, factor] : dividend.factors) {
    const SymbolInfo& info = symbols[symbol];
    if (!is_whole(factor * info.modulus / modulus)) throw Undecided("it needs a remainder of a remainder");
    unwrapped = unwrapped.plus(info.modulus != 0 ? info.dividend : Linear::of(symbol), factor);
  }
  Linear reduced{.constant = reduce(unwrapped.constant)};
  std::uint32_t position = 0;
  for (const auto& [symbol, factor] : unwrapped.factors) {
    reduced = reduced.plus(Linear::of(symbol), reduce(factor));
    position = std::max(position, symbols[symbol].position);
  }
  if (reduced.factors.empty()) return reduced;
  const auto [entry, is_new] = remainders_.try_emplace({reduced, modulus}, static_cast<Symbol>(symbols.size()));
  if (is_new) symbols.push_back({Type::integer, position, 0, modulus, reduced});
  return Linear::of(entry->second);
}

// Bounds on multiples of one sum must share a chain. So the first factor is made 1; or, among integers, the factors
// are made whole with no common divisor, and the bound is rounded.
Predicate TheoryTables::predicate(const Inequality& inequality) {
  const auto& [left, is_strict] = inequality;
  if (left.factors.empty()) return diagrams.constant(is_strict ? left.constant < 0 : left.constant <= 0);
  const Rational first = left.factors.begin()->second;
  if (first < 0) return ~predicate(inequality.negated());

  Inequality normal{left.times(1 / first), is_strict};
  if (has_only_integers(left)) {
    normal.left = normal.left.times(Linear{normal.left.factors}.common_denominator());
    normal.left.constant = is_strict ? round_down(normal.left.constant) + 1 : round_up(normal.left.constant);
    normal.is_strict = false;
  }
  return diagrams.holds(find_test(normal));
}

Test TheoryTables::find_test(const Inequality& normal) {
  const auto& factors = normal.left.factors;
  const auto [entry, is_new] = chains_.try_emplace(factors);
  if (is_new) {
    std::uint32_t position = 0;
    for (const auto& factor : factors) position = std::max(position, symbols[factor.first].position);
    entry->second = diagrams.add_chain(position);
  }
  const auto is_tighter = [](const Inequality& a, const Inequality& b) {
    return std::tie(a.left.constant, a.is_strict) > std::tie(b.left.constant, b.is_strict);
  };
  const std::vector<Test>& chain = diagrams.tests_of(entry->second);
  const auto place =
      std::ranges::partition_point(chain, [&](Test test) { return is_tighter(*tests[test].bound, normal); });
  if (place != chain.end() && !is_tighter(normal, *tests[*place].bound)) return *place;

  const Test test = diagrams.add_test(entry->second, static_cast<std::size_t>(place - chain.begin()));
  const bool is_plain = factors.size() == 1 && symbols[factors.begin()->first].modulus == 0;
  has_only_plain_tests &= is_plain;
  tests.push_back({unknowns_of(normal.left), entry->second, is_plain, normal});
  return test;
}

Predicate TheoryTables::predicate(const Cube& cube) {
  Predicate all = diagrams.constant(true);
  for (const auto [test, holds] : cube) all &= holds ? diagrams.holds(test) : ~diagrams.holds(test);
  return all;
}

Inequality TheoryTables::inequality(Literal literal) const {
  const Inequality& bound = *tests[literal.test].bound;
  Inequality result = literal.holds ? bound : bound.negated();
  if (result.is_strict && has_only_integers(result.left)) {
    result.left.constant += 1;
    result.is_strict = false;
  }
  return result;
}

void TheoryTables::extend(Cube& cube, Literal literal) const {
  if (!literal.holds && !cube.empty() && tests[cube.back().test].chain == tests[literal.test].chain) cube.pop_back();
  cube.push_back(literal);
}

}  // namespace warrant::analysis
