#include <gmock/gmock.h>

#include <warrant/project/document.hpp>
#include <warrant/project/verify.hpp>

#include "common/sample_project.hpp"

namespace warrant {
namespace {

using test::run_warrant;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class ReportOfProject : public testing::Test {
 protected:
  void verify_all() const { ASSERT_TRUE(verify(load_project(tank.path()).value()).has_value()); }

  [[nodiscard]] ReportDocument document(const ReportOptions& options = {}) const {
    return make_document(load_project(tank.path()).value(), options).value();
  }

  /// Its name is the hash of its content.
  [[nodiscard]] std::filesystem::path evidence_file() const {
    for (const auto& entry : std::filesystem::directory_iterator(tank.path("artifacts/evidence"))) {
      if (entry.path().extension() == ".jsonl") return entry.path();
    }
    throw std::runtime_error("there is no evidence");
  }

  /// "source/subject" of each plot.
  static std::vector<std::string> plotted(const ReportDocument& shown) {
    std::vector<std::string> names;
    names.reserve(shown.plots.size());
    for (const ReportPlot& plot : shown.plots) names.push_back(plot.source + '/' + plot.subject);
    return names;
  }

  test::TankProject tank;
};

TEST_F(ReportOfProject, RunsNothingThatHasNoStoredResult) {
  const ReportDocument shown = document();
  EXPECT_TRUE(shown.plots.empty());
  EXPECT_EQ(shown.judgement, Judgement::unsatisfied);
  for (const RequirementStatus& row : shown.status.requirements) EXPECT_EQ(row.status, Status::unexecuted) << row.id;
}

TEST_F(ReportOfProject, PlotsTheSignalBehindAMeasureAndRendersEnglish) {
  verify_all();
  const ReportDocument shown = document();
  EXPECT_EQ(shown.judgement, Judgement::satisfied);
  const ReportPlot& plot = shown.plots.at(0);
  EXPECT_EQ(plot.source + '/' + plot.subject, "fill/FULL");
  EXPECT_EQ(plot.measures.at(0).value, 10);
  EXPECT_EQ(plot.measures.at(0).limits.at(0).value, 10);
  EXPECT_EQ(plot.signals.at(0).name, "level");
  EXPECT_THAT(plot.signals.at(0).whole.values, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
  EXPECT_THAT(shown.english.at("FULL"), HasSubstr("reached"));
}

TEST_F(ReportOfProject, MarksTheFaultTheTriggerTheDeadlineAndTheViolation) {
  tank.edit("formal.fretish", "the tank shall always satisfy level <= top",
            "upon level >= 2 the tank shall within 4 seconds satisfy level >= 5");
  tank.edit("warrant.json", R"("baselines": {"reached": 10})",
            R"("faults": [{"name": "jam", "on": "level", "kind": "stuck", "value": 3, "at": 3}])");
  verify_all();
  const ReportDocument shown = document();
  const auto plot = std::ranges::find_if(
      shown.plots, [](const ReportPlot& each) { return each.source == "fill" && each.subject == "SAFE"; });
  ASSERT_NE(plot, shown.plots.end());
  std::vector<std::pair<PlotMark::Kind, double>> marks;
  marks.reserve(plot->marks.size());
  for (const PlotMark& mark : plot->marks) marks.emplace_back(mark.kind, mark.time);
  using enum PlotMark::Kind;
  EXPECT_THAT(marks, ElementsAre(Pair(trigger, 2), Pair(fault, 3), Pair(deadline, 6), Pair(violation, 6)));
}

TEST_F(ReportOfProject, NeverPlotsAStaleCase) {
  verify_all();
  tank.edit("tank.model", "rate = 1", "rate = 2");
  const ReportDocument shown = document();
  EXPECT_THAT(plotted(shown), testing::Each(testing::StartsWith("trickle/")));
  EXPECT_THAT(shown.plot_remarks, ElementsAre(Pair("fill", HasSubstr("out of date"))));
}

TEST_F(ReportOfProject, ShowsNoPlotOfAReplayThatDiffersFromTheEvidence) {
  verify_all();
  std::filesystem::rename(evidence_file(), tank.path("artifacts/evidence/edited.jsonl"));
  tank.edit("artifacts/evidence/edited.jsonl", R"("reached":10)", R"("reached":11)");
  const ReportDocument shown = document();
  EXPECT_THAT(plotted(shown), testing::Each(testing::StartsWith("trickle/")));
  EXPECT_THAT(shown.plot_remarks.at("fill"), HasSubstr("differs"));
  EXPECT_EQ(shown.problems.at(0).code, "replay-differs");
}

TEST_F(ReportOfProject, SpendsItsBudgetOnFailuresAndSaysWhatIsLeftOut) {
  tank.edit("warrant.json", "level <= 5", "level <= 4");
  verify_all();
  for (const PlotBudget budget : {PlotBudget{.plots = 1}, PlotBudget{.steps = 15}}) {
    const ReportDocument shown = document({.budget = budget});
    EXPECT_EQ(shown.plots.at(0).verdict, Verdict::failed);
    EXPECT_THAT(plotted(shown), testing::Each(testing::StartsWith("trickle/")));
    EXPECT_THAT(shown.plot_remarks.at("fill"), HasSubstr("failures first"));
  }
}

TEST_F(ReportOfProject, ShowsAStoredCampaignUntilItIsStale) {
  EXPECT_EQ(document().campaigns.at(0).status, Status::unexecuted);
  tank.edit("warrant.json", "[1, 4.9]", "[4, 8]");
  const test::Exit run = run_warrant({"campaign", tank.path(), "rates", "--json"});
  ASSERT_EQ(run.code, 1) << run.out;
  const ReportDocument shown = document();
  EXPECT_EQ(shown.campaigns.at(0).status, Status::failed);
  EXPECT_FALSE(shown.campaigns.at(0).is_evidence);
  EXPECT_EQ(shown.campaigns.at(0).result->requirements.at(0).counts.failed, 30U);  // The rates above 5.
  EXPECT_THAT(plotted(shown), Contains("rates/SAFE"));
  EXPECT_THAT(format_report(shown, ReportFormat::markdown).value(), HasSubstr("the campaign rates failed"));

  tank.edit("formal.fretish", "top = 50", "top = 500");
  const ReportDocument later = document();
  EXPECT_NE(later.campaigns.at(0).status, Status::passed);
  EXPECT_FALSE(later.campaigns.at(0).result.has_value());
  EXPECT_TRUE(later.plots.empty());
}

TEST_F(ReportOfProject, IsTheSameWhereverTheProjectLies) {
  const test::TankProject other;
  for (const test::Workspace* const each : std::initializer_list<const test::Workspace*>{&tank, &other}) {
    run_warrant({"verify", each->path()});
    run_warrant({"campaign", each->path(), "rates"});
    const test::Exit exit = run_warrant({"report", each->path(), "--out", each->path("r.md"), "--out",
                                         each->path("r.csv"), "--out", each->path("r.html")});
    EXPECT_EQ(exit.code, 0) << exit.err;
    EXPECT_TRUE(exit.out.ends_with(each->path("r.html") + '\n')) << exit.out;
  }
  for (const char* const name : {"r.md", "r.csv", "r.html"}) EXPECT_TRUE(tank.read(name) == other.read(name)) << name;
}

TEST_F(ReportOfProject, ReplacesNoSourceAndChangesNoEvidence) {
  verify_all();
  const std::string source = tank.read("reqs.csv");
  const std::filesystem::path evidence = evidence_file();
  EXPECT_EQ(run_warrant({"report", tank.path(), "--out", tank.path("reqs.csv")}).code, 2);
  EXPECT_EQ(run_warrant({"report", tank.path()}).out, tank.path("artifacts/report.html") + '\n');
  EXPECT_EQ(tank.read("reqs.csv"), source);
  EXPECT_EQ(evidence_file(), evidence);
}

}  // namespace
}  // namespace warrant
