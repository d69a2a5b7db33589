#include <algorithm>

#include <fmt/core.h>

#include <warrant/links/selector.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

bool matches_any(std::span<const std::string> patterns, std::string_view text) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches_wildcard(pattern, text); });
}

template <class Value, class Wanted>
bool allows(const std::vector<Value>& listed, const Wanted& wanted) {
  return listed.empty() || std::find(listed.begin(), listed.end(), wanted) != listed.end();
}

bool matches_but_for_id(const LinkGraph& graph, const ItemSelector& selector, ItemIndex item) {
  return graph.exists(item) && allows(selector.kinds, graph.kind(item)) &&
         allows(selector.variants, graph.variant(item)) &&
         (selector.sets.empty() || matches_any(selector.sets, graph.set(item))) &&
         std::ranges::all_of(selector.attributes, [&](const Attribute& wanted) {
           const std::string value = graph.attribute(item, wanted.name);
           return value.empty() ? wanted.value.empty() : matches_wildcard(wanted.value, value);
         });
}

std::span<const Json> one_or_several(const Json& json) {
  return json.is(Json::Kind::array) ? json.elements() : std::span(&json, 1);
}

/// An empty list would choose everything, which is never what its author meant.
const Json* find_choices(const Json& json, std::string_view key) {
  const Json* choices = json.find(key);
  if (choices != nullptr && one_or_several(*choices).empty()) {
    choices->fail("empty-selection", fmt::format("\"{}\" is an empty list", key), "leave it out to choose any");
  }
  return choices;
}

}  // namespace

std::vector<bool> selection_mask(const LinkGraph& graph, const ItemSelector& selector) {
  // Plain ids are looked up, so that a long list of them stays cheap.
  std::vector<bool> mask(graph.id_count(), selector.ids.empty());
  std::vector<std::string> patterns;
  for (const std::string& id : selector.ids) {
    if (id.find('*') != std::string::npos) {
      patterns.push_back(id);
    } else if (const auto item = graph.find(id)) {
      mask[*item] = true;
    }
  }
  for (ItemIndex item = 0; item < mask.size(); ++item) {
    mask[item] = (mask[item] || matches_any(patterns, graph.id(item))) && matches_but_for_id(graph, selector, item);
  }
  return mask;
}

std::vector<ItemIndex> select_items(const LinkGraph& graph, const ItemSelector& selector) {
  std::vector<ItemIndex> items = graph.items();
  if (selector.empty()) return items;
  const std::vector<bool> mask = selection_mask(graph, selector);
  std::erase_if(items, [&](ItemIndex item) { return !mask[item]; });
  return items;
}

std::string to_string(const ItemSelector& selector) {
  std::vector<std::string> parts;
  const auto add_part = [&](std::string_view field, const std::vector<std::string>& values) {
    if (!values.empty()) parts.push_back(fmt::format("{} {}", field, join(values, " or ")));
  };
  std::vector<std::string> kinds;
  kinds.reserve(selector.kinds.size());
  for (const ItemKind kind : selector.kinds) kinds.emplace_back(name_of(kind));
  add_part("id", selector.ids);
  add_part("set", selector.sets);
  add_part("kind", kinds);
  add_part("variant", selector.variants);
  for (const Attribute& attribute : selector.attributes) add_part(attribute.name, {attribute.value});
  return parts.empty() ? "any item" : join(parts);
}

ItemSelector read_item_selector(const Json& json) {
  if (json.is(Json::Kind::string)) return {.sets = {json.string()}};
  json.allow_only({"id", "set", "kind", "variant", "attributes"});
  ItemSelector selector;
  if (const Json* ids = find_choices(json, "id")) selector.ids = ids->strings();
  if (const Json* sets = find_choices(json, "set")) selector.sets = sets->strings();
  if (const Json* variants = find_choices(json, "variant")) selector.variants = variants->strings();
  if (const Json* kinds = find_choices(json, "kind")) {
    for (const Json& kind : one_or_several(*kinds)) {
      selector.kinds.push_back(static_cast<ItemKind>(kind.one_of(item_kind_names)));
    }
  }
  for (const Json& attribute : json.members_of("attributes")) {
    selector.attributes.push_back({attribute.key(), attribute.string()});
  }
  return selector;
}

LinkTypes read_link_types(const Json& json) {
  LinkTypes types;
  for (const Json& type : one_or_several(json)) types.add(static_cast<LinkType>(type.one_of(link_type_names)));
  if (types.empty()) json.fail("empty-selection", "this list names no link type");
  return types;
}

}  // namespace warrant
