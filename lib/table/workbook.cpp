#include "table/workbook.hpp"

#include <charconv>
#include <filesystem>
#include <iterator>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/files.hpp>
#include <warrant/table/quote.hpp>

#include "table/number_formats.hpp"

namespace warrant {
namespace {

constexpr std::size_t max_sheet_columns = 16'384;

std::optional<std::size_t> parse_index(std::string_view text, int base = 10) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return index;
}

/// The column of a reference such as "AB12", from 0.
std::optional<std::size_t> column_of_reference(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference) {
    if (letter < 'A' || letter > 'Z' || column > max_sheet_columns) break;
    column = 26 * column + static_cast<std::size_t>(letter - 'A' + 1);
  }
  if (column == 0 || column > max_sheet_columns) return std::nullopt;
  return column - 1;
}

/// Resolves `_xHHHH_`, which stands for a character that XML cannot hold, and reads CRLF as LF.
std::string unescape_cell_text(std::string text) {
  if (text.find("_x") == std::string::npos && text.find('\r') == std::string::npos) return text;
  namespace utf = boost::locale::utf;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_escape = rest.size() >= 7 && rest.starts_with("_x") && rest[6] == '_';
    const auto code = static_cast<utf::code_point>(is_escape ? parse_index(rest.substr(2, 4), 16).value_or(0) : 0);
    if (code != 0 && utf::is_valid_codepoint(code)) {
      utf::utf_traits<char>::encode(code, std::back_inserter(plain));
      rest.remove_prefix(7);
    } else {
      plain += rest.front();
      rest.remove_prefix(1);
    }
    if (plain.ends_with("\r\n")) plain.erase(plain.size() - 2, 1);
  }
  return plain;
}

/// The text of a shared or inline string: plain, or in runs. Phonetic guides are no part of it.
std::string string_text(XmlElement item) {
  std::string text = item.child("t").text();
  for (const XmlElement run : item.children("r")) text += run.child("t").text();
  return unescape_cell_text(std::move(text));
}

/// The parts of a package that one part refers to.
class Relationships {
 public:
  Relationships(ZipArchive& archive, const std::filesystem::path& part) {
    const std::string name = (part.parent_path() / "_rels" / part.filename()).generic_string() + ".rels";
    if (!archive.contains(name)) return;
    const XmlDocument document = archive.read_xml(name);
    for (const XmlElement each : document.root().children("Relationship")) {
      const std::string_view type = each.attribute("Type");
      const auto target = (part.parent_path() / each.attribute("Target")).lexically_normal().relative_path();
      by_type_.emplace(type.substr(type.rfind('/') + 1), target.generic_string());
      by_id_.emplace(each.attribute("Id"), target.generic_string());
    }
  }

  /// Empty if there is none.
  [[nodiscard]] std::string of_type(std::string_view type) const { return find(by_type_, type); }
  [[nodiscard]] std::string with_id(std::string_view id) const { return find(by_id_, id); }

 private:
  static std::string find(const NameMap<std::string>& parts, std::string_view key) {
    const auto found = parts.find(key);
    return found == parts.end() ? "" : found->second;
  }

  NameMap<std::string> by_type_;
  NameMap<std::string> by_id_;
};

/// Turns the worksheets of one workbook into rows.
class SheetReader {
 public:
  SheetReader(ZipArchive& archive, const Relationships& parts, XmlElement workbook) {
    if (const std::string part = parts.of_type("sharedStrings"); archive.contains(part)) {
      const XmlDocument strings = archive.read_xml(part);
      for (const XmlElement item : strings.root().children("si")) shared_strings_.push_back(string_text(item));
    }
    if (const std::string part = parts.of_type("styles"); archive.contains(part)) {
      const std::string_view date1904 = workbook.child("workbookPr").attribute("date1904");
      formats_ = NumberFormats(archive.read_xml(part).root(), date1904 == "1" || date1904 == "true");
    }
  }

  std::vector<Row> read(const XmlDocument& sheet) {
    std::vector<Row> rows;
    std::size_t line = 0;
    for (const XmlElement element : sheet.root().child("sheetData").children("row")) {
      line = parse_index(element.attribute("r")).value_or(line + 1);
      if (Row row = read_row(sheet, element, line); !is_blank(row)) rows.push_back(std::move(row));
    }
    std::ranges::sort(rows, {}, &Row::line);
    return rows;
  }

 private:
  Row read_row(const XmlDocument& sheet, XmlElement row_element, std::size_t line) {
    Row row{line};
    std::size_t next_column = 0;
    for (const XmlElement element : row_element.children("c")) {
      const auto reference = element.find_attribute("r");
      const auto column = reference ? column_of_reference(*reference) : next_column;
      if (!column || *column < next_column) sheet.fail(element, "bad-workbook", "this cell is out of place in its row");
      next_column = *column + 1;
      Cell cell{.column = *column, .line = line, .position = *column + 1};
      read_value(sheet, element, cell);
      // One shared string can fill any number of cells.
      text_bytes_ += cell.text.size();
      if (text_bytes_ > max_file_bytes) {
        sheet.fail(element, "too-large", "the cells of this workbook hold more than the limit of 1 GiB");
      }
      if (!cell.text.empty()) row.cells.push_back(std::move(cell));
    }
    return row;
  }

  void read_value(const XmlDocument& sheet, XmlElement element, Cell& cell) const {
    const std::string_view type = element.attribute("t");
    const std::string stored = element.child("v").text();
    const std::string_view value = trim(stored);
    if (type == "inlineStr") {
      cell.text = string_text(element.child("is"));
    } else if ((type == "str" && element.child("v")) || type == "d") {
      cell.text = unescape_cell_text(stored);
    } else if (value.empty()) {
      if (!element.child("f")) return;
      cell.text = "#UNCOMPUTED!";
      cell.kind = Cell::Kind::error;
    } else if (type == "s") {
      const std::size_t index = parse_index(value).value_or(shared_strings_.size());
      if (index >= shared_strings_.size()) sheet.fail(element, "bad-workbook", "the text of this cell is missing");
      cell.text = shared_strings_[index];
    } else if (type == "b") {
      cell.text = value == "0" || value == "false" ? "false" : "true";
      cell.kind = Cell::Kind::boolean;
    } else if (type == "e") {
      cell.text = value;
      cell.kind = Cell::Kind::error;
    } else if (const auto number = parse_number(value)) {
      formats_.show(*number, parse_index(element.attribute("s")).value_or(0), cell);
    } else {
      sheet.fail(element, "bad-workbook", quote_cell(value) + " is stored as a number, but is none");
    }
  }

  std::vector<std::string> shared_strings_;
  NumberFormats formats_;
  std::size_t text_bytes_ = 0;
};

/// The attribute `r:id`, whose namespace differs between transitional and strict workbooks.
std::string_view relationship_id(XmlElement sheet) {
  for (const auto& [name, value] : sheet.attributes()) {
    if (name.ends_with(":id")) return value;
  }
  return {};
}

}  // namespace

Worksheets read_worksheets(std::string_view bytes, const std::string& file, std::string_view wanted) {
  ZipArchive archive(file, std::string(bytes));
  const std::string main_part = Relationships(archive, "").of_type("officeDocument");
  const auto refuse = [&] {
    fail("unsupported-format", "this zip archive is not an xlsx workbook", {file}, "save it as .xlsx or as CSV UTF-8");
  };
  if (!main_part.ends_with(".xml")) refuse();
  const XmlDocument workbook = archive.read_xml(main_part);
  if (workbook.root().name() != "workbook") refuse();

  const Relationships parts(archive, main_part);
  SheetReader reader(archive, parts, workbook.root());
  std::vector<Table> tables;
  std::vector<std::string> hidden;
  std::vector<std::string> names;
  for (const XmlElement sheet : workbook.root().child("sheets").children("sheet")) {
    const std::string& name = names.emplace_back(sheet.attribute("name"));
    const bool is_visible = sheet.find_attribute("state").value_or("visible") == "visible";
    if (wanted.empty() && !is_visible) hidden.push_back(name);
    if (wanted.empty() ? !is_visible : !equal_ignoring_case(name, wanted)) continue;
    const XmlDocument content = archive.read_xml(parts.with_id(relationship_id(sheet)));
    tables.push_back({.file = file, .sheet = name, .rows = reader.read(content)});
  }
  if (tables.empty() && !wanted.empty()) {
    fail("unknown-sheet", fmt::format("this workbook has no worksheet '{}'", wanted), {file}, "it has " + join(names));
  }
  for (Table& table : tables) table.is_one_of_several_sheets = names.size() > 1;
  return {std::move(tables), std::move(hidden)};
}

}  // namespace warrant
