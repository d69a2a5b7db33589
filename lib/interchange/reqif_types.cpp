#include "interchange/reqif_types.hpp"

#include <fmt/core.h>

#include "interchange/own_format.hpp"
#include "interchange/rich_text.hpp"

namespace warrant::interchange {
namespace {

std::string_view long_name_or_identifier(XmlElement element) {
  const std::string_view name = element.attribute("LONG-NAME");
  return name.empty() ? element.attribute("IDENTIFIER") : name;
}

}  // namespace

XmlElement reqif_content(const XmlDocument& document) {
  const XmlElement root = document.root();
  if (root.name() != "REQ-IF") {
    document.fail(root, "wrong-format", fmt::format("<{}> is not the root of a ReqIF document", root.name()));
  }
  const XmlElement content = root.child("CORE-CONTENT").child("REQ-IF-CONTENT");
  if (!content) document.fail(root, "bad-reqif", "this ReqIF document has no CORE-CONTENT with a REQ-IF-CONTENT");
  return content;
}

std::string reference_in(XmlElement element, std::string_view name) {
  std::string identifier = element.child(name).child().text();
  if (trim(identifier).size() != identifier.size()) identifier = std::string(trim(identifier));
  return identifier;
}

ReqifTypes::ReqifTypes(std::span<const XmlDocument> documents, Collector& collector)
    : documents_(documents), collector_(collector), has_heading_type_(documents.size()) {
  for (std::size_t document = 0; document < documents.size(); ++document) {
    const XmlElement content = reqif_content(documents[document]);
    for (const XmlElement datatype : content.child("DATATYPES").children("DATATYPE-DEFINITION-ENUMERATION")) {
      for (const XmlElement value : datatype.child("SPECIFIED-VALUES").children("ENUM-VALUE")) {
        enumeration_values_.add(value.attribute("IDENTIFIER"), document, std::string(long_name_or_identifier(value)));
      }
    }
    for (const XmlElement type : content.child("SPEC-TYPES").children()) read_type(type, document);
  }
}

void ReqifTypes::read_type(XmlElement element, std::size_t document) {
  ReqifType type{.name = std::string(element.attribute("LONG-NAME"))};
  for (const XmlElement attribute : element.child("SPEC-ATTRIBUTES").children()) {
    const ReqifDefinition* const definition =
        define(attribute.attribute("IDENTIFIER"), long_name_or_identifier(attribute), document,
               attribute.child("DEFAULT-VALUE").child());
    if (definition->default_value) type.with_defaults.push_back(definition);
  }
  if (element.name() == "SPEC-OBJECT-TYPE" && collector_.vocabulary().kind(type.name) == ItemKind::heading) {
    has_heading_type_[document] = true;
  }
  types_.add(element.attribute("IDENTIFIER"), document, std::move(type));
}

const ReqifDefinition* ReqifTypes::define(std::string_view identifier, std::string_view name, std::size_t document,
                                          XmlElement default_value) {
  const std::string key = name_key(name);
  const Mapping& mapping = collector_.mapping();
  all_definitions_.push_back({.usual = FieldName(std::string(name), mapping, usual_field_names),
                              .own = FieldName(std::string(name), mapping, own_reqif::field_names),
                              .marks_deletion = key == "reqifforeigndeleted",
                              .suggests_text = key.ends_with("text") || key.ends_with("txt"),
                              .default_value = default_value});
  definitions_.add(identifier, document, &all_definitions_.back());
  return &all_definitions_.back();
}

const ReqifType& ReqifTypes::type_of(XmlElement element, std::size_t document) const {
  const ReqifType* const type = types_.find(reference_in(element, "TYPE"), document);
  return type != nullptr ? *type : no_type_;
}

const ReqifDefinition* ReqifTypes::definition_of(XmlElement value, std::size_t document) {
  const std::string identifier = reference_in(value, "DEFINITION");
  if (const auto* const known = definitions_.find(identifier, document)) return *known;
  collector_.warn("dangling-reference", fmt::format("the attribute '{}' is not defined", identifier),
                  documents_[document].where(value));
  return define(identifier, identifier, document);
}

ReqifValue ReqifTypes::read_value(XmlElement value, const ReqifDefinition* definition, std::size_t document) {
  using Form = ReqifValue::Form;
  const std::string_view kind = value.name();
  if (kind == "ATTRIBUTE-VALUE-XHTML") {
    // A tool that could not show all of a text keeps the whole of it here.
    const XmlElement original =
        says_yes(value.attribute("IS-SIMPLIFIED")) ? value.child("THE-ORIGINAL-VALUE") : XmlElement();
    return {definition, Form::xhtml, flatten_xhtml(original ? original : value.child("THE-VALUE"))};
  }
  if (kind != "ATTRIBUTE-VALUE-ENUMERATION") {
    const auto stated = value.find_attribute("THE-VALUE");
    return {definition, kind == "ATTRIBUTE-VALUE-STRING" ? Form::string : Form::other,
            stated ? std::string(*stated) : value.child("THE-VALUE").text()};
  }
  std::vector<std::string> choices;
  for (const XmlElement reference : value.child("VALUES").children()) {
    const std::string identifier(trim(reference.text()));
    const std::string* const name = enumeration_values_.find(identifier, document);
    if (name == nullptr) {
      collector_.warn("dangling-reference", fmt::format("the enumeration value '{}' is not defined", identifier),
                      documents_[document].where(reference));
    }
    choices.push_back(name != nullptr ? *name : identifier);
  }
  return {definition, Form::other, join(choices)};
}

std::vector<ReqifValue> ReqifTypes::values_of(XmlElement element, const ReqifType& type, std::size_t document) {
  std::vector<ReqifValue> values;
  for (const XmlElement value : element.child("VALUES").children()) {
    values.push_back(read_value(value, definition_of(value, document), document));
  }
  for (const ReqifDefinition* definition : type.with_defaults) {
    if (std::ranges::find(values, definition, &ReqifValue::definition) != values.end()) continue;
    values.push_back(read_value(definition->default_value, definition, document));
  }
  return values;
}

std::vector<const FieldName*> ReqifTypes::names() const {
  std::vector<const FieldName*> all(all_definitions_.size());
  std::ranges::transform(all_definitions_, all.begin(), [](const ReqifDefinition& each) { return &each.usual; });
  return all;
}

}  // namespace warrant::interchange
