#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/trade/components.hpp>

#include "trade/row_of_totals.hpp"

namespace warrant {
namespace trade_detail {
namespace {

constexpr std::string_view every_variant = "*";

/// The indices of the rows of one variant.
struct VariantRows {
  std::string name;
  std::vector<std::size_t> rows;
};

Table read_component_sheet(std::string_view bytes, std::string_view name, const ComponentLayout& layout) {
  std::vector<Table> tables = parse_tables(bytes, name, {.columns = {layout.id}, .sheet = layout.sheet}).flawless();
  if (tables.size() > 1) {
    fail("several-sheets", fmt::format("both '{}' and '{}' may hold the components", tables[0].sheet, tables[1].sheet),
         {std::string(name)}, R"(name one as "sheet" under "columns")");
  }
  return std::move(tables.front());
}

/// A tree that is taken for a flat list would count its subtotals as parts.
std::optional<std::size_t> find_parent_column(const Table& table, const ComponentLayout& layout) {
  if (layout.parent != ComponentLayout().parent) return table.column(layout.parent);
  if (const auto column = table.find_column(layout.parent)) return column;
  for (const Cell& heading : table.header.cells) {
    if (!lower_case(trim(heading.text)).starts_with(layout.parent)) continue;
    fail("missing-column", fmt::format("there is no column 'parent', but there is '{}'", heading.text),
         table.where(table.header, heading.column), R"(name it as "parent" under "columns", or rename it)");
  }
  return std::nullopt;
}

/// Such as "Total mass" or "Drive subtotal".
bool names_subtotal(std::string_view id) {
  return names_total(id) || names_total(id.substr(0, id.find(' '))) || names_total(id.substr(id.rfind(' ') + 1));
}

std::vector<VariantRows> rows_by_variant(const Table& table, std::span<const std::string> variants,
                                         const ComponentLayout& layout) {
  const auto column = variants.empty() && layout.variant == ComponentLayout().variant
                          ? table.find_column(layout.variant)
                          : table.column(layout.variant);
  std::vector<VariantRows> groups;
  NameMap<std::size_t> places;
  const auto add_variant = [&](std::string_view name) {
    places.emplace(lower_case(name), groups.size());
    places[std::string(name)] = groups.size();
    groups.push_back({std::string(name)});
  };
  for (const std::string& name : variants) add_variant(name);
  std::vector<std::size_t> shared;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string_view name = column ? table.rows[row].text(*column) : every_variant;
    if (name == every_variant) {
      shared.push_back(row);
      continue;
    }
    if (name.empty()) {
      fail("no-variant", "this row names no variant", table.where(table.rows[row]), "name one, or write * for all");
    }
    if (!places.contains(name) && !places.contains(lower_case(name))) {
      if (!variants.empty()) {
        fail("unknown-variant", fmt::format("there is no variant '{}'", name), table.where(table.rows[row], *column),
             did_you_mean(name, variants));
      }
      add_variant(name);
    }
    groups[(places.contains(name) ? places.find(name) : places.find(lower_case(name)))->second].rows.push_back(row);
  }
  if (groups.empty()) groups.push_back({"", std::exchange(shared, {})});
  for (VariantRows& group : groups) {
    if (group.rows.empty()) {
      fail("no-components",
           group.name.empty() ? "the table has no components"
                              : fmt::format("the table has no component of the variant '{}'", group.name),
           table.where(table.header));
    }
    const auto middle = group.rows.insert(group.rows.end(), shared.begin(), shared.end());
    std::ranges::inplace_merge(group.rows, middle);
  }
  return groups;
}

/// Arranges the rows of one variant. Its indices are places in that list of rows.
class TreeBuilder {
 public:
  TreeBuilder(const ComponentTable& components, std::optional<std::size_t> parent_column, const VariantRows& variant)
      : table_(components.table),
        id_column_(components.id_column),
        parent_column_(parent_column),
        variant_(variant),
        parents_(variant.rows.size(), ComponentTree::no_parent),
        children_(variant.rows.size()) {}

  ComponentTree build() && {
    index_ids();
    if (!parent_column_) refuse_outline();
    std::vector<std::size_t> order = link_parents();
    ComponentTree tree{.variant = variant_.name, .top_count = order.size()};
    for (const std::size_t top : order) tree.components.push_back({variant_.rows[top]});
    for (std::size_t next = 0; next < order.size(); ++next) {
      const std::vector<std::size_t>& children = children_[order[next]];
      if (children.empty() && names_subtotal(id(order[next])))
        refuse_row_of_totals(table_, row(order[next]), id_column_);
      tree.components[next].first_child = order.size();
      tree.components[next].child_count = children.size();
      for (const std::size_t child : children) tree.components.push_back({variant_.rows[child], next});
      order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() < variant_.rows.size()) refuse_cycle(order);
    return tree;
  }

 private:
  [[nodiscard]] const Row& row(std::size_t index) const { return table_.rows[variant_.rows[index]]; }
  [[nodiscard]] std::string_view id(std::size_t index) const { return row(index).text(id_column_); }

  void index_ids() {
    places_.reserve(variant_.rows.size());
    for (std::size_t index = 0; index < variant_.rows.size(); ++index) {
      if (id(index).empty()) {
        fail("no-id", "this row has no id", table_.where(row(index)), "give it one; remove notes and rows of totals");
      }
      if (const auto [first, is_new] = places_.emplace(id(index), index); !is_new) {
        fail("duplicate-id", fmt::format("the component '{}' is given twice", id(index)),
             table_.where(row(index), id_column_), fmt::format("the other is in row {}", row(first->second).line));
      }
    }
  }

  /// Ids such as 1 and 1.2 show a tree, whose subtotals a flat list would count as parts.
  void refuse_outline() const {
    for (std::size_t index = 0; index < variant_.rows.size(); ++index) {
      const std::size_t end = id(index).find_last_of("./");
      if (end == std::string_view::npos || !places_.contains(id(index).substr(0, end))) continue;
      fail("missing-column",
           fmt::format("'{}' looks like a part of '{}', but there is no column 'parent'", id(index),
                       id(index).substr(0, end)),
           table_.where(row(index), id_column_), "add that column; leave it empty if the list is flat");
    }
  }

  /// Returns those that have no parent.
  std::vector<std::size_t> link_parents() {
    std::vector<std::size_t> tops;
    for (std::size_t index = 0; index < variant_.rows.size(); ++index) {
      const std::string_view parent = parent_column_ ? row(index).text(*parent_column_) : "";
      if (parent.empty()) {
        tops.push_back(index);
        continue;
      }
      const auto found = places_.find(parent);
      if (found == places_.end()) {
        fail("unknown-parent",
             fmt::format("there is no component '{}'{}", parent, variant_.name.empty() ? "" : " in " + variant_.name),
             table_.where(row(index), *parent_column_), did_you_mean(parent, variant_.rows, [&](std::size_t other) {
               return table_.rows[other].text(id_column_);
             }));
      }
      parents_[index] = found->second;
      children_[found->second].push_back(index);
    }
    return tops;
  }

  [[noreturn]] void refuse_cycle(const std::vector<std::size_t>& reached) const {
    std::vector<bool> seen(variant_.rows.size());
    for (const std::size_t index : reached) seen[index] = true;
    auto index = static_cast<std::size_t>(std::ranges::find(seen, false) - seen.begin());
    for (; !seen[index]; index = parents_[index]) seen[index] = true;
    fail("cycle", fmt::format("the component '{}' is a part of itself", id(index)),
         table_.where(row(index), parent_column_.value_or(id_column_)));
  }

  const Table& table_;
  std::size_t id_column_;
  std::optional<std::size_t> parent_column_;
  const VariantRows& variant_;
  std::unordered_map<std::string_view, std::size_t> places_;
  std::vector<std::size_t> parents_;
  std::vector<std::vector<std::size_t>> children_;
};

}  // namespace
}  // namespace trade_detail

Result<ComponentTable> parse_components(std::string_view bytes, std::string_view name,
                                        std::span<const std::string> variants, const ComponentLayout& layout) {
  return attempt<ComponentTable>([&] {
    ComponentTable components{trade_detail::read_component_sheet(bytes, name, layout)};
    const Table& table = components.table;
    components.id_column = table.column(layout.id);
    const auto parent_column = trade_detail::find_parent_column(table, layout);
    for (const auto& variant : trade_detail::rows_by_variant(table, variants, layout)) {
      components.trees.push_back(trade_detail::TreeBuilder(components, parent_column, variant).build());
    }
    return components;
  });
}

}  // namespace warrant
