#pragma once
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "trade/formula.hpp"

namespace warrant::trade_detail {

/// The cells and properties of the components of one variant, by the names that formulas use for them.
class ComponentValues {
 public:
  /// Borrows both.
  ComponentValues(const ComponentTable& components, const ComponentTree& tree);
  ComponentValues(const ComponentValues&) = delete;
  ComponentValues& operator=(const ComponentValues&) = delete;
  ~ComponentValues() = default;

  /// Computes it for every component. Throws Failure.
  void add_property(const ComponentProperty& property);

  /// The names of any component. It borrows this, like the next two.
  [[nodiscard]] NameScope scope() const { return scope(nullptr); }

  /// A name is in error there if a parent has a value that the leaves' would leave out.
  [[nodiscard]] AggregateRange leaves() const;

  /// A name has no value there if a part has one that no formula for parents takes in.
  [[nodiscard]] AggregateRange top_level() const;

  [[nodiscard]] const Table& table() const { return table_; }
  [[nodiscard]] const ComponentTree& tree() const { return tree_; }
  [[nodiscard]] const Row& row(std::size_t component) const { return table_.rows[tree_.components[component].row]; }
  [[nodiscard]] std::string_view id(std::size_t component) const { return row(component).text(id_column_); }
  [[nodiscard]] bool is_leaf(std::size_t component) const { return tree_.components[component].child_count == 0; }

  /// Whether a row of any variant has this text in the column.
  [[nodiscard]] bool has_label(std::size_t column, std::string_view label) const;

 private:
  /// Columns that a formula reads, each with the one label that it asks for, or an empty one.
  using ColumnUses = std::set<std::pair<std::size_t, std::string>>;

  struct Property {
    std::string name;
    std::vector<Quantity> values;
    ColumnUses leaf_uses;
  };

  [[nodiscard]] NameScope scope(ColumnUses* uses) const;
  [[nodiscard]] std::optional<Meaning> find(std::string_view name, ColumnUses* uses) const;
  [[nodiscard]] std::string suggest(std::string_view name) const;
  [[nodiscard]] Quantity cell(std::size_t component, std::size_t column) const;

  /// The error for a value that a parent has in one of `uses`, or null.
  [[nodiscard]] std::shared_ptr<const Diagnostic> ignored_value(std::size_t parent, const ColumnUses& uses) const;

  /// The error for a value that any part of `top` has in one of `uses`, or null.
  [[nodiscard]] std::shared_ptr<const Diagnostic> ignored_part(std::size_t top, const ColumnUses& uses) const;

  const Table& table_;
  std::size_t id_column_;
  const ComponentTree& tree_;
  std::vector<std::size_t> all_;  ///< 0, 1, 2 and so on.
  std::vector<std::size_t> leaves_;
  std::vector<Property> properties_;
  ColumnUses rolled_up_;      ///< By the leaves of properties that have a formula for parents.
  ColumnUses read_in_parts_;  ///< By the aggregates in those formulas.
};

}  // namespace warrant::trade_detail
