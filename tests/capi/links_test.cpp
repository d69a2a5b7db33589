#include <gmock/gmock.h>

#include <warrant/c/status.h>

#include "common/environment.hpp"

namespace warrant::test::c_links {
namespace {

using testing::HasSubstr;

/// SYS <- HLR <- t, with an engine over it.
class CLinks : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(warrant_link_graph_create(&graph, nullptr), WARRANT_OK);
    const warrant_attribute level{"ASIL", "B"};
    const warrant_item_fields fields{
        .struct_size = sizeof fields, .text = "10 ms", .set = "top", .attributes = &level, .attribute_count = 1};
    ASSERT_EQ(warrant_link_graph_add_item(graph, "SYS", WARRANT_ITEM_REQUIREMENT, &fields, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_link_graph_add_item(graph, "HLR", WARRANT_ITEM_REQUIREMENT, nullptr, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_link_graph_add_item(graph, "t", WARRANT_ITEM_TEST, nullptr, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_link_graph_add_link(graph, WARRANT_LINK_DERIVE, "HLR", "SYS", nullptr, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_link_graph_add_link(graph, WARRANT_LINK_VERIFY, "t", "HLR", nullptr, nullptr), WARRANT_OK);
    ASSERT_EQ(warrant_status_engine_create(graph, nullptr, 0, &engine, nullptr), WARRANT_OK);
  }

  void TearDown() override {
    warrant_link_graph_free(graph);
    warrant_status_engine_free(engine);
    warrant_link_ledger_free(ledger);
  }

  /// The JSON of the report that a call has just left in `report`, or "refused".
  std::string answer(warrant_status called) {
    std::string json = called == WARRANT_OK ? warrant_report_json(report) : "refused";
    exit_code = warrant_report_exit_code(report);
    warrant_report_free(report);
    return json;
  }

  warrant_requirement_status status(const char* id, const char* variant = nullptr,
                                    int aspect = WARRANT_ASPECT_VERIFICATION) const {
    warrant_requirement_status found{};
    EXPECT_EQ(warrant_status_engine_status(engine, id, variant, aspect, &found, nullptr), WARRANT_OK);
    return found;
  }

  warrant_status record(int outcome, const warrant_evidence_fields* fields = nullptr) const {
    return warrant_status_engine_record(engine, "HLR", "t", outcome, fields, nullptr);
  }

  void reword(const char* id, const char* text) const {
    const warrant_item_fields fields{.struct_size = sizeof fields, .text = text};
    ASSERT_EQ(warrant_link_graph_update_item(graph, id, WARRANT_ITEM_REQUIREMENT, &fields, nullptr), WARRANT_OK);
  }

  void restart_engine(const std::vector<const char*>& variants = {}) {
    warrant_status_engine_free(engine);
    ASSERT_EQ(warrant_status_engine_create(graph, variants.data(), variants.size(), &engine, nullptr), WARRANT_OK);
  }

  warrant_link_graph* graph = nullptr;
  warrant_status_engine* engine = nullptr;
  warrant_link_ledger* ledger = nullptr;
  warrant_report* report = nullptr;
  int exit_code = -1;
};

TEST_F(CLinks, StatusFollowsResultsAndEditsWithNoRefresh) {
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_UNEXECUTED);
  ASSERT_EQ(record(WARRANT_OUTCOME_FAILED), WARRANT_OK);
  EXPECT_THAT(answer(warrant_status_engine_explain(engine, "SYS", nullptr, &report, nullptr)),
              HasSubstr(R"("status":"failed","path":["SYS","HLR","t"])"));
  ASSERT_EQ(record(WARRANT_OUTCOME_PASSED), WARRANT_OK);
  EXPECT_THAT(answer(warrant_status_engine_report(engine, nullptr, R"("top")", &report, nullptr)),
              HasSubstr(R"("coverage":[{"set":"top","variant":"","counts":true,"total":1,)"));
  EXPECT_EQ(exit_code, 0);
  answer(warrant_status_engine_report(engine, R"({"require_implementation": true})", nullptr, &report, nullptr));
  EXPECT_EQ(exit_code, 1);
  EXPECT_EQ(status("SYS", nullptr, WARRANT_ASPECT_IMPLEMENTATION), WARRANT_REQUIREMENT_UNCOVERED);
  ASSERT_EQ(warrant_status_engine_forget(engine, "HLR", "t", nullptr), WARRANT_OK);
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_UNEXECUTED);
  ASSERT_EQ(warrant_link_graph_remove_link(graph, WARRANT_LINK_VERIFY, "t", "HLR", nullptr, nullptr), WARRANT_OK);
  warrant_link_graph_free(std::exchange(graph, nullptr));
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_UNCOVERED);
}

TEST_F(CLinks, StoredEvidenceGoesStaleWithItsInputsAndWording) {
  restart_engine({"A", "B"});
  const warrant_evidence_input input{"firmware", "v1", 2};
  const warrant_evidence_fields fields{
      .struct_size = sizeof fields, .variant = "A", .inputs = &input, .input_count = 1};
  EXPECT_EQ(record(WARRANT_OUTCOME_PASSED), WARRANT_E_INPUT);
  ASSERT_EQ(record(WARRANT_OUTCOME_PASSED, &fields), WARRANT_OK);
  const std::string stored = answer(warrant_status_engine_evidence(engine, &report, nullptr));
  restart_engine({"A", "B"});
  ASSERT_EQ(warrant_status_engine_load(engine, stored.c_str(), nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_status_engine_set_input(engine, "firmware", "v1", 2, nullptr), WARRANT_OK);
  EXPECT_EQ(status("SYS", "A"), WARRANT_REQUIREMENT_PASSED);
  EXPECT_EQ(status("SYS", "B"), WARRANT_REQUIREMENT_UNEXECUTED);
  reword("HLR", "new");
  EXPECT_EQ(status("SYS", "A"), WARRANT_REQUIREMENT_STALE);
  reword("HLR", "");
  ASSERT_EQ(warrant_status_engine_remove_input(engine, "firmware", nullptr), WARRANT_OK);
  EXPECT_EQ(status("SYS", "A"), WARRANT_REQUIREMENT_STALE);
}

TEST_F(CLinks, ALinkIsSuspectUntilCleared) {
  ASSERT_EQ(record(WARRANT_OUTCOME_PASSED), WARRANT_OK);
  warrant_link_ledger* first = nullptr;
  std::size_t count = 0;
  warrant_buffer* text = nullptr;
  ASSERT_EQ(warrant_link_ledger_create(nullptr, nullptr, &first, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_link_ledger_record(first, graph, &count, nullptr), WARRANT_OK);
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(warrant_link_ledger_text(first, &text, nullptr), WARRANT_OK);
  EXPECT_EQ(warrant_link_ledger_create(static_cast<const char*>(warrant_buffer_bytes(text)), R"({"fields": ["text"]})",
                                       &ledger, nullptr),
            WARRANT_OK);
  warrant_buffer_free(text);
  warrant_link_ledger_free(first);

  reword("SYS", "5 ms");
  ASSERT_EQ(warrant_status_engine_set_ledger(engine, ledger, nullptr), WARRANT_OK);
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_STALE);
  EXPECT_THAT(answer(warrant_link_ledger_suspects(ledger, graph, &report, nullptr)), HasSubstr(R"("from":"HLR")"));
  EXPECT_EQ(exit_code, 1);
  EXPECT_EQ(warrant_link_ledger_clear(ledger, graph, "HLR", "SYS", "", "fits", nullptr, nullptr), WARRANT_E_INPUT);
  ASSERT_EQ(warrant_link_ledger_clear(ledger, graph, "*", "SYS", "safety board", "fits", &count, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_status_engine_set_ledger(engine, ledger, nullptr), WARRANT_OK);
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_PASSED);
}

TEST_F(CLinks, QueriesChecksAndDiffsAreReports) {
  const warrant_link_query_options derived{.struct_size = sizeof derived, .types = 1U << WARRANT_LINK_DERIVE};
  const char* changed = "SYS";
  EXPECT_THAT(answer(warrant_link_graph_upstream(graph, "t", nullptr, &report, nullptr)),
              HasSubstr(R"({"id":"SYS","kind":"requirement","depth":2,)"));
  EXPECT_THAT(answer(warrant_link_graph_downstream(graph, "SYS", &derived, &report, nullptr)),
              HasSubstr(R"("link":"derive"}],)"));
  EXPECT_THAT(answer(warrant_link_graph_impact(graph, &changed, 1, &report, nullptr)), HasSubstr(R"("tests":["t"])"));
  EXPECT_THAT(answer(warrant_link_graph_matrix(graph, R"("top")", "{}", nullptr, &report, nullptr)),
              HasSubstr(R"("cells":[{"row":"SYS","column":"HLR","type":"derive","from":"column"}])"));

  const warrant_link_fields place{.struct_size = sizeof place, .file = "t.c", .line = 12};
  ASSERT_EQ(warrant_link_graph_update_link(graph, WARRANT_LINK_VERIFY, "t", "HLR", &place, nullptr), WARRANT_OK);
  ASSERT_EQ(warrant_link_graph_remove_item(graph, "t", nullptr), WARRANT_OK);
  EXPECT_THAT(answer(warrant_link_graph_check(graph, R"([{"rule": "dangling"}])", &report, nullptr)),
              HasSubstr(R"("code":"dangling-link","file":"t.c","line":12)"));
  EXPECT_EQ(exit_code, 1);
  EXPECT_THAT(answer(warrant_link_graph_contents(graph, &report, nullptr)),
              HasSubstr(R"("attributes":[{"name":"ASIL","value":"B"}])"));

  warrant_link_graph* empty = nullptr;
  ASSERT_EQ(warrant_link_graph_create(&empty, nullptr), WARRANT_OK);
  EXPECT_THAT(answer(warrant_link_graph_diff(empty, graph, &report, nullptr)),
              HasSubstr(R"({"id":"HLR","change":"added")"));
  warrant_link_graph_free(empty);
}

TEST_F(CLinks, MisuseIsRefusedAndChangesNothing) {
  const std::string before = answer(warrant_link_graph_contents(graph, &report, nullptr));
  EXPECT_EQ(warrant_link_graph_add_link(graph, WARRANT_LINK_NEST, "HLR", "SYS", nullptr, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(record(WARRANT_VERDICT_PASSED), WARRANT_E_ARGUMENT);

  const warrant_status wrong_inputs[] = {
      warrant_link_graph_add_item(graph, "", WARRANT_ITEM_NEED, nullptr, nullptr),
      warrant_link_graph_remove_item(graph, "SSY", nullptr),
      warrant_link_graph_check(graph, "[]", &report, nullptr),
      warrant_link_ledger_create("nonsense", nullptr, &ledger, nullptr),
      warrant_status_engine_load(engine, "{", nullptr),
      warrant_status_engine_report(engine, R"({"allow_uncoverd": true})", nullptr, &report, nullptr),
      warrant_status_engine_report(engine, nullptr, R"("no such set")", &report, nullptr),
  };
  EXPECT_THAT(wrong_inputs, testing::Each(WARRANT_E_INPUT));
  EXPECT_EQ(answer(warrant_link_graph_contents(graph, &report, nullptr)), before);
  EXPECT_EQ(status("SYS"), WARRANT_REQUIREMENT_UNEXECUTED);
}

}  // namespace
}  // namespace warrant::test::c_links
