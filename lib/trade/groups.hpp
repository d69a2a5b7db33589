#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include "trade/component_values.hpp"

namespace warrant::trade_detail {

/// The groups of one grouping in one variant, with their properties.
class GroupValues {
 public:
  /// Borrows both. Throws Failure.
  GroupValues(const ComponentValues& components, const ComponentGrouping& grouping);
  GroupValues(const GroupValues&) = delete;
  GroupValues& operator=(const GroupValues&) = delete;
  ~GroupValues() = default;

  /// Its names are the properties, and the labels as conditions. It borrows this.
  [[nodiscard]] AggregateRange range() const;

 private:
  struct Group {
    std::string label;
    std::vector<std::size_t> members;
  };

  void gather();
  [[nodiscard]] std::optional<Meaning> find(std::string_view name) const;

  const ComponentValues& components_;
  const ComponentGrouping& grouping_;
  std::size_t column_;
  std::vector<Group> groups_;
  std::vector<std::size_t> all_;               ///< 0, 1, 2 and so on.
  std::vector<std::vector<Quantity>> values_;  ///< By property, then by group.
};

}  // namespace warrant::trade_detail
