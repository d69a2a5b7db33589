#include <warrant/links/suspect.hpp>

#include "links/graphs.hpp"

namespace warrant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SuspectLinks : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(ledger.record_new_links(graph), 2U); }

  /// The sources of the suspect links.
  std::vector<std::string> suspects(const LinkLedger& in, const SuspectPolicy& policy = {}) const {
    std::vector<std::string> sources;
    for (const SuspectLink& suspect : in.suspects(graph, policy)) sources.push_back(suspect.link.from);
    return sources;
  }

  std::string cleared_text(const std::string& from) const {
    LinkLedger branch = ledger;
    branch.clear(graph, {from, "S1", "safety board", "still fits"}).value();
    return branch.text();
  }

  LinkGraph graph = make_graph({{.id = "S1", .text = "within 10 ms", .attributes = {{"comment", "draft"}}},
                                {"H1"},
                                {"H2"},
                                {"t", ItemKind::test}},
                               {{.from = "H1", .to = "S1"}, {.from = "H2", .to = "S1"}, {LinkType::verify, "t", "S1"}});
  LinkLedger ledger;
};

TEST_F(SuspectLinks, OnlyAWatchedFieldMakesALinkSuspectUntilItIsCleared) {
  edit_item(graph, "S1", [](Item& item) { item.attributes[0].value = "reviewed"; });
  set_text(graph, "H1", "the child may change");
  set_text(graph, "S1", " within\r\n10  ms\n");
  EXPECT_THAT(suspects(ledger), IsEmpty());

  set_text(graph, "S1", "within 5 ms");
  EXPECT_EQ(ledger.record_new_links(graph), 0U);
  EXPECT_THAT(suspects(ledger), ElementsAre("H1", "H2"));
  EXPECT_EQ(first_problem(ledger.clear(graph, {"H1", "S1", " ", "why"})), "incomplete-clearance@0:0");
  EXPECT_EQ(first_problem(ledger.clear(graph, {"H1", "S1", "who", ""})), "incomplete-clearance@0:0");
  EXPECT_EQ(first_problem(ledger.clear(graph, {"", "", "who", "why"})), "incomplete-clearance@0:0");
  EXPECT_EQ(first_problem(ledger.clear(graph, {"t", "S1", "who", "why"})), "not-suspect@0:0");
  EXPECT_EQ(ledger.clear(graph, {"H1", "S1", "safety board", "H1 needs 2 ms"})->cleared.size(), 1U);
  EXPECT_THAT(suspects(ledger), ElementsAre("H2"));
  EXPECT_THAT(ledger.text(), HasSubstr("\tsafety board\tH1 needs 2 ms\n"));

  // H1 was accepted for 5 ms, and H2 still for 10.
  set_text(graph, "S1", "within 10 ms");
  EXPECT_THAT(suspects(ledger), ElementsAre("H1"));
}

TEST_F(SuspectLinks, NestingIsWatchedWhereItCanMakeARequirementPass) {
  graph = make_graph({{"S1"},
                      {.id = "part", .parent = "S1"},
                      {.id = "chapter", .kind = ItemKind::heading, .parent = "S1"},
                      {.id = "note", .kind = ItemKind::informational, .parent = "S1"},
                      {.id = "deep", .parent = "chapter"}});
  ledger.record_new_links(graph);
  set_text(graph, "chapter", "renamed");
  EXPECT_THAT(suspects(ledger), IsEmpty());
  set_text(graph, "S1", "within 5 ms");
  EXPECT_THAT(suspects(ledger), ElementsAre("part", "chapter"));
  EXPECT_THAT(suspects(LinkLedger::parse(cleared_text("part")).value()), ElementsAre("chapter"));
}

TEST_F(SuspectLinks, RemovingAndAddingALinkDoesNotClearIt) {
  set_text(graph, "S1", "within 5 ms");
  graph.remove_link({.from = "H1", .to = "S1"}).value();
  ledger.record_new_links(graph);
  graph.add(Link{.from = "H1", .to = "S1"}).value();
  ledger.record_new_links(graph);
  EXPECT_THAT(suspects(ledger), ElementsAre("H2", "H1"));
}

TEST_F(SuspectLinks, ThePolicyChoosesFieldsTypesAndWhetherNewLinksAreTrusted) {
  const SuspectPolicy policy = read_suspect_policy(json_of(R"({"fields": "comment", "types": "verify"})"));
  LinkLedger chosen;
  chosen.record_new_links(graph, policy);
  set_text(graph, "S1", "within 5 ms");
  EXPECT_THAT(suspects(chosen, policy), IsEmpty());
  edit_item(graph, "S1", [](Item& item) { item.attributes[0].value = "reviewed"; });
  EXPECT_THAT(suspects(chosen, policy), ElementsAre("t"));
  EXPECT_TRUE(validate(policy, graph).ok());
  EXPECT_EQ(validate({.fields = {"coment"}}, graph).diagnostics().at(0).hint, "did you mean 'comment'?");

  const SuspectPolicy strict{.review_new_links = true};
  LinkLedger reviewed;
  EXPECT_THAT(suspects(reviewed), IsEmpty());
  reviewed.record_new_links(graph, strict);
  EXPECT_TRUE(reviewed.suspects(graph, strict).at(0).never_reviewed);
  reviewed.clear(graph, {"H*", "", "safety board", "first review"}, strict).value();
  EXPECT_THAT(suspects(reviewed, strict), IsEmpty());
}

TEST_F(SuspectLinks, AWaiverIsWatchedAndAnOutdatedLinkIsSuspectFromTheStart) {
  graph.add(Item{"J", ItemKind::justification}).value();
  graph.add(Link{LinkType::verify, "J", "S1"}).value();
  graph.update(Link{LinkType::verify, "t", "S1", "", {{"outdated", "linked at revision 2"}}}).value();
  EXPECT_THAT(suspects({}), ElementsAre("t"));
  ledger.record_new_links(graph);
  EXPECT_THAT(suspects(ledger), ElementsAre("t"));
  ledger.clear(graph, {"t", "S1", "test lead", "checked"}).value();
  EXPECT_THAT(suspects(ledger), IsEmpty());
  set_text(graph, "S1", "within 5 ms");
  EXPECT_THAT(suspects(ledger), ElementsAre("H1", "H2", "t", "J"));
}

TEST_F(SuspectLinks, AdoptingFillsGapsAndOverridesNothing) {
  set_text(graph, "S1", "within 5 ms");
  graph.add(Link{LinkType::refine, "H1", "S1"}).value();
  LinkLedger later;
  later.record_new_links(graph);
  EXPECT_EQ(ledger.adopt(later), 1U);
  EXPECT_EQ(ledger.record_new_links(graph), 0U);
  EXPECT_THAT(suspects(ledger), ElementsAre("H1", "H2"));
  EXPECT_EQ(LinkLedger().adopt(later), 3U);
}

TEST_F(SuspectLinks, GitMergesClearancesOfNeighbouringLinks) {
  set_text(graph, "S1", "within 5 ms");
  const ScratchDir dir;
  const Exit merged = run_program({"git", "merge-file", "-p", dir.write("ours", cleared_text("H1")),
                                   dir.write("base", ledger.text()), dir.write("theirs", cleared_text("H2"))});
  ASSERT_EQ(merged.code, 0) << merged.out << merged.err;
  EXPECT_THAT(suspects(LinkLedger::parse(merged.out).value()), IsEmpty());
}

TEST_F(SuspectLinks, AmongSeveralRecordsOnlyASignedOneOutweighsAnOlder) {
  set_text(graph, "S1", "within 5 ms");
  LinkLedger unsigned_records;
  unsigned_records.record_new_links(graph);
  EXPECT_THAT(suspects(LinkLedger::parse(ledger.text() + unsigned_records.text()).value()), ElementsAre("H1", "H2"));
  EXPECT_THAT(suspects(LinkLedger::parse(cleared_text("H1") + ledger.text()).value()), ElementsAre("H2"));
}

TEST(LedgerText, AnyIdAndReasonSurviveARoundTrip) {
  const std::string odd = " a\tb\\n\r\n é ";
  LinkGraph graph = make_graph({{odd}, {"B"}}, {{.from = odd, .to = "B"}, {.from = "B", .to = odd}});
  const SuspectPolicy strict{.review_new_links = true};
  LinkLedger ledger;
  ledger.clear(graph, {"*", "*", "a\\b", "two\nlines\tand a tab"}, strict).value();
  const std::string text = ledger.text();
  EXPECT_EQ(std::ranges::count(text, '\n'), 5);
  std::string from_windows;
  for (const char letter : text) from_windows += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
  const LinkLedger read = LinkLedger::parse(from_windows).value();
  EXPECT_EQ(read.text(), text);
  EXPECT_THAT(read.suspects(graph, strict), IsEmpty());
}

TEST(LedgerText, AMistakeHasItsPlace) {
  const std::string head = "warrant-links 1\n\n";
  const std::string hash(32, 'a');
  const std::pair<std::string, std::string> rows[] = {
      {"", "bad-ledger@1:1"},
      {head, "none"},
      {"derive\tA\tB\t" + hash, "bad-ledger@1:1"},
      {"warrant-links 2\n", "unknown-version@1:1"},
      {head + "<<<<<<< HEAD\n", "merge-conflict@3:1"},
      {head + "derive\tA\tB\t" + hash.substr(1), "bad-ledger@3:12"},
      {head + "derive\tA\tB\t" + hash + "\tname only", "bad-ledger@3:1"},
      {head + "derive\tA\tB\t" + hash + "\t\treason only", "bad-ledger@3:45"},
      {head + "derive\tA\tB\t" + hash + "\t \treason only", "bad-ledger@3:45"},
      {head + "drive\tA\tB\t" + hash, "bad-ledger@3:1"},
      {head + "derive\tA\\\tB\t" + hash, "bad-ledger@3:9"},
      {head + "Derive\tA\tB\t" + hash + " \n", "none"},
  };
  for (const auto& [text, problem] : rows) EXPECT_EQ(first_problem(LinkLedger::parse(text)), problem) << text;
}

TEST(Fingerprint, KeepsItsStoredForm) {
  const LinkGraph graph = make_graph({{.id = "A", .title = "Stop", .text = "in  5\nm", .attributes = {{"ASIL", "D"}}},
                                      {.id = "B", .title = "Stop in", .text = "5 m"}});
  const std::vector<std::string> fields = {"text", "unused", "ASIL", "text"};
  EXPECT_EQ(fingerprint(graph, graph.at("A"), fields), hash_of("ASIL\tD\ntext\tin 5 m\n"));
  EXPECT_EQ(wording_of(graph, graph.at("A")), hash_of("text\tin 5 m\ntitle\tStop\n"));
  EXPECT_EQ(wording_of(graph, graph.at("A")), fingerprint(graph, graph.at("A"), SuspectPolicy{}.fields));
  EXPECT_NE(wording_of(graph, graph.at("A")), wording_of(graph, graph.at("B")));
}

}  // namespace
}  // namespace warrant::test
