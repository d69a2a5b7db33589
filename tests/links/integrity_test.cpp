#include <random>

#include <warrant/links/integrity.hpp>

#include "links/graphs.hpp"

namespace warrant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Flaws, ADanglingLinkHasItsPlaceAndASuggestion) {
  const LinkGraph graph = make_graph({{"REQ-1"}, {"REQ-10"}, {"brake"}, {"t", ItemKind::test}},
                                     {{.type = LinkType::verify, .from = "t", .to = "REQ-1O", .where = {"t.c", 7, 4}},
                                      {LinkType::derive, "brkae", "REQ-1"},
                                      {LinkType::other, "t", "elsewhere"}});
  EXPECT_EQ(to_string(find_flaws(graph)),
            "t.c:7:4: error[dangling-link]: the verify link from 't' to 'REQ-1O' dangles: there is no item 'REQ-1O'\n"
            "hint: did you mean 'REQ-10'?\n"
            "error[dangling-link]: the derive link from 'brkae' to 'REQ-1' dangles: there is no item 'brkae'\n"
            "hint: did you mean 'brake'?\n"
            "warning[dangling-link]: the other link from 't' to 'elsewhere' dangles: there is no item 'elsewhere'\n");
}

TEST(Flaws, AMissingParentDanglesAtItsChild) {
  const Diagnostics flaws = find_flaws(make_graph({{.id = "A", .parent = "gone", .where = {"f", 2, 1}}}));
  ASSERT_THAT(codes_of(flaws), ElementsAre("dangling-link"));
  EXPECT_EQ(flaws[0].where.line, 2U);
}

TEST(Flaws, EveryOneOfManyDanglingLinksIsReportedWithItsLookAlike) {
  LinkGraph graph = make_chain(30'000);
  for (std::size_t index = 0; index < 30'000; ++index) {
    graph.add(Link{LinkType::refine, "R0", numbered("r-", index)}).value();
  }
  const Diagnostics flaws = find_flaws(graph);
  ASSERT_EQ(flaws.size(), 30'000U);
  EXPECT_EQ(flaws.back().hint, "did you mean 'R29999'?");
}

TEST(Flaws, ACycleBelowTheTopIsNamed) {
  const LinkGraph graph = make_graph({{"TOP"}, {"A"}, {"B"}, {.id = "C", .parent = "A"}, {"LEAF"}, {"SELF"}},
                                     {{LinkType::derive, "A", "TOP"},
                                      {LinkType::derive, "A", "B"},
                                      {LinkType::refine, "B", "C"},
                                      {LinkType::derive, "LEAF", "C"},
                                      {LinkType::derive, "SELF", "SELF"}});
  const Diagnostics flaws = find_flaws(graph);
  EXPECT_THAT(codes_of(flaws), ElementsAre("link-cycle", "link-cycle"));
  EXPECT_THAT(to_string(flaws), HasSubstr("cycle: A -> B -> C -> A\n"));
  EXPECT_THAT(to_string(flaws), HasSubstr("cycle: SELF -> SELF\n"));
}

TEST(Flaws, ADeepChainHasNoneUntilItIsClosed) {
  LinkGraph graph = make_chain(100'000);
  EXPECT_THAT(find_flaws(graph), IsEmpty());
  graph.add(Link{LinkType::derive, "R0", "R99999"}).value();
  EXPECT_THAT(find_flaws(graph).at(0).message, HasSubstr("(99950 more) -> R0"));
}

TEST(Flaws, RepeatsNameBothPlaces) {
  const LinkGraph graph = make_graph({{.id = "A", .where = {"a", 1}}, {"B"}, {.id = "A", .where = {"b", 2}}},
                                     {{.from = "B", .to = "A", .where = {"c", 3}},
                                      {LinkType::other, "B", "A", "x"},
                                      {LinkType::other, "B", "A", "y"},
                                      {.from = "B", .to = "A", .where = {"d", 4}}});
  EXPECT_EQ(to_string(find_flaws(graph)),
            "b:2: error[duplicate-id]: the id 'A' is given twice; the first is at a:1\n"
            "d:4: warning[duplicate-link]: the derive link from 'B' to 'A' is given twice; the first is at c:3\n");
}

TEST(Hierarchy, AgreesWithTheTransitiveClosureOnRandomGraphs) {
  constexpr ItemIndex size = 9;
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    LinkGraph graph;
    bool reaches[size][size] = {};
    for (ItemIndex item = 0; item < size; ++item) graph.add(Item{numbered("R", item)}).value();
    for (std::size_t links = random() % 16; links > 0; --links) {
      const std::size_t from = random() % size;
      const std::size_t to = random() % size;
      graph.add(Link{LinkType::derive, numbered("R", from), numbered("R", to)}).value();
      reaches[from][to] = true;
    }
    for (ItemIndex via = 0; via < size; ++via) {
      for (auto& row : reaches) {
        for (ItemIndex to = 0; to < size; ++to) row[to] = row[to] || (row[via] && reaches[via][to]);
      }
    }
    const Hierarchy hierarchy(graph);
    for (ItemIndex from = 0; from < size; ++from) {
      ASSERT_EQ(hierarchy.is_cyclic(hierarchy.group_of(from)), reaches[from][from]);
      ASSERT_THAT(hierarchy.members(hierarchy.group_of(from)), testing::Contains(from));
      for (ItemIndex to = 0; to < size; ++to) {
        const bool together = from == to || (reaches[from][to] && reaches[to][from]);
        ASSERT_EQ(hierarchy.group_of(from) == hierarchy.group_of(to), together);
        ASSERT_TRUE(!reaches[from][to] || hierarchy.group_of(from) <= hierarchy.group_of(to));
      }
    }
  }
}

LinkGraph small_architecture() {
  return make_graph({{.id = "N1", .kind = ItemKind::need, .set = "needs"},
                     {.id = "H", .kind = ItemKind::heading, .set = "sys", .parent = "SR-1"},
                     {.id = "SR-1", .set = "sys"},
                     {.id = "SR-2", .set = "sys", .parent = "H"},
                     {.id = "TOP", .kind = ItemKind::heading, .set = "sys"},
                     {.id = "SR-3", .set = "sys", .parent = "TOP"},
                     {.id = "cook", .kind = ItemKind::element, .set = "logical"},
                     {.id = "pack", .kind = ItemKind::element, .set = "logical"},
                     {.id = "vat", .kind = ItemKind::element, .set = "physical"}},
                    {{LinkType::derive, "SR-1", "N1"},
                     {LinkType::implement, "vat", "SR-1"},
                     {LinkType::implement, "vat", "SR-1"},
                     {LinkType::implement, "vat", "SR-2"},
                     {LinkType::implement, "vat", "SR-9"},
                     {LinkType::implement, "cook", "N1"},
                     {LinkType::allocate, "vat", "cook"}});
}

TEST(IntegrityCheck, EachRuleFindsExactlyWhatBreaksIt) {
  struct Row {
    std::string check;
    std::size_t checked;
    std::vector<std::string> findings;  // A part of each message.
  };
  const Row rows[] = {
      {R"({"rule": "dangling"})", 10, {"no item 'SR-9'"}},
      {R"({"rule": "dangling", "type": "derive"})", 1, {}},
      {R"({"rule": "cycles"})", 4, {}},
      {R"({"rule": "duplicates"})", 16, {"from 'vat' to 'SR-1' is given twice"}},
      {R"({"rule": "orphans"})", 7, {"'SR-3' has no link", "'pack' has no link"}},
      {R"({"rule": "parents"})", 3, {"'SR-3' has no parent"}},
      {R"({"rule": "parents", "other": "needs"})", 3, {"'SR-2' has no parent", "'SR-3' has no parent"}},
      {R"({"rule": "ends", "type": "implement", "expect_to": {"id": "SR-*"}})", 5, {"'SR-9' ends", "'N1' ends"}},
      {R"({"rule": "ends", "type": "implement", "to": "sys", "expect_from": "physical"})", 3, {}},
      {R"({"rule": "ends", "type": "derive"})", 0, {"needs \"expect_from\""}},
      {R"({"rule": "count", "type": "implement", "from": "physical", "count": 2})", 2, {}},
      {R"({"rule": "count", "type": "implement", "from": "physical", "count": 3})", 2, {"but found 2"}},
      {R"({"rule": "count", "type": "verify", "to": "sys", "count": 0})", 0, {}},
      {R"({"rule": "complete", "items": "logical", "other": "physical"})", 2, {"'pack' has no allocation"}},
      {R"({"rule": "complete", "items": "physical", "other": "logical"})", 1, {}},
      {R"({"rule": "complete", "type": "implement", "items": "sys"})", 3, {"'SR-3' has no link"}},
      // A check that selects nothing never passes.
      {R"({"rule": "count", "from": "phisical", "count": 0})", 0, {"no item matches set phisical"}},
      {R"({"rule": "complete", "items": "typo"})", 0, {"selects nothing"}},
      {R"({"rule": "ends", "type": "verify", "expect_to": "sys"})", 0, {"selects nothing"}},
      {R"({"rule": "cycles", "type": "refine"})", 0, {"selects nothing"}},
  };
  const LinkGraph graph = small_architecture();
  for (const Row& row : rows) {
    SCOPED_TRACE(row.check);
    const IntegrityResult result = run_check(graph, read_integrity_check(json_of(row.check)));
    EXPECT_EQ(result.checked, row.checked);
    ASSERT_EQ(result.findings.size(), row.findings.size()) << to_string(result.findings);
    for (std::size_t index = 0; index < row.findings.size(); ++index) {
      EXPECT_THAT(result.findings[index].message, HasSubstr(row.findings[index]));
    }
  }
}

TEST(IntegrityCheck, NoRulePassesOnAnEmptyGraph) {
  for (std::size_t rule = 0; rule < integrity_rule_names.size(); ++rule) {
    EXPECT_FALSE(run_check({}, {.rule = static_cast<IntegrityRule>(rule), .count = 0}).passed()) << rule;
  }
  EXPECT_EQ(judgement_of(check_integrity(small_architecture(), {})), Judgement::wrong_input);
}

TEST(IntegrityCheck, OneFailureFailsTheReport) {
  const IntegrityCheck checks[] = {{"no cycles", IntegrityRule::cycles}, {"no orphans", IntegrityRule::orphans}};
  EXPECT_EQ(judgement_of(check_integrity(small_architecture(), std::span(checks).first(1))), Judgement::satisfied);
  const auto report = check_integrity(small_architecture(), checks);
  EXPECT_EQ(judgement_of(report), Judgement::unsatisfied);
  EXPECT_THAT(describe(report.value()), HasSubstr("no orphans  failed   7        2\n"));
}

TEST(IntegrityCheck, AKeyThatTheRuleWouldIgnoreIsRefused) {
  for (const char* wrong : {R"({"rule": "orphans", "from": "sys"})", R"({"rule": "count"})", R"({"rule": "cycle"})",
                            R"({"rule": "cycles", "type": []})"}) {
    EXPECT_THROW((void)read_integrity_check(json_of(wrong)), Failure) << wrong;
  }
}

}  // namespace
}  // namespace warrant::test
