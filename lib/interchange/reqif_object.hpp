#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "interchange/reqif_types.hpp"

namespace warrant::interchange {

/// A SPEC-OBJECT as an item. Its id is still the readable one, or empty, and it is not yet in a hierarchy.
struct ReqifObject {
  Item item;
  bool deleted = false;
  bool is_own = false;  ///< Warrant wrote it.
};

/// What is known of an object besides its values.
struct ReqifObjectContext {
  std::string_view type;
  std::string_view long_name;
  std::string_view description;
  bool marked_as_heading = false;
  bool chapter_name_marks_headings = false;
};

[[nodiscard]] ReqifObject to_object(std::vector<ReqifValue> values, const ReqifObjectContext& context,
                                    const Collector& collector);

/// Gives a link, whose ends are set, the type and attributes of its SPEC-RELATION.
void describe_link(Link& link, std::vector<ReqifValue> values, std::string_view type, Collector& collector);

}  // namespace warrant::interchange
