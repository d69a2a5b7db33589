#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/json_writer.hpp>

namespace warrant {

/// Such as "derive link from 'H1' to 'S1'".
[[nodiscard]] std::string link_phrase(const Link& link);

/// `type`, `from`, `to`, and `label` if it has one.
void write_link_fields(JsonWriter& json, const Link& link);

/// Hints for any number of unknown ids, in time proportional to the graph plus their number. Each is looked up among
/// look-alikes (letter case, O for 0, separators, leading zeros); only the first few are compared with every id.
class IdHints {
 public:
  explicit IdHints(const LinkGraph& graph);

  [[nodiscard]] std::string hint_for(std::string_view unknown);

 private:
  const LinkGraph* graph_;
  std::vector<ItemIndex> items_;
  NameTable shapes_;
  std::vector<ItemIndex> item_of_shape_;
  std::size_t searches_left_;
};

}  // namespace warrant
