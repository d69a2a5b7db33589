#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant {

enum class ChangeKind : std::uint8_t { added, removed, changed };

[[nodiscard]] std::string_view name_of(ChangeKind change);

/// A side is absent if the attribute is.
struct FieldChange {
  std::string name;
  bool is_attribute = false;
  std::optional<std::string> before;
  std::optional<std::string> after;

  friend bool operator==(const FieldChange&, const FieldChange&) = default;
};

struct ItemChange {
  std::string id;
  ChangeKind change = ChangeKind::changed;
  std::vector<FieldChange> fields;
};

struct LinkChange {
  Link link;
  ChangeKind change = ChangeKind::changed;
  std::vector<FieldChange> fields;
};

struct GraphDiff {
  std::vector<ItemChange> items;
  std::vector<LinkChange> links;

  [[nodiscard]] bool empty() const noexcept { return items.empty() && links.empty(); }
};

/// Matches items by id, and links by type and ends. Places and order are no changes.
[[nodiscard]] GraphDiff diff(const LinkGraph& before, const LinkGraph& after);

void write_fields(JsonWriter& json, const GraphDiff& changes);
[[nodiscard]] std::string describe(const GraphDiff& changes);

}  // namespace warrant
