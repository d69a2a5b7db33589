#include <warrant/interchange/export.hpp>
#include <warrant/interchange/import.hpp>
#include <warrant/table/table.hpp>

#include "common/sample_project.hpp"
#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

template <class Entry>
std::vector<Entry> without_places(std::vector<Entry> entries) {
  for (Entry& entry : entries) entry.where = {};
  return entries;
}

void require_same_after_export(const Imported& imported) {
  const bool as_csv = (imported.items.size() + imported.links.size()) % 2 == 0;
  const auto bytes = export_bytes(as_csv ? ExportFormat::csv : ExportFormat::reqif, imported.items, imported.links);
  if (!is_usable(bytes) || imported.items.size() + imported.links.size() == 0) return;
  const auto again = import_bytes(bytes.value(), as_csv ? "export.csv" : "export.reqif");
  require(again.ok() && without_places(again->items) == without_places(imported.items) &&
              without_places(again->links) == without_places(imported.links),
          "an export reads back", bytes.value() + to_string(again.diagnostics()));
}

bool use_import(const Result<Imported>& imported) {
  require_json_report(imported);
  if (!was_read(imported) || !imported.ok()) return false;
  require_same_after_export(imported.value());
  return true;
}

/// With the file `mapping.json`, if there is one.
bool import_with_mapping(const File& file, Files files) {
  const auto mapping = attempt<Mapping>([&] {
    const std::string* const text = find_file(files, "mapping.json");
    if (text == nullptr) return Mapping{};
    return read_mapping(parse_json(Source("mapping.json", decode_text(*text, "mapping.json").value())).value());
  });
  return was_read(mapping) && !file.name.empty() && use_import(import_bytes(file.bytes, file.name, mapping.value()));
}

bool read_cells(const File& file) {
  const auto tables = parse_tables(file.bytes, file.name);
  if (!was_read(tables)) return false;
  for (const Table& table : tables.value()) {
    for (const Row& row : table.rows) {
      require(std::ranges::is_sorted(row.cells, {}, &Cell::column), "cells go from left to right");
      if (!row.cells.empty()) was_read(attempt([&] { (void)table.number(row, row.cells.back().column); }));
    }
  }
  return true;
}

/// The members of a workbook, for those that an input does not have.
std::vector<File> usual_workbook() {
  const auto relationship = [](const std::string& type, const std::string& target) {
    return "<Relationship Id='" + target + "' Type='urn:/" + type + "' Target='" + target + "'/>";
  };
  return {{"_rels/.rels", "<Relationships>" + relationship("officeDocument", "xl/workbook.xml") + "</Relationships>"},
          {"xl/_rels/workbook.xml.rels", "<Relationships>" + relationship("sharedStrings", "strings.xml") +
                                             relationship("styles", "styles.xml") +
                                             relationship("worksheet", "sheet1.xml") + "</Relationships>"},
          {"xl/workbook.xml", "<workbook><sheets><sheet name='A' r:id='sheet1.xml'/></sheets></workbook>"},
          {"xl/strings.xml", "<sst><si><t>id</t></si><si><t>text</t></si></sst>"},
          {"xl/styles.xml", "<styleSheet/>"},
          {"xl/sheet1.xml", "<worksheet/>"}};
}

}  // namespace

bool read_other_tools_file(Files files) { return import_with_mapping(files.front(), files); }

bool read_sheet(Files files) {
  read_cells({"input.csv", files.front().bytes});
  return import_with_mapping({"input.csv", files.front().bytes}, files);
}

bool read_workbook(Files files) {
  std::vector<File> members = usual_workbook();
  for (File& member : members) {
    if (const std::string* const bytes = find_file(files, member.name)) member.bytes = *bytes;
  }
  const File workbook{"input.xlsx", pack_zip(members)};
  return read_cells(workbook) && import_with_mapping(workbook, files);
}

/// On disk, since links are resolved among several files.
bool read_simulink_files(Files files) {
  static const test::Workspace folder;
  std::vector<std::filesystem::path> paths;
  for (const std::string name : {"System.slreqx", "System~slreqx.slmx", "Plant~mdl.slmx"}) {
    folder.remove(name);
    const std::string* const bytes = find_file(files, name);
    if (bytes == nullptr) continue;
    const File data{"slrequirements/data.xml", *bytes};
    folder.write(name, pack_zip({&data, 1}));
    paths.emplace_back(folder.path(name));
  }
  return !paths.empty() && use_import(import_files(paths));
}

}  // namespace warrant::fuzz
