#pragma once
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/selector.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant {

/// An item that a query came to, by a shortest path.
struct ReachedItem {
  std::string id;
  bool exists = true;  ///< False at the loose end of a dangling link.
  ItemKind kind = ItemKind::requirement;
  std::size_t depth = 0;  ///< The links between it and the start.
  std::string via;        ///< The item before it on the path.
  LinkType link = LinkType::derive;
};

struct ReachOptions {
  LinkTypes types = dependency_links;
  std::size_t max_depth = 0;  ///< 0 for any depth.
};

struct ReachReport {
  std::string start;
  std::vector<ReachedItem> items;  ///< Nearest first, without the start.
};

/// What an item depends on: its parents, and what it implements or verifies. Takes time in proportion to the answer.
[[nodiscard]] Result<ReachReport> upstream(const LinkGraph& graph, std::string_view id,
                                           const ReachOptions& options = {});

/// What depends on an item: its children, and their elements, code and tests.
[[nodiscard]] Result<ReachReport> downstream(const LinkGraph& graph, std::string_view id,
                                             const ReachOptions& options = {});

struct ImpactReport {
  std::vector<std::string> changed;
  std::vector<ReachedItem> downstream;  ///< May have to change too.
  std::vector<ReachedItem> upstream;    ///< Their status may change.
  std::vector<std::string> tests;       ///< To run again: those changed or downstream, and those that verify upstream.
};

[[nodiscard]] Result<ImpactReport> impact_of(const LinkGraph& graph, std::span<const std::string> changed);

/// The direct links, in either direction, between two selections.
struct LinkMatrix {
  struct Cell {
    std::size_t row;
    std::size_t column;
    LinkType type;
    bool from_row;  ///< Whether the link starts at the row's item.
  };
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::vector<Cell> cells;  ///< Only those with a link, by row and then column.
};

/// A selection with no item is an error.
[[nodiscard]] Result<LinkMatrix> link_matrix(const LinkGraph& graph, const ItemSelector& rows,
                                             const ItemSelector& columns, LinkTypes types = stated_links);

void write_fields(JsonWriter& json, const ReachReport& report);
void write_fields(JsonWriter& json, const ImpactReport& report);
void write_fields(JsonWriter& json, const LinkMatrix& matrix);

[[nodiscard]] std::string describe(const ReachReport& report);
[[nodiscard]] std::string describe(const ImpactReport& report);
[[nodiscard]] std::string describe(const LinkMatrix& matrix);

}  // namespace warrant
