#pragma once
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant {

/// All that a graph holds, as it was added. Items that repeat an id come last.
struct GraphContents {
  std::vector<Item> items;
  std::vector<Link> links;
};

[[nodiscard]] GraphContents contents_of(const LinkGraph& graph);

/// `id`, `kind` and `text`, the other fields unless they are empty, and the place as `file`, `line` and `column`.
void write_fields(JsonWriter& json, const Item& item);

/// `type`, `from` and `to`, then as for an item.
void write_fields(JsonWriter& json, const Link& link);

/// `items` and `links`.
void write_fields(JsonWriter& json, const GraphContents& contents);

}  // namespace warrant
