#pragma once
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <warrant/links/graph.hpp>

#include "common/environment.hpp"

namespace warrant::test {

inline LinkGraph make_graph(const std::vector<Item>& items, const std::vector<Link>& links = {}) {
  LinkGraph graph;
  for (const Item& item : items) graph.add(item).value();
  for (const Link& link : links) graph.add(link).value();
  return graph;
}

inline std::string numbered(std::string_view prefix, std::size_t number) {
  return std::string(prefix) + std::to_string(number);
}

/// R0, from which R1 derives, and so on.
inline LinkGraph make_chain(std::size_t length) {
  LinkGraph graph;
  for (std::size_t index = 0; index < length; ++index) {
    graph.add(Item{numbered("R", index)}).value();
    if (index > 0) graph.add(Link{LinkType::derive, numbered("R", index), numbered("R", index - 1)}).value();
  }
  return graph;
}

/// Changes an item of the graph.
template <class Edit>
void edit_item(LinkGraph& graph, std::string_view id, Edit edit) {
  Item item = graph.item(graph.at(id));
  edit(item);
  graph.update(item).value();
}

inline void set_text(LinkGraph& graph, std::string_view id, const std::string& text) {
  edit_item(graph, id, [&](Item& item) { item.text = text; });
}

inline Json json_of(const std::string& text) { return parse_json(Source("test.json", text)).value(); }

inline std::vector<std::string> codes_of(const Diagnostics& diagnostics) {
  std::vector<std::string> codes;
  codes.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) codes.push_back(diagnostic.code);
  return codes;
}

}  // namespace warrant::test
