#include <cmath>
#include <numeric>

#include "sim/helpers.hpp"

namespace warrant::test {
namespace {

const char* const sensor = "param k = 10 let x = k + time let on = time >= 1 let n: int = 5 output y = x";

Values with_faults(const std::string& faults, const std::string& name = "y", const std::string& stop = "5") {
  return signal_of(component(sensor), R"("stop": )" + stop + R"(, "faults": [)" + faults + "]", name);
}

}  // namespace

TEST(Faults, EachKindMeetsItsDefinition) {
  const std::pair<const char*, Values> rows[] = {
      {R"("kind": "stuck", "value": 7)", {10, 11, 7, 7, 7, 7}},
      {R"("kind": "stuck")", {10, 11, 0, 0, 0, 0}},
      {R"("kind": "freeze")", {10, 11, 11, 11, 11, 11}},
      {R"("kind": "offset", "value": -2)", {10, 11, 10, 11, 12, 13}},
      {R"("kind": "gain", "value": 2)", {10, 11, 24, 26, 28, 30}},
      {R"("kind": "drift", "value": 0.5)", {10, 11, 12, 13.5, 15, 16.5}},
      {R"("kind": "spike", "value": 100)", {10, 11, 112, 13, 14, 15}},
      {R"("kind": "dropout")", {10, 11, 0, 0, 0, 0}},
      {R"("kind": "delay", "value": 3)", {10, 11, 10, 10, 11, 12}},
      {R"("kind": "delay", "value": 0)", {10, 11, 12, 13, 14, 15}},
      {R"("kind": "bit_flip", "value": 63)", {10, 11, -12, -13, -14, -15}},
      {R"("kind": "bit_flip", "value": 51)", {10, 11, 8, 9, 10, 11}},
      {R"x("kind": "expression", "value": "min(original, k + 3)")x", {10, 11, 12, 13, 13, 13}},
      {R"("kind": "stuck", "for": 2)", {10, 11, 0, 0, 14, 15}},
      {R"("kind": "freeze", "for": 1, "every": 2)", {10, 11, 11, 13, 13, 15}},
      {R"("kind": "drift", "value": 1, "for": 2, "every": 3)", {10, 11, 12, 14, 14, 15}},
      {R"("kind": "spike", "value": 100, "every": 3)", {10, 11, 112, 13, 14, 115}},
      {R"("kind": "stuck", "when": "y >= 13")", {10, 11, 12, 13, 0, 0}},
      {R"("kind": "stuck", "when": "true", "for": 1)", {10, 11, 12, 0, 14, 15}},
  };
  for (const auto& [fields, values] : rows)
    EXPECT_EQ(with_faults(std::string(R"({"on": "x", "at": 1.5, )") + fields + "}"), values) << fields;
}

TEST(Faults, ReachBooleansIntegersParametersAndStates) {
  EXPECT_EQ(with_faults(R"({"on": "on", "kind": "bit_flip", "at": 2})", "on", "3"), (Values{0, 1, 0, 0}));
  EXPECT_EQ(with_faults(R"({"on": "on", "kind": "stuck", "value": 1})", "on", "1"), (Values{1, 1}));
  EXPECT_EQ(
      with_faults(
          R"({"on": "n", "kind": "bit_flip", "value": 2, "for": 1}, {"on": "n", "kind": "bit_flip", "value": 1, "at": 1})",
          "n", "1"),
      (Values{1, 7}));
  EXPECT_EQ(with_faults(R"({"on": "k", "kind": "gain", "value": 2, "at": 1})", "y", "2"), (Values{10, 21, 22}));
  EXPECT_EQ(with_faults(R"({"on": "x", "kind": "freeze"})", "y", "2"), (Values{10, 10, 10}));

  // The readers of a state see the fault, and the state goes on underneath.
  const Model counter = component("param start = 1, twice = 2 * start state y = twice der y = 1");
  EXPECT_EQ(signal_of(counter, R"("stop": 3, "faults": [{"on": "y", "kind": "stuck", "at": 1, "for": 2}])"),
            (Values{2, 0, 0, 5}));
  EXPECT_EQ(signal_of(counter, R"("stop": 1, "faults": [{"on": "start", "kind": "stuck", "value": 4}])"),
            (Values{8, 9}));
}

TEST(Faults, SeveralOnOneSignalApplyInOrder) {
  EXPECT_EQ(
      with_faults(R"({"on": "x", "kind": "offset", "value": 1}, {"on": "x", "kind": "gain", "value": 2, "at": 1})", "y",
                  "1"),
      (Values{11, 24}));
}

TEST(Faults, NoiseIsStandardNormalAndDropoutsHaveTheirRate) {
  constexpr double samples = 40000;
  const std::string run = R"("stop": 39999, "faults": [{"on": "y", )";
  const Values noise = signal_of(component("output y = 0"), run + R"("kind": "noise", "value": 2}])");
  const double error = 4 / std::sqrt(samples);
  EXPECT_NEAR(std::reduce(noise.begin(), noise.end()) / samples, 0, 2 * error);
  EXPECT_NEAR(std::inner_product(noise.begin(), noise.end(), noise.begin(), 0.0) / samples, 4,
              4 * std::sqrt(2) * error);
  EXPECT_NEAR(std::inner_product(noise.begin() + 1, noise.end(), noise.begin(), 0.0) / samples, 0, 4 * error);
  EXPECT_NEAR(static_cast<double>(std::ranges::count_if(noise, [](double x) { return std::abs(x) < 2; })) / samples,
              0.682689, error / 2);
  EXPECT_NE(noise, signal_of(component("output y = 0"), run + R"("kind": "noise", "value": 2}], "seed": 1)"));

  const Values kept = signal_of(component("output y = 1"), run + R"("kind": "dropout", "value": 0.25}])");
  EXPECT_NEAR(std::reduce(kept.begin(), kept.end()) / samples, 0.75, error / 2);
}

TEST(Faults, OneThatNeverBecameActiveEarnsNoPass) {
  const Specification specification =
      requirements_of("R: the rig shall always satisfy y > 0\nF: the rig shall always satisfy y > 11");
  const auto run_with = [&](const std::string& trigger) {
    return simulate(component(sensor),
                    experiment_of(R"("stop": 5, "faults": [{"on": "x", "kind": "gain", "value": 2, )" + trigger + "}]"),
                    all_obligations(specification))
        .value();
  };
  for (const char* trigger : {R"("at": 5.5)", R"("when": "y > 99")", R"("when": "time == 5")", R"("rate": 0)"}) {
    const warrant::Run run = run_with(trigger);
    EXPECT_FALSE(run.faults[0].start) << trigger;
    EXPECT_EQ(run.verdict("R"), Verdict::untested) << trigger;
    EXPECT_EQ(run.verdict("F"), Verdict::failed) << trigger;
  }
  const Experiment rare = experiment_of(R"("stop": 5, "faults": [{"on": "x", "kind": "dropout", "value": 1e-12}])");
  EXPECT_EQ(simulate(component(sensor), rare, all_obligations(specification))->verdict("R"), Verdict::untested);
  EXPECT_EQ(run_with(R"("at": 5)").faults[0].start, 5);
  EXPECT_EQ(run_with(R"("at": 5)").verdict("R"), Verdict::passed);
}

TEST(Faults, OneThatComesAfterTheModelLastReadsItsSiteEarnsNoPass) {
  const Model model = component(
      "param start = 1, twice = 2 * start, rate = 1, cap = 99, unread = 0 let first = twice "
      "state y = first in [0, cap] der y = rate let shown = y");
  const Specification specification = requirements_of("R: the rig shall always satisfy y > 0");
  struct Row {
    const char *site, *at;
    Verdict verdict;
  };
  const Row rows[] = {{"start", "0", Verdict::passed},    {"start", "1", Verdict::untested},
                      {"twice", "1", Verdict::untested},  {"first", "1", Verdict::untested},
                      {"unread", "0", Verdict::untested}, {"rate", "1", Verdict::passed},
                      {"cap", "1", Verdict::passed},      {"shown", "1", Verdict::passed}};
  for (const auto& [site, at, verdict] : rows) {
    SCOPED_TRACE(std::string(site) + " at " + at);
    const std::string fields = std::string(R"x("stop": 5, "measures": {"m": "mean(start + unread)"}, "faults": [)x") +
                               R"({"kind": "gain", "value": 2, "on": ")" + site + R"(", "at": )" + at + "}]";
    const auto run = simulate(model, experiment_of(fields), all_obligations(specification));
    EXPECT_EQ(run->verdict("R"), verdict);
    EXPECT_EQ(run_campaign(model, campaign_of(fields), all_obligations(specification))->report.requirements[0].verdict,
              verdict);
    if (verdict == Verdict::untested) {
      EXPECT_THAT(first_problem(run), testing::StartsWith("inert-fault"));
    }
  }
}

TEST(Faults, MistakesAreRefused) {
  const std::pair<const char*, const char*> rows[] = {
      {R"("on": "xx", "kind": "stuck")", "unknown-name"},
      {R"("on": "time", "kind": "stuck")", "unknown-name"},
      {R"("on": "on", "kind": "gain", "value": 2)", "bad-fault"},
      {R"("on": "x", "kind": "offset")", "bad-fault"},
      {R"("on": "x", "kind": "stuck", "for": 0)", "bad-fault"},
      {R"("on": "x", "kind": "stuck", "every": 2)", "bad-fault"},
      {R"("on": "x", "kind": "stuck", "for": 5, "every": 2)", "bad-fault"},
      {R"("on": "k", "kind": "stuck", "at": 1}, {"on": "x", "kind": "stuck", "for": "k")", "bad-fault"},
      {R"("on": "x", "kind": "bit_flip", "value": 64)", "bad-fault"},
      {R"("on": "x", "kind": "stuck", "at": "y")", "not-constant"},
      {R"("on": "x", "kind": "expression", "value": "y")", "algebraic-loop"},
  };
  for (const auto& [fields, code] : rows) {
    const auto run =
        simulate(component(sensor), experiment_of(std::string(R"("stop": 1, "faults": [{)") + fields + "}]"));
    EXPECT_THAT(first_problem(run), testing::StartsWith(code)) << fields;
  }
}

}  // namespace warrant::test
