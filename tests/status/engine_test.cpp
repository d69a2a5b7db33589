#include <thread>

#include <warrant/status/engine.hpp>

#include "links/graphs.hpp"

namespace warrant::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Item test_item(const std::string& id, const std::string& variant = "") {
  return {.id = id, .kind = ItemKind::test, .variant = variant};
}

Item waiver(const std::string& id) {
  return {.id = id, .kind = ItemKind::justification, .text = "no rig", .attributes = {{"approver", "safety board"}}};
}

Link verifies(const std::string& from, const std::string& to) { return {LinkType::verify, from, to}; }
Link derives(const std::string& from, const std::string& to) { return {LinkType::derive, from, to}; }

class Engine : public testing::Test {
 protected:
  void start(const std::vector<Item>& items, const std::vector<Link>& links, std::vector<std::string> variants = {}) {
    *graph = make_graph(items, links);
    engine = StatusEngine(graph, std::move(variants));
  }

  void result(const std::string& source, const std::string& requirement, EvidenceOutcome outcome,
              const std::string& variant = "") {
    engine.record({requirement, source, outcome, variant}).value();
  }

  std::string_view status(std::string_view id, std::string_view variant = {}) const {
    return name_of(engine.status(id, variant).value());
  }

  std::string_view implementation(std::string_view id, std::string_view variant = {}) const {
    return name_of(engine.status(id, variant, Aspect::implementation).value(), Aspect::implementation);
  }

  int exit_code(const CoveragePolicy& policy = {}) const {
    return static_cast<int>(judgement_of(engine.report(policy)));
  }

  StatusAccount account(std::string_view id) const { return engine.explain(id)->variants.at(0).verification; }

  std::shared_ptr<LinkGraph> graph = std::make_shared<LinkGraph>();
  StatusEngine engine{graph};
};

TEST_F(Engine, AFailureReachesEveryAncestorWithItsPath) {
  start({{"SYS-1"}, {"HLR-1"}, {"LLR-1"}, test_item("t")},
        {derives("HLR-1", "SYS-1"), derives("LLR-1", "HLR-1"), verifies("t", "LLR-1")});
  engine.record({.requirement = "LLR-1", .source = "t", .outcome = EvidenceOutcome::failed, .detail = "3 > 2"}).value();
  EXPECT_THAT(account("SYS-1").path, ElementsAre("SYS-1", "HLR-1", "LLR-1", "t"));
  EXPECT_THAT(account("LLR-1").path, ElementsAre("LLR-1", "t"));
  EXPECT_EQ(exit_code(), 1);
  EXPECT_EQ(describe(engine.report().value()),
            "requirement  status  implementation  why\n"
            "SYS-1        failed  uncovered       t failed (via HLR-1, at LLR-1)\n"
            "HLR-1        failed  uncovered       t failed (via LLR-1)\n"
            "LLR-1        failed  uncovered       t failed: 3 > 2\n"
            "\n"
            "set  total  passed  justified  uncovered  untested  unexecuted  stale  failed  implemented\n"
            "-    3      0       0          0          0         0           0      3       0\n"
            "Coverage policy not met: 3 of 3 fall short.\n");
  EXPECT_THAT(to_json(engine.report()),
              HasSubstr(R"({"id":"SYS-1","variant":"","status":"failed","implementation":"uncovered",)"
                        R"("cause":{"reason":"failed","at":"LLR-1","source":"t","via":"HLR-1"}})"));
  EXPECT_THAT(describe(engine.explain("SYS-1").value()), HasSubstr("Verification: failed\n"
                                                                   "  cause   t failed: 3 > 2\n"
                                                                   "  path    SYS-1 <- HLR-1 <- LLR-1 <- t\n"
                                                                   "  failed  its child HLR-1\n"));
}

TEST_F(Engine, EachOutcomeHasItsStatusAndOnlyAllPassingPasses) {
  start({{"R"}, test_item("t"), test_item("u")}, {verifies("t", "R"), verifies("u", "R")});
  result("u", "R", EvidenceOutcome::passed);
  EXPECT_EQ(status("R"), "unexecuted");
  const std::pair<EvidenceOutcome, std::string_view> rows[] = {{EvidenceOutcome::failed, "failed"},
                                                               {EvidenceOutcome::skipped, "unexecuted"},
                                                               {EvidenceOutcome::error, "failed"},
                                                               {EvidenceOutcome::untested, "untested"},
                                                               {EvidenceOutcome::passed, "passed"}};
  for (const auto& [outcome, expected] : rows) {
    result("t", "R", outcome);
    EXPECT_EQ(status("R"), expected);
    EXPECT_EQ(exit_code({.allow_uncovered = true}), expected == "passed" ? 0 : 1);
  }
  engine.forget("R", "t");
  EXPECT_EQ(status("R"), "unexecuted");
}

TEST_F(Engine, EvidenceCountsOnlyWithItsLink) {
  start({{"R"}, test_item("t")}, {});
  result("t", "R", EvidenceOutcome::passed);
  EXPECT_EQ(status("R"), "uncovered");
  graph->add(verifies("t", "R")).value();
  EXPECT_EQ(status("R"), "passed");
  graph->remove_item("t").value();
  EXPECT_EQ(status("R"), "unexecuted");
  *graph = make_graph({test_item("t"), {"R"}}, {verifies("t", "R")});
  EXPECT_EQ(status("R"), "passed");
}

TEST_F(Engine, AMisspeltClaimCoversNothingAndIsNeverGreen) {
  start({{"REQ-10"}, test_item("t")}, {verifies("t", "REQ-1O")});
  EXPECT_EQ(status("REQ-10"), "uncovered");
  EXPECT_EQ(exit_code({.allow_uncovered = true}), 2);
  EXPECT_EQ(engine.report().diagnostics().at(0).hint, "did you mean 'REQ-10'?");
}

TEST_F(Engine, EvidenceGoesStaleAndSaysWhatChanged) {
  start({{.id = "R", .text = "200 bph"}, test_item("t")}, {verifies("t", "R")});
  const std::vector<EvidenceInput> inputs = {{"model", hash_of("v1")}, {"case", hash_of("c")}};
  engine.record({.requirement = "R", .source = "t", .outcome = EvidenceOutcome::passed, .inputs = inputs}).value();
  EXPECT_EQ(status("R"), "stale");
  for (const auto& [name, hash] : inputs) engine.set_input(name, hash);
  EXPECT_EQ(status("R"), "passed");
  engine.set_input("model", hash_of("v2"));
  EXPECT_EQ(status("R"), "stale");
  EXPECT_THAT(account("R").origin.changed_inputs, ElementsAre("model"));
  engine.set_input("model", hash_of("v1"));
  set_text(*graph, "R", "250 bph");
  EXPECT_EQ(account("R").cause.reason, StatusReason::wording_changed);
  set_text(*graph, "R", "200 bph");
  EXPECT_EQ(status("R"), "passed");
  engine.remove_input("case");
  EXPECT_EQ(status("R"), "stale");
}

TEST_F(Engine, AnEditDoesNotTakeAwayAFailure) {
  start({{"R"}, test_item("t")}, {verifies("t", "R")});
  result("t", "R", EvidenceOutcome::failed);
  set_text(*graph, "R", "easier");
  EXPECT_EQ(status("R"), "failed");
  EXPECT_THAT(describe(engine.explain("R").value()), HasSubstr("t failed (changed since: R)"));
}

TEST_F(Engine, ASuspectLinkMakesItsTargetStaleUntilCleared) {
  start({{.id = "S1", .text = "10 ms"}, {"H1"}, test_item("t")}, {derives("H1", "S1"), verifies("t", "H1")});
  result("t", "H1", EvidenceOutcome::passed);
  LinkLedger ledger;
  ledger.record_new_links(*graph);
  engine.set_ledger(ledger);
  EXPECT_EQ(exit_code(), 0);
  set_text(*graph, "S1", "5 ms");
  EXPECT_EQ(status("S1"), "stale");
  EXPECT_EQ(engine.report()->suspect_links.size(), 1U);
  ledger.clear(*graph, {"H1", "S1", "safety board", "H1 takes 2 ms"}).value();
  engine.set_ledger(ledger);
  EXPECT_EQ(exit_code(), 0);
  engine.set_ledger(ledger, {.fields = {"txet"}});
  EXPECT_EQ(exit_code(), 2);
}

TEST_F(Engine, AJustificationStandsInForMissingEvidenceAndHidesNoFailure) {
  start({{"R1"}, waiver("J"), test_item("t")}, {verifies("J", "R1")});
  EXPECT_EQ(status("R1"), "justified");
  EXPECT_EQ(implementation("R1"), "uncovered");
  EXPECT_EQ(exit_code(), 0);
  graph->add(verifies("t", "R1")).value();
  result("t", "R1", EvidenceOutcome::failed);
  EXPECT_EQ(status("R1"), "failed");
  EXPECT_THAT(engine.report()->requirements.at(0).justifications, ElementsAre("J"));
  EXPECT_THAT(describe(engine.explain("R1").value()), HasSubstr("waived by J: no rig (approved by safety board)"));
}

TEST_F(Engine, AJustificationNeedsAReasonAndAnApprover) {
  start({{"R"}, waiver("no reason"), waiver("no approver")},
        {verifies("no reason", "R"), verifies("no approver", "R")});
  set_text(*graph, "no reason", " ");
  edit_item(*graph, "no approver", [](Item& item) { item.attributes.clear(); });
  EXPECT_EQ(status("R"), "uncovered");
  EXPECT_THAT(codes_of(engine.report().diagnostics()),
              ElementsAre("incomplete-justification", "incomplete-justification"));
}

TEST_F(Engine, AReviewNeedsAnApproverAndABatchIsAllOrNothing) {
  start({{"R"}, test_item("review")}, {verifies("review", "R")});
  const Evidence anonymous{"R", "review", EvidenceOutcome::passed, "", EvidenceKind::review};
  Evidence approved = anonymous;
  approved.approver = "chief engineer";
  EXPECT_EQ(first_problem(engine.record_all({approved, anonymous})), "missing-approver@0:0");
  EXPECT_EQ(status("R"), "unexecuted");
  engine.record(approved).value();
  EXPECT_EQ(status("R"), "passed");
}

TEST_F(Engine, CoverageIsCountedForEachSet) {
  start({{.id = "C1", .set = "CUST"},
         {.id = "C2", .set = "CUST"},
         {.id = "F1", .set = "SAFETY"},
         {.id = "S1", .set = "SYS"},
         test_item("t")},
        {derives("S1", "C1"), derives("S1", "F1"), verifies("t", "S1")});
  result("t", "S1", EvidenceOutcome::passed);
  const StatusReport report = engine.report().value();
  std::vector<std::string> sets;
  sets.reserve(report.coverage.size());
  for (const SetCoverage& set : report.coverage) {
    sets.push_back(numbered(numbered(set.set + " ", set.verification[Status::passed]) + "/", set.verification.total()));
  }
  EXPECT_THAT(sets, ElementsAre("CUST 1/2", "SAFETY 1/1", "SYS 1/1"));
  EXPECT_EQ(status("C2"), "uncovered");
  EXPECT_EQ(exit_code(), 1);
  EXPECT_EQ(exit_code({.allow_uncovered = true}), 0);
  EXPECT_EQ(judgement_of(engine.report({}, {.sets = {"SAFETY"}})), Judgement::satisfied);
}

TEST_F(Engine, HeadingsDoNotCountButPassOnWhatIsUnderThem) {
  start({{"TOP"},
         {.id = "H", .kind = ItemKind::heading, .parent = "TOP"},
         {.id = "note", .kind = ItemKind::informational, .parent = "TOP"},
         {.id = "R", .parent = "H"},
         test_item("t")},
        {verifies("t", "R"), verifies("t", "note")});
  result("t", "R", EvidenceOutcome::passed);
  EXPECT_THAT(account("TOP").path, ElementsAre("TOP", "H", "R", "t"));
  EXPECT_EQ(status("TOP"), "passed");
  EXPECT_EQ(engine.report()->requirements.size(), 2U);
  EXPECT_THAT(codes_of(engine.report().diagnostics()), ElementsAre("link-without-effect"));
  EXPECT_EQ(first_problem(engine.status("H")), "no-status@0:0");
}

TEST_F(Engine, ALinkThatWouldHideATestIsReported) {
  start({{"R"}, test_item("good"), test_item("bad")}, {verifies("good", "R"), derives("bad", "R")});
  result("good", "R", EvidenceOutcome::passed);
  EXPECT_THAT(codes_of(engine.report().diagnostics()), ElementsAre("link-without-effect"));
  graph->add(verifies("R", "bad")).value();
  EXPECT_THAT(codes_of(engine.report().diagnostics()), ElementsAre("link-without-effect", "reversed-link"));
  EXPECT_EQ(exit_code(), 2);
}

TEST_F(Engine, AnUncoveredChildHidesNothingFromThePolicy) {
  start({{"P"}, {"bare"}, {"R"}, test_item("t")}, {derives("bare", "P"), derives("R", "P"), verifies("t", "R")});
  for (const auto outcome : {EvidenceOutcome::failed, EvidenceOutcome::skipped, EvidenceOutcome::untested}) {
    result("t", "R", outcome);
    EXPECT_EQ(status("P"), status("R"));
    EXPECT_EQ(judgement_of(engine.report({.allow_uncovered = true}, {.ids = {"P"}})), Judgement::unsatisfied);
  }
  result("t", "R", EvidenceOutcome::passed);
  EXPECT_THAT(account("P").path, ElementsAre("P", "bare"));
}

TEST_F(Engine, EvidenceServesOnlyTheVariantThatItNames) {
  start({{"R"}, {"S"}, test_item("a", "A"), test_item("any"), {.id = "vat", .kind = ItemKind::element, .variant = "B"}},
        {verifies("a", "R"), verifies("any", "S"), {LinkType::implement, "vat", "R"}}, {"A", "B"});
  result("a", "R", EvidenceOutcome::passed);
  EXPECT_EQ(first_problem(engine.record({"R", "a", EvidenceOutcome::passed, "B"})), "other-variant@0:0");
  EXPECT_EQ(status("R", "A"), "passed");
  EXPECT_EQ(status("R", "B"), "uncovered");
  EXPECT_EQ(implementation("R", "A"), "uncovered");
  EXPECT_EQ(implementation("R", "B"), "implemented");

  EXPECT_EQ(first_problem(engine.record({"S", "any", EvidenceOutcome::passed})), "missing-variant@0:0");
  EXPECT_EQ(first_problem(engine.record({"S", "any", EvidenceOutcome::passed, "C"})), "unknown-variant@0:0");
  EXPECT_EQ(first_problem(engine.status("S")), "missing-variant@0:0");
  result("any", "S", EvidenceOutcome::passed, "A");
  EXPECT_EQ(status("S", "B"), "unexecuted");
  EXPECT_EQ(exit_code(), 1);
  EXPECT_EQ(exit_code(read_coverage_policy(json_of(R"({"variants": "A"})"))), 0);
  EXPECT_EQ(exit_code({.variants = {"A"}, .allow_uncovered = true, .require_implementation = true}), 1);
  EXPECT_EQ(exit_code({.variants = {"a"}}), 2);
  EXPECT_THAT(describe(engine.report().value()),
              HasSubstr("S            passed  unexecuted  uncovered       B: any has"));
  result("any", "S", EvidenceOutcome::passed, "*");
  EXPECT_EQ(status("S", "B"), "passed");
}

TEST_F(Engine, AnItemOfAnUndeclaredVariantIsAnError) {
  start({{"R"}, waiver("J"), test_item("t", "Typo")}, {verifies("J", "R"), verifies("t", "R")}, {"A"});
  EXPECT_EQ(first_problem(engine.report()), "unknown-variant@0:0");
}

TEST_F(Engine, NothingOnOrAboveACycleOrARepeatedIdPasses) {
  start({{"TOP"}, {"A"}, {"B"}, {"D"}, {"D"}, test_item("t")},
        {derives("A", "TOP"), derives("A", "B"), derives("B", "A"), verifies("t", "A"), verifies("t", "B"),
         verifies("t", "D")});
  for (const char* id : {"A", "B", "D"}) result("t", id, EvidenceOutcome::passed);
  for (const char* id : {"TOP", "A", "B", "D"}) EXPECT_EQ(status(id), "uncovered");
  EXPECT_EQ(exit_code({.allow_uncovered = true}), 2);
  result("t", "B", EvidenceOutcome::failed);
  EXPECT_THAT(account("TOP").path, ElementsAre("TOP", "A", "B", "t"));
}

TEST_F(Engine, AChainOfAHundredThousandJustWorks) {
  *graph = make_chain(100'000);
  graph->add(test_item("t")).value();
  graph->add(verifies("t", "R99999")).value();
  EXPECT_EQ(status("R0"), "unexecuted");
  result("t", "R99999", EvidenceOutcome::passed);
  EXPECT_EQ(exit_code(), 0);
  EXPECT_EQ(account("R0").path.size(), 100'001U);
}

TEST_F(Engine, NoRequirementsIsAnError) {
  EXPECT_EQ(first_problem(engine.report()), "no-requirements@0:0");
  start({{"H", ItemKind::heading}, {.id = "R", .variant = "B"}}, {}, {"A", "B"});
  EXPECT_EQ(first_problem(engine.report({}, {.ids = {"H"}})), "no-requirements@0:0");
  EXPECT_EQ(first_problem(engine.report({.variants = {"A"}, .allow_uncovered = true})), "no-requirements@0:0");
  EXPECT_EQ(judge(StatusReport{}), Judgement::unsatisfied);
}

TEST_F(Engine, ThreadsMayShareItForQuestions) {
  *graph = make_chain(5'000);
  std::vector<std::string_view> answers(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(answers.size());
    for (std::string_view& answer : answers) threads.emplace_back([this, &answer] { answer = status("R0"); });
  }
  EXPECT_THAT(answers, testing::Each("uncovered"));
}

TEST_F(Engine, StoredEvidenceKeepsTheWordingThatItWasRecordedAgainst) {
  start({{"R"}, test_item("t")}, {verifies("t", "R")});
  engine
      .record({"R", "t", EvidenceOutcome::passed, "", EvidenceKind::analysis, "lead", "\"ok\"\n", {}, {{"m", {1, 2}}}})
      .value();
  const EvidenceList stored = read_evidence_list(json_of(to_json(Result(EvidenceList{engine.evidence()}))));
  EXPECT_EQ(stored.evidence, engine.evidence());
  start({{.id = "R", .formal = "new"}, test_item("t")}, {verifies("t", "R")});
  engine.record_all(stored.evidence).value();
  EXPECT_EQ(account("R").cause.reason, StatusReason::wording_changed);
  EXPECT_THROW((void)read_evidence(json_of(R"({"requirement": "R", "source": "t", "outcome": "passed"})")), Failure);
  EXPECT_THROW((void)read_evidence_list(json_of(R"({"version": 2, "evidence": []})")), Failure);
}

}  // namespace
}  // namespace warrant::test
