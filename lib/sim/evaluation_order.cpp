#include <algorithm>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>

#include "sim/equations.hpp"

namespace warrant {
namespace {

/// Its vertices are the nodes of the expression graph, so that signals which share an expression share its edges.
using Dependencies = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                        boost::no_property, std::uint32_t, std::uint32_t>;

Dependencies dependencies_of(const Equations& equations) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  const auto size = static_cast<std::uint32_t>(equations.graph.size());
  for (std::uint32_t index = 0; index < size; ++index) {
    const Node& node = equations.graph[Expr{index}];
    for (const Expr operand : node.operands()) edges.emplace_back(index, operand.index);
    if (node.op != Op::variable) continue;
    // What a state reads to start with, it reads in the first step; what it reads to move on, it does not.
    const Signal& signal = equations.signals[node.reference];
    for (const Expr read : {signal.value, signal.length}) {
      if (read) edges.emplace_back(index, read.index);
    }
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), size};
}

struct Search {
  const Equations& equations;
  std::vector<std::size_t> order;
  std::vector<std::uint32_t> path;

  [[noreturn]] void fail_on_loop(std::uint32_t entry) const {
    constexpr std::size_t most_names = 20;
    std::vector<std::string> names;
    Location where;
    for (auto at = std::ranges::find(path, entry); at != path.end(); ++at) {
      if (equations.graph[Expr{*at}].op != Op::variable) continue;
      const Signal& signal = equations[Expr{*at}];
      if (names.empty()) where = signal.where;
      if (names.empty() || names.back() != signal.path) names.push_back(signal.path);
    }
    if (names.size() > most_names) {
      names.resize(most_names);
      names.emplace_back("...");
    }
    fail("algebraic-loop", "an algebraic loop: " + join(names, " needs ") + " needs " + names.front(), where,
         "put a state or a delay into the loop");
  }
};

struct Visitor : boost::default_dfs_visitor {
  Search* search;

  void discover_vertex(std::uint32_t node, const Dependencies&) const { search->path.push_back(node); }
  void back_edge(Dependencies::edge_descriptor edge, const Dependencies& graph) const {
    search->fail_on_loop(boost::target(edge, graph));
  }
  void finish_vertex(std::uint32_t node, const Dependencies&) const {
    search->path.pop_back();
    const Node& finished = search->equations.graph[Expr{node}];
    if (finished.op == Op::variable) search->order.push_back(finished.reference);
  }
};

}  // namespace

std::vector<std::size_t> evaluation_order(const Equations& equations) {
  Search search{equations};
  boost::depth_first_search(dependencies_of(equations), boost::visitor(Visitor{{}, &search}));
  return std::move(search.order);
}

}  // namespace warrant
