#include <fmt/core.h>
#include <gmock/gmock.h>

#include <warrant/report/write.hpp>
#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A graph and its evidence, in memory.
class Formats : public testing::Test {
 protected:
  void require(const std::string& id, const std::string& parent = "", const std::string& text = "") {
    graph->add(Item{.id = id, .text = text}).value();
    if (!parent.empty()) graph->add(Link{LinkType::derive, id, parent}).value();
  }

  void test(const std::string& source, const std::string& id, EvidenceOutcome outcome, const std::string& detail = "") {
    if (!graph->find(source)) graph->add(Item{.id = source, .kind = ItemKind::test}).value();
    graph->add(Link{LinkType::verify, source, id}).value();
    engine.record({.requirement = id, .source = source, .outcome = outcome, .detail = detail}).value();
  }

  [[nodiscard]] std::string written(ReportFormat format, const CoveragePolicy& policy = {}) const {
    return format_report(make_document(engine, policy, "Title").value(), format).value();
  }

  /// What the page shows with scripts off, up to the list of requirements.
  [[nodiscard]] std::string opening(const CoveragePolicy& policy = {}) const {
    const std::string page = written(ReportFormat::html, policy);
    const std::size_t start = page.find("<main");
    return page.substr(start, page.find(R"(<section id="/requirements")") - start);
  }

  std::shared_ptr<LinkGraph> graph = std::make_shared<LinkGraph>();
  StatusEngine engine{graph};
};

TEST_F(Formats, OpensWithTheCauseAndNotWithItsParents) {
  require("TOP");
  require("MIDDLE", "TOP");
  require("LEAF", "MIDDLE");
  require("GAP", "TOP");
  test("t", "LEAF", EvidenceOutcome::failed, "too slow");
  const std::string text = opening();
  EXPECT_THAT(text, AllOf(HasSubstr("does not meet the policy"), HasSubstr(": t failed"), HasSubstr("too slow"),
                          Not(HasSubstr("TOP")), Not(HasSubstr("MIDDLE"))));
  EXPECT_LT(text.find("LEAF"), text.find("GAP"));
}

TEST_F(Formats, TellsOnceOfATestThatFailsManyRequirements) {
  for (const char* const id : {"A", "B", "C"}) {
    require(id);
    test("t", id, EvidenceOutcome::failed);
  }
  const std::string text = opening();
  ASSERT_THAT(text, HasSubstr(">t failed<"));
  EXPECT_EQ(text.find(">t failed<"), text.rfind(">t failed<"));
  EXPECT_THAT(text, AllOf(HasSubstr("#A"), HasSubstr("#B"), HasSubstr("#C")));
}

TEST_F(Formats, ShowsAPlainPassOnlyIfNothingIsMissing) {
  require("A");
  test("t", "A", EvidenceOutcome::passed);
  EXPECT_THAT(opening(), HasSubstr("verdict passed"));
  require("B");
  EXPECT_THAT(opening(), HasSubstr("verdict failed"));
  EXPECT_THAT(opening({.allow_uncovered = true}), AllOf(HasSubstr("with gaps"), Not(HasSubstr("verdict passed"))));
  graph->remove_item("B").value();
  graph->update(Item{.id = "A", .text = "Reworded."}).value();
  EXPECT_THAT(opening(), AllOf(HasSubstr("verdict failed"), HasSubstr("1 stale"), Not(HasSubstr("badge passed"))));
}

TEST_F(Formats, DoesNotPassAGraphWithAFlaw) {
  require("A");
  test("t", "A", EvidenceOutcome::passed);
  graph->add(Link{LinkType::verify, "t", "misspelt"}).value();
  EXPECT_THAT(opening(), AllOf(HasSubstr("verdict failed"), HasSubstr("misspelt")));
}

TEST_F(Formats, KeepsMarkupAsTextInThePage) {
  const std::string markup = R"(</script><!--<img src="x">{})";
  require("R" + markup, "", markup);
  test("t" + markup, "R" + markup, EvidenceOutcome::failed, markup);
  const std::string page = format_report(make_document(engine, {}, markup).value(), ReportFormat::html).value();
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<!--")), Not(HasSubstr("</script><!")),
                          HasSubstr("&lt;/script&gt;&lt;!--&lt;img src=&quot;x&quot;&gt;{}")));
}

TEST_F(Formats, KeepsMarkupAsTextInMarkdown) {
  require("A");
  test("t", "A", EvidenceOutcome::failed, "a|b <b> [x](y) *z*\n# @team");
  EXPECT_THAT(written(ReportFormat::markdown), HasSubstr(R"(| a\|b \<b\> \[x\](y) \*z\* \# \@team |)"));
}

TEST_F(Formats, BoundsTheMarkdownAndSaysWhatItLeavesOut) {
  for (int i = 0; i < 100; ++i) {
    const std::string id = fmt::format("R{}", i);
    require(id);
    test(fmt::format("t{}", i), id, EvidenceOutcome::failed);
  }
  EXPECT_THAT(written(ReportFormat::markdown), HasSubstr("Left out here: 70 more rows."));

  ReportDocument document = make_document(engine).value();
  for (int i = 0; i < 500; ++i) document.campaigns.push_back({"c", Status::stale, false, std::string(5000, '*')});
  const std::string summary = format_report(document, ReportFormat::markdown).value();
  EXPECT_LE(summary.size(), max_markdown_bytes);
  EXPECT_THAT(summary, AllOf(HasSubstr("does not meet the policy"), HasSubstr("the rest is left out")));
}

TEST_F(Formats, KeepsFormulasAsTextInCsv) {
  for (const char* const text : {"=1+1", "+1+1", "-1+1", "@SUM(A1)"}) require(text, "", text);
  const std::string csv = written(ReportFormat::csv);
  for (const std::string text : {"=1+1", "+1+1", "-1+1", "@SUM(A1)"}) {
    EXPECT_THAT(csv, AllOf(HasSubstr("'" + text), Not(HasSubstr("," + text)), Not(HasSubstr("\n" + text)),
                           Not(HasSubstr("\"" + text))));
  }
}

TEST_F(Formats, WritesNoFileIfOneHasNoFormat) {
  require("A");
  const test::ScratchDir scratch;
  const std::array files{scratch.path() / "report.HTML", scratch.path() / "report.pdf"};
  EXPECT_EQ(test::first_problem(write_report(engine, files)), "usage@0:0");
  EXPECT_FALSE(std::filesystem::exists(files[0]));
  ASSERT_TRUE(write_report(engine, std::span(files).first(1), {}, "Title").ok());
  EXPECT_EQ(read_file(files[0]).value(), written(ReportFormat::html));
}

TEST_F(Formats, RefusesADocumentWhosePartsDoNotFit) {
  require("A");
  ReportDocument document = make_document(engine).value();
  document.status.requirements[0].id = "B";
  EXPECT_EQ(test::first_problem(format_report(document, ReportFormat::html)), "invalid-document@0:0");
  EXPECT_EQ(test::first_problem(format_report({}, ReportFormat::csv)), "invalid-document@0:0");
}

}  // namespace
}  // namespace warrant
