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

void write_fields(JsonWriter& json, const GraphContents& contents);

}  // namespace warrant
