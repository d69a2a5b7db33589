#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/archive/xml.hpp>
#include <warrant/support/hash.hpp>

#include "interchange/own_format.hpp"

namespace warrant::interchange {
namespace {

/// ReqIF requires times. A fixed one keeps the bytes the same from run to run.
constexpr std::string_view fixed_time = "2000-01-01T00:00:00Z";

/// Each level takes two elements. Deeper items, like any that a hierarchy cannot hold, name their parent instead.
constexpr std::size_t deepest_level = 100;
static_assert(2 * deepest_level + 16 < max_xml_depth);

std::string quoted_for_xml(std::string_view text) {
  std::string quoted;
  quoted.reserve(text.size());
  for (const char letter : escape_controls(text, "\t\n\r")) {
    switch (letter) {
      case '&': quoted += "&amp;"; break;
      case '<': quoted += "&lt;"; break;
      case '>': quoted += "&gt;"; break;
      case '"': quoted += "&quot;"; break;
      case '\t': quoted += "&#9;"; break;
      case '\n': quoted += "&#10;"; break;
      case '\r': quoted += "&#13;"; break;
      default: quoted += letter;
    }
  }
  return quoted;
}

/// The start tag of an element that has an identity, without its `>`.
std::string identified(std::string_view element, std::string_view identifier, std::string_view long_name = {}) {
  std::string tag = fmt::format(R"(<{} IDENTIFIER="{}" LAST-CHANGE="{}")", element, identifier, fixed_time);
  if (!long_name.empty()) tag += fmt::format(R"( LONG-NAME="{}")", quoted_for_xml(long_name));
  return tag;
}

std::string reference_to(std::string_view holder, std::string_view element, std::string_view identifier) {
  return fmt::format("<{0}><{1}-REF>{2}</{1}-REF></{0}>", holder, element, identifier);
}

/// Identifiers depend on names alone, so that another tool can match one export with the next.
std::string made_identifier(std::string_view role, const Hasher& names) {
  return fmt::format("warrant-{}-{}", role, to_string(names.hash()));
}

bool is_reusable_identifier(std::string_view text) {
  const auto allowed = [](char letter) { return is_alphanumeric(letter) || has_part("_-.", {&letter, 1}); };
  return !text.empty() && (is_letter(text[0]) || text[0] == '_') && std::ranges::all_of(text, allowed) &&
         !text.starts_with("warrant-");
}

std::string stored_name(const std::string& name) {
  const std::string key = name_key(name);
  const bool reserved = key.empty() || key.starts_with("warrant") || name.starts_with(own_reqif::attribute_prefix) ||
                        rank_in("reqifforeignid reqiftext reqifchaptername reqifforeigndeleted ", key);
  return reserved ? std::string(own_reqif::attribute_prefix) + name : name;
}

/// A type of object or relation, with the attributes that have been used so far.
class WrittenType {
 public:
  WrittenType(std::string_view element, std::string_view name)
      : element_(element), name_(name), identifier_(made_identifier("type", Hasher().add(element).add(name))) {}

  [[nodiscard]] std::string reference() const { return reference_to("TYPE", element_, identifier_); }

  /// The VALUES of one element. A name that is repeated has a definition for each time.
  std::string values(const Attributes& fields, const Attributes& attributes) {
    std::string text = "<VALUES>\n";
    std::map<std::string, std::size_t> times;
    const auto add = [&](const std::string& name, std::string_view value) {
      const std::size_t time = times[name]++;
      std::string& definition = definitions_[{name, time}];
      if (definition.empty()) {
        definition = made_identifier("attribute", Hasher().add(identifier_).add(name).add(static_cast<double>(time)));
      }
      text += fmt::format("<ATTRIBUTE-VALUE-STRING THE-VALUE=\"{}\">{}</ATTRIBUTE-VALUE-STRING>\n",
                          quoted_for_xml(value), reference_to("DEFINITION", "ATTRIBUTE-DEFINITION-STRING", definition));
    };
    for (const Attribute& field : fields) {
      if (!field.value.empty()) add(field.name, field.value);
    }
    for (const Attribute& attribute : attributes) add(stored_name(attribute.name), attribute.value);
    return text + "</VALUES>";
  }

  [[nodiscard]] std::string definition() const {
    std::string text = identified(element_, identifier_, name_) + "><SPEC-ATTRIBUTES>\n";
    for (const auto& [name, identifier] : definitions_) {
      text += fmt::format("{}>{}</ATTRIBUTE-DEFINITION-STRING>\n",
                          identified("ATTRIBUTE-DEFINITION-STRING", identifier, name.first),
                          reference_to("TYPE", "DATATYPE-DEFINITION-STRING", "warrant-string"));
    }
    return text + fmt::format("</SPEC-ATTRIBUTES></{}>\n", element_);
  }

 private:
  std::string_view element_;
  std::string_view name_;
  std::string identifier_;
  std::map<std::pair<std::string, std::size_t>, std::string> definitions_;
};

Attribute own_field(MappedField field, std::string_view value) {
  return {std::string(own_reqif::attributes[field]), std::string(value)};
}

class ReqifWriter {
 public:
  ReqifWriter(std::span<const Item> items, std::span<const Link> links) : items_(items), links_(links) {
    nodes_.reserve(items.size());
    for (const Item& item : items) add_node(item);
  }

  std::string document() {
    std::string content = "<SPEC-OBJECTS>\n";
    for (std::size_t at = 0; at < items_.size(); ++at) content += object(items_[at], nodes_[at]);
    content += "</SPEC-OBJECTS>\n<SPEC-RELATIONS>\n";
    for (const Link& link : links_) content += relation(link);
    content += "</SPEC-RELATIONS>\n<SPECIFICATIONS>\n";
    for (const auto& [set, roots] : roots_) add_specification(set, roots, content);
    content += "</SPECIFICATIONS>\n</REQ-IF-CONTENT></CORE-CONTENT>\n</REQ-IF>\n";
    return content.insert(0, opening(content));
  }

 private:
  struct Node {
    std::string identifier;
    std::size_t level = 0;  ///< 0 for one that the hierarchy does not nest.
    std::vector<std::size_t> children;
  };

  void add_node(const Item& item) {
    Node node;
    const auto kept = std::ranges::find(item.attributes, own_reqif::identifier_attribute, &Attribute::name);
    const bool reuse =
        kept != item.attributes.end() && is_reusable_identifier(kept->value) && reused_.insert(kept->value).second;
    node.identifier = reuse ? kept->value : made_identifier("item", Hasher().add(item.id));

    const auto parent = positions_.find(item.parent);
    if (parent != positions_.end() && items_[parent->second].set == item.set &&
        nodes_[parent->second].level < deepest_level) {
      node.level = nodes_[parent->second].level + 1;
      nodes_[parent->second].children.push_back(nodes_.size());
    } else {
      roots_[item.set].push_back(nodes_.size());
    }
    positions_.emplace(item.id, nodes_.size());
    nodes_.push_back(std::move(node));
  }

  WrittenType& type_called(std::string_view element, std::string_view name) {
    return types_.try_emplace({element, name}, element, name).first->second;
  }

  std::string object(const Item& item, const Node& node) {
    using enum MappedField;
    WrittenType& its_type = type_called("SPEC-OBJECT-TYPE", name_of(item.kind));
    const Attributes fields = {
        own_field(id, item.id),         own_field(kind, name_of(item.kind)),
        own_field(title, item.title),   own_field(text, item.text),
        own_field(formal, item.formal), own_field(variant, item.variant),
        own_field(set, item.set),       own_field(nested_under, node.level == 0 ? item.parent : "")};
    return fmt::format("{}>{}{}</SPEC-OBJECT>\n", identified("SPEC-OBJECT", node.identifier), its_type.reference(),
                       its_type.values(fields, item.attributes));
  }

  /// An end that dangles is written as a reference to another document, and exactly in an attribute.
  std::string relation_end(std::string_view holder, MappedField end, const std::string& id, Attributes& fields) const {
    const auto position = positions_.find(id);
    if (position != positions_.end()) return reference_to(holder, "SPEC-OBJECT", nodes_[position->second].identifier);
    fields.push_back(own_field(end, id));
    const bool as_it_is = is_reusable_identifier(id) && !reused_.contains(id);
    return reference_to(holder, "SPEC-OBJECT", as_it_is ? id : made_identifier("item", Hasher().add(id)));
  }

  std::string relation(const Link& link) {
    Attributes fields = {own_field(MappedField::type, name_of(link.type)),
                         {std::string(own_reqif::label_attribute), link.label}};
    const std::string source = relation_end("SOURCE", MappedField::from, link.from, fields);
    const std::string target = relation_end("TARGET", MappedField::to, link.to, fields);
    Hasher names;
    names.add(name_of(link.type)).add(link.from).add(link.to);
    const std::size_t time = relation_times_[names.hash()]++;
    const bool by_label = link.type == LinkType::other && !link.label.empty();
    WrittenType& its_type = type_called("SPEC-RELATION-TYPE", by_label ? link.label : name_of(link.type));
    return fmt::format("{}>{}{}{}{}</SPEC-RELATION>\n",
                       identified("SPEC-RELATION", made_identifier("link", names.add(static_cast<double>(time)))),
                       its_type.reference(), source, target, its_type.values(fields, link.attributes));
  }

  void add_specification(std::string_view set, std::span<const std::size_t> roots, std::string& content) const {
    content += identified("SPECIFICATION", made_identifier("set", Hasher().add(set)), set.empty() ? "Items" : set);
    content += ">" + reference_to("TYPE", "SPECIFICATION-TYPE", "warrant-specification");
    add_children(roots, content);
    content += "</SPECIFICATION>\n";
  }

  void add_children(std::span<const std::size_t> children, std::string& content) const {
    if (children.empty()) return;
    content += "<CHILDREN>\n";
    for (const std::size_t child : children) {
      content += identified("SPEC-HIERARCHY", made_identifier("place", Hasher().add(items_[child].id)));
      content += ">" + reference_to("OBJECT", "SPEC-OBJECT", nodes_[child].identifier);
      add_children(nodes_[child].children, content);
      content += "</SPEC-HIERARCHY>\n";
    }
    content += "</CHILDREN>";
  }

  [[nodiscard]] std::string opening(std::string_view content) const {
    std::string text =
        fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="{}">
<CREATION-TIME>{}</CREATION-TIME>
<REQ-IF-TOOL-ID>{}{}</REQ-IF-TOOL-ID>
<REQ-IF-VERSION>1.0</REQ-IF-VERSION>
<SOURCE-TOOL-ID>Warrant</SOURCE-TOOL-ID>
<TITLE>Requirements</TITLE>
</REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES>{} MAX-LENGTH="2147483647"/></DATATYPES>
<SPEC-TYPES>
{}/>
)",
                    made_identifier("header", Hasher().add(content)), fixed_time, own_reqif::tool, own_format_version,
                    identified("DATATYPE-DEFINITION-STRING", "warrant-string", "String"),
                    identified("SPECIFICATION-TYPE", "warrant-specification", "Set"));
    for (const auto& [name, each] : types_) text += each.definition();
    return text + "</SPEC-TYPES>\n";
  }

  std::span<const Item> items_;
  std::span<const Link> links_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::unordered_set<std::string_view> reused_;
  std::map<std::string_view, std::vector<std::size_t>> roots_;
  std::map<std::pair<std::string_view, std::string_view>, WrittenType> types_;
  std::map<ContentHash, std::size_t> relation_times_;
};

}  // namespace

std::string write_reqif(std::span<const Item> items, std::span<const Link> links) {
  return ReqifWriter(items, links).document();
}

}  // namespace warrant::interchange
