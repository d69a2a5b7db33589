#pragma once
#include <cstddef>
#include <iterator>
#include <utility>

#include <boost/graph/graph_traits.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>

#include <warrant/links/graph.hpp>

namespace warrant::boost_view {

/// Some of the links of a LinkGraph as a graph for Boost's algorithms, with nothing copied.
struct View {
  class OutEdge : public boost::iterator_facade<OutEdge, LinkIndex, std::forward_iterator_tag, LinkIndex> {
   public:
    OutEdge() = default;
    OutEdge(LinkGraph::Edges edges, LinkTypes types) : edges_(edges), types_(types) { skip_other_types(); }

    LinkIndex dereference() const { return (*edges_).index; }
    bool equal(const OutEdge& other) const { return edges_ == other.edges_; }
    void increment() {
      ++edges_;
      skip_other_types();
    }

   private:
    void skip_other_types() {
      while (!edges_.empty() && !types_.contains((*edges_).type)) ++edges_;
    }

    LinkGraph::Edges edges_;
    LinkTypes types_;
  };

  struct traversal_category : boost::incidence_graph_tag, boost::vertex_list_graph_tag {};
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::allow_parallel_edge_tag;
  using vertex_descriptor = ItemIndex;
  using edge_descriptor = LinkIndex;
  using vertex_iterator = boost::counting_iterator<ItemIndex>;
  using out_edge_iterator = OutEdge;
  using vertices_size_type = std::size_t;
  using degree_size_type = std::size_t;

  static ItemIndex null_vertex() { return UINT32_MAX; }

  const LinkGraph* graph;
  LinkTypes types;
  bool reversed = false;  ///< Whether edges run against the links.
};

inline std::size_t num_vertices(const View& view) { return view.graph->id_count(); }

inline std::pair<View::vertex_iterator, View::vertex_iterator> vertices(const View& view) {
  return {ItemIndex{0}, static_cast<ItemIndex>(num_vertices(view))};
}

inline std::pair<View::OutEdge, View::OutEdge> out_edges(ItemIndex item, const View& view) {
  return {{view.reversed ? view.graph->incoming(item) : view.graph->outgoing(item), view.types}, {}};
}

inline std::size_t out_degree(ItemIndex item, const View& view) {
  const auto [first, last] = out_edges(item, view);
  return static_cast<std::size_t>(std::distance(first, last));
}

inline ItemIndex source(LinkIndex link, const View& view) {
  return view.reversed ? view.graph->edge(link).to : view.graph->edge(link).from;
}

inline ItemIndex target(LinkIndex link, const View& view) {
  return view.reversed ? view.graph->edge(link).from : view.graph->edge(link).to;
}

}  // namespace warrant::boost_view
