#include <algorithm>
#include <random>
#include <set>

#include <warrant/interchange/export.hpp>
#include <warrant/interchange/import_graph.hpp>
#include <warrant/support/files.hpp>

#include "interchange/imported.hpp"

namespace warrant::test {
namespace {

constexpr std::pair<ExportFormat, const char*> export_formats[] = {
    {ExportFormat::reqif, "x.reqif"}, {ExportFormat::reqifz, "x.reqifz"}, {ExportFormat::csv, "x.csv"}};

/// Items and links whose texts are made of all that troubles CSV, XML or Warrant's own marks.
class AwkwardContent {
 public:
  explicit AwkwardContent(unsigned seed) : random_(seed) {
    std::set<std::string> ids;
    for (std::size_t count = below(8); count > 0; --count) ids.insert(filled_text());
    ids_.assign(ids.begin(), ids.end());
    std::ranges::shuffle(ids_, random_);
    for (const std::string& id : ids_) {
      content.items.push_back({id, static_cast<ItemKind>(below(item_kind_names.size())), text(), text(), text(),
                               attributes(), below(4) == 0 ? text() : "set", below(2) == 0 ? some_id() : "", text()});
    }
    for (std::size_t count = below(8); count > 0; --count) {
      content.links.push_back(
          {static_cast<LinkType>(below(link_type_names.size() - 1)), some_id(), some_id(), text(), attributes()});
    }
  }

  Imported content;

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string piece() {
    constexpr std::string_view pieces[] = {"a",
                                           "R1",
                                           "R1.1",
                                           " ",
                                           "\t",
                                           "\n",
                                           "\r",
                                           "\r\n",
                                           ",",
                                           ";",
                                           "|",
                                           "\"",
                                           "'",
                                           "=1+1",
                                           "-",
                                           "#",
                                           "<p>",
                                           "</p>",
                                           "&amp;",
                                           "]]>",
                                           "\x1B",
                                           "_x001B_",
                                           "_x005F",
                                           "_",
                                           "é",
                                           "\U0001F372",
                                           "\uFEFF",
                                           "\uFFFF",
                                           "\u00A0",
                                           "id",
                                           "text",
                                           "parent",
                                           "ReqIF.Text",
                                           "ReqIF.Identifier",
                                           "ReqIF.ForeignDeleted",
                                           "true",
                                           "Warrant.Kind",
                                           "Attribute.",
                                           "attribute:",
                                           "sep=;"};
    return std::string(pieces[below(std::size(pieces))]);
  }

  std::string text() { return below(3) == 0 ? "" : filled_text(); }

  std::string filled_text() {
    std::string made = piece();
    while (below(2) == 0) made += piece();
    return made;
  }

  std::string some_id() { return ids_.empty() || below(4) == 0 ? filled_text() : ids_[below(ids_.size())]; }

  Attributes attributes() {
    Attributes made;
    while (below(2) == 0) made.push_back({text(), text()});
    return made;
  }

  std::mt19937 random_;
  std::vector<std::string> ids_;
};

/// Only the items and links, without their places.
std::string content_of(Imported imported) {
  for (Item& item : imported.items) item.where = {};
  for (Link& link : imported.links) link.where = {};
  return to_json(Result<Imported>({.items = imported.items, .links = imported.links}));
}

void expect_round_trip(const Imported& content) {
  for (const auto& [format, name] : export_formats) {
    const std::string bytes = export_bytes(format, content.items, content.links).value();
    const auto back = import_bytes(bytes, name);
    ASSERT_TRUE(back.ok()) << name << to_string(back.diagnostics());
    ASSERT_EQ(content_of(back.value()), content_of(content)) << name;
    ASSERT_EQ(export_bytes(format, back->items, back->links).value(), bytes) << name;
  }
}

}  // namespace

TEST(RoundTrip, LosesNothingOfRandomContent) {
  for (unsigned seed = 0; seed < 500 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    expect_round_trip(AwkwardContent(seed).content);
  }
}

TEST(RoundTrip, KeepsNestingDeeperThanXmlMayBe) {
  Imported chain;
  for (int level = 0; level < 2000; ++level) {
    chain.items.push_back({.id = std::to_string(level), .parent = level == 0 ? "" : std::to_string(level - 1)});
  }
  expect_round_trip(chain);
}

TEST(RoundTrip, LosesNothingOfOtherToolsFiles) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for (const char* folder : {"reqif", "sheets", "slreq"}) {
    for (const auto& entry : std::filesystem::directory_iterator(conformance_dir() / "interchange" / folder)) {
      SCOPED_TRACE(entry.path().string());
      expect_round_trip(import_file(entry.path()).value());
    }
  }
}

TEST(Export, WritesNoCellThatASpreadsheetWouldRun) {
  const Item item{.id = "R1", .text = "=1+1"};
  EXPECT_NE(export_bytes(ExportFormat::csv, {&item, 1}, {}).value().find("R1,'=1+1,"), std::string::npos);
}

TEST(Export, RefusesWhatItCouldNotGiveBack) {
  const std::pair<std::vector<Item>, std::string_view> rows[] = {{{{.id = "A"}, {.id = "A"}}, "duplicate-id@0:0"},
                                                                 {{{.id = ""}}, "missing-id@0:0"},
                                                                 {{{.id = "A", .text = "\xE9"}}, "not-utf8@0:0"}};
  for (const auto& [items, problem] : rows)
    EXPECT_EQ(first_problem(export_bytes(ExportFormat::reqif, items, {})), problem);
}

TEST(Export, ALaterVersionOfTheFormatIsRefused) {
  for (const auto& [format, name] : {export_formats[0], export_formats[2]}) {
    std::string bytes = export_bytes(format, {}, {}).value();
    bytes[bytes.find(format == ExportFormat::csv ? " 1\n" : " 1<") + 1] = '2';
    EXPECT_EQ(codes_of(import_bytes(bytes, name)), Lines{"unknown-version"});
  }
}

TEST(Export, TakesAGraphThereAndBack) {
  const ScratchDir folder;
  const std::vector<std::filesystem::path> inputs = {folder.write("r.csv", "id,text,parent\nA,a,\nB,b,A\n"),
                                                     folder.write("t.c", "// @implements B-1\n")};
  LinkGraph graph;
  ASSERT_TRUE(import_into(graph, inputs).ok());
  ASSERT_TRUE(export_file(folder.path() / "out.reqif", graph).ok());
  const auto back = import_file(folder.path() / "out.reqif");
  EXPECT_EQ(back->items.size(), 3U);
  EXPECT_EQ(links_of(back).front(), "B derive A");

  const std::vector<std::filesystem::path> flawed = {folder.write("bad.csv", "id,text\nC,c\nC,d\n")};
  EXPECT_FALSE(import_into(graph, flawed).has_value());
  EXPECT_EQ(graph.items().size(), 3U);
}

TEST(Export, NeverOverwritesItsInput) {
  const ScratchDir folder;
  const std::vector<std::filesystem::path> inputs = {folder.write("r.csv", "id,text\nA,a\n")};
  EXPECT_EQ(codes_of(convert_files(inputs, {}, folder.path() / "." / "r.csv")), Lines{"file"});
  EXPECT_EQ(read_file(inputs[0]).value(), "id,text\nA,a\n");
}

}  // namespace warrant::test
