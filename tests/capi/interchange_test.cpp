#include <warrant/c/interchange.h>

#include "common/environment.hpp"

namespace warrant::test::c_interchange {
namespace {

Json take_json(warrant_report* report) {
  const std::string text = warrant_report_json(report);
  warrant_report_free(report);
  return parse_json(Source("report", text)).value();
}

}  // namespace

TEST(CInterchange, ImportsBytesUnderAMapping) {
  const std::string_view sheet = "Nr,text\nR1,Stop\n";
  warrant_report* report = nullptr;
  const warrant_import_options options{sizeof options, R"({"id": "Nr"})"};
  ASSERT_EQ(warrant_import_bytes(sheet.data(), sheet.size(), "r.csv", &options, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_report_exit_code(report), 0);
  EXPECT_EQ(take_json(report).at("items").elements().front().at("id").string(), "R1");
}

TEST(CInterchange, ConvertsFilesAndFillsAGraph) {
  const ScratchDir folder;
  const std::string sheet = folder.write("r.csv", "id,text,parent\nR1,Stop,N1\n");
  const std::string converted = (folder.path() / "r.reqifz").string();
  const std::string exported = (folder.path() / "graph.csv").string();
  const char* const paths[] = {sheet.c_str(), converted.c_str(), exported.c_str()};
  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_convert_files(paths, 1, paths[1], nullptr, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(take_json(report).at("link_count").whole_number(), 1U);

  warrant_link_graph* graph = nullptr;
  ASSERT_EQ(warrant_link_graph_create(&graph, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_link_graph_import_files(graph, &paths[1], 1, nullptr, &report, nullptr), WARRANT_OK);
  warrant_report_free(report);
  EXPECT_EQ(warrant_link_graph_export_file(graph, paths[2], &report, nullptr), WARRANT_OK);
  warrant_report_free(report);
  warrant_link_graph_free(graph);

  ASSERT_EQ(warrant_import_files(&paths[2], 1, nullptr, &report, nullptr), WARRANT_OK);
  EXPECT_EQ(take_json(report).at("links").elements().front().at("to").string(), "N1");
}

TEST(CInterchange, TellsWrongInputFromAWrongCall) {
  warrant_report* report = nullptr;
  EXPECT_EQ(warrant_import_bytes("<a", 2, "t.xml", nullptr, &report, nullptr), WARRANT_E_INPUT);
  const warrant_import_options misspelt{sizeof misspelt, R"({"idd": "x"})"};
  EXPECT_EQ(warrant_import_bytes("", 0, "t.c", &misspelt, &report, nullptr), WARRANT_E_INPUT);
  EXPECT_EQ(warrant_import_bytes(nullptr, 1, "t.xml", nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_import_files(nullptr, 1, nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_link_graph_export_file(nullptr, "x.csv", &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(report, nullptr);
}

}  // namespace warrant::test::c_interchange
