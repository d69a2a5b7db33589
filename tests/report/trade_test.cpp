#include <gmock/gmock.h>

#include <warrant/project/document.hpp>

#include "common/sample_project.hpp"

namespace warrant {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Two carts, whose speed at the end of a run is 10 times their push.
class ReportOfTrade : public testing::Test {
 protected:
  ReportOfTrade() {
    carts.write("cart.model", "component Cart(push = 1) {\n  state speed = 0\n  der speed = push\n}\n");
    carts.write("reqs.csv",
                "id,text\nMASS,The mass shall be at most 100 kg.\nFAST,The speed shall be at least 15 m/s.\n");
    carts.write("parts.csv", "id,variant,mass_kg\nframe,light,40\nframe,strong,90\n");
    carts.project(R"json("variants": ["light", "strong"], "sources": ["reqs.csv"],
"suites": [{"name": "runs", "model": "cart.model", "step": 1, "stop": 10, "measures": {"top": "final(speed)"}, "cases": [
  {"name": "light run", "variant": "light", "baselines": {"top": 10}},
  {"name": "strong run", "variant": "strong", "set": {"push": 2}, "baselines": {"top": 20}}]}],
"trade": {"components": "parts.csv", "measures": {"top": {"cases": "* run"}}, "totals": {"mass": "sum(mass_kg)"},
  "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "MASS"},
           "Speed": {"metric": "top", "unit": "m/s", "requirement": "FAST"}},
  "criteria": {"Pace": "top"}, "scenarios": {"race": {"Pace": 1}}})json");
  }

  void verify_all() const { ASSERT_EQ(test::run_warrant({"verify", carts.path()}).code, 1); }
  [[nodiscard]] ReportDocument document() const { return make_document(load_project(carts.path()).value()).value(); }
  [[nodiscard]] std::string summary() const { return format_report(document(), ReportFormat::markdown).value(); }

  test::Workspace carts;
};

TEST_F(ReportOfTrade, ShowsEachCheckAndTheWinner) {
  verify_all();
  EXPECT_THAT(summary(), AllOf(HasSubstr("| FAST | top | at least 15 m/s | ✕ failed (10 m/s) | ✓ passed (20 m/s) |"),
                               HasSubstr("Of 4 checks: 1 failed, 3 passed."),
                               HasSubstr("strong wins 1 of 1 scenario. light does not pass the gate")));
}

TEST_F(ReportOfTrade, PlotsTheRunBehindAFailedCheckFirst) {
  verify_all();
  const ReportPlot plot = document().plots.at(0);
  EXPECT_EQ(plot.source, "light run");
  EXPECT_EQ(plot.verdict, Verdict::failed);
  EXPECT_THAT(plot.requirements, testing::ElementsAre("FAST"));
  EXPECT_EQ(plot.measures.at(0).limits.at(0).value, 15);
  EXPECT_EQ(plot.signals.at(0).whole.values.back(), 10);
}

TEST_F(ReportOfTrade, PassesNoCheckWhoseEvidenceIsMissingOrStale) {
  EXPECT_THAT(summary(), AllOf(HasSubstr("○ unexecuted (40 kg)"), Not(HasSubstr("✓"))));
  verify_all();
  carts.edit("parts.csv", "90", "95");
  EXPECT_THAT(summary(), AllOf(HasSubstr("↻ stale (95 kg)"), Not(HasSubstr("passed (")), Not(HasSubstr("wins"))));
  EXPECT_TRUE(document().plots.empty());
}

TEST_F(ReportOfTrade, NeverRoundsAFigureToTheOtherSideOfItsLimit) {
  carts.edit("parts.csv", "90", "100.000001");
  verify_all();
  EXPECT_THAT(summary(), HasSubstr("✕ failed (100.000001 kg)"));
}

}  // namespace
}  // namespace warrant
