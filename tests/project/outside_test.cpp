#include <warrant/project/record.hpp>

#include "project/answers.hpp"

namespace warrant::test {
namespace {

std::string junit(const std::string& cases, const std::string& stamp = "1") {
  return R"(<testsuite name="unit" time=")" + stamp + "\">" + cases + "</testsuite>";
}

std::string test_case(const std::string& name, const std::string& content = "") {
  return R"(<testcase classname="unit" time="0.1" name=")" + name + "\">" + content + "</testcase>";
}

/// SYS-1 <- HLR-1 <- LLR-1 <- the test `t`.
class TestedProject : public Workspace {
 public:
  TestedProject() {
    write("reqs.csv",
          "id,text,derived from,comment\n"
          "SYS-1,Answer in 10 ms.,,draft\n"
          "HLR-1,Poll often.,SYS-1,\n"
          "LLR-1,Poll at 1 kHz.,HLR-1,\n");
    write("results.xml", junit(test_case("t")));
    project(
        R"("sources": ["reqs.csv"], "results": ["results.xml"], "links": [{"type": "verify", "from": "t", "to": "LLR-1"}])");
  }

  [[nodiscard]] std::string status(const std::string& id = "LLR-1") const { return stored(*this).statuses[id]; }
  [[nodiscard]] Project load() const { return load_project(path()).value(); }
};

}  // namespace

TEST(OutsideResults, GiveTheirOutcomeToTheRequirementAndItsParents) {
  const std::pair<std::string, std::string> rows[] = {
      {test_case("t"), "passed"},
      {test_case("t", "<failure/>"), "failed"},
      {test_case("t", "<skipped/>"), "unexecuted"},
      {R"(<testcase classname="unit" name="t" status="notrun" time="0"/>)", "unexecuted"},
      {test_case("other"), "unexecuted"},
      {test_case("t/0") + test_case("t/1", "<error/>"), "failed"},
  };
  const TestedProject tested;
  for (const auto& [cases, status] : rows) {
    SCOPED_TRACE(cases);
    tested.write("results.xml", junit(cases));
    for (const Answer& answer : {stored(tested), verified(tested)}) {
      EXPECT_EQ(answer.statuses, (Words{{"SYS-1", status}, {"HLR-1", status}, {"LLR-1", status}}));
      EXPECT_EQ(answer.exit, status == "passed" ? 0 : 1);
    }
  }
  const Explanation why = explain(tested.load(), "SYS-1").flawless();
  EXPECT_EQ(why.variants.at(0).verification.path, (std::vector<std::string>{"SYS-1", "HLR-1", "LLR-1", "t"}));
}

TEST(OutsideResults, AreTheWorstOfAllFiles) {
  const TestedProject tested;
  tested.edit("warrant.json", "results.xml", "out");
  tested.write("out/a.XML", junit(test_case("t", "<failure/>")));
  tested.write("out/deep/b.xml", junit(test_case("t")));
  EXPECT_EQ(tested.status(), "failed");
  tested.remove("out/a.XML");
  EXPECT_EQ(tested.status(), "passed");
}

TEST(OutsideResults, ThatAreMissingOrCutOffAreNeverGreen) {
  const TestedProject tested;
  tested.edit("warrant.json", R"(["results.xml"])", R"(["results.xml", "more/*.xml"])");
  const Answer answer = stored(tested);
  EXPECT_EQ(answer.exit, 1);
  EXPECT_TRUE(answer.says(R"("missing_results":["more/*.xml"])"));
  tested.write("more/cut.xml", "<testsuite><testcase");
  EXPECT_TRUE(stored(tested).error.ends_with("@cut.xml:1"));
}

TEST(OutsideResults, MustSayWhichVariantTheyServe) {
  const TestedProject tested;
  tested.add(R"("variants": ["A", "B"],)");
  EXPECT_EQ(stored(tested).error, "no-variant@warrant.json:2");
  tested.edit("warrant.json", R"("results.xml")", R"({"path": "results.xml", "variant": "A"})");
  EXPECT_EQ(tested.status("LLR-1@A"), "passed");
  EXPECT_EQ(tested.status("LLR-1@B"), "unexecuted");
  tested.edit("warrant.json", R"("variant": "A")", R"("variant": "*")");
  EXPECT_EQ(tested.status("LLR-1@B"), "passed");
}

TEST(OutsideResults, MayNameTheirRequirementsThemselves) {
  const TestedProject tested;
  const auto naming = [](const std::string& id) {
    return junit(test_case("u", R"(<properties><property name="requirement" value=")" + id + "\"/></properties>"));
  };
  tested.project(R"("requirements": [{"id": "REQ-10"}], "results": ["results.xml"])");
  tested.write("results.xml", naming("REQ-10"));
  EXPECT_EQ(tested.status("REQ-10"), "passed");
  tested.write("results.xml", naming("REQ-1O"));
  const Answer answer = stored(tested);
  EXPECT_EQ(answer.exit, 2);
  EXPECT_EQ(answer.statuses.at("REQ-10"), "uncovered");
  EXPECT_TRUE(answer.error.ends_with("@results.xml:1") && answer.says("did you mean 'REQ-10'")) << answer.text;
}

TEST(OutsideResults, CountInAVariantWhereTheTestBrokeDownBeforeNamingItsRequirement) {
  const TestedProject tested;
  const std::string naming = R"(<properties><property name="requirement" value="R"/></properties>)";
  tested.project(R"("variants": ["A", "B"], "requirements": [{"id": "R"}],
    "results": [{"path": "a.xml", "variant": "A"}, {"path": "b.xml", "variant": "B"}])");
  tested.write("a.xml", junit(test_case("q", naming) + test_case("only_a", naming)));
  tested.write("b.xml", junit(test_case("q", "<error/>") + test_case("only_b", naming)));
  EXPECT_EQ(stored(tested).statuses, (Words{{"R@A", "passed"}, {"R@B", "failed"}}));
}

TEST(OutsideResults, FollowARenamedRequirementOnlyIfItKeepsItsText) {
  const TestedProject tested;
  ASSERT_EQ(tested.status(), "passed");
  for (const char* file : {"reqs.csv", "warrant.json"}) tested.edit(file, "LLR-1", "LLR-2");
  EXPECT_EQ(tested.status("LLR-2"), "passed");
  for (const char* file : {"reqs.csv", "warrant.json"}) tested.edit(file, "LLR-2", "LLR-3");
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  EXPECT_EQ(tested.status("LLR-3"), "stale");
}

TEST(OutsideResults, CannotStandInForACase) {
  const TankProject tanks;
  tanks.add(R"("results": ["results.xml"],)");
  tanks.write("results.xml", junit(test_case("fill")));
  EXPECT_EQ(stored(tanks).statuses.at("FULL"), "unexecuted");
}

TEST(OutsideResults, GoStaleWithTheTextAndComeBackWithANewRun) {
  const TestedProject tested;
  ASSERT_EQ(tested.status(), "passed");
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  EXPECT_EQ(tested.status(), "stale");
  EXPECT_EQ(verified(tested).statuses.at("LLR-1"), "stale");
  tested.write("results.xml", junit(test_case("t"), "2"));
  EXPECT_EQ(tested.status(), "passed");
  tested.write("results.xml", junit(test_case("t"), "1"));
  EXPECT_EQ(tested.status(), "stale");
}

TEST(OutsideResults, GoStaleWithTheInputsThatTheyDeclare) {
  const TestedProject tested;
  tested.write("src/poll.c", "int rate = 1000;");
  tested.edit("warrant.json", R"("results.xml")", R"({"path": "results.xml", "inputs": "src"})");
  tested.write("src/.config", "1000");
  tested.write("vendor/timer.c", "1000");
  std::filesystem::create_directory_symlink("../vendor", tested.path("src/vendor"));
  std::filesystem::create_directory_symlink("../src", tested.path("vendor/loop"));
  for (const char* file : {"src/poll.c", "src/.config", "vendor/timer.c"}) {
    EXPECT_EQ(tested.status(), "passed");
    tested.edit(file, "1000", "10");
    EXPECT_EQ(tested.status(), "stale") << file;
    tested.edit(file, "10", "1000");
  }
}

TEST(OutsideResults, AreStaleInAFreshCopyOnceRecordedAndUntilRenewed) {
  const TestedProject tested;
  EXPECT_EQ(record(tested.load()).flawless().new_results, 1U);
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  tested.remove("artifacts");
  EXPECT_EQ(record(tested.load()).flawless().new_results, 0U);
  EXPECT_EQ(tested.status(), "stale");

  EXPECT_FALSE(renew_results(tested.load(), {"results.xml", "test lead", " "}).ok());
  EXPECT_EQ(renew_results(tested.load(), {"*.xml", "test lead", "It polls at 4 kHz."}).flawless().renewed.size(), 1U);
  tested.remove("artifacts");
  EXPECT_EQ(tested.status(), "passed");
  EXPECT_NE(tested.read("warrant.results").find("It polls at 4 kHz."), std::string::npos);
  EXPECT_EQ(first_problem(renew_results(tested.load(), {"*", "test lead", "Again."})), "nothing-stale@0:0");
}

TEST(OutsideResults, ThatWereCommittedAreTiedToTheTextOfTheirCommit) {
  const TestedProject tested;
  tested.commit();
  tested.edit("reqs.csv", "draft", "final");
  tested.commit();
  EXPECT_EQ(tested.status(), "passed");
  tested.remove("artifacts");
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  tested.commit();
  EXPECT_EQ(tested.status(), "stale");

  const Workspace shallow;
  shallow.git({"clone", "-q", "--depth", "1", "file://" + tested.path(), "."});
  const Answer answer = stored(shallow);
  EXPECT_EQ(answer.statuses.at("LLR-1"), "stale");
  EXPECT_TRUE(answer.says("shallow-clone"));
}

TEST(OutsideResults, AreNotRenewedByOtherLineEndsOrANewName) {
  const TestedProject tested;
  tested.write("results.xml", junit('\n' + test_case("t") + '\n'));
  tested.edit("warrant.json", R"(["results.xml"])", "[]");
  tested.commit();
  tested.edit("warrant.json", "[]", R"(["*.xml"])");
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  tested.commit();
  EXPECT_EQ(tested.status(), "stale");
  EXPECT_TRUE(stored(tested).says("warrant.results"));
  tested.git({"mv", "results.xml", "unit tests.xml"});
  tested.commit();
  tested.write("unit tests.xml", "\xEF\xBB\xBF" + junit("\r\n  " + test_case("t") + "\r\n"));
  EXPECT_EQ(tested.status(), "stale");
  tested.commit();
  tested.remove("artifacts");
  EXPECT_EQ(tested.status(), "stale");
}

TEST(OutsideResults, ThatFailAndCountForNothingAreMentioned) {
  const TestedProject tested;
  tested.write("results.xml", junit(test_case("t") + test_case("u", "<error/>")));
  EXPECT_TRUE(stored(tested).says("unlinked-failure"));
}

TEST(Reviews, AreEvidenceWithAnApproverAndGoStaleUntilTheirDateChanges) {
  const TestedProject tested;
  tested.write("timing.txt", "Worst case 0.8 ms.");
  tested.project(R"("sources": ["reqs.csv"], "reviews": [{"id": "AN-1", "kind": "analysis", "verifies": "LLR-1",
    "outcome": "passed", "approver": "safety board", "date": "2026-03-01", "inputs": ["timing.txt"]}])");
  tested.commit();
  tested.edit("reqs.csv", "1 kHz", "2 kHz");
  tested.edit("warrant.json", R"("outcome")", R"("detail": "A note.", "outcome")");
  tested.commit();
  EXPECT_EQ(tested.status(), "stale");
  tested.edit("warrant.json", "03-01", "04-01");
  EXPECT_EQ(tested.status(), "passed");
  EXPECT_EQ(explain(tested.load(), "LLR-1").flawless().variants.at(0).verification.origin.approver, "safety board");
  tested.edit("warrant.json", R"("passed")", R"("failed")");
  EXPECT_EQ(tested.status(), "failed");
  tested.edit("warrant.json", R"("failed")", R"("passed")");
  tested.edit("timing.txt", "0.8", "8");
  EXPECT_EQ(tested.status(), "stale");
  tested.edit("warrant.json", R"("approver": "safety board",)", "");
  EXPECT_EQ(stored(tested).error, "missing-key@warrant.json:2");
}

TEST(SuspectLinks, ComeFromTheWatchedFieldsAndStayUntilCleared) {
  const TestedProject tested;
  ASSERT_EQ(tested.status("SYS-1"), "passed");
  EXPECT_FALSE(std::filesystem::exists(tested.path("warrant.links")));
  tested.edit("reqs.csv", "draft", "final");
  EXPECT_EQ(tested.status("SYS-1"), "passed");
  tested.edit("reqs.csv", "10 ms", "5 ms");
  EXPECT_EQ(verified(tested).statuses.at("SYS-1"), "stale");
  ASSERT_TRUE(record(tested.load()).ok());
  tested.remove("artifacts");
  EXPECT_EQ(tested.status("SYS-1"), "stale");

  EXPECT_FALSE(clear_links(tested.load(), {"HLR-1", "SYS-1", "safety board", ""}).ok());
  EXPECT_EQ(clear_links(tested.load(), {"*", "SYS-1", "safety board", "1 kHz is enough."}).flawless().cleared.size(),
            1U);
  EXPECT_EQ(stored(tested).exit, 0);
  tested.edit("reqs.csv", "5 ms", "10 ms");
  EXPECT_EQ(tested.status("SYS-1"), "stale");
}

TEST(SuspectLinks, AreNoticedAlikeInALargeProjectWhoseSoundStateIsRemembered) {
  const Workspace large;
  std::string rows = "id,text,ASIL,derived from\nTOP,Answer in 10 ms.,B,\nSIDE,Stay cool.,A,\n";
  for (int row = 0; row < 10'000; ++row) rows += "R" + std::to_string(row) + ",Poll.,A,TOP\n";
  large.write("reqs.csv", rows);
  large.project(R"("sources": ["reqs.csv"], "suspect": {"fields": ["text", "ASIL"]})");
  const auto status = [&](const char* id) {
    return status_engine(load_project(large.path()).value())->status(id).value();
  };
  for (const auto& [before, after] : {std::pair{"10 ms", "20 ms"}, {"ms.,B", "ms.,D"}}) {
    EXPECT_EQ(status("TOP"), Status::uncovered);
    large.edit("reqs.csv", before, after);
    EXPECT_EQ(status("TOP"), Status::stale);
    EXPECT_EQ(status("TOP"), Status::stale);
    large.edit("reqs.csv", after, before);
  }
  large.edit("reqs.csv", "R7,Poll.,A,TOP", "R7,Poll.,A,SIDE");
  EXPECT_EQ(status("SIDE"), Status::uncovered);
  EXPECT_TRUE(std::filesystem::exists(large.path("artifacts/seen/links-sound")));
  large.write("warrant.links", "warrant-links 1\nderive\tR7\tSIDE\t" + std::string(32, '1') + '\n');
  EXPECT_EQ(status("SIDE"), Status::stale);
  large.remove("warrant.links");
  for (const char* parent : {"TOP", "SIDE"}) {
    large.project(
        R"("sources": ["reqs.csv"], "suspect": {"fields": ["text", "ASIL"]}, "requirements": [{"id": "N", "parent": ")" +
        std::string(parent) + "\"}]");
    EXPECT_EQ(status("SIDE"), Status::uncovered);
  }
  EXPECT_NE(large.read("artifacts/seen/links").find("nest\tN\tSIDE"), std::string::npos);
  large.edit("reqs.csv", "cool", "warm");
  EXPECT_EQ(status("SIDE"), Status::stale);
}

}  // namespace warrant::test
