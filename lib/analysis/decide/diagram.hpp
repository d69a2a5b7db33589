#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/decide/budget.hpp"

namespace warrant::analysis {

class Diagrams;

/// A question with the answer yes or no: a flag, or a bound on a number.
using Test = std::uint32_t;

/// A Boolean function of tests.
struct Predicate {
  Diagrams* diagrams = nullptr;
  std::uint32_t node = 0;

  [[nodiscard]] bool is_false() const { return node == 0; }
  [[nodiscard]] bool is_true() const { return node == 1; }
  [[nodiscard]] bool is_constant() const { return node <= 1; }

  /// The first test, and what remains if it holds or not. @pre It is not constant.
  [[nodiscard]] Test test() const;
  [[nodiscard]] Predicate high() const;
  [[nodiscard]] Predicate low() const;

  [[nodiscard]] Predicate choose(Predicate if_true, Predicate if_false) const;
  Predicate operator~() const { return choose({diagrams, 0}, {diagrams, 1}); }
  Predicate operator&(Predicate other) const { return choose(other, {diagrams, 0}); }
  Predicate operator|(Predicate other) const { return choose({diagrams, 1}, other); }
  Predicate operator^(Predicate other) const { return choose(~other, other); }
  Predicate& operator&=(Predicate other) { return *this = *this & other; }
  Predicate& operator|=(Predicate other) { return *this = *this | other; }
  friend bool operator==(Predicate, Predicate) = default;
};

/// Reduced, ordered decision diagrams. Tests come in chains in which each implies the later ones, as x <= 1 implies
/// x <= 2, and no path contradicts a chain. Nodes are never freed. Recursion is as deep as there are tests.
/// Whatever adds a node or a test may throw Undecided.
class Diagrams {
 public:
  using Chain = std::uint32_t;

  explicit Diagrams(const Budget& budget);
  Diagrams(const Diagrams&) = delete;
  Diagrams& operator=(const Diagrams&) = delete;

  /// A chain that is tested after those with a lower or equal `position`.
  Chain add_chain(std::uint32_t position);

  /// A test with `rank` others before it in its chain. Tests are numbered from 0.
  Test add_test(Chain chain, std::size_t rank = 0);

  [[nodiscard]] const std::vector<Test>& tests_of(Chain chain) const { return chains_[chain].tests; }
  [[nodiscard]] std::uint64_t level(Test test) const { return levels_[test]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t test_count() const { return levels_.size(); }
  [[nodiscard]] const Budget& budget() const { return *budget_; }

  Predicate constant(bool truth) { return {this, truth ? 1U : 0U}; }
  Predicate holds(Test test) { return {this, make(test, 1, 0)}; }

  /// `predicate` with `replacement(test)` in place of each test.
  static Predicate compose(Predicate predicate, const std::function<Predicate(Test)>& replacement);

  /// True where some outcome of the chosen tests makes `predicate` true. @pre Chains are chosen whole.
  Predicate exists(Predicate predicate, const std::function<bool(Test)>& is_chosen);

  [[nodiscard]] std::vector<Test> support(Predicate predicate) const;

 private:
  friend struct Predicate;

  struct Node {
    Test test;
    std::uint32_t high;
    std::uint32_t low;
  };
  struct Choice {
    std::uint32_t condition = 0;
    std::uint32_t if_true = 0;
    std::uint32_t if_false = 0;
    std::uint32_t result = 0;
  };
  struct ChainTests {
    std::uint64_t first_level;
    std::vector<Test> tests;
  };

  std::uint32_t choose(std::uint32_t condition, std::uint32_t if_true, std::uint32_t if_false);
  std::uint32_t make(Test test, std::uint32_t high, std::uint32_t low);
  [[nodiscard]] std::uint64_t level_of_node(std::uint32_t node) const;
  [[nodiscard]] std::uint32_t where_true(std::uint32_t node, Test test) const;
  [[nodiscard]] std::uint32_t where_false(std::uint32_t node, Test test) const;
  std::uint32_t& slot_of(const Node& node);
  void grow();

  const Budget* budget_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> table_;  ///< Open addressing over nodes_; at most half full.
  std::vector<Choice> choices_;       ///< Recent results.
  std::vector<std::uint64_t> levels_;
  std::vector<ChainTests> chains_;
  std::uint32_t work_ = 0;
};

inline Test Predicate::test() const { return diagrams->nodes_[node].test; }
inline Predicate Predicate::high() const { return {diagrams, diagrams->nodes_[node].high}; }
inline Predicate Predicate::low() const { return {diagrams, diagrams->nodes_[node].low}; }

inline Predicate Predicate::choose(Predicate if_true, Predicate if_false) const {
  return {diagrams, diagrams->choose(node, if_true.node, if_false.node)};
}

}  // namespace warrant::analysis
