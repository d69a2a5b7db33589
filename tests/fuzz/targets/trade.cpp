#include <algorithm>
#include <array>

#include <warrant/support/files.hpp>
#include <warrant/trade/study.hpp>

#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

bool read_limit(const std::string& prose) {
  if (find_invalid_text(prose)) return false;
  // A limit is refused unless its unit converts to the one that is asked for.
  return std::ranges::any_of(std::array{"kg", "kW", "m/s", "%"}, [&](const std::string& unit) {
    const ProseOptions options{.unit = unit, .units = {{"sack", 25, "kg"}}, .accounts_for = {"without fuel"}};
    const auto limit = limit_from_prose({prose, {"prose.txt", 1, 1}}, options);
    if (!was_read(limit)) return false;
    const std::string printed = "It shall be " + to_string(limit.value(), unit) + ".";
    const auto again = limit_from_prose({printed, {"printed.txt", 1, 1}}, {.unit = unit, .decimal_mark = '.'});
    require(again.ok() && again.value() == limit.value(), "a printed limit reads back",
            printed + '\n' + to_string(again.diagnostics()));
    return true;
  });
}

Result<Json> study_in(const std::string& text) {
  return attempt<Json>([&] {
    Json study = parse_json(Source("study.json", decode_text(text, "study.json").value())).value();
    if (const Json* const samples = study.find("samples"); samples != nullptr && samples->whole_number() > 5000) {
      samples->fail("long", "a fuzzed run is short");
    }
    return study;
  });
}

}  // namespace

bool read_trade(Files files) {
  if (const std::string* const prose = find_file(files, "prose.txt")) return read_limit(*prose);
  if (const std::string* const weights = find_file(files, "weights.csv")) {
    const std::vector<TradeCriterion> criteria{{"mass"}, {"cost"}};
    return was_read(parse_scenarios(*weights, "weights.csv", criteria));
  }
  const auto study = study_in(files.front().bytes);
  if (!was_read(study)) return false;
  const std::string* const components = find_file(files, "components.csv");
  const auto report = evaluate_trade(study.value(), components != nullptr ? *components : "", {.threads = 1});
  require_json_report(report);
  if (is_usable(report)) (void)describe(report.value());
  return report.ok();
}

}  // namespace warrant::fuzz
