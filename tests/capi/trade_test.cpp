#include <warrant/c/trade.h>

#include "common/sample_project.hpp"

namespace warrant::test {
namespace {

/// Frees the report.
std::string take_trade_json(warrant_status status, warrant_report* const& report) {
  EXPECT_EQ(status, WARRANT_OK);
  const std::string json = status == WARRANT_OK ? warrant_report_json(report) : "";
  warrant_report_free(report);
  return json;
}

}  // namespace

TEST(CTrade, EvaluatesAStudyInMemory) {
  const char* const definition = R"-({"totals": {"mass": "sum(mass)"}, "requirements": {"R": "At most 3 kg."},
    "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "R"}}, "criteria": {"Light": {"lower": "mass"}}})-";
  const std::string_view table = "variant,id,mass\n*,frame,2\nA,motor,1\nB,motor,2\n";
  warrant_report* report = nullptr;
  const warrant_status status =
      warrant_trade_evaluate(definition, table.data(), table.size(), nullptr, &report, nullptr);
  const Json json = parse_json(Source("report", take_trade_json(status, report))).value();
  EXPECT_EQ(json.at("variants").elements()[0].at("win_share").number(), 1);
  EXPECT_EQ(json.at("variants").elements()[1].at("gate").raw_text(), R"({"Mass":false})");

  const warrant_trade_options impatient{sizeof impatient, [](void*, uint64_t, uint64_t) { return 0; }, nullptr};
  EXPECT_EQ(warrant_trade_evaluate(definition, table.data(), table.size(), &impatient, &report, nullptr),
            WARRANT_E_CANCELLED);
  EXPECT_EQ(warrant_trade_evaluate(definition, nullptr, 1, nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
}

TEST(CTrade, GivesWhatTheCommandGives) {
  const SoupProject soup;
  const std::string folder = soup.path();
  const uint64_t samples = 100;
  const uint64_t seed = 0;
  const warrant_project_trade_options options{
      .struct_size = sizeof options, .samples = &samples, .seed = &seed, .score_all = 1};
  warrant_report* report = nullptr;
  const std::string ran = take_trade_json(warrant_project_trade(folder.c_str(), &options, &report, nullptr), report);
  EXPECT_EQ(take_trade_json(warrant_project_stored_trade(folder.c_str(), &options, &report, nullptr), report), ran);
  EXPECT_EQ(run_warrant({"trade", folder, "--samples", "100", "--seed", "0", "--score-all", "--json"}).out, ran + '\n');
}

}  // namespace warrant::test
