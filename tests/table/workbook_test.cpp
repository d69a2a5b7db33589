#include <algorithm>

#include <fmt/core.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/files.hpp>

#include "grid.hpp"

namespace warrant::test {
namespace {

struct SheetXml {
  std::string attributes;
  std::string rows;
};

std::string make_workbook(const std::vector<SheetXml>& sheets, std::string_view properties = {}) {
  const auto relationship = [](std::string_view id, std::string_view type, std::string_view target) {
    return fmt::format("<Relationship Id='{}' Type='http://example.org/{}' Target='{}'/>", id, type, target);
  };
  std::vector<ZipMember> members = {
      {"_rels/.rels", "<Relationships>" + relationship("a", "officeDocument", "xl/book.xml") + "</Relationships>"},
      {"xl/strings.xml",
       "<sst><si><t>id</t></si>"
       "<si><r><t xml:space='preserve'>bold </t></r><r><t>plain</t></r><rPh><t>reading</t></rPh></si>"
       "<si><t>a_x000D_\nb_x005F_x0041_</t></si></sst>"},
      {"xl/styles.xml",
       "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='000'/><numFmt numFmtId='165' formatCode='d.m.yy h:mm'/>"
       "<numFmt numFmtId='166' formatCode='[Red]0 &quot;days&quot;'/></numFmts><cellXfs><xf numFmtId='0'/>"
       "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/><xf numFmtId='2'/></cellXfs>"
       "</styleSheet>"}};
  std::string parts = relationship("s", "sharedStrings", "strings.xml") + relationship("f", "styles", "/xl/styles.xml");
  std::string list;
  for (const SheetXml& sheet : sheets) {
    const std::string name = fmt::format("sheets/{}.xml", members.size());
    parts += relationship(name, "worksheet", name);
    list += fmt::format("<sheet {} r:id='{}'/>", sheet.attributes, name);
    members.push_back({"xl/" + name, "<worksheet><sheetData>" + sheet.rows + "</sheetData></worksheet>"});
  }
  members.push_back({"xl/_rels/book.xml.rels", "<Relationships>" + parts + "</Relationships>"});
  members.push_back(
      {"xl/book.xml", fmt::format("<workbook xmlns:r='urn:r'>{}<sheets>{}</sheets></workbook>", properties, list)});
  return pack_zip(members);
}

std::string under_id(std::string_view cell) {
  return fmt::format("<row><c t='s'><v>0</v></c></row><row>{}</row>", cell);
}

}  // namespace

TEST(Workbook, ReadsEachKindOfCell) {
  struct Case {
    std::string_view xml, text;
    Cell::Kind kind = Cell::Kind::text;
  };
  constexpr Case cases[] = {
      {"<c t='s'><v>1</v></c>", "bold plain"},
      {"<c t='s'><v>2</v></c>", "a\nb_x0041_"},
      {"<c t='inlineStr'><is><t>'=3.1.1</t></is></c>", "'=3.1.1"},
      {"<c t='str'><f>A1</f><v>cached</v></c>", "cached"},
      {"<c><v>3.1000000000000001</v></c>", "3.1", Cell::Kind::number},
      {"<c><f>1+1</f><v>2</v></c>", "2", Cell::Kind::number},
      {"<c t='b'><v>1</v></c>", "true", Cell::Kind::boolean},
      {"<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "#DIV/0!", Cell::Kind::error},
      {"<c><f>1+1</f><v/></c>", "#UNCOMPUTED!", Cell::Kind::error},
      {"<c s='1'><v>36526</v></c>", "2000-01-01"},
      {"<c s='1'><v>1</v></c>", "1900-01-01"},
      {"<c s='3'><v>36526.75</v></c>", "2000-01-01T18:00:00"},
      {"<c s='2'><v>7</v></c>", "007", Cell::Kind::number},
      {"<c s='4'><v>7</v></c>", "7", Cell::Kind::number},
      {"<c s='5'><v>3.1</v></c>", "3.10", Cell::Kind::number},
      {"<c s='5'><v>3.125</v></c>", "3.125", Cell::Kind::number},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.xml);
    const Table table = parse_table(make_workbook({{"name='A'", under_id(each.xml)}}), "w.xlsx").flawless();
    ASSERT_EQ(table.rows.size(), 1U);
    EXPECT_EQ(table.rows[0].cells[0].text, each.text);
    EXPECT_EQ(table.rows[0].cells[0].kind, each.kind);
  }
  const std::string from_1904 =
      make_workbook({{"name='A'", under_id("<c s='1'><v>1</v></c>")}}, "<workbookPr date1904='1'/>");
  EXPECT_EQ(grid_of(parse_table(from_1904, "w.xlsx")), "id/1904-01-02");
}

TEST(Workbook, StoresOnlyTheCellsThatHoldSomething) {
  const std::string rows = under_id("<c s='1'/>") + "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
  const Table table = parse_table(make_workbook({{"name='A'", rows}}), "w.xlsx").flawless();
  ASSERT_EQ(table.rows.size(), 1U);
  EXPECT_EQ(table.rows[0].cells.size(), 1U);
  EXPECT_EQ(table.where(table.rows[0], 16'383), (Location{"w.xlsx", 1'048'576, 16'384}));
}

TEST(Workbook, ChoosesAmongSheetsAndSaysWhichItLeftOut) {
  const std::string book = make_workbook({{"name='Cover'", "<row><c t='s'><v>1</v></c></row>"},
                                          {"name='Old' state='hidden'", under_id("<c><v>0</v></c>")},
                                          {"name='Pump'", under_id("<c><v>1</v></c>")},
                                          {"name='Valve'", under_id("<c><v>2</v></c>")}});
  const auto first = parse_table(book, "w.xlsx", {.columns = {"id"}});
  EXPECT_EQ(grid_of(first), "id/1");
  EXPECT_EQ(first->where(first->rows[0], 0), (Location{"w.xlsx:Pump", 2, 1}));
  EXPECT_EQ(first_problem(first), "sheet-not-read@0:0");
  const auto all = parse_tables(book, "w.xlsx", {.columns = {"id"}});
  EXPECT_EQ(all->size(), 2U);
  ASSERT_EQ(all.diagnostics().size(), 2U);
  EXPECT_EQ(all.diagnostics()[0].message, "the worksheet 'Old' was not read: it is hidden");
  EXPECT_TRUE(all.diagnostics()[1].message.starts_with("the worksheet 'Cover' was not read"));
  std::string handed_over;
  const TableOptions streaming{.columns = {"id"},
                               .on_row = [&](const Table&, const Row& row) { handed_over += row.text(0); }};
  EXPECT_TRUE(parse_table(book, "w.xlsx", streaming)->rows.empty());
  EXPECT_TRUE(parse_tables(book, "w.xlsx", streaming).ok());
  EXPECT_EQ(handed_over, "112");
  EXPECT_EQ(grid_of(parse_table(book, "w.xlsx", {.sheet = "old"})), "id/0");
  EXPECT_EQ(grid_of(parse_table(book, "w.xlsx", {.sheet = "Fan"})), "unknown-sheet@0:0");
  EXPECT_EQ(grid_of(parse_table(book, "w.xlsx", {.columns = {"mass"}})), "no-header@1:0");
}

TEST(Workbook, RefusesDamage) {
  for (const char* cells : {"<c t='s'><v>3</v></c>", "<c><v>one</v></c>", "<c r='B2'/><c r='A2'/>", "<c r='XFE2'/>"}) {
    const auto table = parse_table(make_workbook({{"name='A'", under_id(cells)}}), "w.xlsx");
    EXPECT_TRUE(first_problem(table).starts_with("bad-workbook@1:")) << cells;
  }
  const std::vector<ZipMember> other = {{"content.xml", "<document/>"}};
  EXPECT_EQ(grid_of(parse_table(pack_zip(other), "w.ods")), "unsupported-format@0:0");
}

TEST(TableConformance, SheetsOfOtherToolsHaveTheExpectedRows) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const auto folder = conformance_dir() / "interchange";
  const Json expected = parse_json(Source("expected", read_text_file(folder / "expected.json").value())).value();
  int files = 0;
  for (const Json& file : expected.at("files").members()) {
    if (!file.key().starts_with("sheets/")) continue;
    SCOPED_TRACE(file.key());
    ++files;
    const Table table = read_table(folder / file.key()).flawless();
    const std::size_t id = table.column(file.at("id_column").string());
    const std::size_t text = table.column(file.at("text_column").string());
    const auto requirements = std::ranges::count_if(table.rows, [&](const Row& row) { return !row.text(id).empty(); });
    EXPECT_EQ(requirements, file.at("requirements").number());
    for (const Json& sample : file.elements_of("samples")) {
      const auto row =
          std::ranges::find(table.rows, sample.at("id").string(), [&](const Row& each) { return each.text(id); });
      ASSERT_NE(row, table.rows.end());
      EXPECT_EQ(row->text(text), sample.at("text").string());
    }
  }
  EXPECT_GE(files, 9);
}

}  // namespace warrant::test
