#include <algorithm>
#include <map>

#include <warrant/table/csv_writer.hpp>

#include "interchange/own_format.hpp"

namespace warrant::interchange {
namespace {

/// A column for each name of an attribute, and more for a name that one item has several times.
class AttributeColumns {
 public:
  /// The column of each attribute, counted from 0. It adds those that are new.
  std::vector<std::size_t> place(const Attributes& attributes) {
    std::vector<std::size_t> places;
    places.reserve(attributes.size());
    std::map<std::string_view, std::size_t> times;
    for (const Attribute& attribute : attributes) {
      const auto [column, is_new] = columns_.try_emplace({attribute.name, times[attribute.name]++}, names_.size());
      if (is_new) names_.emplace_back(attribute.name);
      places.push_back(column->second);
    }
    return places;
  }

  [[nodiscard]] std::span<const std::string_view> names() const { return names_; }

 private:
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> columns_;
  std::vector<std::string_view> names_;
};

/// A reader of CSV takes a carriage return for part of a line break.
void write_cell(CsvWriter& csv, std::string_view text) { csv.text(escape_controls(text, "\t\n")); }

using FixedCells = std::array<std::string_view, own_csv::columns.size()>;

void write_row(CsvWriter& csv, const FixedCells& fixed, const Attributes& attributes, AttributeColumns& columns) {
  for (const std::string_view cell : fixed) write_cell(csv, cell);
  const std::vector<std::size_t> places = columns.place(attributes);
  std::vector<std::string_view> cells(columns.names().size());
  std::string order;
  for (std::size_t at = 0; at < places.size(); ++at) {
    cells[places[at]] = attributes[at].value;
    order.append(at == 0 ? "" : " ").append(std::to_string(places[at] + 1));
  }
  const bool has_empty = std::ranges::any_of(attributes, [](const Attribute& each) { return each.value.empty(); });
  csv.text(has_empty || !std::ranges::is_sorted(places) ? order : "");
  for (const std::string_view cell : cells) write_cell(csv, cell);
  csv.end_row();
}

}  // namespace

std::string write_csv(std::span<const Item> items, std::span<const Link> links) {
  AttributeColumns columns;
  for (const Item& item : items) columns.place(item.attributes);
  for (const Link& link : links) columns.place(link.attributes);

  std::string text;
  CsvWriter csv([&](std::string_view row) { text += row; });
  for (const std::string_view heading : own_csv::columns) csv.text(heading);
  csv.text(std::string(own_csv::order_column).append(own_format_version));
  for (const std::string_view name : columns.names()) {
    write_cell(csv, std::string(own_csv::attribute_prefix).append(name));
  }
  csv.end_row();
  for (const Item& item : items) {
    write_row(csv,
              {item.id, item.text, item.title, item.formal, name_of(item.kind), item.variant, item.set, item.parent},
              item.attributes, columns);
  }
  for (const Link& link : links) {
    write_row(csv, {"", "", "", "", "", "", "", "", name_of(link.type), link.from, link.to, link.label},
              link.attributes, columns);
  }
  return text;
}

}  // namespace warrant::interchange
