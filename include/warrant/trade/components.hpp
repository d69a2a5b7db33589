#pragma once
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>
#include <warrant/table/table.hpp>

namespace warrant {

/// The headings of the columns that give a table of components its shape.
struct ComponentLayout {
  std::string id = "id";
  std::string parent = "parent";    ///< A flat list needs no such column.
  std::string variant = "variant";  ///< Needed if there are variants. A row with `*` belongs to each.
  std::string sheet;                ///< The worksheet; needed if several have the heading of the ids.
};

/// The components of one variant.
struct ComponentTree {
  static constexpr std::size_t no_parent = std::numeric_limits<std::size_t>::max();

  struct Component {
    std::size_t row = 0;  ///< In Table::rows.
    std::size_t parent = no_parent;
    std::size_t first_child = 0;  ///< Siblings are neighbours.
    std::size_t child_count = 0;
  };

  std::string variant;
  std::vector<Component> components;  ///< Level by level, so a parent comes before its children.
  std::size_t top_count = 0;          ///< How many of the first have no parent.
};

struct ComponentTable {
  Table table;
  std::size_t id_column = 0;
  std::vector<ComponentTree> trees;
};

/// Reads the CSV or xlsx `bytes` of a file called `name`, and gives a tree for each of `variants`. If that is empty,
/// the variants are those that the table names, or else there is one with an empty name.
/// Errors: a row with no id or variant, an unknown variant or parent, a repeated id, a cycle, a row of totals, and a
/// variant with no component of its own. Depth costs no stack.
[[nodiscard]] Result<ComponentTable> parse_components(std::string_view bytes, std::string_view name,
                                                      std::span<const std::string> variants = {},
                                                      const ComponentLayout& layout = {});

}  // namespace warrant
