#pragma once
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/item.hpp>
#include <warrant/links/name_table.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The most ids, links or attributes, and the most bytes of text, that a graph takes in over its life.
inline constexpr std::size_t max_link_graph_entries = 1'000'000'000;
inline constexpr std::size_t max_link_graph_text_bytes = 4'000'000'000;

/// The number of an id that an item has or a link names, below LinkGraph::id_count(). No edit changes it.
using ItemIndex = std::uint32_t;

/// The number of a link, below LinkGraph::link_index_count(). No edit changes it.
using LinkIndex = std::uint32_t;

/// A link, as the algorithms see it.
struct LinkEdge {
  LinkIndex index;
  LinkType type;
  ItemIndex from;
  ItemIndex to;
};

/// Items and the links between them, added in any order. The graph holds flawed data as it is (dangling links,
/// repeated ids, cycles), so that integrity.hpp can report it. A view that it returns is valid until it changes.
/// Threads may share a graph that none of them changes.
class LinkGraph {
 public:
  class Edges;

  /// If the id is taken, the first item keeps it and this one goes to duplicates(). An empty id is an error.
  Result<> add(const Item& item);

  /// An empty end and the type `nest` are errors.
  Result<> add(const Link& link);

  /// Replaces every definition of the item with this id. Its links stay.
  Result<> update(const Item& item);

  /// Replaces the links that have this one's type and ends (and label, for the type `other`).
  Result<> update(const Link& link);

  /// Links that name the item stay, and dangle.
  Result<> remove_item(std::string_view id);

  /// Removes the links that update() would replace.
  Result<> remove_link(const Link& link);

  /// The item with this id.
  [[nodiscard]] std::optional<ItemIndex> find(std::string_view id) const;

  /// As find(), but throws Failure, with a suggestion, if there is none.
  [[nodiscard]] ItemIndex at(std::string_view id) const;

  /// As find(), and also for an id that only links name.
  [[nodiscard]] std::optional<ItemIndex> find_id(std::string_view id) const { return ids_.find(id); }

  /// In the order in which they were added.
  [[nodiscard]] std::vector<ItemIndex> items() const;
  [[nodiscard]] std::vector<LinkEdge> links(LinkTypes types = stated_links) const;

  /// The items that came with an id already taken.
  [[nodiscard]] std::span<const Item> duplicates() const noexcept { return duplicates_; }

  /// Copies of what was added.
  [[nodiscard]] Item item(ItemIndex index) const;
  [[nodiscard]] Link link(LinkIndex index) const;

  /// False for an id that only links name. Its kind is then `informational` and its other fields are empty.
  [[nodiscard]] bool exists(ItemIndex index) const { return vertices_[index].exists; }
  [[nodiscard]] std::string_view id(ItemIndex index) const { return ids_[index]; }
  [[nodiscard]] ItemKind kind(ItemIndex index) const { return vertices_[index].kind; }
  [[nodiscard]] std::string_view title(ItemIndex index) const { return view(contents_[index].title); }
  [[nodiscard]] std::string_view text(ItemIndex index) const { return view(contents_[index].text); }
  [[nodiscard]] std::string_view formal(ItemIndex index) const { return view(contents_[index].formal); }
  [[nodiscard]] std::string_view set(ItemIndex index) const { return label(contents_[index].set); }
  [[nodiscard]] std::string_view variant(ItemIndex index) const { return label(contents_[index].variant); }
  [[nodiscard]] Location where(ItemIndex index) const { return locate(contents_[index].notes); }

  /// The values of the item's attributes of this name, one a line; empty if it has none.
  [[nodiscard]] std::string attribute(ItemIndex index, std::string_view name) const;

  /// The links that start or end at an id, nesting included, in the order in which they were added.
  [[nodiscard]] Edges outgoing(ItemIndex index) const;
  [[nodiscard]] Edges incoming(ItemIndex index) const;

  /// Takes time in proportion to the links of whichever end has fewer.
  [[nodiscard]] std::vector<LinkEdge> links_between(ItemIndex from, ItemIndex to, LinkType type) const;

  /// outgoing(from), or incoming(to) if that is much shorter. Either holds all the links between the two.
  [[nodiscard]] Edges shorter_side(ItemIndex from, ItemIndex to) const;

  [[nodiscard]] LinkEdge edge(LinkIndex index) const {
    const Arc& arc = arcs_[index];
    return {index, arc.type, arc.from, arc.to};
  }
  [[nodiscard]] std::string_view link_label(LinkIndex index) const { return label(link_notes_[index].label); }

  /// For each LinkIndex, whether the link has an attribute of this name.
  [[nodiscard]] std::vector<bool> links_with_attribute(std::string_view name) const;

  [[nodiscard]] std::size_t id_count() const noexcept { return vertices_.size(); }
  [[nodiscard]] std::size_t link_index_count() const noexcept { return arcs_.size(); }

  /// Grows with every change to this object, assignment included.
  [[nodiscard]] std::uint64_t revision() const noexcept { return revision_.count; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  enum Side : std::uint8_t { leaving, arriving };

  /// Part of text_ or attributes_.
  struct Slice {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };
  struct StoredAttribute {
    std::uint32_t name;
    Slice value;
  };
  struct Notes {
    Slice attributes;
    std::uint32_t label = none;
    std::uint32_t file = none;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
  };
  struct Contents {
    Slice title;
    Slice text;
    Slice formal;
    std::uint32_t set = none;
    std::uint32_t variant = none;
    std::uint32_t position = none;  ///< In order_.
    LinkIndex nesting = none;
    Notes notes;
  };

  // What walks of the graph read is kept apart from the rest. The arcs on each side of a vertex form a list.
  struct Vertex {
    LinkIndex first[2] = {none, none};
    LinkIndex last[2] = {none, none};
    ItemKind kind = ItemKind::informational;
    bool exists = false;
  };
  struct Arc {
    ItemIndex from;
    ItemIndex to;
    LinkIndex next[2] = {none, none};
    LinkType type;
    bool removed = false;
  };

  struct Revision {
    Revision() = default;
    Revision(const Revision&) = default;
    Revision& operator=(const Revision& other) noexcept {
      if (this != &other) ++count;
      return *this;
    }
    std::uint64_t count = 0;
  };

  [[nodiscard]] std::string_view view(Slice slice) const { return {text_.data() + slice.begin, slice.size}; }
  [[nodiscard]] std::string_view label(std::uint32_t number) const {
    return number == none ? std::string_view{} : labels_[number];
  }
  [[nodiscard]] Location locate(const Notes& notes) const;
  [[nodiscard]] Attributes attributes_of(const Notes& notes) const;
  [[nodiscard]] std::vector<LinkEdge> matching(const Link& link) const;

  ItemIndex intern(std::string_view id);
  std::uint32_t store_label(std::string_view name, std::uint32_t likely = none);
  Slice store_text(std::string_view text, Slice present);
  Notes store_notes(const Attributes& attributes, const Location& where, std::string_view name = {});
  LinkIndex connect(LinkType type, ItemIndex from, ItemIndex to, const Notes& notes);
  void define(ItemIndex index, const Item& item);

  NameTable ids_;
  NameTable labels_;  ///< Names that repeat: of files, sets, variants, attributes and link types.
  std::string text_;
  std::vector<StoredAttribute> attributes_;
  std::vector<Vertex> vertices_;
  std::vector<Contents> contents_;
  std::vector<Arc> arcs_;
  std::vector<Notes> link_notes_;
  std::vector<ItemIndex> order_;  ///< `none` where an item was removed.
  std::vector<Item> duplicates_;
  std::uint32_t last_file_ = none;
  Revision revision_;
};

/// The links on one side of an id. It is its own iterator.
class LinkGraph::Edges {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = LinkEdge;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = LinkEdge;

  Edges() = default;

  [[nodiscard]] Edges begin() const { return *this; }
  [[nodiscard]] static Edges end() { return {}; }
  [[nodiscard]] bool empty() const { return at_ == none; }

  LinkEdge operator*() const { return graph_->edge(at_); }
  Edges& operator++() { return *this = Edges(graph_, graph_->arcs_[at_].next[side_], side_); }
  Edges operator++(int) {
    const Edges before = *this;
    ++*this;
    return before;
  }
  friend bool operator==(const Edges& left, const Edges& right) { return left.at_ == right.at_; }

 private:
  friend class LinkGraph;

  Edges(const LinkGraph* graph, LinkIndex at, Side side) : graph_(graph), at_(at), side_(side) {
    while (at_ != none && graph_->arcs_[at_].removed) at_ = graph_->arcs_[at_].next[side_];
  }

  const LinkGraph* graph_ = nullptr;
  LinkIndex at_ = none;
  Side side_ = leaving;
};

inline LinkGraph::Edges LinkGraph::outgoing(ItemIndex index) const {
  return {this, vertices_[index].first[leaving], leaving};
}

inline LinkGraph::Edges LinkGraph::incoming(ItemIndex index) const {
  return {this, vertices_[index].first[arriving], arriving};
}

}  // namespace warrant
