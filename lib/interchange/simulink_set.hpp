#pragma once
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "interchange/readers.hpp"

namespace warrant::interchange {

/// The objects in the data of a Simulink file. Each is defined once, and referred to elsewhere by its `uuid`.
class SimulinkObjects {
 public:
  explicit SimulinkObjects(XmlElement root) { index(root); }

  /// The definition of the object that `element` defines or refers to; no element if there is none.
  [[nodiscard]] XmlElement resolve(XmlElement element) const;

  /// The filled fields of an object, and its custom attributes, as plain text.
  [[nodiscard]] Attributes fields_of(XmlElement object) const;

 private:
  void index(XmlElement element);

  std::unordered_map<std::string_view, XmlElement> definitions_;
};

[[nodiscard]] std::string simulink_field(XmlElement object, std::string_view name);

/// The last part of a path from any system.
[[nodiscard]] std::string stored_file_name(std::string_view path);

/// The id of a requirement that has no other.
[[nodiscard]] std::string simulink_internal_id(std::string_view set, std::string_view sid);

struct RequirementSet {
  struct Entry {
    std::size_t position;  ///< In `items`.
    std::string revision;
  };

  std::vector<Item> items;  ///< In the order of the tree.
  NameMap<Entry> by_sid;
};

/// Reads the `datamodel.RequirementSet` of `file`.
[[nodiscard]] RequirementSet read_requirement_set(const SimulinkFile& file, XmlElement set, Collector& collector);

}  // namespace warrant::interchange
