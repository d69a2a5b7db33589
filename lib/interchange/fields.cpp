#include "interchange/fields.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/links/name_table.hpp>

namespace warrant::interchange {

constexpr FieldDefaults usual_field_names = {{
    "iepuid puid reqifforeignid requirementid reqid customid id uid objectidentifier objectid documentkey identifier "
    "requirementnumber requirementno reqno itemid issuekey key ",
    "reqiftext objecttext requirementtext text statement requirementstatement primarytext description "
    "requirementdescription requirement reqifdescription content contents body ",
    "reqifchaptername reqifname objectheading title summary name header heading requirementname requirement ",
    "formal formaltext formalrequirement fretish fretishtext ",
    "kind ieobjecttype objecttype artifacttype itemtype issuetype typename reqifcategory typeenum type ",
    "variant ",
    "set requirementset ",
    "nestedunder ",
    "linktype type relation relationtype relationship link ",
    "from fromid source sourceid ",
    "to toid target targetid destination ",
}};

FieldName::FieldName(std::string spelling, const Mapping& mapping, const FieldDefaults& defaults)
    : name(std::move(spelling)) {
  constexpr std::string_view jira_prefix = "customfield";
  const std::string key = name_key(name);
  const std::string_view bare_key = std::string_view(key).substr(key.starts_with(jira_prefix) ? jira_prefix.size() : 0);
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    const auto field = static_cast<MappedField>(index);
    const auto mapped = mapping.fields.find(field);
    if (mapped == mapping.fields.end()) {
      ranks[field] = rank_in(defaults[field], bare_key).value_or(nowhere);
      continue;
    }
    const std::vector<std::string>& holders = mapped->second;
    const auto holder = std::ranges::find(holders, key, name_key);
    ranks[field] = holder == holders.end() ? nowhere : static_cast<std::size_t>(holder - holders.begin());
  }
}

PerField<std::size_t> choose_holders(std::span<const FieldName* const> names, const Mapping& mapping) {
  PerField<std::size_t> holders{};
  holders.fill(nowhere);
  const auto choose = [&](MappedField field) {
    std::size_t best = nowhere;
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (names[at]->ranks[field] >= best) continue;
      if (holders[field] != at && std::ranges::find(holders, at) != holders.end()) continue;
      best = names[at]->ranks[field];
      holders[field] = at;
    }
  };
  for (const auto& mapped : mapping.fields) choose(mapped.first);
  for (std::size_t index = 0; index < holders.size(); ++index) choose(static_cast<MappedField>(index));
  return holders;
}

void require_mapped_fields(std::span<const FieldName* const> names, const Mapping& mapping, const Location& where) {
  for (const auto& [mapped_field, holders] : mapping.fields) {
    const MappedField field = mapped_field;
    const auto holds = [field](const FieldName* name) { return name->ranks[field] != nowhere; };
    if (field >= MappedField::type || holders.empty() || std::ranges::any_of(names, holds)) continue;
    fail("missing-field",
         fmt::format("the mapping takes the {} from '{}', which this file does not have",
                     mapped_field_names[static_cast<std::size_t>(field)], join(holders, "' or '")),
         where, did_you_mean(holders.front(), names, &FieldName::name));
  }
}

std::string* member_for(Item& item, MappedField field) {
  switch (field) {
    case MappedField::id: return &item.id;
    case MappedField::text: return &item.text;
    case MappedField::title: return &item.title;
    case MappedField::formal: return &item.formal;
    case MappedField::variant: return &item.variant;
    case MappedField::set: return &item.set;
    case MappedField::nested_under: return &item.parent;
    default: return nullptr;
  }
}

void move_fields(Item& item, const PerField<std::size_t>& holders) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < item.attributes.size(); ++at) {
    const auto field = static_cast<MappedField>(std::ranges::find(holders, at) - holders.begin());
    if (std::string* const member = member_for(item, field)) {
      *member = std::move(item.attributes[at].value);
    } else {
      std::swap(item.attributes[kept++], item.attributes[at]);
    }
  }
  item.attributes.resize(kept);
}

void settle_ids(std::span<Item* const> items, std::span<const std::string> internal_ids, Collector& collector) {
  NameTable ids;
  std::vector<const Item*> first_with_id;
  std::vector<std::size_t> uses;
  std::vector<std::size_t> numbers(items.size());
  for (std::size_t at = 0; at < items.size(); ++at) {
    const Item& item = *items[at];
    const std::size_t number = numbers[at] = ids.intern(item.id);
    first_with_id.resize(ids.size(), &item);
    uses.resize(ids.size());
    if (++uses[number] != 2 || item.id.empty()) continue;
    collector.warn("duplicate-id",
                   fmt::format("the id '{}' is also used at {}, so each item that has it is given another", item.id,
                               to_string(first_with_id[number]->where)),
                   item.where, "map \"id\" to an attribute that is unique");
  }

  const auto id_in_set = [](const Item& item) { return fmt::format("{}:{}", item.set, item.id); };
  NameMap<std::size_t> uses_in_set;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (uses[numbers[at]] > 1) ++uses_in_set[id_in_set(*items[at])];
  }
  for (std::size_t at = 0; at < items.size(); ++at) {
    Item& item = *items[at];
    if (item.id.empty()) {
      item.id = internal_ids[at];
    } else if (uses[numbers[at]] > 1) {
      item.attributes.push_back({"Shared ID", item.id});
      item.id = !item.set.empty() && uses_in_set[id_in_set(item)] == 1 ? id_in_set(item) : internal_ids[at];
    }
    item.id.insert(0, collector.mapping().id_prefix);
  }
}

}  // namespace warrant::interchange
