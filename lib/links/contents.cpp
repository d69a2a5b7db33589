#include <warrant/links/contents.hpp>

#include "links/naming.hpp"

namespace warrant {
namespace {

void write_notes(JsonWriter& json, const Attributes& attributes, const Location& where) {
  json.key("attributes").objects(attributes, [&](const Attribute& attribute) {
    json.field("name", attribute.name).field("value", attribute.value);
  });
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

void write_fields(JsonWriter& json, const GraphContents& contents) {
  json.key("items").objects(contents.items, [&](const Item& item) {
    json.field("id", item.id).field("kind", name_of(item.kind)).field("title", item.title).field("text", item.text);
    json.field("formal", item.formal)
        .field("set", item.set)
        .field("parent", item.parent)
        .field("variant", item.variant);
    write_notes(json, item.attributes, item.where);
  });
  json.key("links").objects(contents.links, [&](const Link& link) {
    write_link_fields(json, link);
    write_notes(json, link.attributes, link.where);
  });
}

}  // namespace warrant
