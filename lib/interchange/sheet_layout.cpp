#include "interchange/sheet_layout.hpp"

#include <algorithm>

#include "interchange/own_format.hpp"

namespace warrant::interchange {
namespace {

struct LinkPair {
  std::string_view from;
  std::string_view to;
  LinkType type;
};

constexpr std::string_view requirement_headings = "requirement requirements requirementid reqid req ";
constexpr LinkPair link_pairs[] = {
    {"test testcase testid testcaseid testname ", requirement_headings, LinkType::verify},
    {"child childid ", "parent parentid ", LinkType::derive},
};

std::vector<const FieldName*> addresses_of(const std::vector<FieldName>& names) {
  std::vector<const FieldName*> addresses(names.size());
  std::ranges::transform(names, addresses.begin(), [](const FieldName& name) { return &name; });
  return addresses;
}

std::size_t column_among(const Row& header, std::string_view keys) {
  const auto cell = std::ranges::find_if(
      header.cells, [&](const Cell& each) { return rank_in(keys, name_key(each.text)).has_value(); });
  return cell == header.cells.end() ? nowhere : cell->column;
}

/// "Parent Req ID" is "Parent", and "Verified By (Test)" is "Verified By".
std::string without_what_it_lists(std::string key) {
  for (const std::string_view noun :
       {"ids", "id", "requirements", "requirement", "reqs", "req", "testcases", "testcase", "tests", "test"}) {
    if (key.size() > noun.size() && key.ends_with(noun)) key.resize(key.size() - noun.size());
  }
  return key;
}

std::optional<LinkMeaning> meaning_of_column(std::string_view heading, const Vocabulary& vocabulary) {
  if (const auto* mapped = vocabulary.mapped_link(heading)) return *mapped;
  if (rank_in("links link relations traces ", name_key(heading))) return LinkMeaning{LinkType::derive};
  const std::string key = without_what_it_lists(name_key(heading.substr(heading.rfind(':') + 1)));
  // These name types of link, but a column under one of them holds a yes, a no or a remark.
  if (rank_in("derived isderived derivation verify implement allocate confirm satisfaction realization other ", key) ||
      key.ends_with("type")) {
    return std::nullopt;
  }
  const std::optional<LinkMeaning> meaning = vocabulary.link(heading);
  return meaning ? meaning : vocabulary.link(key);
}

}  // namespace

SheetLayout::SheetLayout(const Row& header, const Collector& collector) {
  for (const Cell& cell : header.cells) {
    if (lower_case(trim(cell.text)).starts_with(own_csv::order_column)) order_column = cell.column;
  }
  if (is_own()) label_column = column_among(header, "linklabel ");
  from_doorstop = column_among(header, "uid ") != nowhere && column_among(header, "normative reviewed ") != nowhere;
  names.reserve(header.cells.size());
  for (const Cell& cell : header.cells) {
    names.emplace_back(std::string(trim(cell.text)), collector.mapping(),
                       is_own() ? own_csv::field_names : usual_field_names);
  }
  choose_columns(header, collector.mapping());
  sort_other_columns(header, collector.vocabulary());
}

void SheetLayout::choose_columns(const Row& header, const Mapping& mapping) {
  using enum MappedField;
  const auto choose = [&] {
    columns = choose_holders(addresses_of(names), mapping);
    for (std::size_t& column : columns) column = column == nowhere ? nowhere : header.cells[column].column;
  };
  const auto keep_only = [&](bool link_fields) {
    for (FieldName& name : names) {
      std::size_t* const first_of_links = &name.ranks[type];
      std::fill(link_fields ? name.ranks.begin() : first_of_links, link_fields ? first_of_links : name.ranks.end(),
                nowhere);
    }
    choose();
  };
  choose();
  if (is_own()) return;

  // A sheet of requirements may well have columns called Source and Target.
  const bool worded = has(text) || has(title) || has(formal);
  const bool mapped_ends = mapping.fields.contains(from) || mapping.fields.contains(to);
  if (has_link_rows() && (mapped_ends || !has(id) || !worded)) {
    keep_only(true);
    return;
  }
  keep_only(false);
  if (!mapping.fields.contains(id)) find_link_pair(header);
}

void SheetLayout::find_link_pair(const Row& header) {
  for (const LinkPair& pair : link_pairs) {
    const std::size_t from = column_among(header, pair.from);
    const std::size_t to = column_among(header, pair.to);
    const auto is_end = [&](MappedField field) { return !has(field) || columns[field] == to; };
    if (from == nowhere || to == nowhere || !is_end(MappedField::id)) continue;
    if (has_items() && !(is_end(MappedField::text) && is_end(MappedField::title))) continue;
    columns.fill(nowhere);
    columns[MappedField::from] = from;
    columns[MappedField::to] = to;
    implied_link = LinkMeaning{pair.type};
    return;
  }
}

void SheetLayout::sort_other_columns(const Row& header, const Vocabulary& vocabulary) {
  attributes.resize(header.cells.empty() ? 0 : header.cells.back().column + 1);
  for (const Cell& cell : header.cells) {
    const bool holds_field = std::ranges::find(columns, cell.column) != columns.end();
    const bool kept_too = !is_own() && cell.column == columns[MappedField::kind];
    if ((holds_field && !kept_too) || cell.column == order_column || cell.column == label_column) continue;
    if (is_own() && lower_case(cell.text).starts_with(own_csv::attribute_prefix)) {
      attributes[cell.column] = restore_controls(cell.text.substr(own_csv::attribute_prefix.size()));
      numbered_attribute_columns.push_back(cell.column);
      continue;
    }
    const std::optional<LinkMeaning> meaning = meaning_of_column(cell.text, vocabulary);
    if (meaning && has_items()) {
      link_columns.push_back({cell.column, *meaning, vocabulary.mapped_link(cell.text) != nullptr});
    } else {
      attributes[cell.column] = trim(cell.text);
    }
  }
}

bool SheetLayout::is_header() const {
  using enum MappedField;
  return has_link_rows() ||
         (has_items() && (has(text) || has(title) || has(formal) || has(kind) || !link_columns.empty()));
}

void SheetLayout::check(const Table& table, const Mapping& mapping) const {
  if (is_own()) {
    require_own_version(table.header.text(order_column).substr(own_csv::order_column.size()),
                        table.where(table.header, order_column));
  }
  if (has_items()) require_mapped_fields(addresses_of(names), mapping, table.where(table.header));
  for (const std::size_t column : columns) {
    if (column != nowhere) std::ignore = table.find_column(table.header.text(column));
  }
  if (has_link_rows() && !has(MappedField::type) && !implied_link && !mapping.default_link) {
    fail("missing-column", "this sheet of links has no column for their type", table.where(table.header),
         R"(add a column 'type', or set "type" or "default_link" in the mapping)");
  }
}

}  // namespace warrant::interchange
