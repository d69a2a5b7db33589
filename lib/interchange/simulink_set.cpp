#include "interchange/simulink_set.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "interchange/fields.hpp"
#include "interchange/rich_text.hpp"

namespace warrant::interchange {
namespace {

constexpr FieldDefaults simulink_field_names = {
    {"customid ", "description ", "summary ", "formal formaltext fretish ", "typename ", "variant "}};

class RequirementSetReader {
 public:
  RequirementSetReader(const SimulinkFile& file, XmlElement set, Collector& collector)
      : file_(file), set_(set), name_(file.path.stem().string()), objects_(set), collector_(collector) {}

  RequirementSet read() {
    for (const XmlElement root : set_.children("rootItems")) visit_tree(root);
    for (const XmlElement element : set_.children("items")) {
      if (!element.child("parent")) visit_tree(element);
    }
    for (const XmlElement element : set_.children("items")) visit_tree(element);

    std::vector<const FieldName*> names;
    std::ranges::transform(names_, std::back_inserter(names), [](const auto& name) { return &name.second; });
    if (!nodes_.empty()) require_mapped_fields(names, collector_.mapping(), {file_.path.string()});
    std::vector<Item*> items;
    std::ranges::transform(result_.items, std::back_inserter(items), [](Item& item) { return &item; });
    settle_ids(items, internal_ids_, collector_);
    for (std::size_t at = 0; at < nodes_.size(); ++at) nest(at);
    return std::move(result_);
  }

 private:
  /// With a stack of its own, because references can nest without limit.
  void visit_tree(XmlElement root) {
    std::vector<XmlElement> waiting = {root};
    while (!waiting.empty()) {
      const XmlElement reference = waiting.back();
      waiting.pop_back();
      const XmlElement element = objects_.resolve(reference);
      if (!element) file_.document.fail(reference, "bad-simulink", "this refers to an item that the set does not have");
      if (!positions_.try_emplace(element.offset(), nodes_.size()).second) continue;
      add(element);
      const auto first_child = static_cast<std::ptrdiff_t>(waiting.size());
      for (const XmlElement child : element.children("children")) {
        waiting.push_back(child);
        listed_parents_.try_emplace(objects_.resolve(child).offset(), element);
      }
      std::reverse(waiting.begin() + first_child, waiting.end());
    }
  }

  void add(XmlElement element) {
    std::string sid = simulink_field(element, "sid");
    if (sid.empty()) file_.document.fail(element, "bad-simulink", "this item has no sid");
    internal_ids_.push_back(simulink_internal_id(name_, sid));
    RequirementSet::Entry entry{nodes_.size(), simulink_field(element, "revision")};
    if (!result_.by_sid.try_emplace(sid, std::move(entry)).second) {
      file_.document.fail(element, "bad-simulink", fmt::format("two items have the sid {}", sid));
    }
    nodes_.push_back(element);
    result_.items.push_back(to_item(element));
  }

  Item to_item(XmlElement element) {
    const Mapping& mapping = collector_.mapping();
    Item item{.attributes = objects_.fields_of(element), .set = name_, .where = file_.document.where(element)};
    std::vector<const FieldName*> names;
    names.reserve(item.attributes.size());
    for (const Attribute& field : item.attributes) {
      names.push_back(&names_.try_emplace(field.name, field.name, mapping, simulink_field_names).first->second);
    }
    const PerField<std::size_t> holders = choose_holders(names, mapping);
    const std::size_t kind_at = holders[MappedField::kind];
    const std::string type = kind_at == nowhere ? "" : item.attributes[kind_at].value;
    move_fields(item, holders);
    if (item.id.starts_with('#')) item.id.insert(0, name_);  // Simulink shows `#sid` where there is no id.

    item.kind = collector_.vocabulary().kind(type, item).value_or(mapping.default_kind);
    if (element.attribute("type").ends_with("Justification")) {
      const bool is_folder = item.text.empty() && element.child("children") && !element.child("parent");
      item.kind = is_folder ? ItemKind::heading : ItemKind::justification;
    }
    if (item.text.empty()) item.text = item.title;
    return item;
  }

  /// As in Simulink, all that is under an informational item is informational.
  void nest(std::size_t at) {
    const auto listed = listed_parents_.find(nodes_[at].offset());
    const XmlElement element =
        listed != listed_parents_.end() ? listed->second : objects_.resolve(nodes_[at].child("parent"));
    const auto position = positions_.find(element.offset());
    if (position == positions_.end()) return;
    Item& item = result_.items[at];
    const Item& parent = result_.items[position->second];
    item.parent = parent.id;
    if (parent.kind == ItemKind::informational && item.kind != ItemKind::justification) item.kind = parent.kind;
  }

  const SimulinkFile& file_;
  XmlElement set_;
  std::string name_;
  SimulinkObjects objects_;
  Collector& collector_;
  std::map<std::string, FieldName> names_;
  RequirementSet result_;
  std::vector<XmlElement> nodes_;
  std::vector<std::string> internal_ids_;

  // By the offset of an item's definition.
  std::unordered_map<std::size_t, std::size_t> positions_;
  std::unordered_map<std::size_t, XmlElement> listed_parents_;
};

}  // namespace

void SimulinkObjects::index(XmlElement element) {
  if (!element.child()) return;
  if (const auto uuid = element.find_attribute("uuid")) definitions_.emplace(*uuid, element);
  for (const XmlElement child : element.children()) index(child);
}

XmlElement SimulinkObjects::resolve(XmlElement element) const {
  if (element.child()) return element;
  const auto found = definitions_.find(element.attribute("uuid"));
  return found == definitions_.end() ? XmlElement() : found->second;
}

Attributes SimulinkObjects::fields_of(XmlElement object) const {
  Attributes fields;
  for (const XmlElement field : object.children()) {
    Attribute attribute{std::string(field.name()), plain_text(field.text())};
    if (const XmlElement value = field.child("value")) {
      // A custom attribute has a name, or refers to the entry that declares it.
      attribute = {simulink_field(field, "name"), plain_text(value.text())};
      for (const XmlElement part : field.children()) {
        if (attribute.name.empty()) attribute.name = simulink_field(resolve(part), "name");
      }
      if (attribute.name.empty()) attribute.name = field.name();
    }
    if (!attribute.value.empty()) fields.push_back(std::move(attribute));
  }
  return fields;
}

std::string simulink_field(XmlElement object, std::string_view name) {
  return std::string(trim(object.child(name).text()));
}

std::string stored_file_name(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

std::string simulink_internal_id(std::string_view set, std::string_view sid) { return fmt::format("{}#{}", set, sid); }

RequirementSet read_requirement_set(const SimulinkFile& file, XmlElement set, Collector& collector) {
  return RequirementSetReader(file, set, collector).read();
}

}  // namespace warrant::interchange
