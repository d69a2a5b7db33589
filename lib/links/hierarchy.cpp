#include <numeric>

#include <boost/graph/strong_components.hpp>

#include <warrant/links/hierarchy.hpp>

#include "links/boost_view.hpp"

namespace warrant {

Hierarchy::Hierarchy(const LinkGraph& graph, LinkTypes types) : group_of_(graph.id_count()) {
  const std::uint32_t count =
      boost::strong_components(boost_view::View{&graph, types}, group_of_.data(),
                               boost::vertex_index_map(boost::typed_identity_property_map<ItemIndex>()));

  // Tarjan's algorithm numbers a parent's group before its children's.
  starts_.resize(std::size_t{count} + 1);
  for (std::uint32_t& group : group_of_) {
    group = count - 1 - group;
    ++starts_[group];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  members_.resize(group_of_.size());
  cyclic_.resize(count);
  for (auto item = static_cast<ItemIndex>(group_of_.size()); item-- > 0;) {
    const std::uint32_t group = group_of_[item];
    members_[--starts_[group]] = item;
    for (const LinkEdge edge : graph.outgoing(item)) {
      if (types.contains(edge.type) && group_of_[edge.to] == group) cyclic_[group] = true;
    }
  }
}

}  // namespace warrant
