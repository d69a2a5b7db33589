#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <warrant/links/graph.hpp>

namespace warrant {

/// The ids of a graph in groups, children before their parents. Ids that lie on cycles through each other share a
/// group; every other id has one to itself.
class Hierarchy {
 public:
  explicit Hierarchy(const LinkGraph& graph, LinkTypes types = child_links);

  [[nodiscard]] std::uint32_t group_count() const { return static_cast<std::uint32_t>(cyclic_.size()); }
  [[nodiscard]] std::uint32_t group_of(ItemIndex index) const { return group_of_[index]; }
  [[nodiscard]] bool is_cyclic(std::uint32_t group) const { return cyclic_[group]; }
  [[nodiscard]] std::span<const ItemIndex> members(std::uint32_t group) const {
    return std::span(members_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
  }

 private:
  std::vector<std::uint32_t> group_of_;
  std::vector<std::uint32_t> starts_;
  std::vector<ItemIndex> members_;
  std::vector<bool> cyclic_;
};

}  // namespace warrant
