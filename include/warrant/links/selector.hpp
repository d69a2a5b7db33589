#pragma once
#include <string>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/json.hpp>

namespace warrant {

/// Chooses the items that meet every field given; within a list, one match is enough. In ids, sets and attribute
/// values, `*` stands for any run of characters.
struct ItemSelector {
  std::vector<std::string> ids;
  std::vector<std::string> sets;
  std::vector<ItemKind> kinds;
  std::vector<std::string> variants;  ///< That the item belongs to; "" for an item of no variant.
  Attributes attributes;              ///< All must match.

  /// Whether it chooses every item.
  [[nodiscard]] bool empty() const {
    return ids.empty() && sets.empty() && kinds.empty() && variants.empty() && attributes.empty();
  }
};

/// In the order of LinkGraph::items().
[[nodiscard]] std::vector<ItemIndex> select_items(const LinkGraph& graph, const ItemSelector& selector);

/// For each ItemIndex, whether it is chosen.
[[nodiscard]] std::vector<bool> selection_mask(const LinkGraph& graph, const ItemSelector& selector);

/// Such as "set SYS, kind requirement".
[[nodiscard]] std::string to_string(const ItemSelector& selector);

/// Reads `{"id", "set", "kind", "variant", "attributes": {}}`, where the first four are a string or a list of them.
/// A plain string names a set. Throws Failure.
[[nodiscard]] ItemSelector read_item_selector(const Json& json);

/// Reads the name of a link type, or a list of them. Throws Failure.
[[nodiscard]] LinkTypes read_link_types(const Json& json);

}  // namespace warrant
