#include "analysis/decide/diagram.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <warrant/analysis/analyze.hpp>

#include "analysis/decide/node_map.hpp"

namespace warrant::analysis {
namespace {

// A level is a position, the number of a chain and a rank in that chain, from the high bits down.
constexpr unsigned rank_bits = 16;
static_assert(max_analysis_tests < 1U << rank_bits);

constexpr std::size_t first_table_size = 1024;
constexpr std::size_t most_choices = std::size_t{1} << 20U;
constexpr std::uint32_t work_between_checks = 8192;

std::size_t mix(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  const std::uint64_t sum = a * 0x9e3779b97f4a7c15U + b * 0xc2b2ae3d27d4eb4fU + c * 0x165667b19e3779f9U;
  return ((sum ^ (sum >> 29U)) * 0xbf58476d1ce4e5b9U) >> 36U;
}

/// Rebuilds a diagram from its leaves. `rule(node, rewrite)` gives what a node becomes, and is asked once for each.
template <class Rule>
class Rewriter {
 public:
  explicit Rewriter(Rule rule) : rule_(rule) {}

  Predicate operator()(Predicate predicate) {
    if (predicate.is_constant()) return predicate;
    if (const auto found = done_.find(predicate.node)) return {predicate.diagrams, *found};
    const Predicate result = rule_(predicate, *this);
    done_.add(predicate.node, result.node);
    return result;
  }

 private:
  Rule rule_;
  NodeMap done_;
};

}  // namespace

Diagrams::Diagrams(const Budget& budget)
    : budget_(&budget), nodes_(2), table_(first_table_size), choices_(first_table_size) {}

Diagrams::Chain Diagrams::add_chain(std::uint32_t position) {
  const auto chain = static_cast<Chain>(chains_.size());
  chains_.push_back({(std::uint64_t{position} << 40U) | (std::uint64_t{chain} << rank_bits)});
  return chain;
}

Test Diagrams::add_test(Chain chain, std::size_t rank) {
  if (levels_.size() == max_analysis_tests) {
    throw Undecided(fmt::format("it needs more than {} flags and comparisons", max_analysis_tests));
  }
  const auto test = static_cast<Test>(levels_.size());
  levels_.emplace_back();
  auto& [first_level, tests] = chains_[chain];
  tests.insert(tests.begin() + static_cast<std::ptrdiff_t>(rank), test);
  for (std::size_t later = rank; later < tests.size(); ++later) levels_[tests[later]] = first_level + later;
  return test;
}

std::uint64_t Diagrams::level_of_node(std::uint32_t node) const {
  return node <= 1 ? std::numeric_limits<std::uint64_t>::max() : levels_[nodes_[node].test];
}

std::uint32_t Diagrams::where_true(std::uint32_t node, Test test) const {
  return level_of_node(node) >> rank_bits == levels_[test] >> rank_bits ? nodes_[node].high : node;
}

std::uint32_t Diagrams::where_false(std::uint32_t node, Test test) const {
  return node > 1 && nodes_[node].test == test ? nodes_[node].low : node;
}

std::uint32_t Diagrams::choose(std::uint32_t condition, std::uint32_t if_true, std::uint32_t if_false) {
  if (condition <= 1) return condition == 1 ? if_true : if_false;
  if (if_true == condition) if_true = 1;
  if (if_false == condition) if_false = 0;
  if (if_true == if_false) return if_true;
  if (if_true == 1 && if_false == 0) return condition;

  const std::size_t hash = mix(condition, if_true, if_false);
  const Choice& known = choices_[hash & (choices_.size() - 1)];
  if (known.condition == condition && known.if_true == if_true && known.if_false == if_false) return known.result;
  if (++work_ % work_between_checks == 0) budget_->check();

  std::uint32_t top = level_of_node(if_true) < level_of_node(condition) ? if_true : condition;
  if (level_of_node(if_false) < level_of_node(top)) top = if_false;
  const Test test = nodes_[top].test;
  const std::uint32_t high = choose(where_true(condition, test), where_true(if_true, test), where_true(if_false, test));
  const std::uint32_t low =
      choose(where_false(condition, test), where_false(if_true, test), where_false(if_false, test));
  const std::uint32_t result = make(test, high, low);
  choices_[hash & (choices_.size() - 1)] = {condition, if_true, if_false, result};
  return result;
}

std::uint32_t Diagrams::make(Test test, std::uint32_t high, std::uint32_t low) {
  if (where_true(low, test) == high) return low;
  std::uint32_t& slot = slot_of({test, high, low});
  if (slot != 0) return slot;
  if (nodes_.size() == max_analysis_nodes) {
    throw Undecided(fmt::format("it needs more than {} nodes of decision diagrams", max_analysis_nodes));
  }
  const auto node = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({test, high, low});
  slot = node;
  if (2 * nodes_.size() > table_.size()) grow();
  return node;
}

std::uint32_t& Diagrams::slot_of(const Node& node) {
  for (std::size_t index = mix(node.test, node.high, node.low);; ++index) {
    std::uint32_t& slot = table_[index & (table_.size() - 1)];
    const Node& held = nodes_[slot];
    if (slot == 0 || (held.test == node.test && held.high == node.high && held.low == node.low)) return slot;
  }
}

void Diagrams::grow() {
  table_.assign(2 * table_.size(), 0);
  for (std::uint32_t node = 2; node < nodes_.size(); ++node) slot_of(nodes_[node]) = node;
  choices_.resize(std::min(table_.size(), most_choices));
}

Predicate Diagrams::compose(Predicate predicate, const std::function<Predicate(Test)>& replacement) {
  return Rewriter([&](Predicate node, auto& rewrite) -> Predicate {
    const Predicate condition = replacement(node.test());
    if (condition.is_constant()) return rewrite(condition.is_true() ? node.high() : node.low());
    const Predicate high = rewrite(node.high());
    return condition.choose(high, rewrite(node.low()));
  })(predicate);
}

Predicate Diagrams::exists(Predicate predicate, const std::function<bool(Test)>& is_chosen) {
  return Rewriter([&](Predicate node, auto& rewrite) -> Predicate {
    const Predicate high = rewrite(node.high());
    if (is_chosen(node.test())) return high.is_true() ? high : high | rewrite(node.low());
    return {this, make(node.test(), high.node, rewrite(node.low()).node)};
  })(predicate);
}

std::vector<Test> Diagrams::support(Predicate predicate) const {
  std::vector<bool> is_used(levels_.size());
  NodeMap seen;
  std::vector<Test> tests;
  std::vector<std::uint32_t> pending{predicate.node};
  while (!pending.empty()) {
    const std::uint32_t index = pending.back();
    pending.pop_back();
    if (index <= 1 || seen.find(index)) continue;
    seen.add(index, index);
    const Node& node = nodes_[index];
    if (!is_used[node.test]) tests.push_back(node.test);
    is_used[node.test] = true;
    pending.insert(pending.end(), {node.high, node.low});
  }
  return tests;
}

}  // namespace warrant::analysis
