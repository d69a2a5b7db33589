#include <algorithm>

#include <fmt/core.h>

#include <warrant/links/graph.hpp>

#include "links/naming.hpp"

namespace warrant {
namespace {

/// Makes sure that one more element can be appended without failing, so that parallel arrays stay in step.
/// Growing fourfold saves copies, and costs no memory until the pages are used.
template <class Element>
void make_room(std::vector<Element>& elements) {
  if (elements.size() >= max_link_graph_entries) {
    fail("too-large", fmt::format("a link graph holds at most {} ids, links or attributes", max_link_graph_entries));
  }
  if (elements.size() == elements.capacity()) elements.reserve(4 * elements.size() + 16);
}

std::uint32_t clamp_position(std::size_t position) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(position, UINT32_MAX));
}

}  // namespace

ItemIndex LinkGraph::intern(std::string_view id) {
  make_room(vertices_);
  make_room(contents_);
  const ItemIndex index = ids_.intern(id);
  if (index == vertices_.size()) {
    vertices_.emplace_back();
    contents_.emplace_back();
  }
  return index;
}

std::uint32_t LinkGraph::store_label(std::string_view name, std::uint32_t likely) {
  if (name.empty()) return none;
  return likely < labels_.size() && name == labels_[likely] ? likely : labels_.intern(name);
}

LinkGraph::Slice LinkGraph::store_text(std::string_view text, Slice present) {
  if (text == view(present)) return present;
  if (text.size() > max_link_graph_text_bytes - text_.size()) {
    fail("too-large", fmt::format("a link graph holds at most {} bytes of text", max_link_graph_text_bytes));
  }
  const Slice slice{static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(text.size())};
  if (text_.size() + text.size() > text_.capacity()) text_.reserve(4 * text_.size() + text.size());
  text_ += text;
  return slice;
}

LinkGraph::Notes LinkGraph::store_notes(const Attributes& attributes, const Location& where, std::string_view name) {
  const Slice stored{static_cast<std::uint32_t>(attributes_.size()), static_cast<std::uint32_t>(attributes.size())};
  for (const Attribute& attribute : attributes) {
    make_room(attributes_);
    attributes_.push_back({store_label(attribute.name), store_text(attribute.value, {})});
  }
  last_file_ = store_label(where.file, last_file_);
  return {stored, store_label(name), last_file_, clamp_position(where.line), clamp_position(where.column)};
}

LinkIndex LinkGraph::connect(LinkType type, ItemIndex from, ItemIndex to, const Notes& notes) {
  make_room(arcs_);
  make_room(link_notes_);
  const auto index = static_cast<LinkIndex>(arcs_.size());
  arcs_.push_back({.from = from, .to = to, .type = type});
  link_notes_.push_back(notes);
  const auto append = [&](Vertex& vertex, Side side) {
    (vertex.last[side] == none ? vertex.first[side] : arcs_[vertex.last[side]].next[side]) = index;
    vertex.last[side] = index;
  };
  append(vertices_[from], leaving);
  append(vertices_[to], arriving);
  return index;
}

void LinkGraph::define(ItemIndex index, const Item& item) {
  const Contents before = contents_[index];
  Contents contents{.title = store_text(item.title, before.title),
                    .text = store_text(item.text, before.text),
                    .formal = store_text(item.formal, before.formal),
                    .set = store_label(item.set),
                    .variant = store_label(item.variant),
                    .position = before.position,
                    .notes = store_notes(item.attributes, item.where)};
  make_room(order_);
  if (!item.parent.empty()) {
    Notes place = contents.notes;
    place.attributes = {};
    const ItemIndex parent = intern(item.parent);
    const bool stays = before.nesting != none && arcs_[before.nesting].to == parent;
    contents.nesting = stays ? before.nesting : connect(LinkType::nest, index, parent, place);
    link_notes_[contents.nesting] = place;
  }

  // Nothing below can fail.
  if (before.nesting != none && before.nesting != contents.nesting) arcs_[before.nesting].removed = true;
  if (!exists(index)) {
    contents.position = static_cast<std::uint32_t>(order_.size());
    order_.push_back(index);
  }
  contents_[index] = contents;
  vertices_[index].kind = item.kind;
  vertices_[index].exists = true;
}

Result<> LinkGraph::add(const Item& item) {
  return attempt([&] {
    if (item.id.empty()) fail("missing-id", fmt::format("this {} has no id", name_of(item.kind)), item.where);
    ++revision_.count;
    const ItemIndex index = intern(item.id);
    if (exists(index)) {
      duplicates_.push_back(item);
    } else {
      define(index, item);
    }
  });
}

Result<> LinkGraph::add(const Link& link) {
  return attempt([&] {
    if (link.from.empty() || link.to.empty()) {
      fail("missing-id", fmt::format("the {} lacks an end", link_phrase(link)), link.where);
    }
    if (link.type == LinkType::nest) {
      fail("nest-link", "nesting cannot be added as a link", link.where, "set the item's parent instead");
    }
    ++revision_.count;
    const ItemIndex from = intern(link.from);
    const ItemIndex to = intern(link.to);
    connect(link.type, from, to, store_notes(link.attributes, link.where, link.label));
  });
}

Result<> LinkGraph::update(const Item& item) {
  return attempt([&] {
    const ItemIndex index = at(item.id);
    ++revision_.count;
    define(index, item);
    std::erase_if(duplicates_, [&](const Item& duplicate) { return duplicate.id == id(index); });
  });
}

Result<> LinkGraph::update(const Link& link) {
  return attempt([&] {
    const std::vector<LinkEdge> edges = matching(link);
    ++revision_.count;
    link_notes_[edges.front().index] = store_notes(link.attributes, link.where, link.label);
    for (const LinkEdge& repeated : std::span(edges).subspan(1)) arcs_[repeated.index].removed = true;
  });
}

Result<> LinkGraph::remove_item(std::string_view id) {
  return attempt([&] {
    const ItemIndex index = at(id);
    ++revision_.count;
    Contents& contents = contents_[index];
    if (contents.nesting != none) arcs_[contents.nesting].removed = true;
    order_[contents.position] = none;
    contents = {};
    vertices_[index].kind = ItemKind::informational;
    vertices_[index].exists = false;
    std::erase_if(duplicates_, [&](const Item& duplicate) { return duplicate.id == ids_[index]; });
  });
}

Result<> LinkGraph::remove_link(const Link& link) {
  return attempt([&] {
    for (const LinkEdge& found : matching(link)) arcs_[found.index].removed = true;
    ++revision_.count;
  });
}

std::vector<LinkEdge> LinkGraph::matching(const Link& link) const {
  const auto from = find_id(link.from);
  const auto to = find_id(link.to);
  std::vector<LinkEdge> edges;
  if (from && to && link.type != LinkType::nest) edges = links_between(*from, *to, link.type);
  if (link.type == LinkType::other) {
    std::erase_if(edges, [&](const LinkEdge& found) { return link_label(found.index) != link.label; });
  }
  if (edges.empty()) fail("unknown-link", fmt::format("there is no {}", link_phrase(link)), link.where);
  return edges;
}

std::optional<ItemIndex> LinkGraph::find(std::string_view id) const {
  const auto index = find_id(id);
  return index && exists(*index) ? index : std::nullopt;
}

ItemIndex LinkGraph::at(std::string_view id) const {
  const auto index = find(id);
  if (!index) fail("unknown-item", fmt::format("there is no item '{}'", id), {}, IdHints(*this).hint_for(id));
  return *index;
}

std::vector<ItemIndex> LinkGraph::items() const {
  std::vector<ItemIndex> present = order_;
  std::erase(present, none);
  return present;
}

std::vector<LinkEdge> LinkGraph::links(LinkTypes types) const {
  std::vector<LinkEdge> edges;
  for (LinkIndex index = 0; index < arcs_.size(); ++index) {
    if (!arcs_[index].removed && types.contains(arcs_[index].type)) edges.push_back(edge(index));
  }
  return edges;
}

LinkGraph::Edges LinkGraph::shorter_side(ItemIndex from, ItemIndex to) const {
  // The links that leave an item are usually few and were added together, so they are the cheaper ones to read.
  constexpr int head_start = 8;
  Edges left = outgoing(from);
  for (int step = 0; step < head_start && !left.empty(); ++step) ++left;
  if (left.empty()) return outgoing(from);
  for (Edges right = incoming(to); !left.empty() && !right.empty(); ++right) ++left;
  return left.empty() ? outgoing(from) : incoming(to);
}

std::vector<LinkEdge> LinkGraph::links_between(ItemIndex from, ItemIndex to, LinkType type) const {
  std::vector<LinkEdge> edges;
  for (const LinkEdge candidate : shorter_side(from, to)) {
    if (candidate.from == from && candidate.to == to && candidate.type == type) edges.push_back(candidate);
  }
  return edges;
}

Location LinkGraph::locate(const Notes& notes) const {
  return {std::string(label(notes.file)), notes.line, notes.column};
}

Attributes LinkGraph::attributes_of(const Notes& notes) const {
  Attributes attributes;
  attributes.reserve(notes.attributes.size);
  for (const auto& stored : std::span(attributes_).subspan(notes.attributes.begin, notes.attributes.size)) {
    attributes.push_back({std::string(label(stored.name)), std::string(view(stored.value))});
  }
  return attributes;
}

std::string LinkGraph::attribute(ItemIndex index, std::string_view name) const {
  const Slice slice = contents_[index].notes.attributes;
  std::string values;
  for (const auto& stored : std::span(attributes_).subspan(slice.begin, slice.size)) {
    if (label(stored.name) != name) continue;
    if (!values.empty()) values += '\n';
    values += view(stored.value);
  }
  return values;
}

std::vector<bool> LinkGraph::links_with_attribute(std::string_view name) const {
  std::vector<bool> mask(arcs_.size());
  const auto wanted = labels_.find(name);
  for (LinkIndex index = 0; wanted && index < arcs_.size(); ++index) {
    const Slice slice = link_notes_[index].attributes;
    mask[index] = std::ranges::count(std::span(attributes_).subspan(slice.begin, slice.size), *wanted,
                                     &StoredAttribute::name) != 0;
  }
  return mask;
}

Item LinkGraph::item(ItemIndex index) const {
  const Contents& contents = contents_[index];
  return {.id = std::string(id(index)),
          .kind = kind(index),
          .title = std::string(title(index)),
          .text = std::string(text(index)),
          .formal = std::string(formal(index)),
          .attributes = attributes_of(contents.notes),
          .set = std::string(set(index)),
          .parent = contents.nesting == none ? std::string() : std::string(id(arcs_[contents.nesting].to)),
          .variant = std::string(variant(index)),
          .where = where(index)};
}

Link LinkGraph::link(LinkIndex index) const {
  const Arc& arc = arcs_[index];
  return {.type = arc.type,
          .from = std::string(id(arc.from)),
          .to = std::string(id(arc.to)),
          .label = std::string(link_label(index)),
          .attributes = attributes_of(link_notes_[index]),
          .where = locate(link_notes_[index])};
}

}  // namespace warrant
