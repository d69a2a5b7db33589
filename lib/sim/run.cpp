#include <algorithm>

#include <fmt/core.h>

#include <warrant/sim/simulate.hpp>

namespace warrant {

std::optional<double> Run::measure(std::string_view name) const {
  const auto found = std::ranges::find(measures, name, &Measure::name);
  return found != measures.end() ? found->value : std::nullopt;
}

Verdict Run::verdict(std::string_view id) const {
  std::optional<Verdict> worst;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (requirement_ids[i] == id) worst = std::min(worst.value_or(Verdict::passed), findings[i].verdict);
  }
  return worst.value_or(Verdict::untested);
}

void write_fields(JsonWriter& json, const Run& run) {
  json.field("steps", run.steps).key("measures").object([&] {
    for (const Measure& measure : run.measures) json.field(measure.name, measure.value);
  });
  json.key("faults").objects(run.faults, [&](const FaultActivity& fault) {
    json.field("name", fault.name).field("active", fault.start.has_value()).field("start", fault.start);
  });
  if (run.findings.empty()) return;
  auto id = run.requirement_ids.begin();
  json.key("requirements").objects(run.findings, [&](const Finding& finding) {
    json.field("id", *id++).field("verdict", name_of(finding.verdict));
    json.field("step", finding.step).field("explanation", finding.explanation);
  });
}

std::string describe(const Run& run) {
  std::vector<std::vector<std::string>> rows{{"steps", std::to_string(run.steps)}};
  for (const Measure& measure : run.measures) {
    rows.push_back({measure.name, measure.value ? fmt::format("{:.10g}", *measure.value) : "undefined"});
  }
  for (const FaultActivity& fault : run.faults) {
    rows.push_back({"fault " + fault.name,
                    fault.start ? fmt::format("active from {} s", format_number(*fault.start)) : "never active"});
  }
  for (std::size_t i = 0; i < run.findings.size(); ++i) {
    const Finding& finding = run.findings[i];
    rows.push_back({run.requirement_ids[i], fmt::format("{}{}{}", name_of(finding.verdict),
                                                        finding.explanation.empty() ? "" : ": ", finding.explanation)});
  }
  return align_columns(rows);
}

}  // namespace warrant
