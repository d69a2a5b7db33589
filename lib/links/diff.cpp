#include <map>

#include <fmt/core.h>

#include <warrant/links/diff.hpp>
#include <warrant/support/text.hpp>

#include "links/naming.hpp"

namespace warrant {
namespace {

void compare_field(std::string_view name, std::string_view before, std::string_view after,
                   std::vector<FieldChange>& fields) {
  if (before != after) fields.push_back({std::string(name), false, std::string(before), std::string(after)});
}

void compare_attributes(const Attributes& before, const Attributes& after, std::vector<FieldChange>& fields) {
  if (before == after) return;
  std::map<std::string_view, FieldChange> by_name;
  const auto gather = [&](const Attributes& attributes, std::optional<std::string> FieldChange::* side) {
    for (const auto& [name, value] : attributes) {
      std::optional<std::string>& values = by_name[name].*side;
      values = values ? *values + '\n' + value : value;
    }
  };
  gather(before, &FieldChange::before);
  gather(after, &FieldChange::after);
  for (const auto& [name, field] : by_name) {
    if (field.before != field.after) fields.push_back({std::string(name), true, field.before, field.after});
  }
}

std::vector<FieldChange> changed_fields(const Item& before, const Item& after) {
  std::vector<FieldChange> fields;
  compare_field("kind", name_of(before.kind), name_of(after.kind), fields);
  compare_field("title", before.title, after.title, fields);
  compare_field("text", before.text, after.text, fields);
  compare_field("formal", before.formal, after.formal, fields);
  compare_field("set", before.set, after.set, fields);
  compare_field("parent", before.parent, after.parent, fields);
  compare_field("variant", before.variant, after.variant, fields);
  compare_attributes(before.attributes, after.attributes, fields);
  return fields;
}

/// The definitions of an id after its first.
NameMap<std::vector<const Item*>> repeats_by_id(const LinkGraph& graph) {
  NameMap<std::vector<const Item*>> repeats;
  for (const Item& item : graph.duplicates()) repeats[item.id].push_back(&item);
  return repeats;
}

void compare_definitions(const Item& before, const Item& after, std::vector<ItemChange>& changes) {
  std::vector<FieldChange> fields = changed_fields(before, after);
  if (!fields.empty()) changes.push_back({before.id, ChangeKind::changed, std::move(fields)});
}

/// The second definition of an id is compared with the second, and so on.
void compare_repeats(const LinkGraph& before, const LinkGraph& after, std::vector<ItemChange>& changes) {
  NameMap<std::vector<const Item*>> later = repeats_by_id(after);
  NameMap<std::size_t> matched;
  for (const Item& item : before.duplicates()) {
    const std::size_t nth = matched[item.id]++;
    if (nth < later[item.id].size()) {
      compare_definitions(item, *later[item.id][nth], changes);
    } else {
      changes.push_back({item.id, ChangeKind::removed});
    }
  }
  for (const Item& item : after.duplicates()) {
    if (std::size_t& left = matched[item.id]; left == 0) {
      changes.push_back({item.id, ChangeKind::added});
    } else {
      --left;
    }
  }
}

std::vector<ItemChange> item_changes(const LinkGraph& before, const LinkGraph& after) {
  std::vector<ItemChange> changes;
  for (const ItemIndex item : before.items()) {
    if (const auto later = after.find(before.id(item))) {
      compare_definitions(before.item(item), after.item(*later), changes);
    } else {
      changes.push_back({std::string(before.id(item)), ChangeKind::removed});
    }
  }
  for (const ItemIndex item : after.items()) {
    if (!before.find(after.id(item))) changes.push_back({std::string(after.id(item)), ChangeKind::added});
  }
  compare_repeats(before, after, changes);
  return changes;
}

/// The first link of `graph` that has the type and ends of `link` and is not yet `matched`.
std::optional<LinkIndex> counterpart(const LinkGraph& graph, const Link& link, const std::vector<bool>& matched) {
  const auto from = graph.find_id(link.from);
  const auto to = graph.find_id(link.to);
  if (!from || !to) return std::nullopt;
  for (const LinkEdge& edge : graph.links_between(*from, *to, link.type)) {
    const bool same_type = link.type != LinkType::other || graph.link_label(edge.index) == link.label;
    if (same_type && !matched[edge.index]) return edge.index;
  }
  return std::nullopt;
}

std::vector<LinkChange> link_changes(const LinkGraph& before, const LinkGraph& after) {
  std::vector<LinkChange> changes;
  std::vector<bool> matched(after.link_index_count());
  for (const LinkEdge& edge : before.links()) {
    Link link = before.link(edge.index);
    const auto found = counterpart(after, link, matched);
    if (!found) {
      changes.push_back({std::move(link), ChangeKind::removed});
      continue;
    }
    matched[*found] = true;
    LinkChange change{after.link(*found)};
    compare_field("label", link.label, change.link.label, change.fields);
    compare_attributes(link.attributes, change.link.attributes, change.fields);
    if (!change.fields.empty()) changes.push_back(std::move(change));
  }
  for (const LinkEdge& edge : after.links()) {
    if (!matched[edge.index]) changes.push_back({after.link(edge.index), ChangeKind::added});
  }
  return changes;
}

void write_change(JsonWriter& json, ChangeKind change, const std::vector<FieldChange>& fields) {
  json.field("change", name_of(change)).key("fields").objects(fields, [&](const FieldChange& field) {
    json.field("name", field.name).field("attribute", field.is_attribute);
    json.field("before", field.before).field("after", field.after);
  });
}

void add_change_lines(std::string_view subject, ChangeKind change, const std::vector<FieldChange>& fields,
                      std::vector<std::vector<std::string>>& lines) {
  const auto shown = [](const std::optional<std::string>& value) {
    return value ? fmt::format("\"{}\"", *value) : "(none)";
  };
  lines.push_back({std::string(name_of(change)), std::string(subject)});
  for (const FieldChange& field : fields) {
    lines.push_back({"", fmt::format("  {}: {} -> {}", field.name, shown(field.before), shown(field.after))});
  }
}

}  // namespace

std::string_view name_of(ChangeKind change) {
  constexpr std::string_view names[] = {"added", "removed", "changed"};
  return names[static_cast<std::size_t>(change)];
}

GraphDiff diff(const LinkGraph& before, const LinkGraph& after) {
  return {item_changes(before, after), link_changes(before, after)};
}

void write_fields(JsonWriter& json, const GraphDiff& changes) {
  json.key("items").objects(changes.items, [&](const ItemChange& item) {
    json.field("id", item.id);
    write_change(json, item.change, item.fields);
  });
  json.key("links").objects(changes.links, [&](const LinkChange& link) {
    write_link_fields(json, link.link);
    write_change(json, link.change, link.fields);
  });
}

std::string describe(const GraphDiff& changes) {
  if (changes.empty()) return "No item or link differs.\n";
  std::vector<std::vector<std::string>> lines;
  for (const ItemChange& item : changes.items) add_change_lines(item.id, item.change, item.fields, lines);
  for (const LinkChange& link : changes.links) {
    add_change_lines(link_phrase(link.link), link.change, link.fields, lines);
  }
  return align_columns(lines);
}

}  // namespace warrant
