#include "interchange/reqif_object.hpp"

#include <algorithm>

#include "interchange/own_format.hpp"
#include "interchange/rich_text.hpp"

namespace warrant::interchange {
namespace {

using Values = std::vector<ReqifValue>;

const ReqifValue* find_own(const Values& values, MappedField field) {
  const auto found = std::ranges::find_if(
      values, [&](const ReqifValue& value) { return value.definition->own.name == own_reqif::attributes[field]; });
  return found == values.end() ? nullptr : &*found;
}

Attribute to_own_attribute(ReqifValue& value) {
  std::string name = restore_controls(value.definition->own.name);
  if (name.starts_with(own_reqif::attribute_prefix)) name.erase(0, own_reqif::attribute_prefix.size());
  return {std::move(name), restore_controls(std::move(value.text))};
}

Item to_own_item(Values& values, ItemKind kind, const Mapping& mapping) {
  Item item{.kind = kind};
  std::vector<const FieldName*> names;
  for (ReqifValue& value : values) {
    if (value.definition->own.name == own_reqif::attributes[MappedField::kind]) continue;
    names.push_back(&value.definition->own);
    item.attributes.push_back(to_own_attribute(value));
  }
  move_fields(item, choose_holders(names, mapping));
  return item;
}

void drop_empty_values(Values& values) {
  for (ReqifValue& value : values) {
    if (value.form != ReqifValue::Form::xhtml) value.text = plain_text(value.text);
  }
  std::erase_if(values, [](const ReqifValue& value) { return value.text.empty(); });
}

/// The value most likely to be the text, for an object with no attribute that is known to hold it.
std::size_t guess_text(const Values& values, const PerField<std::size_t>& holders) {
  using Form = ReqifValue::Form;
  const bool has_title = holders[MappedField::title] != nowhere;
  const auto promise = [&](const ReqifValue& value) {
    if (value.form == Form::other) return 0;
    if (value.definition->suggests_text) return 4;
    if (has_title) return sounds_binding(value.text) ? 3 : 0;
    if (has_part(value.text, " ")) return 3;
    return value.form == Form::xhtml ? 2 : 1;
  };
  std::size_t best = nowhere;
  int most = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (std::ranges::find(holders, at) != holders.end() || promise(values[at]) <= most) continue;
    best = at;
    most = promise(values[at]);
  }
  return best;
}

ItemKind decide_kind(const Item& item, std::string_view stated, bool only_chapter_name,
                     const ReqifObjectContext& context, const Collector& collector) {
  // Every type is called a requirement in some tools, so that name does not settle the matter.
  const Vocabulary& vocabulary = collector.vocabulary();
  const auto by_value = vocabulary.kind(stated, item);
  const auto by_type = vocabulary.kind(context.type, item);
  if (by_value) return *by_value;
  if (by_type && by_type != ItemKind::requirement) return *by_type;
  const bool looks_like_heading =
      only_chapter_name && context.chapter_name_marks_headings && item.formal.empty() && !sounds_binding(item.title);
  if (context.marked_as_heading || looks_like_heading) return ItemKind::heading;
  return by_type.value_or(collector.mapping().default_kind);
}

Item to_foreign_item(Values& values, const ReqifObjectContext& context, const Collector& collector) {
  const Mapping& mapping = collector.mapping();
  drop_empty_values(values);
  std::vector<const FieldName*> names(values.size());
  std::ranges::transform(values, names.begin(), [](const ReqifValue& value) { return &value.definition->usual; });
  const PerField<std::size_t> holders = choose_holders(names, mapping);

  Item item;
  if (holders[MappedField::text] == nowhere && !mapping.fields.contains(MappedField::text)) {
    if (const std::size_t guess = guess_text(values, holders); guess != nowhere) item.text = values[guess].text;
  }
  const std::size_t kind_at = holders[MappedField::kind];
  const std::string stated_kind = kind_at == nowhere ? "" : values[kind_at].text;
  const std::size_t title_at = holders[MappedField::title];
  item.attributes.reserve(values.size());
  for (ReqifValue& value : values) item.attributes.push_back({value.definition->usual.name, std::move(value.text)});
  move_fields(item, holders);

  if (item.title.empty() && context.long_name != item.id) item.title = trim(context.long_name);
  if (item.text.empty()) item.text = trim(context.description);
  const bool only_chapter_name = item.text.empty() && title_at != nowhere &&
                                 rank_in("reqifchaptername objectheading ", name_key(names[title_at]->name));
  item.kind = decide_kind(item, stated_kind, only_chapter_name, context, collector);
  if (item.text.empty()) item.text = item.title;
  if (!context.type.empty()) item.attributes.push_back({"ReqIF.Type", std::string(context.type)});
  return item;
}

}  // namespace

ReqifObject to_object(Values values, const ReqifObjectContext& context, const Collector& collector) {
  const ReqifValue* const mark = find_own(values, MappedField::kind);
  const auto kind = mark != nullptr ? own_kind(mark->text) : std::nullopt;
  ReqifObject object{.is_own = kind.has_value()};
  object.deleted = std::ranges::any_of(
      values, [](const ReqifValue& value) { return value.definition->marks_deletion && says_yes(value.text); });
  object.item = kind ? to_own_item(values, *kind, collector.mapping()) : to_foreign_item(values, context, collector);
  return object;
}

void describe_link(Link& link, Values values, std::string_view type, Collector& collector) {
  const ReqifValue* const mark = find_own(values, MappedField::type);
  const auto own_type = mark != nullptr ? own_link_type(mark->text) : std::nullopt;
  link.label.clear();
  link.attributes.clear();
  if (!own_type) {
    collector.give_meaning(link, type);
    drop_empty_values(values);
    for (ReqifValue& value : values) link.attributes.push_back({value.definition->usual.name, std::move(value.text)});
    return;
  }
  link.type = *own_type;
  for (ReqifValue& value : values) {
    const std::string& name = value.definition->own.name;
    Attribute attribute = to_own_attribute(value);
    if (name == own_reqif::label_attribute) {
      link.label = std::move(attribute.value);
    } else if (name == own_reqif::attributes[MappedField::from]) {
      link.from = std::move(attribute.value);
    } else if (name == own_reqif::attributes[MappedField::to]) {
      link.to = std::move(attribute.value);
    } else if (name != own_reqif::attributes[MappedField::type]) {
      link.attributes.push_back(std::move(attribute));
    }
  }
}

}  // namespace warrant::interchange
