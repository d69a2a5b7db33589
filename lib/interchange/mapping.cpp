#include <algorithm>

#include <fmt/core.h>

#include <warrant/interchange/mapping.hpp>

namespace warrant {
namespace {

ItemKind read_mapped_kind(const Json& json) { return static_cast<ItemKind>(json.one_of(item_kind_names)); }

std::optional<LinkMeaning> read_link_meaning(const Json& json) {
  constexpr std::string_view reversed = " reversed";
  std::string_view name = json.string();
  if (name == "none") return std::nullopt;
  const bool is_reversed = name.ends_with(reversed);
  if (is_reversed) name.remove_suffix(reversed.size());
  const auto stated = std::span(link_type_names).first(static_cast<std::size_t>(LinkType::nest));
  const auto type = std::ranges::find(stated, name);
  if (type == stated.end()) {
    json.fail("bad-mapping", fmt::format("'{}' is not a meaning of a link", json.string()),
              "write derive, refine, implement, verify, allocate or other, perhaps followed by 'reversed', or none");
  }
  return LinkMeaning{static_cast<LinkType>(type - stated.begin()), is_reversed};
}

std::vector<std::string> read_id_patterns(const Json& json) {
  std::vector<std::string> patterns = json.strings();
  for (const std::string& pattern : patterns) {
    if (pattern.find_first_of("#@") != std::string::npos && pattern.find_first_of("\\[(*+") == std::string::npos) {
      continue;
    }
    json.fail("bad-mapping", fmt::format("'{}' is not a pattern of ids", pattern),
              "write # for a number and @ for a word, as in SR-# or SR-@-#");
  }
  return patterns;
}

struct Setting {
  std::string_view key;
  void (*read)(const Json& json, Mapping& mapping);
};

constexpr Setting mapping_settings[] = {
    {"format", [](const Json& json,
                  Mapping& into) { into.format = static_cast<ImportFormat>(json.one_of(import_format_names)); }},
    {"sheet", [](const Json& json, Mapping& into) { into.sheet = json.string(); }},
    {"kinds",
     [](const Json& json, Mapping& into) {
       for (const Json& member : json.members()) into.kinds[member.key()] = read_mapped_kind(member);
     }},
    {"default_kind", [](const Json& json, Mapping& into) { into.default_kind = read_mapped_kind(json); }},
    {"links",
     [](const Json& json, Mapping& into) {
       for (const Json& member : json.members()) into.links[member.key()] = read_link_meaning(member);
     }},
    {"default_link", [](const Json& json, Mapping& into) { into.default_link = read_link_meaning(json); }},
    {"id_prefix", [](const Json& json, Mapping& into) { into.id_prefix = json.string(); }},
    {"aliases",
     [](const Json& json, Mapping& into) {
       for (const Json& member : json.members()) into.aliases[member.key()] = member.string();
     }},
    {"nest_by_id", [](const Json& json, Mapping& into) { into.nest_by_id = json.boolean(); }},
    {"properties", [](const Json& json, Mapping& into) { into.properties = json.strings(); }},
    {"id_patterns", [](const Json& json, Mapping& into) { into.id_patterns = read_id_patterns(json); }},
    {"untimed_tests_ran", [](const Json& json, Mapping& into) { into.untimed_tests_ran = json.boolean(); }},
};

}  // namespace

bool read_mapping_setting(const Json& member, Mapping& mapping) {
  if (const auto* field = std::ranges::find(mapped_field_names, member.key()); field != mapped_field_names.end()) {
    mapping.fields[static_cast<MappedField>(field - mapped_field_names.begin())] = member.strings();
    return true;
  }
  const Setting* const setting = std::ranges::find(mapping_settings, member.key(), &Setting::key);
  if (setting == std::end(mapping_settings)) return false;
  setting->read(member, mapping);
  return true;
}

Mapping read_mapping(const Json& json) {
  std::vector<std::string_view> keys(mapped_field_names.begin(), mapped_field_names.end());
  std::ranges::transform(mapping_settings, std::back_inserter(keys), &Setting::key);
  json.allow_only({}, keys);
  Mapping mapping;
  for (const Json& member : json.members()) read_mapping_setting(member, mapping);
  return mapping;
}

}  // namespace warrant
