#include "analysis/decide/projection.hpp"

#include <algorithm>

#include "analysis/decide/node_map.hpp"
#include "analysis/decide/pairing.hpp"

namespace warrant::analysis {
namespace {

/// Walks down a diagram with the bounds on one unknown that the path has met, and projects them below the last.
class Eliminator {
 public:
  Eliminator(TheoryTables& tables, Symbol unknown, std::span<const Test> support)
      : tables_(&tables), unknown_(unknown) {
    for (const Test test : support) {
      if (is_about_unknown(test) && (!last_ || is_after(test, *last_))) last_ = test;
    }
  }

  Predicate eliminate(Predicate predicate) { return below(predicate, *visits_.try_emplace(Cube{}).first); }

 private:
  using Visits = std::map<Cube, NodeMap>;

  [[nodiscard]] bool is_about_unknown(Test test) const {
    return std::ranges::binary_search(tables_->tests[test].symbols, unknown_);
  }

  [[nodiscard]] bool is_after(Test a, Test b) const { return tables_->diagrams.level(a) > tables_->diagrams.level(b); }

  Predicate below(Predicate node, Visits::value_type& visit) {
    if (node.is_false()) return node;
    auto& [cube, results] = visit;
    if (const auto found = results.find(node.node)) return {node.diagrams, *found};
    Predicate result;
    if (node.is_true() || is_after(node.test(), *last_)) {
      result = node & projection(cube);
    } else if (is_about_unknown(node.test())) {
      result = along(node.high(), cube, {node.test(), true});
      if (!result.is_true()) result |= along(node.low(), cube, {node.test(), false});
    } else {
      const Predicate high = below(node.high(), visit);
      result = tables_->diagrams.holds(node.test()).choose(high, below(node.low(), visit));
    }
    results.add(node.node, result.node);
    return result;
  }

  Predicate along(Predicate node, Cube cube, Literal literal) {
    if (node.is_false()) return node;
    tables_->extend(cube, literal);
    const auto [visit, is_new] = visits_.try_emplace(std::move(cube));
    if (is_new) tables_->diagrams.budget().check();
    if (visits_.size() > most_cubes) throw Undecided("its arithmetic has too many cases");
    return below(node, *visit);
  }

  Predicate projection(const Cube& cube) {
    std::pair key(unknown_, cube);
    const auto known = tables_->projections.find(key);
    if (known != tables_->projections.end()) return known->second;
    std::vector<Inequality> bounds(cube.size());
    std::ranges::transform(cube, bounds.begin(), [&](Literal literal) { return tables_->inequality(literal); });
    const Predicate projected = project(*tables_, bounds, unknown_);
    tables_->projections.emplace(std::move(key), projected);
    return projected;
  }

  static constexpr std::size_t most_cubes = 500'000;

  TheoryTables* tables_;
  Symbol unknown_;
  std::optional<Test> last_;
  Visits visits_;
};

}  // namespace

Predicate eliminate_entangled(TheoryTables& tables, Predicate predicate, const SymbolFilter& filter) {
  for (;;) {
    const std::vector<Test> support = tables.diagrams.support(predicate);
    std::map<Symbol, std::size_t> entanglements;
    for (const Test test : support) {
      if (tables.tests[test].is_plain) continue;
      for (const Symbol symbol : tables.tests[test].symbols) {
        if (filter(symbol)) ++entanglements[symbol];
      }
    }
    if (entanglements.empty()) return predicate;
    // Reals go first, since an integer cannot be projected out of a bound that it shares with one.
    const auto cost = [&](const auto& entry) {
      return std::pair(tables.symbols[entry.first].type == Type::integer, entry.second);
    };
    predicate =
        Eliminator(tables, std::ranges::min_element(entanglements, {}, cost)->first, support).eliminate(predicate);
  }
}

}  // namespace warrant::analysis
