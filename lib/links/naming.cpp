#include "links/naming.hpp"

#include <fmt/core.h>

#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::size_t hint_comparisons = 200'000;

/// What ids that are easily mistaken for each other have in common.
std::string shape_of(std::string_view id) {
  std::string shape;
  bool in_number = false;
  for (char letter : lower_case(id)) {
    if (letter == 'o') letter = '0';
    if (letter == 'l' || letter == 'i') letter = '1';
    if (letter == '0' && !in_number) continue;
    in_number = is_digit(letter);
    if (std::string_view("-_. \t").find(letter) == std::string_view::npos) shape += letter;
  }
  return shape;
}

}  // namespace

std::string link_phrase(const Link& link) {
  if (link.type == LinkType::nest) return fmt::format("nesting of '{}' under '{}'", link.from, link.to);
  const std::string_view type = link.type == LinkType::other && !link.label.empty() ? link.label : name_of(link.type);
  return fmt::format("{} link from '{}' to '{}'", type, link.from, link.to);
}

void write_link_fields(JsonWriter& json, const Link& link) {
  json.field("type", name_of(link.type)).field("from", link.from).field("to", link.to);
  if (!link.label.empty()) json.field("label", link.label);
}

IdHints::IdHints(const LinkGraph& graph)
    : graph_(&graph), items_(graph.items()), searches_left_(1 + hint_comparisons / (items_.size() + 1)) {
  for (const ItemIndex item : items_) {
    if (shapes_.intern(shape_of(graph.id(item))) == item_of_shape_.size()) item_of_shape_.push_back(item);
  }
}

std::string IdHints::hint_for(std::string_view unknown) {
  if (const auto shape = shapes_.find(shape_of(unknown))) {
    return fmt::format("did you mean '{}'?", graph_->id(item_of_shape_[*shape]));
  }
  if (searches_left_ == 0) return {};
  --searches_left_;
  return did_you_mean(unknown, items_, [&](ItemIndex item) { return graph_->id(item); });
}

}  // namespace warrant
