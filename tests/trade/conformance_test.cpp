#include <algorithm>
#include <sstream>

#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/study.hpp>

#include "common/environment.hpp"

// The data and the figures are those of MathWorks' system-composer-rflp-reference-example, in three states of its
// history. The rules are those of examples/soup. Triples are HyperCook, LeanBroth, EverSimmer.

namespace warrant::test {
namespace {

using Triple = std::array<double, 3>;

std::string soup_file(const std::string& name) { return read_file(conformance_dir() / "soup" / name).value(); }

/// State B is state C without the bay controllers.
std::string components_in(char state) {
  std::istringstream lines(soup_file(state == 'A' ? "components.csv" : "components_state_c.csv"));
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (state != 'B' || line.find(",40000,") == std::string::npos) kept += line + '\n';
  }
  return kept;
}

TradeReport soup_study(char state, bool score_all, bool is_static = false) {
  const auto example = source_dir() / "examples/soup";
  const Json project = parse_json(Source("warrant.json", read_file(example / "warrant.json").value())).value();
  TradeStudy study = read_trade_study(project.at("trade"));
  study.scenarios = parse_scenarios(soup_file("weights.csv"), "weights.csv", study.criteria).flawless();
  study.score_all = score_all;
  const Table gate = parse_table(soup_file("gate.csv"), "gate.csv").value();
  const Table texts = read_table(example / "requirements.csv").value();
  for (std::size_t i = 0; i < gate.rows.size(); ++i) {
    GateRow& row = study.gate.at(i);
    EXPECT_EQ(row.name, gate.rows[i].text(0));
    EXPECT_EQ(row.metric.text, gate.rows[i].text(1));
    EXPECT_EQ(row.requirement, gate.rows[i].text(4));
    const auto text = std::ranges::find(texts.rows, row.requirement, [](const Row& each) { return each.text(0); });
    row.prose.text = text->text(texts.column("text"));
  }
  const std::vector<std::string> names = project.at("variants").strings();
  const Triple rates = is_static ? Triple{320, 210, 240} : Triple{308.369574436005, 196.847674091333, 231.899158858851};
  const Triple retentions{0, 0, is_static ? 2.0 / 3 : 0.672627864250803};
  std::vector<TradeCandidate> candidates(3);
  for (std::size_t i = 0; i < 3; ++i)
    candidates[i] = {names[i], {{"throughput_bph", rates[i]}, {"retention", retentions[i]}}};
  return evaluate_trade(study, parse_components(components_in(state), "components.csv", names).value(), candidates)
      .flawless();
}

}  // namespace

TEST(SoupConformance, GivesTheTotalsOfEachState) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  struct Figure {
    std::string name;
    std::array<Triple, 3> by_state;
  };
  const auto always = [](Triple values) { return std::array{values, values, values}; };
  const Figure figures[] = {
      {"mass_kg", {{{14320, 7570, 11120}, {14827.5, 7907.5, 11510}, {14917.5, 7967.5, 11555}}}},
      {"power_kW", {{{498, 239, 363}, {498, 239, 363}, {500.4, 240.6, 364.2}}}},
      {"cost_kCr", {{{1980, 1070, 1905}, {2061.2, 1124, 1967.4}, {2097.2, 1148, 1985.4}}}},
      {"volume_m3", {{{397, 240, 297}, {417.3, 253.5, 312.6}, {418.2, 254.1, 313.05}}}},
      {"automation", {{{0.943684, 0.8, 0.956}, {0.943684, 0.8, 0.956}, {0.9548, 0.838, 0.959643}}}},
      {"availability",
       {{{0.959131, 0.971978, 0.978931}, {0.959131, 0.971978, 0.978931}, {0.955685, 0.969649, 0.977171}}}},
      {"leaves", {{{19, 16, 25}, {19, 16, 25}, {25, 20, 28}}}},
      {"operators", always({3.8, 4.9, 2.7})},
      {"gravity_rating_g", always({12, 12, 12})},
      {"static_throughput_bph", always({320, 210, 240})},
      {"static_retention", always({0, 0, 2.0 / 3})}};
  for (std::size_t state = 0; state < 3; ++state) {
    const TradeReport report = soup_study("ABC"[state], false);
    for (const Figure& figure : figures) {
      for (std::size_t i = 0; i < 3; ++i) {
        const auto total = std::ranges::find(report.variants[i].totals, figure.name, &VariantFigure::name);
        EXPECT_NEAR(total->value.value(), figure.by_state[state][i], 5e-7) << figure.name << " in " << "ABC"[state];
      }
    }
  }
}

TEST(SoupConformance, FailsThePublishedRows) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const auto failures = [](const TradeReport& report) {
    std::vector<std::string> names;
    for (const TradeVariant& variant : report.variants) {
      EXPECT_EQ(variant.gate.size(), 8U);
      for (const GateCheck& check : variant.gate) {
        if (check.outcome != GateOutcome::passed) names.push_back(variant.name + ' ' + check.row);
      }
    }
    return join(names);
  };
  EXPECT_EQ(failures(soup_study('A', false, true)), "");
  EXPECT_EQ(failures(soup_study('A', false)), "LeanBroth Throughput");
  EXPECT_EQ(failures(soup_study('B', false)), "HyperCook Cost, HyperCook Volume, LeanBroth Throughput");
  EXPECT_EQ(failures(soup_study('C', false)),
            "HyperCook Power, HyperCook Cost, HyperCook Volume, LeanBroth Throughput");
}

TEST(SoupConformance, GivesTheScoresAndWins) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  struct Expected {
    TradeReport report;
    std::array<Triple, 4> scores;
    Triple wins;
  };
  const Expected rows[] = {
      {soup_study('A', false), {{{.2, 0, .8}, {.35, 0, .65}, {.1, 0, .9}, {.1, 0, .9}}}, {79, 0, 4921}},
      {soup_study('A', true, true),
       {{{.3421, .3473, .6708}, {.4671, .2973, .5848}, {.1961, .6149, .5139}, {.2421, .3122, .8125}}},
       {249, 550, 4201}},
      {soup_study('A', true),
       {{{.3421, .3473, .6791}, {.4671, .2973, .5993}, {.1961, .6149, .5181}, {.2421, .3122, .8166}}},
       {225, 535, 4240}},
      {soup_study('B', true),
       {{{.3421, .3473, .6821}, {.4671, .2973, .6021}, {.1961, .6149, .5249}, {.2421, .3122, .8185}}},
       {225, 516, 4259}},
      {soup_study('C', true),
       {{{.3460, .3475, .6850}, {.4710, .2975, .6049}, {.1980, .6150, .5317}, {.2460, .3125, .8205}}},
       {231, 496, 4273}}};
  for (const Expected& row : rows) {
    for (std::size_t i = 0; i < 3; ++i) {
      const TradeVariant& variant = row.report.variants[i];
      EXPECT_EQ(static_cast<double>(variant.wins), row.wins[i]);
      for (std::size_t scenario = 0; scenario < 4; ++scenario) {
        EXPECT_NEAR(variant.is_scored ? variant.scores[scenario] : 0, row.scores[scenario][i], 5e-5) << row.wins[2];
      }
    }
  }
}

}  // namespace warrant::test
