#include <algorithm>
#include <charconv>
#include <functional>
#include <set>

#include <fmt/core.h>

#include <warrant/links/name_table.hpp>

#include "interchange/own_format.hpp"
#include "interchange/readers.hpp"
#include "interchange/sheet_layout.hpp"

namespace warrant::interchange {
namespace {

/// Whether a word in a cell of links says that there is none, or only parts two of them.
bool is_filler(std::string_view word) {
  return word.find_first_not_of('-') == std::string_view::npos ||
         (word.size() <= 4 && (equal_ignoring_case(word, "n/a") || equal_ignoring_case(word, "none")));
}

using RowVisitor = std::function<void(const Table&, const Row&)>;

class SheetReader {
 public:
  /// `visit_rows` goes over all the rows of the table, however many have been read.
  SheetReader(const Table& table, std::string set, std::function<void(const RowVisitor&)> visit_rows,
              Collector& collector)
      : table_(table),
        layout_(table.header, collector),
        set_(std::move(set)),
        visit_rows_(std::move(visit_rows)),
        collector_(collector) {
    layout_.check(table, collector.mapping());
    omit_requirements_above_header();
    item_.where.file = link_.where.file = table.file;
    if (layout_.from_doorstop) {
      active_column_ = table.header.column_of("active").value_or(nowhere);
      normative_column_ = table.header.column_of("normative").value_or(nowhere);
      level_column_ = table.header.column_of("level").value_or(nowhere);
    }
  }

  void read(const Row& row) {
    const auto has_escape = [](const Cell& cell) { return has_part(cell.text, "_x"); };
    if (!layout_.is_own() || std::ranges::none_of(row.cells, has_escape)) {
      read_plain(row);
      return;
    }
    Row plain = row;
    for (Cell& cell : plain.cells) cell.text = restore_controls(std::move(cell.text));
    read_plain(plain);
  }

 private:
  void omit_requirements_above_header() {
    for (const Row& row : table_.titles) {
      if (std::ranges::none_of(row.cells, sounds_binding, &Cell::text)) continue;
      collector_.omit("above-header", {"", "the row stands above the header", table_.where(row)});
    }
  }

  void read_plain(const Row& row) {
    if (!check_formulas(row)) return;
    if (repeats_header(row)) {
      collector_.omit("repeated-header", {"", "the row repeats the header", table_.where(row)});
      return;
    }
    const bool is_item = !field(row, MappedField::id).empty() && !is_decoration(row);
    const bool is_link = !field(row, MappedField::from).empty() || !field(row, MappedField::to).empty();
    if (is_item) read_item(row);
    if (is_link) read_link_row(row);
    if (!is_item && !is_link) omit_row(row);
  }

  [[nodiscard]] std::string_view text(const Row& row, std::size_t column) const {
    const Cell* const cell = column == nowhere ? nullptr : row.find(column);
    if (cell == nullptr) return {};
    return layout_.is_own() ? std::string_view(cell->text) : trim_unseen(cell->text);
  }

  [[nodiscard]] std::string_view field(const Row& row, MappedField wanted) const {
    return text(row, layout_.columns[wanted]);
  }

  [[nodiscard]] bool is_attribute(std::size_t column) const {
    return column < layout_.attributes.size() && layout_.attributes[column];
  }

  [[nodiscard]] bool repeats_header(const Row& row) const {
    return std::ranges::equal(row.cells, table_.header.cells, {}, &Cell::text, &Cell::text);
  }

  /// Such as a rule of dashes or the end of a Markdown block.
  [[nodiscard]] static bool is_decoration(const Row& row) {
    return row.cells.size() == 1 && name_key(row.cells.front().text).empty();
  }

  static void place(Location& where, const Row& row, std::size_t column) {
    const Cell* const cell = row.find(column);
    where.line = cell->line;
    where.column = cell->position;
  }

  bool check_formulas(const Row& row) {
    const auto broken = std::ranges::find_if(row.cells, [&](const Cell& cell) {
      return cell.kind == Cell::Kind::error && table_.header.find(cell.column) != nullptr &&
             (!is_attribute(cell.column) || cell.column == layout_.columns[MappedField::kind]);
    });
    if (broken == row.cells.end()) return true;
    collector_.omit("bad-cell",
                    {std::string(field(row, MappedField::id)), fmt::format("a formula gives {}", broken->text),
                     table_.where(row, broken->column)},
                    Severity::error, "mend the formula, and save the workbook in a program that computes it");
    return false;
  }

  /// A row with no id is taken for a heading or a remark, unless it holds a requirement or a link.
  void omit_row(const Row& row) {
    const bool matters = sounds_binding(field(row, MappedField::text)) || !field(row, MappedField::formal).empty() ||
                         std::ranges::any_of(layout_.link_columns, [&](const SheetLayout::LinkColumn& links) {
                           return !text(row, links.column).empty();
                         });
    collector_.omit("missing-id", {"", "the row has no id", table_.where(row)},
                    matters ? Severity::error : Severity::warning);
  }

  void read_item(const Row& row) {
    const Mapping& mapping = collector_.mapping();
    for (std::size_t index = 0; index < mapped_field_names.size(); ++index) {
      const auto each = static_cast<MappedField>(index);
      if (std::string* const member = member_for(item_, each)) *member = field(row, each);
    }
    read_attributes(row, item_.attributes);
    place(item_.where, row, layout_.columns[MappedField::id]);
    if (!layout_.is_own()) {
      if (!layout_.has(MappedField::text)) item_.text = item_.title;
      if (item_.set.empty()) item_.set = set_;
      if (mapping.nest_by_id && !layout_.has(MappedField::nested_under)) item_.parent = dotted_parent(item_.id);
    }
    item_.kind = kind_of(row);
    if (!mapping.id_prefix.empty()) {
      item_.id.insert(0, mapping.id_prefix);
      if (!item_.parent.empty()) item_.parent.insert(0, mapping.id_prefix);
    }
    collector_.add(item_);
    for (const SheetLayout::LinkColumn& links : layout_.link_columns) read_link_cell(row, links);
  }

  ItemKind kind_of(const Row& row) {
    const std::string_view stated = field(row, MappedField::kind);
    if (const auto own = layout_.is_own() ? own_kind(stated) : std::nullopt) return *own;
    if (const auto kind = collector_.vocabulary().kind(stated, item_)) return *kind;
    if (says_no(text(row, normative_column_))) {
      return text(row, level_column_).ends_with(".0") ? ItemKind::heading : ItemKind::informational;
    }
    return says_no(text(row, active_column_)) ? ItemKind::informational : collector_.mapping().default_kind;
  }

  void gather_ids() {
    visit_rows_([&](const Table&, const Row& row) {
      const std::string_view id = field(row, MappedField::id);
      ids_.intern(id);
      id_lengths_.insert(id.size());
    });
  }

  /// The longest id in the sheet that `id` continues with a dot.
  std::string_view dotted_parent(std::string_view id) {
    for (std::size_t dot = id.rfind('.'); dot != std::string_view::npos; dot = id.rfind('.')) {
      if (id_lengths_.empty()) gather_ids();
      id = id.substr(0, dot);
      if (!id.empty() && id_lengths_.contains(id.size()) && ids_.find(id)) return id;
    }
    return {};
  }

  void read_attributes(const Row& row, Attributes& attributes) {
    attributes.clear();
    std::vector<std::size_t> listed = listed_attribute_columns(row);
    for (const std::size_t column : listed) {
      attributes.push_back({*layout_.attributes[column], std::string(text(row, column))});
    }
    std::ranges::sort(listed);
    for (const Cell& cell : row.cells) {
      if (is_attribute(cell.column)) {
        if (std::ranges::binary_search(listed, cell.column)) continue;
        attributes.push_back({*layout_.attributes[cell.column], std::string(text(row, cell.column))});
      } else if (table_.header.find(cell.column) == nullptr) {
        attributes.push_back({fmt::format("column {}", cell.column + 1), std::string(text(row, cell.column))});
      }
    }
  }

  std::vector<std::size_t> listed_attribute_columns(const Row& row) {
    std::vector<std::size_t> columns;
    words_.clear();
    split_ids(text(row, layout_.order_column), words_);
    for (const std::string_view word : words_) {
      std::size_t number = 0;
      std::from_chars(word.data(), word.data() + word.size(), number);
      if (number == 0 || number > layout_.numbered_attribute_columns.size()) continue;
      columns.push_back(layout_.numbered_attribute_columns[number - 1]);
    }
    return columns;
  }

  void read_link_cell(const Row& row, const SheetLayout::LinkColumn& links) {
    std::string_view lines = text(row, links.column);
    if (lines.empty()) return;
    place(link_.where, row, links.column);
    link_.attributes.clear();
    while (!lines.empty()) {
      std::string_view line = lines.substr(0, lines.find('\n'));
      lines.remove_prefix(std::min(line.size() + 1, lines.size()));
      LinkMeaning meaning = take_line_type(line).value_or(links.meaning);
      if (meaning == LinkMeaning{LinkType::derive} && !links.is_mapped) meaning.type = tracing_link_from(item_.kind);
      words_.clear();
      split_ids(line, words_);
      for (std::string_view target : words_) {
        if (layout_.from_doorstop) target = target.substr(0, target.find(':'));  // Then comes a fingerprint.
        if (is_filler(target)) continue;
        link_.from = item_.id;
        link_.to = target;
        if (meaning == LinkMeaning{LinkType::allocate, true}) {
          collector_.mention({.id = link_.to, .kind = ItemKind::element, .where = link_.where});
        }
        orient(link_, meaning);
        collector_.add(link_);
      }
    }
  }

  /// Takes the `Parent: ` from a line of links, as StrictDoc writes them.
  std::optional<LinkMeaning> take_line_type(std::string_view& line) {
    link_.label.clear();
    const std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos) return std::nullopt;
    const std::string_view type = trim(line.substr(0, colon));
    if (std::ranges::any_of(type, is_digit)) return std::nullopt;
    line.remove_prefix(colon + 2);
    link_.label = type;
    return collector_.meaning_of(type, link_.where);
  }

  void read_link_row(const Row& row) {
    if (field(row, MappedField::from).empty() || field(row, MappedField::to).empty()) {
      collector_.omit("missing-end", {"", "the link has only one end", table_.where(row)},
                      layout_.implied_link ? Severity::warning : Severity::error);
      return;
    }
    place(link_.where, row, layout_.columns[MappedField::from]);
    read_attributes(row, link_.attributes);
    const std::vector<std::string_view> sources = ends(row, MappedField::from);
    const std::vector<std::string_view> targets = ends(row, MappedField::to);
    if (sources.size() > 1 && targets.size() > 1) {
      collector_.omit("ambiguous-link", {"", "both ends of the link are lists", table_.where(row)}, Severity::error,
                      "give each source a row of its own");
      return;
    }
    for (const std::string_view source : sources) {
      for (const std::string_view target : targets) {
        link_.from = source;
        link_.to = target;
        give_row_meaning(row);
        collector_.add(link_);
      }
    }
  }

  /// A source is often the name of a test, which may hold commas and spaces; so only a line break or a semicolon makes
  /// it a list.
  [[nodiscard]] std::vector<std::string_view> ends(const Row& row, MappedField end) const {
    const std::string_view cell = field(row, end);
    std::vector<std::string_view> ids;
    const bool may_be_list = end == MappedField::to || has_part(cell, "\n") || has_part(cell, ";");
    if (may_be_list && !layout_.is_own()) split_ids(cell, ids);
    if (ids.empty()) ids.push_back(cell);
    return ids;
  }

  void give_row_meaning(const Row& row) {
    const std::string_view type = field(row, MappedField::type);
    if (const auto own = layout_.is_own() ? own_link_type(type) : std::nullopt) {
      link_.type = *own;
      link_.label = text(row, layout_.label_column);
    } else if (layout_.implied_link) {
      orient(link_, collector_.mapping().default_link.value_or(*layout_.implied_link));
    } else {
      // A mistyped Verify link would hide its test's failures.
      collector_.give_meaning(link_, type, Severity::error);
    }
  }

  const Table& table_;
  const SheetLayout layout_;
  const std::string set_;
  std::function<void(const RowVisitor&)> visit_rows_;
  Collector& collector_;
  std::size_t active_column_ = nowhere;
  std::size_t normative_column_ = nowhere;
  std::size_t level_column_ = nowhere;
  NameTable ids_;                     ///< Filled when the first dotted id is met.
  std::set<std::size_t> id_lengths_;  ///< They spare a long id the hash of each of its beginnings.

  // These keep their memory from row to row.
  Item item_;
  Link link_;
  std::vector<std::string_view> words_;
};

Result<std::vector<Table>> parse_sheets(std::string_view bytes, const std::string& name, const Collector& collector,
                                        RowVisitor on_row) {
  const TableOptions options{.is_header = [&](const Row& row) { return SheetLayout(row, collector).is_header(); },
                             .sheet = collector.mapping().sheet,
                             .on_row = std::move(on_row)};
  Result<std::vector<Table>> tables = parse_tables(bytes, name, options);
  if (tables.ok()) return tables;
  // Nothing is imported even if there are rows, since their cells may have slipped into the wrong columns.
  Diagnostics problems = tables.diagnostics();
  if (problems.front().code == "no-header") {
    problems.front().message = "no row is a header with columns for an id and a text, or for the two ends of a link";
    problems.front().hint = fmt::format(
        R"(name the columns in the mapping, with "id" and "text", or "from" and "to"; the header is looked for in the first {} rows)",
        max_header_row);
  }
  throw Failure(std::move(problems));
}

}  // namespace

void read_sheets(std::string_view bytes, const std::string& name, Collector& collector) {
  const std::string stem = std::filesystem::path(name).stem().string();

  // The rows of CSV are read as they come, and again if need be. A workbook is too slow to parse twice.
  std::optional<SheetReader> streamed;
  const auto parse_again = [&](const RowVisitor& visit) { std::ignore = parse_sheets(bytes, name, collector, visit); };
  const RowVisitor read_row = [&](const Table& table, const Row& row) {
    if (!streamed) streamed.emplace(table, stem, parse_again, collector);
    streamed->read(row);
  };
  const auto tables = parse_sheets(bytes, name, collector, looks_like_zip(bytes) ? nullptr : read_row);
  for (const Diagnostic& diagnostic : tables.diagnostics()) collector.report(diagnostic);
  if (streamed) return;

  for (const Table& table : tables.value()) {
    if (table.rows.empty()) collector.warn("no-rows", "there is no row below this header", table.where(table.header));
    const auto visit_rows = [&](const RowVisitor& visit) {
      for (const Row& row : table.rows) visit(table, row);
    };
    SheetReader reader(table, tables->size() > 1 ? table.sheet : stem, visit_rows, collector);
    for (const Row& row : table.rows) reader.read(row);
  }
}

}  // namespace warrant::interchange
