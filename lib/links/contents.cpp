#include <warrant/links/contents.hpp>

#include "links/naming.hpp"

namespace warrant {
namespace {

void write_notes(JsonWriter& json, const Attributes& attributes, const Location& where) {
  if (!attributes.empty()) {
    json.key("attributes").objects(attributes, [&](const Attribute& attribute) {
      json.field("name", attribute.name).field("value", attribute.value);
    });
  }
  json.field("file", where.file).field("line", where.line).field("column", where.column);
}

}  // namespace

GraphContents contents_of(const LinkGraph& graph) {
  GraphContents contents;
  for (const ItemIndex item : graph.items()) contents.items.push_back(graph.item(item));
  contents.items.insert(contents.items.end(), graph.duplicates().begin(), graph.duplicates().end());
  for (const LinkEdge& edge : graph.links()) contents.links.push_back(graph.link(edge.index));
  return contents;
}

void write_fields(JsonWriter& json, const Item& item) {
  const auto write_if_filled = [&](std::string_view name, const std::string& text) {
    if (!text.empty()) json.field(name, text);
  };
  json.field("id", item.id).field("kind", name_of(item.kind)).field("text", item.text);
  write_if_filled("title", item.title);
  write_if_filled("formal", item.formal);
  write_if_filled("set", item.set);
  write_if_filled("parent", item.parent);
  write_if_filled("variant", item.variant);
  write_notes(json, item.attributes, item.where);
}

void write_fields(JsonWriter& json, const Link& link) {
  write_link_fields(json, link);
  write_notes(json, link.attributes, link.where);
}

void write_fields(JsonWriter& json, const GraphContents& contents) {
  json.key("items").objects(contents.items, [&](const Item& item) { write_fields(json, item); });
  json.key("links").objects(contents.links, [&](const Link& link) { write_fields(json, link); });
}

}  // namespace warrant
