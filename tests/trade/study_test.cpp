#include <cmath>
#include <random>

#include <warrant/trade/study.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

/// A is on its limit, and C is over it.
Result<TradeReport> studied(const std::string& variants, const std::string& more = "",
                            const std::string& mass_text = "It shall weigh at most 300 g.") {
  const std::string definition = R"-({"totals": {"mass": "sum(mass)"},
    "requirements": {"R1": ")-" + mass_text +
                                 R"-(", "R2": {"formal": "speed > 1"}},
    "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "R1"}, "Speed": {"metric": "speed", "requirement": "R2"}},
    "criteria": {"Light": {"lower": "mass / Mass.limit"}, "Fast": "speed", "Same": 1},
    "scenarios": {"even": {"Light": 1, "Fast": 1, "Same": 2}, "race": {"Light": 1, "Fast": 3, "Same": 0}},)-" +
                                 more + R"("variants": )" + variants + "}";
  return evaluate_trade(parse_json(Source("study", definition)).value(),
                        "variant,id,mass\nA,a,0.1\nA,b,0.2\nB,a,0.1\nC,a,0.5\n");
}

const std::string speeds = R"({"A": {"speed": 4}, "B": {"speed": 2}, "C": {"speed": 10}})";

}  // namespace

TEST(Study, ScoresTheVariantsThatPassTheGate) {
  const TradeReport report = studied(speeds).flawless();
  EXPECT_EQ(report.variants[0].gate[0].reason, "mass is 0.3 kg, and must be at most 0.3 kg");
  EXPECT_EQ(report.variants[2].gate[0].reason, "mass is 0.5 kg, but must be at most 0.3 kg");
  EXPECT_EQ(report.variants[0].normalised, (std::vector{0.0, 1.0, 0.5}));
  EXPECT_EQ(report.variants[0].scores, (std::vector{0.5, 0.75}));
  EXPECT_EQ(report.variants[1].scores, (std::vector{0.5, 0.25}));
  EXPECT_EQ(report.scenarios[0].winners, (std::vector<std::string>{"A", "B"}));
  EXPECT_EQ(report.scenarios[1].winners, (std::vector<std::string>{"A"}));
  EXPECT_FALSE(report.variants[2].is_scored);
  EXPECT_EQ(report.variants[2].win_share, 0);
  EXPECT_EQ(report.variants[0].wins + report.variants[1].wins, 5000U);
}

TEST(Study, CanScoreAll) {
  const TradeReport report = studied(speeds, R"("score_all": true, "samples": 0,)").flawless();
  EXPECT_EQ(report.variants[0].normalised[1], 0.25);
  EXPECT_EQ(report.scenarios[1].winners, (std::vector<std::string>{"C"}));
  EXPECT_FALSE(report.variants[2].is_compliant);
  EXPECT_FALSE(report.variants[2].win_share);
}

TEST(Study, AValueOnAStrictLimitFails) {
  EXPECT_EQ(studied(speeds, "", "It shall weigh less than 300 g.")->variants[0].gate[0].outcome, GateOutcome::failed);
  EXPECT_EQ(studied(R"({"A": {"speed": 1}, "B": {"speed": 1}, "C": {"speed": 2}})")->unscored_because,
            "no variant passes the gate");
}

TEST(Study, NothingIsScoredWhileAContenderIsInDoubt) {
  const TradeReport report = studied(R"({"A": {"speed": null}, "B": {"speed": 2}, "C": {"speed": 3}})").flawless();
  EXPECT_EQ(report.variants[0].gate[1].outcome, GateOutcome::undecided);
  EXPECT_FALSE(report.variants[0].is_compliant);
  EXPECT_EQ(report.unscored_because, "the gate is not decided for A");
  EXPECT_FALSE(report.variants[1].win_share);
  // One that is out anyway does not hold up the others.
  EXPECT_EQ(studied(R"({"A": {"speed": 2}, "B": {"speed": 2}, "C": {"speed": null}})")->unscored_because, "");
}

TEST(Study, ALimitThatCannotBeReadSparesTheOtherRows) {
  const Result<TradeReport> report = studied(speeds, "", "It shall weigh at most 3 lb.");
  ASSERT_EQ(report.diagnostics().size(), 1U);
  EXPECT_EQ(report.diagnostics()[0].code, "wrong-unit");
  EXPECT_EQ(report->variants[1].gate[0].outcome, GateOutcome::error);
  EXPECT_EQ(report->variants[1].gate[1].outcome, GateOutcome::passed);
  EXPECT_FALSE(report->variants[1].is_scored);
}

TEST(Scenarios, AreMatchedToTheCriteriaByName) {
  const std::vector<TradeCriterion> criteria{{"Cost"}, {"Range"}};
  EXPECT_EQ(parse_scenarios("Scenario;range;COST\nlean;0,25;0,75\n", "w", criteria)->front().weights,
            (std::vector{0.75, 0.25}));
  EXPECT_EQ(first_problem(parse_scenarios("scenario,Cost,Range\nlean,1,\n", "w", criteria)), "missing-value@2:0");
  EXPECT_EQ(first_problem(parse_scenarios("scenario,Cost\nlean,1\n", "w", criteria)), "missing-column@1:0");
  EXPECT_EQ(first_problem(parse_scenarios("scenario,Cost,Range,Noise\nlean,1,1,1\n", "w", criteria)),
            "unused-column@1:21");
  EXPECT_EQ(first_problem(parse_scenarios("scenario,Cost,Range\nlean,1,1\nTotal,1,1\n", "w", criteria)),
            "row-of-totals@3:1");
  for (const std::vector<double>& weights : {std::vector{0.0, 0.0}, std::vector{2.0, -1.0}, std::vector{1.0}}) {
    const TradeStudy study{.criteria = criteria, .scenarios = {{"bad", weights}}};
    EXPECT_EQ(first_problem(evaluate_trade(study, {}, std::vector<TradeCandidate>{{"A"}})), "bad-weights@0:0");
  }
}

// The reference follows the definition in docs/trade.md, with the standard library's generator and logarithm.
TEST(WinShares, FollowTheDefinition) {
  const std::vector<std::vector<double>> values{{1, 0, 0.3}, {0, 1, 0.4}, {0.45, 0.5, 1}, {0.45, 0.5, 1}};
  for (const std::size_t samples : {1, 511, 512, 513, 3000}) {
    std::mt19937 random(9);
    std::vector<double> draws(3 * samples);
    for (double& draw : draws) {
      const auto high = static_cast<double>(random() >> 5U);
      draw = -std::log((high * 0x1p26 + static_cast<double>(random() >> 6U)) / 0x1p53);
    }
    std::vector<std::uint64_t> wins(values.size());
    for (std::size_t i = 0; i < samples; ++i) {
      const auto score = [&](const auto& own) {
        return own[0] * draws[i] + own[1] * draws[samples + i] + own[2] * draws[2 * samples + i];
      };
      ++wins[static_cast<std::size_t>(std::ranges::max_element(values, {}, score) - values.begin())];
    }
    EXPECT_EQ(count_wins(values, {samples, 9}).value(), wins) << samples;
  }
}

TEST(WinShares, CanBeCancelledAndHaveALimit) {
  const std::vector<std::vector<double>> values{{1, 0}, {0, 1}};
  const Execution impatient{.progress = [](std::uint64_t done, std::uint64_t) { return done < 1000; }};
  EXPECT_EQ(first_problem(count_wins(values, {100'000}, impatient)), "cancelled@0:0");
  EXPECT_EQ(first_problem(count_wins(values, {max_weight_samples + 1})), "too-many@0:0");
  EXPECT_EQ(first_problem(count_wins({}, {})), "usage@0:0");
}

}  // namespace warrant::test
