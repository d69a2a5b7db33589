#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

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

/// Text on its way to a sink, in pieces that stay in the processor's cache.
class XmlOutput {
 public:
  explicit XmlOutput(const TextSink& sink) : sink_(sink) {}

  template <class... Parts>
  void markup(const Parts&... parts) {
    constexpr std::size_t piece_bytes = std::size_t{1} << 16U;
    (buffer_.append(parts), ...);
    if (buffer_.size() >= piece_bytes) flush();
  }

  /// Inside an attribute's quotation marks.
  void text(std::string_view raw) {
    for (const char letter : escape_controls(raw, "\t\n\r")) {
      switch (letter) {
        case '&': buffer_ += "&amp;"; break;
        case '<': buffer_ += "&lt;"; break;
        case '>': buffer_ += "&gt;"; break;
        case '"': buffer_ += "&quot;"; break;
        case '\t': buffer_ += "&#9;"; break;
        case '\n': buffer_ += "&#10;"; break;
        case '\r': buffer_ += "&#13;"; break;
        default: buffer_ += letter;
      }
    }
  }

  /// The start tag of an element that has an identity.
  void open(std::string_view element, std::string_view identifier, std::string_view long_name = {}) {
    markup("<", element, " IDENTIFIER=\"", identifier, "\" LAST-CHANGE=\"", fixed_time);
    if (!long_name.empty()) {
      markup("\" LONG-NAME=\"");
      text(long_name);
    }
    markup("\">");
  }

  void reference(std::string_view holder, std::string_view element, std::string_view identifier) {
    markup("<", holder, "><", element, "-REF>", identifier, "</", element, "-REF></", holder, ">");
  }

  void flush() {
    sink_(buffer_);
    buffer_.clear();
  }

 private:
  const TextSink& sink_;
  std::string buffer_;
};

/// Identifiers depend on names alone, so that another tool can match one export with the next.
std::string made_identifier(std::string_view role, const Hasher& names) {
  return std::string("warrant-").append(role).append("-").append(to_string(names.hash()));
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

/// One of Warrant's own attributes. An empty one is not written.
struct OwnValue {
  std::string_view name;
  std::string_view value;
};

/// A type of object or relation, with the attributes that have been used so far.
class WrittenType {
 public:
  WrittenType(std::string_view element, std::string_view name)
      : element_(element), name_(name), identifier_(made_identifier("type", Hasher().add(element).add(name))) {}

  /// Calls `visit(definition, value)` for the values of one element. A name that is repeated has a definition for
  /// each time.
  template <class Visit>
  void for_each_value(std::span<const OwnValue> fields, const Attributes& attributes, Visit visit) {
    ++elements_;
    for (const OwnValue& field : fields) {
      if (!field.value.empty()) visit(next_definition(field.name), field.value);
    }
    for (const Attribute& attribute : attributes) {
      const auto [known, is_new] = stored_names_.try_emplace(attribute.name);
      if (is_new) known->second = stored_name(attribute.name);
      visit(next_definition(known->second), attribute.value);
    }
  }

  void write_reference(XmlOutput& out) const { out.reference("TYPE", element_, identifier_); }

  void write_values(std::span<const OwnValue> fields, const Attributes& attributes, XmlOutput& out) {
    out.markup("<VALUES>\n");
    for_each_value(fields, attributes, [&](std::string_view definition, std::string_view value) {
      out.markup("<ATTRIBUTE-VALUE-STRING THE-VALUE=\"");
      out.text(value);
      out.markup("\">");
      out.reference("DEFINITION", "ATTRIBUTE-DEFINITION-STRING", definition);
      out.markup("</ATTRIBUTE-VALUE-STRING>\n");
    });
    out.markup("</VALUES>");
  }

  void write_definition(XmlOutput& out) const {
    out.open(element_, identifier_, name_);
    out.markup("<SPEC-ATTRIBUTES>\n");
    for (const auto& [name, definitions] : definitions_) {
      for (const std::string& identifier : definitions.identifiers) {
        out.open("ATTRIBUTE-DEFINITION-STRING", identifier, name);
        out.reference("TYPE", "DATATYPE-DEFINITION-STRING", "warrant-string");
        out.markup("</ATTRIBUTE-DEFINITION-STRING>\n");
      }
    }
    out.markup("</SPEC-ATTRIBUTES></", element_, ">\n");
  }

 private:
  struct Definitions {
    std::vector<std::string> identifiers;
    std::size_t last_element = 0;
    std::size_t used = 0;  ///< By that element.
  };

  std::string_view next_definition(std::string_view name) {
    auto& [identifiers, last_element, used] = definitions_[name];
    if (std::exchange(last_element, elements_) != elements_) used = 0;
    if (used == identifiers.size()) {
      identifiers.push_back(
          made_identifier("attribute", Hasher().add(identifier_).add(name).add(static_cast<double>(used))));
    }
    return identifiers[used++];
  }

  std::string_view element_;
  std::string_view name_;
  std::string identifier_;
  std::size_t elements_ = 0;
  std::unordered_map<std::string_view, std::string> stored_names_;
  std::map<std::string_view, Definitions> definitions_;
};

OwnValue own_field(MappedField field, std::string_view value) { return {own_reqif::attributes[field], value}; }

/// The types stand before the elements that use them, so it goes through the items and links twice.
class ReqifWriter {
 public:
  ReqifWriter(std::span<const Item> items, std::span<const Link> links, const TextSink& sink)
      : items_(items), links_(links), out_(sink) {
    nodes_.reserve(items.size());
    positions_.reserve(items.size());
    for (const Item& item : items) add_node(item);
    ends_.reserve(links.size());
    for (const Link& link : links) ends_.push_back({node_of(link.from), node_of(link.to)});
  }

  void write() {
    write_opening(define_types());
    out_.markup("<SPEC-OBJECTS>\n");
    for (std::size_t at = 0; at < items_.size(); ++at) write_object(items_[at], nodes_[at]);
    out_.markup("</SPEC-OBJECTS>\n<SPEC-RELATIONS>\n");
    for (std::size_t at = 0; at < links_.size(); ++at) write_relation(links_[at], ends_[at]);
    out_.markup("</SPEC-RELATIONS>\n<SPECIFICATIONS>\n");
    for (const auto& [set, roots] : roots_) write_specification(set, roots);
    out_.markup("</SPECIFICATIONS>\n</REQ-IF-CONTENT></CORE-CONTENT>\n</REQ-IF>\n");
    out_.flush();
  }

 private:
  struct Node {
    std::string identifier;
    std::size_t level = 0;  ///< 0 for one that the hierarchy does not nest.
    std::vector<std::size_t> children;
  };

  /// Null where a link dangles.
  struct Ends {
    const Node* source;
    const Node* target;
  };

  [[nodiscard]] const Node* node_of(std::string_view id) const {
    const auto position = positions_.find(id);
    return position != positions_.end() ? &nodes_[position->second] : nullptr;
  }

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

  WrittenType& type_of(const Item& item) { return type_called("SPEC-OBJECT-TYPE", name_of(item.kind)); }

  WrittenType& type_of(const Link& link) {
    const bool by_label = link.type == LinkType::other && !link.label.empty();
    return type_called("SPEC-RELATION-TYPE", by_label ? std::string_view(link.label) : name_of(link.type));
  }

  static auto fields_of(const Item& item, const Node& node) {
    using enum MappedField;
    return std::array{
        own_field(id, item.id),         own_field(kind, name_of(item.kind)),
        own_field(title, item.title),   own_field(text, item.text),
        own_field(formal, item.formal), own_field(variant, item.variant),
        own_field(set, item.set),       own_field(nested_under, node.level == 0 ? item.parent : std::string_view())};
  }

  /// An end that dangles is written exactly in an attribute, and as a reference to another document.
  static auto fields_of(const Link& link, Ends ends) {
    using enum MappedField;
    return std::array{own_field(type, name_of(link.type)), OwnValue{own_reqif::label_attribute, link.label},
                      own_field(from, ends.source == nullptr ? link.from : std::string_view()),
                      own_field(to, ends.target == nullptr ? link.to : std::string_view())};
  }

  /// Returns the header's identifier, which changes with the content.
  std::string define_types() {
    Hasher content;
    const auto note = [&](std::string_view definition, std::string_view value) { content.add(definition).add(value); };
    for (std::size_t at = 0; at < items_.size(); ++at) {
      const Item& item = items_[at];
      type_of(item).for_each_value(fields_of(item, nodes_[at]), item.attributes, note);
      content.add(item.parent);
    }
    for (std::size_t at = 0; at < links_.size(); ++at) {
      const Link& link = links_[at];
      type_of(link).for_each_value(fields_of(link, ends_[at]), link.attributes, note);
      content.add(link.from).add(link.to);
    }
    return made_identifier("header", content);
  }

  void write_object(const Item& item, const Node& node) {
    WrittenType& type = type_of(item);
    out_.open("SPEC-OBJECT", node.identifier);
    type.write_reference(out_);
    type.write_values(fields_of(item, node), item.attributes, out_);
    out_.markup("</SPEC-OBJECT>\n");
  }

  void write_end(std::string_view holder, const Node* node, const std::string& id) {
    if (node != nullptr) {
      out_.reference(holder, "SPEC-OBJECT", node->identifier);
      return;
    }
    const bool as_it_is = is_reusable_identifier(id) && !reused_.contains(id);
    out_.reference(holder, "SPEC-OBJECT", as_it_is ? id : made_identifier("item", Hasher().add(id)));
  }

  void write_relation(const Link& link, Ends ends) {
    Hasher names;
    names.add(name_of(link.type)).add(link.from).add(link.to);
    const std::size_t time = relation_times_[names.hash()]++;
    WrittenType& type = type_of(link);
    out_.open("SPEC-RELATION", made_identifier("link", names.add(static_cast<double>(time))));
    type.write_reference(out_);
    write_end("SOURCE", ends.source, link.from);
    write_end("TARGET", ends.target, link.to);
    type.write_values(fields_of(link, ends), link.attributes, out_);
    out_.markup("</SPEC-RELATION>\n");
  }

  void write_specification(std::string_view set, std::span<const std::size_t> roots) {
    out_.open("SPECIFICATION", made_identifier("set", Hasher().add(set)), set.empty() ? "Items" : set);
    out_.reference("TYPE", "SPECIFICATION-TYPE", "warrant-specification");
    write_children(roots);
    out_.markup("</SPECIFICATION>\n");
  }

  void write_children(std::span<const std::size_t> children) {
    if (children.empty()) return;
    out_.markup("<CHILDREN>\n");
    for (const std::size_t child : children) {
      out_.open("SPEC-HIERARCHY", made_identifier("place", Hasher().add(items_[child].id)));
      out_.reference("OBJECT", "SPEC-OBJECT", nodes_[child].identifier);
      write_children(nodes_[child].children);
      out_.markup("</SPEC-HIERARCHY>\n");
    }
    out_.markup("</CHILDREN>");
  }

  void write_opening(std::string_view header_identifier) {
    out_.markup(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="{0}">
<CREATION-TIME>{1}</CREATION-TIME>
<REQ-IF-TOOL-ID>{2}{3}</REQ-IF-TOOL-ID>
<REQ-IF-VERSION>1.0</REQ-IF-VERSION>
<SOURCE-TOOL-ID>Warrant</SOURCE-TOOL-ID>
<TITLE>Requirements</TITLE>
</REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES><DATATYPE-DEFINITION-STRING IDENTIFIER="warrant-string" LAST-CHANGE="{1}" LONG-NAME="String")"
                            R"( MAX-LENGTH="2147483647"/></DATATYPES>
<SPEC-TYPES>
<SPECIFICATION-TYPE IDENTIFIER="warrant-specification" LAST-CHANGE="{1}" LONG-NAME="Set"/>
)",
                            header_identifier, fixed_time, own_reqif::tool, own_format_version));
    for (const auto& [name, type] : types_) type.write_definition(out_);
    out_.markup("</SPEC-TYPES>\n");
  }

  std::span<const Item> items_;
  std::span<const Link> links_;
  XmlOutput out_;
  std::vector<Node> nodes_;
  std::vector<Ends> ends_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::unordered_set<std::string_view> reused_;
  std::map<std::string_view, std::vector<std::size_t>> roots_;
  std::map<std::pair<std::string_view, std::string_view>, WrittenType> types_;
  std::map<ContentHash, std::size_t> relation_times_;
};

}  // namespace

void write_reqif(std::span<const Item> items, std::span<const Link> links, const TextSink& sink) {
  ReqifWriter(items, links, sink).write();
}

}  // namespace warrant::interchange
