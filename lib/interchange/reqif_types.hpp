#pragma once
#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/archive/xml.hpp>

#include "interchange/fields.hpp"

namespace warrant::interchange {

/// The REQ-IF-CONTENT of a document. Throws Failure if it is not ReqIF.
[[nodiscard]] XmlElement reqif_content(const XmlDocument& document);

/// The identifier in the one reference that the child `name` of `element` holds.
[[nodiscard]] std::string reference_in(XmlElement element, std::string_view name);

struct ReqifDefinition {
  FieldName usual;  ///< As a name in another tool's file.
  FieldName own;    ///< As a name in an object that Warrant wrote.
  bool marks_deletion = false;
  bool suggests_text = false;
  XmlElement default_value;
};

struct ReqifType {
  std::string name;
  std::vector<const ReqifDefinition*> with_defaults;
};

struct ReqifValue {
  enum class Form : std::uint8_t { string, xhtml, other };

  const ReqifDefinition* definition;
  Form form;
  std::string text;
};

/// The types, attribute definitions and enumeration values of documents that are read together. An identifier is
/// looked for in its own document first.
class ReqifTypes {
 public:
  ReqifTypes(std::span<const XmlDocument> documents, Collector& collector);

  /// The type of an object, a relation or a specification; one with no name if it is not defined.
  [[nodiscard]] const ReqifType& type_of(XmlElement element, std::size_t document) const;

  /// The values of an element as they stand, XHTML flattened, then the defaults of its type for those that it lacks.
  [[nodiscard]] std::vector<ReqifValue> values_of(XmlElement element, const ReqifType& type, std::size_t document);

  /// Whether a document defines a type of object for headings.
  [[nodiscard]] bool has_heading_type(std::size_t document) const { return has_heading_type_[document]; }

  [[nodiscard]] std::vector<const FieldName*> names() const;

 private:
  template <class Value>
  class ByIdentifier {
   public:
    void add(std::string_view identifier, std::size_t document, Value value) {
      entries_[std::string(identifier)].emplace_back(document, std::move(value));
    }

    [[nodiscard]] const Value* find(std::string_view identifier, std::size_t document) const {
      const auto found = entries_.find(identifier);
      if (found == entries_.end()) return nullptr;
      const auto own = std::ranges::lower_bound(found->second, document, {}, &Entry::first);
      return own != found->second.end() && own->first == document ? &own->second : &found->second.front().second;
    }

   private:
    using Entry = std::pair<std::size_t, Value>;
    NameMap<std::vector<Entry>> entries_;
  };

  void read_type(XmlElement element, std::size_t document);
  const ReqifDefinition* define(std::string_view identifier, std::string_view name, std::size_t document,
                                XmlElement default_value = {});
  const ReqifDefinition* definition_of(XmlElement value, std::size_t document);
  ReqifValue read_value(XmlElement value, const ReqifDefinition* definition, std::size_t document);

  std::span<const XmlDocument> documents_;
  Collector& collector_;
  std::deque<ReqifDefinition> all_definitions_;
  ByIdentifier<const ReqifDefinition*> definitions_;
  ByIdentifier<ReqifType> types_;
  ByIdentifier<std::string> enumeration_values_;
  std::vector<bool> has_heading_type_;
  ReqifType no_type_;
};

}  // namespace warrant::interchange
