#include <algorithm>
#include <random>

#include <warrant/table/csv.hpp>
#include <warrant/table/csv_writer.hpp>

#include "grid.hpp"

namespace warrant::test {
namespace {

std::string csv_grid(std::string_view text, const TableOptions& options = {}) {
  return grid_of(parse_table(text, "t.csv", options));
}

std::string written_cell(std::string_view text) {
  std::string csv;
  CsvWriter([&](std::string_view row) { csv += row; }).text(text).end_row();
  return csv;
}

}  // namespace

TEST(CsvTable, IsTheSameHoweverItWasSaved) {
  for (const std::string_view text : {
           "id,text\nA,\"one, two\"\nB,x\n",
           "id,text\r\nA,\"one, two\"\r\nB,x",
           "id,text\rA,\"one, two\"\rB,x\r",
           "\xEF\xBB\xBFid,text\nA,\"one, two\"\r\nB,x\n",
           "id;text\nA;one, two\nB;x\n",
           "id\ttext\nA\tone, two\nB\tx\n",
           "id|text\nA|one, two\nB|x\n",
           "sep=;\nid;text\nA;one, two\nB;x\n",
           "\"sep=:\"\r\nid:text\r\nA:one, two\r\nB:x\r\n",
           "\"id\",\"text\"\n\"A\",\"one, two\"\n\"B\",\"x\"\n",
           " id , text\nA, \"one, two\" \nB, x\n",
           "id,text,,\nA,\"one, two\",,\nB,x,,\n,,,\n",
           "\n\nid,text\n\nA,\"one, two\"\n,\n \nB,x\n\n",
           "Requirements\n\nid,text\nA,\"one, two\"\nB,x\n",
           "Pump, issue 2;\n;\nid;text\nA;one, two\nB;x\n",
       }) {
    EXPECT_EQ(csv_grid(text), "id|text/A|one, two/B|x") << text;
  }
}

TEST(CsvTable, ReadsQuotesAndRefusesThoseThatWouldSwallowRows) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a,b\n1,\"say \"\"hi\"\"\"\n", "a|b/1|say \"hi\""},
      {"a,b\r\n1,\"x\r\ny\"\r\n", "a|b/1|x\ny"},
      {"a,b\n1,\"p;\nq;\nr;\ns;\nt;\"\n", "a|b/1|p;\nq;\nr;\ns;\nt;"},
      {"a,b\n1,5\" pipe\n2,3\" pipe\n", "a|b/1|5\" pipe/2|3\" pipe"},
      {"a,b\n1,\"Stop\" shall stop\n", "a|b/1|\"Stop\" shall stop"},
      {"a,b,c\n1\n2,3\n", "a|b|c/1||/2|3|"},
      {"a,b\n1,\"open\n2,x\n", "unclosed-quote@2:3"},
      {"a,b\n1,\"open\n2,\"x\"\n", "unclosed-quote@2:3"},
      {"a,b\n1,one, two\n", "ragged-row@2:8"},
      {"a,b\n1,\xB0\n", "not-utf8@2:3"},
      {"sep=1\na1b\n", "bad-separator@0:0"},
      {"\n,,\n", "no-header@0:0"},
      {"", "no-header@0:0"},
      {"\xD0\xCF\x11\xE0", "unsupported-format@0:0"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(csv_grid(text), expected) << text;
}

TEST(CsvTable, FindsTheHeaderThatTheCallerWants) {
  const std::string_view text = "Project,Pump\nIssue,2\nReq ID,Mass_kg\nA,1\n";
  EXPECT_EQ(csv_grid(text, {.columns = {"mass kg", "req-id"}}), "Req ID|Mass_kg/A|1");
  EXPECT_EQ(csv_grid(text, {.is_header = [](const Row& row) { return row.column_of("REQID").has_value(); }}),
            "Req ID|Mass_kg/A|1");
  EXPECT_EQ(parse_table(text, "t.csv", {.columns = {"reqid"}})->titles.size(), 2U);
  EXPECT_EQ(csv_grid(text, {.columns = {"cost"}}), "no-header@1:0");

  EXPECT_EQ(
      csv_grid("id,text,x,y\n1,p;q\n2,p;q,3\n3,p;q\n4,p;q,3\n5,p;q\n6,p;q,3,4\n", {.columns = {"id"}}).substr(0, 20),
      "id|text|x|y/1|p;q||/");

  const auto misspelt = parse_table(text, "t.csv", {.columns = {"req id", "mas_kg"}});
  EXPECT_EQ(first_problem(misspelt), "missing-column@3:0");
  EXPECT_EQ(misspelt.diagnostics().front().hint, "did you mean 'Mass_kg'?");

  const Table twice = parse_table("id,ID,x\n1,2,3\n", "t.csv").value();
  EXPECT_EQ(twice.column("x"), 2U);
  EXPECT_EQ(first_problem(attempt<std::size_t>([&] { return twice.column("id"); })), "duplicate-column@1:4");
}

TEST(CsvTable, KnowsThePlaceOfEachCell) {
  const Table table = parse_table("a,b,c\n\u00E9\u00E9,\"x\nyz\",w\n\n1,,2\n", "t.csv").value();
  EXPECT_EQ(table.where(table.rows[0], 1), (Location{"t.csv", 2, 4}));
  EXPECT_EQ(table.where(table.rows[0], 2), (Location{"t.csv", 3, 5}));
  EXPECT_EQ(table.where(table.rows[1], 1), (Location{"t.csv", 5, 0}));
}

TEST(CsvTable, ReadsNumbersOnlyIfTheyHaveOneMeaning) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a,b\n1.234,0\n", "1.234"},
      {"a;b\n1,234;0\n", "1.234"},
      {"a;b\n1.234;0.5\n", "1.234"},
      {"a\tb\n1,234\t0,5\n", "1.234"},
      {"a,b\n\"-2,5\",0\n", "-2.5"},
      {"a,b\n+1e3,0\n", "1000"},
      {"a,b\n\u22123,0\n", "-3"},
      {"a,b\n,0\n", "empty"},
      {"a;b\n1.234;0\n", "ambiguous-number@2:1"},
      {"a;b\n1,234;0.5\n", "ambiguous-number@2:1"},
      {"a,b\n\"1,234\",0\n", "ambiguous-number@2:1"},
      {"a;b\n1.234,5;0\n", "grouped-number@2:1"},
      {"a,b\n1 234,0\n", "grouped-number@2:1"},
      {"a,b\n9007199254740993,0\n", "inexact-integer@2:1"},
      {"a,b\n1e999,0\n", "out-of-range@2:1"},
      {"a,b\n5 kg,0\n", "not-a-number@2:1"},
      {"a,b\nnan,0\n", "not-a-number@2:1"},
      {"a,b\n--1,0\n", "not-a-number@2:1"},
  };
  for (const auto& [text, expected] : cases) {
    const Table table = parse_table(text, "t.csv").value();
    const auto number = attempt<std::string>([&] {
      const auto value = table.number(table.rows[0], 0);
      return value ? testing::PrintToString(*value) : "empty";
    });
    EXPECT_EQ(number.ok() ? number.value() : first_problem(number), expected) << text;
  }
}

TEST(CsvTable, HandsOverRowsOneByOneIfAsked) {
  std::string text = "Title\nid,note\n";
  for (int id = 0; id < 3000; ++id) text += std::to_string(id) + (id % 3 == 0 ? ",x\n" : "\n");
  text += "3000,x,y\n";
  std::size_t count = 0;
  const auto on_row = [&](const Table& table, const Row& row) {
    EXPECT_EQ(table.number(row, table.column("id")), static_cast<double>(count));
    EXPECT_EQ(row.text(1), count % 3 == 0 ? "x" : "");
    EXPECT_EQ(row.line, 3 + count++);
  };
  const auto table = parse_table(text, "t.csv", {.on_row = on_row});
  EXPECT_EQ(count, 3001U);
  EXPECT_TRUE(table->rows.empty());
  EXPECT_EQ(first_problem(table), "ragged-row@3003:8");
}

TEST(CsvReader, RefusesARowThatNeverEnds) {
  const auto endless = [](std::span<char> room) {
    std::ranges::fill(room, 'x');
    return room.size();
  };
  EXPECT_EQ(first_problem(attempt([&] { CsvReader(endless, "pipe").next(); })), "too-large@1:0");
  EXPECT_EQ(csv_grid(std::string(max_csv_columns, ',')), "too-large@1:0");
}

TEST(CsvWriter, KeepsTextAsTextAndNumbersAsNumbers) {
  EXPECT_EQ(written_cell("=1+1"), "'=1+1\n");
  EXPECT_EQ(written_cell("@SUM(A1)"), "'@SUM(A1)\n");
  EXPECT_EQ(written_cell("'-5"), "''-5\n");
  EXPECT_EQ(written_cell("\tx"), "\"'\tx\"\n");
  EXPECT_EQ(written_cell("'tis"), "'tis\n");
  EXPECT_EQ(written_cell("a \"b\""), "\"a \"\"b\"\"\"\n");

  std::string csv;
  CsvWriter writer([&](std::string_view row) { csv += row; }, {';', true});
  writer.number(-0.1).number(7).number(1e300).text("").number(-0.0).end_row();
  EXPECT_EQ(csv, "\xEF\xBB\xBF-0,1;7;1e+300;;-0\n");
}

// The file is larger than the reader's buffer, so rows and quotes cross its borders.
TEST(CsvWriter, AnyTextSurvivesARoundTrip) {
  constexpr std::string_view alphabet = "ab\"',;|\t\r\n =+-@#";
  std::mt19937 random(1);
  std::vector<std::vector<std::string>> rows(20'000, {"key", "", ""});
  std::string csv;
  CsvWriter writer([&](std::string_view row) { csv += row; });
  writer.row(std::vector{"key", "left", "right"});
  for (auto& row : rows) {
    for (std::size_t length = random() % 24; length > 0; --length) {
      row[1 + random() % 2] += alphabet[random() % alphabet.size()];
    }
    writer.row(row);
  }
  const Table table = parse_table(csv, "t.csv").flawless();
  ASSERT_EQ(table.rows.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::size_t column : {1U, 2U}) {
      const Cell* const cell = table.rows[i].find(column);
      ASSERT_EQ(cell ? cell->text : "", rows[i][column]) << i;
    }
  }
}

}  // namespace warrant::test
