#include <warrant/links/contents.hpp>
#include <warrant/links/diff.hpp>
#include <warrant/links/query.hpp>

#include "links/graphs.hpp"

namespace warrant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(LinkGraph, GivesBackEveryFieldInOrder) {
  const std::vector<Item> items = {{"B",
                                    ItemKind::element,
                                    "title",
                                    "text",
                                    "formal",
                                    {{"z", "1"}, {"a", ""}, {"z", "2"}},
                                    "set",
                                    "A",
                                    "V",
                                    {"f.csv", 3, 7}},
                                   {"A", ItemKind::heading},
                                   {std::string("\0\n é", 5)}};
  const std::vector<Link> links = {{LinkType::other, "B", "nowhere", "realizes", {{"k", "v"}}, {"g.csv", 9, 1}},
                                   {LinkType::derive, "A", "B"}};
  LinkGraph graph = make_graph({}, links);
  for (const Item& item : items) graph.add(item).value();
  EXPECT_EQ(contents_of(graph).items, items);
  EXPECT_EQ(contents_of(graph).links, links);
  EXPECT_EQ(graph.attribute(graph.at("B"), "z"), "1\n2");
  EXPECT_FALSE(graph.find("nowhere"));
}

TEST(LinkGraph, KeepsBothItemsOfARepeatedIdUntilItIsUpdated) {
  LinkGraph graph = make_graph({{.id = "R", .text = "first"}, {.id = "R", .text = "second"}});
  EXPECT_EQ(graph.text(graph.at("R")), "first");
  ASSERT_EQ(graph.duplicates().size(), 1U);
  EXPECT_EQ(graph.duplicates()[0].text, "second");
  set_text(graph, "R", "third");
  EXPECT_THAT(contents_of(graph).items, ElementsAre(Item{.id = "R", .text = "third"}));
}

TEST(LinkGraph, UpdatesAndRemoves) {
  LinkGraph graph = make_graph({{"A"}, {"B"}, {.id = "C", .parent = "A"}}, {{LinkType::derive, "B", "A"},
                                                                            {LinkType::derive, "B", "A"},
                                                                            {LinkType::other, "B", "A", "x"},
                                                                            {LinkType::other, "B", "A", "y"}});
  edit_item(graph, "C", [](Item& item) { item.parent = "B"; });
  EXPECT_THAT(graph.links_between(graph.at("C"), graph.at("A"), LinkType::nest), IsEmpty());
  EXPECT_EQ(graph.item(graph.at("C")).parent, "B");

  const Link noted{LinkType::derive, "B", "A", "", {{"why", "budget"}}};
  graph.update(noted).value();
  graph.remove_link({LinkType::other, "B", "A", "x"}).value();
  graph.remove_item("A").value();
  EXPECT_THAT(contents_of(graph).links, ElementsAre(noted, Link{LinkType::other, "B", "A", "y"}));
  EXPECT_FALSE(graph.find("A"));
  graph.add(Item{"A"}).value();
  EXPECT_EQ(graph.id(graph.items().back()), "A");
  EXPECT_EQ(graph.items().size(), 3U);
}

TEST(LinkGraph, RefusesWhatItCannotHold) {
  LinkGraph graph = make_graph({{"REQ-10"}});
  EXPECT_EQ(first_problem(graph.add(Item{.where = {"f", 4, 2}})), "missing-id@4:2");
  EXPECT_EQ(first_problem(graph.add(Link{.from = "A", .where = {"f", 5, 1}})), "missing-id@5:1");
  EXPECT_EQ(first_problem(graph.add(Link{LinkType::nest, "A", "B"})), "nest-link@0:0");
  EXPECT_EQ(first_problem(graph.remove_link({LinkType::derive, "A", "REQ-10"})), "unknown-link@0:0");
  EXPECT_EQ(graph.update(Item{"req_010"}).diagnostics().at(0).hint, "did you mean 'REQ-10'?");
  EXPECT_EQ(graph.id_count(), 1U);
}

/// SYS <- HLR <- LLR-1 and LLR-2; LLR-1 has code and a test, and HLR has a test.
LinkGraph three_levels() {
  return make_graph({{.id = "SYS", .set = "sys"},
                     {.id = "SPARE", .set = "sys"},
                     {.id = "HLR", .attributes = {{"ASIL", "D"}}, .set = "high"},
                     {.id = "LLR-1", .set = "low"},
                     {.id = "LLR-2", .set = "low", .parent = "HLR"},
                     {"code", ItemKind::code},
                     {"unit", ItemKind::test},
                     {.id = "rig", .kind = ItemKind::test, .variant = "A"}},
                    {{LinkType::derive, "HLR", "SYS"},
                     {LinkType::refine, "LLR-1", "HLR"},
                     {LinkType::implement, "code", "LLR-1"},
                     {LinkType::verify, "unit", "LLR-1"},
                     {LinkType::verify, "rig", "HLR"},
                     {LinkType::other, "SPARE", "HLR"}});
}

std::vector<std::string> ids_at_depth(const std::vector<ReachedItem>& items) {
  std::vector<std::string> ids;
  ids.reserve(items.size());
  for (const ReachedItem& item : items) ids.push_back(numbered(item.id + "@", item.depth));
  return ids;
}

TEST(Selector, ChoosesByEveryFieldGiven) {
  const LinkGraph graph = three_levels();
  const std::pair<std::string, std::string> rows[] = {
      {R"("low")", "LLR-1 LLR-2 "},
      {R"({"id": ["S*", "rig", "absent"]})", "SYS SPARE rig "},
      {R"({"id": "*R*", "set": ["high", "s*"]})", "SPARE HLR "},
      {R"({"kind": ["Test", "code"], "variant": ""})", "code unit "},
      {R"({"attributes": {"ASIL": "*"}})", "HLR "},
      {R"({"attributes": {"ASIL": "B"}})", ""},
  };
  for (const auto& [selector, expected] : rows) {
    std::string chosen;
    for (const ItemIndex item : select_items(graph, read_item_selector(json_of(selector)))) {
      chosen.append(graph.id(item)).append(" ");
    }
    EXPECT_EQ(chosen, expected) << selector;
  }
  for (const char* wrong : {R"({"sets": "low"})", R"({"kind": "tset"})", R"({"id": []})"}) {
    EXPECT_THROW((void)read_item_selector(json_of(wrong)), Failure) << wrong;
  }
}

TEST(Query, FollowsLinksUpAndDown) {
  const LinkGraph graph = three_levels();
  EXPECT_THAT(ids_at_depth(upstream(graph, "unit")->items), ElementsAre("LLR-1@1", "HLR@2", "SYS@3"));
  EXPECT_THAT(ids_at_depth(downstream(graph, "SYS")->items),
              ElementsAre("HLR@1", "LLR-2@2", "LLR-1@2", "rig@2", "code@3", "unit@3"));
  EXPECT_THAT(ids_at_depth(downstream(graph, "SYS", {.max_depth = 1})->items), ElementsAre("HLR@1"));
  EXPECT_THAT(ids_at_depth(downstream(graph, "HLR", {.types = {LinkType::other}})->items), ElementsAre("SPARE@1"));
  EXPECT_EQ(to_json(upstream(graph, "HLR")),
            R"({"start":"HLR","items":[{"id":"SYS","kind":"requirement","depth":1,"via":"HLR","link":"derive"}],)"
            R"("diagnostics":[]})");
  EXPECT_EQ(first_problem(upstream(graph, "HRL")), "unknown-item@0:0");
}

TEST(Query, WalksADeepChainAndRoundACycle) {
  LinkGraph graph = make_chain(100'000);
  graph.add(Link{LinkType::derive, "R0", "R99999"}).value();
  EXPECT_EQ(downstream(graph, "R0")->items.back().depth, 99'999U);
}

TEST(Query, ImpactNamesTheTestsToRunAgain) {
  const LinkGraph graph = three_levels();
  const auto impact = [&](const std::string& id) { return impact_of(graph, {&id, 1}).value(); };
  EXPECT_THAT(impact("code").tests, ElementsAre("unit", "rig"));
  EXPECT_THAT(impact("unit").tests, ElementsAre("unit"));
  EXPECT_THAT(impact("LLR-2").tests, ElementsAre("rig"));
  EXPECT_THAT(ids_at_depth(impact("LLR-1").downstream), ElementsAre("code@1", "unit@1"));
  EXPECT_THAT(ids_at_depth(impact("LLR-1").upstream), ElementsAre("HLR@1", "SYS@2"));
  EXPECT_FALSE(impact_of(graph, {}).ok());
}

TEST(Query, MatrixShowsLinksInBothDirectionsAndGaps) {
  const LinkGraph graph = three_levels();
  EXPECT_EQ(describe(link_matrix(graph, {.sets = {"high"}}, {.sets = {"sys", "low"}}).value()),
            "HLR  -> SYS (derive), <- SPARE (other), <- LLR-1 (refine)\nColumns with no link: LLR-2\n");
  EXPECT_EQ(describe(link_matrix(graph, {.sets = {"sys"}}, {.sets = {"high"}}, child_links).value()),
            "SYS    <- HLR (derive)\nSPARE  no link\n");
  EXPECT_EQ(first_problem(link_matrix(graph, {.sets = {"typo"}}, {})), "empty-selection@0:0");
}

TEST(Diff, NamesTheAttributeThatChanged) {
  const LinkGraph before = make_graph({{.id = "R1", .text = "same", .attributes = {{"ASIL", "B"}}}, {"R2"}});
  const LinkGraph after = make_graph({{.id = "R1", .text = "same", .attributes = {{"ASIL", "D"}}}, {"R3"}});
  const GraphDiff changes = diff(before, after);
  EXPECT_THAT(changes.items.at(0).fields, ElementsAre(FieldChange{"ASIL", true, "B", "D"}));
  EXPECT_EQ(describe(changes), "changed  R1\n           ASIL: \"B\" -> \"D\"\nremoved  R2\nadded    R3\n");
}

TEST(Diff, IgnoresPlacesAndOrder) {
  const Link first{LinkType::derive, "B", "A"};
  const Link second{LinkType::other, "B", "A", "x"};
  EXPECT_TRUE(diff(make_graph({{.id = "A", .attributes = {{"p", "1"}, {"q", "2"}}}, {"B"}}, {first, second}),
                   make_graph({{.id = "B", .where = {"f", 9}}, {.id = "A", .attributes = {{"q", "2"}, {"p", "1"}}}},
                              {second, first}))
                  .empty());
}

TEST(Diff, SeesLinksNestingAndRepeatedIds) {
  const LinkGraph before = make_graph({{"A"}, {"B"}}, {{LinkType::derive, "B", "A"}, {LinkType::verify, "t", "A"}});
  const LinkGraph after = make_graph({{"A"}, {.id = "B", .parent = "A"}, {"A"}},
                                     {{LinkType::refine, "B", "A"}, {LinkType::verify, "t", "A", "", {{"k", "v"}}}});
  const std::string text = describe(diff(before, after));
  for (const char* line : {R"(parent: "" -> "A")", "added    A\n", "removed  derive link from 'B' to 'A'",
                           "added    refine link from 'B' to 'A'", R"(k: (none) -> "v")"}) {
    EXPECT_THAT(text, HasSubstr(line));
  }
}

}  // namespace
}  // namespace warrant::test
