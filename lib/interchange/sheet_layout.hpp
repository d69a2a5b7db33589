#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <warrant/table/table.hpp>

#include "interchange/fields.hpp"

namespace warrant::interchange {

/// What the columns of a sheet hold, going by its header.
struct SheetLayout {
  struct LinkColumn {
    std::size_t column;
    LinkMeaning meaning;
    bool is_mapped;  ///< The mapping gives the meaning, and not the heading.
  };

  SheetLayout(const Row& header, const Collector& collector);

  [[nodiscard]] bool has(MappedField field) const { return columns[field] != nowhere; }
  [[nodiscard]] bool has_items() const { return has(MappedField::id); }
  [[nodiscard]] bool has_link_rows() const { return has(MappedField::from) && has(MappedField::to); }

  /// Whether the row that it was made from is the header of items or of links.
  [[nodiscard]] bool is_header() const;

  /// Throws Failure if the mapping names a column that is missing, or a column that is used is there twice.
  void check(const Table& table, const Mapping& mapping) const;

  std::vector<FieldName> names;     ///< One for each cell of the header.
  PerField<std::size_t> columns{};  ///< Or `nowhere`.
  std::vector<LinkColumn> link_columns;
  std::optional<LinkMeaning> implied_link;  ///< Of link rows whose headings, such as Test and Requirement, tell it.

  /// By column: the name of the attribute that it holds, if it holds one.
  std::vector<std::optional<std::string>> attributes;

  bool from_doorstop = false;

  // Of Warrant's own export.
  std::size_t order_column = nowhere;
  std::size_t label_column = nowhere;
  std::vector<std::size_t> numbered_attribute_columns;
  [[nodiscard]] bool is_own() const { return order_column != nowhere; }

 private:
  void choose_columns(const Row& header, const Mapping& mapping);
  void find_link_pair(const Row& header);
  void sort_other_columns(const Row& header, const Vocabulary& vocabulary);
};

}  // namespace warrant::interchange
