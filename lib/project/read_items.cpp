#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "project/loader.hpp"

namespace warrant::detail {
namespace {

/// The keys with which an item states its own links, in the order of LinkType.
constexpr std::array<std::string_view, 5> link_keys{"derives", "refines", "implements", "verifies", "allocates"};

std::string item_variant(const Loader& loader, const Json& owner) {
  const Json* const name = owner.find("variant");
  return name == nullptr || loader.variant(*name) == all_variants ? std::string() : name->string();
}

void read_item(Loader& loader, const Json& json, ItemKind kind) {
  json.allow_only({"id", "kind", "title", "text", "formal", "set", "parent", "variant", "attributes"}, link_keys);
  Item item{.id = nonblank(json.at("id")),
            .kind = kind,
            .title = optional_text(json, "title"),
            .text = optional_text(json, "text"),
            .set = optional_text(json, "set"),
            .parent = optional_text(json, "parent"),
            .variant = item_variant(loader, json),
            .where = json.at("id").where()};
  if (const Json* const formal = json.find("formal")) {
    item.formal = nonblank(*formal);
    loader.formal_places.emplace(item.id, formal->source_text().origin);
  }
  for (const Json& attribute : json.members_of("attributes")) {
    for (const Json& value : one_or_more(attribute)) {
      item.attributes.push_back({attribute.key(), value.source_text().text});
    }
  }
  loader.graph.add(item).value();
  for (std::size_t type = 0; type < link_keys.size(); ++type) {
    loader.add_links(static_cast<LinkType>(type), item.id, json, link_keys[type]);
  }
}

void read_link(Loader& loader, const Json& json) {
  json.allow_only({"type", "from", "to"});
  const auto stated_types = std::span(link_type_names).first(static_cast<std::size_t>(LinkType::nest));
  const auto type = static_cast<LinkType>(json.at("type").one_of(stated_types));
  for (const Json& from : one_or_more(json.at("from"))) {
    loader.add_links(type, nonblank(from), json, json.at("to").key());
  }
}

void read_justification(Loader& loader, const Json& json) {
  constexpr std::array<std::string_view, 2> aspects{"verification", "implementation"};
  json.allow_only({"id", "requirement", "waives", "reason", "approver", "variant"});
  const Json* const waives = json.find("waives");
  const std::size_t aspect = waives != nullptr ? waives->one_of(aspects) : 0;
  Item item{.id = optional_text(json, "id"),
            .kind = ItemKind::justification,
            .text = nonblank(json.at("reason")),
            .attributes = {{std::string(approver_attribute), nonblank(json.at("approver"))}},
            .variant = item_variant(loader, json),
            .where = json.where()};
  const std::string requirements = join(json.at("requirement").strings());
  if (item.id.empty()) {
    item.id = fmt::format("{} waiver for {}{}{}", aspects.at(aspect), requirements, item.variant.empty() ? "" : " in ",
                          item.variant);
  }
  loader.graph.add(item).value();
  loader.add_links(aspect == 0 ? LinkType::verify : LinkType::implement, item.id, json, "requirement");
}

/// A FRET export often lists, in quotation marks or with no text, what has not been formalised yet.
bool only_repeats(const Requirement& prose, std::string_view known_text) {
  std::string_view text = trim(prose.text);
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = trim(text.substr(1, text.size() - 2));
  return text.empty() || text == trim(known_text);
}

/// Gives an entry of a formal document to the item of its id, or makes it an item of its own.
void adopt_entry(LinkGraph& graph, const Requirement& entry) {
  const bool is_prose = std::holds_alternative<Prose>(entry.meaning);
  const auto known = graph.find(entry.id);
  if (known && is_prose && only_repeats(entry, graph.text(*known))) return;
  if (known && !is_prose && has_status(graph.kind(*known)) && graph.formal(*known).empty()) {
    Item item = graph.item(*known);
    item.formal = entry.text;
    if (item.parent.empty()) item.parent = entry.parent;
    // An update would hide that the id is given twice.
    if (std::ranges::count(graph.duplicates(), entry.id, &Item::id) == 0) graph.update(item).value();
    return;
  }
  Item item{.id = entry.id,
            .set = std::filesystem::path(entry.where.file).stem().string(),
            .parent = entry.parent,
            .where = entry.where};
  (is_prose ? item.text : item.formal) = entry.text;
  for (const Attribute& attribute : {Attribute{"component", entry.component}, Attribute{"project", entry.project},
                                     Attribute{"status", entry.status}, Attribute{"rationale", entry.rationale}}) {
    if (!attribute.value.empty()) item.attributes.push_back(attribute);
  }
  graph.add(item).value();
}

/// Of two texts with one id, neither may be relied on. The parser accepts them if they are of two FRET projects.
void refuse_second_text(Requirement& first, const Requirement& second, Diagnostics& diagnostics) {
  first.meaning = Mistaken{"its id has two texts"};
  if (std::holds_alternative<Mistaken>(second.meaning)) return;
  diagnostics.push_back({"duplicate-id",
                         fmt::format("the id '{}' is also given at {}", second.id, to_string(first.where)),
                         second.where, "links go by id, so each requirement of a project needs its own"});
}

}  // namespace

void refuse_prose(Requirement& requirement, Diagnostics& diagnostics) {
  if (!std::holds_alternative<Prose>(requirement.meaning)) return;
  requirement.meaning = Mistaken{"its formal text is prose"};
  diagnostics.push_back({"not-formal", fmt::format("the formal text of {} is prose", requirement.id), requirement.where,
                         "write a FRETish sentence or an MTL formula, with no quotation marks around it"});
}

void read_items(Loader& loader) {
  for (const Json& json : loader.root.elements_of("requirements")) {
    const Json* const kind = json.find("kind");
    read_item(loader, json,
              kind != nullptr ? static_cast<ItemKind>(kind->one_of(item_kind_names)) : ItemKind::requirement);
  }
  for (const Json& json : loader.root.elements_of("items")) {
    read_item(loader, json, static_cast<ItemKind>(json.at("kind").one_of(item_kind_names)));
  }
  for (const Json& json : loader.root.elements_of("links")) read_link(loader, json);
  for (const Json& json : loader.root.elements_of("justifications")) read_justification(loader, json);
}

void read_formal_text(Loader& loader) {
  LinkGraph& graph = loader.graph;
  Project& project = loader.project;
  std::vector<Sentence> sentences;
  for (const ItemIndex item : graph.items()) {
    if (graph.formal(item).empty() || !has_status(graph.kind(item))) continue;
    const auto place = loader.formal_places.find(graph.id(item));
    Location origin = place != loader.formal_places.end() ? place->second : graph.where(item);
    sentences.push_back(to_sentence(std::string(graph.id(item)), {std::string(graph.formal(item)), std::move(origin)}));
  }
  if (sentences.empty() && loader.documents.empty()) return;

  project.specification = parse_specification(loader.documents, sentences).collect(project.diagnostics);
  std::vector<Requirement>& entries = project.specification.requirements;
  NameMap<std::size_t> first_with_id;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    Requirement& entry = entries[index];
    if (entry.id.empty()) continue;
    if (const auto [first, is_new] = first_with_id.emplace(entry.id, index); !is_new) {
      refuse_second_text(entries[first->second], entry, project.diagnostics);
      project.formal.emplace(entry.id, first->second);
      continue;
    }
    if (const auto known = graph.find(entry.id); known && !graph.formal(*known).empty()) {
      refuse_prose(entry, project.diagnostics);
    } else {
      adopt_entry(graph, entry);
    }
    if (!std::holds_alternative<Prose>(entry.meaning)) project.formal.emplace(entry.id, index);
  }
}

}  // namespace warrant::detail
