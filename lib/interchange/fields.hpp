#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <warrant/interchange/mapping.hpp>

#include "interchange/collector.hpp"

namespace warrant::interchange {

/// One value for each MappedField.
template <class T>
struct PerField : std::array<T, mapped_field_names.size()> {
  T& operator[](MappedField field) { return this->data()[static_cast<std::size_t>(field)]; }
  const T& operator[](MappedField field) const { return this->data()[static_cast<std::size_t>(field)]; }
};

/// For each field, the keys of the names that hold it by default, best first, as rank_in takes them.
using FieldDefaults = PerField<std::string_view>;

extern const FieldDefaults usual_field_names;

inline constexpr std::size_t nowhere = SIZE_MAX;

/// The name of a column or an attribute, and how good a holder of each field that makes it.
struct FieldName {
  FieldName(std::string spelling, const Mapping& mapping, const FieldDefaults& defaults);

  std::string name;
  PerField<std::size_t> ranks{};  ///< 0 is best, and `nowhere` is not at all.
};

/// For each field, the position in `names` of its best holder, or `nowhere`. No name holds two fields, and the
/// mapping's fields choose first.
[[nodiscard]] PerField<std::size_t> choose_holders(std::span<const FieldName* const> names, const Mapping& mapping);

/// Throws Failure if the mapping names holders for a field of items and none of them is among `names`.
void require_mapped_fields(std::span<const FieldName* const> names, const Mapping& mapping, const Location& where);

/// The member of an item that takes a field as it stands; null for the kind and for the fields of links.
[[nodiscard]] std::string* member_for(Item& item, MappedField field);

/// Moves the attributes of `item` at the positions in `holders` into its members, except that the holder of the kind
/// stays.
void move_fields(Item& item, const PerField<std::size_t>& holders);

/// Gives an item with no readable id the one that its tool keeps for itself. Items that share an id become `set:id` if
/// that tells them apart, or else take the tool's too. A link by a shared id could otherwise credit the wrong item.
void settle_ids(std::span<Item* const> items, std::span<const std::string> internal_ids, Collector& collector);

}  // namespace warrant::interchange
