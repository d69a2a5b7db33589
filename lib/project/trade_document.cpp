#include "project/trade_document.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "project/analyst.hpp"
#include "project/run_case.hpp"

namespace warrant::detail {
namespace {

void find_unsupported_checks(ReportDocument& document, const Project& project) {
  std::set<std::string_view> gates;
  for (const Case& one : project.cases) {
    const auto* const part = std::get_if<TradePart>(&one.work);
    if (part != nullptr && *part == TradePart::gate) gates.insert(one.name);
  }
  for (std::size_t index = 0; index < document.grounds.size(); ++index) {
    const RequirementStatus& row = document.status.requirements[index];
    for (const StatusGround& ground : document.grounds[index]) {
      const bool is_up_to_date = ground.evidence && ground.changed_inputs.empty() && ground.status != Status::stale;
      if (is_up_to_date || !gates.contains(ground.source)) continue;
      document.trade->unsupported[{row.id, row.variant}] = ground.evidence ? Status::stale : Status::unexecuted;
    }
  }
}

std::vector<PlotLimit> plot_limits(const GateLimit& limit) {
  std::vector<PlotLimit> limits;
  if (limit.lower) limits.push_back({limit.lower->is_strict ? ">" : "≥", limit.lower->value});
  if (limit.upper) limits.push_back({limit.upper->is_strict ? "<" : "≤", limit.upper->value});
  return limits;
}

}  // namespace

void add_trade(ReportDocument& document, const CaseRecords& records, Fingerprints& present, const Execution& execution,
               Diagnostics& diagnostics) {
  if (!present.project().trade) return;
  Result<TradeReport> study = Analyst(records, present).whole_study({.execution = execution});
  if (is_cancellation(study.diagnostics())) throw Failure(study.diagnostics());
  diagnostics.insert(diagnostics.end(), study.diagnostics().begin(), study.diagnostics().end());
  if (!study.has_value()) return;
  document.trade = {std::move(study.value())};
  find_unsupported_checks(document, present.project());
}

std::vector<ReportPlot> gate_plots(const ReportDocument& document, const Project& project) {
  std::vector<ReportPlot> plots;
  for (std::size_t index = 0; document.trade && index < document.trade->result.variants.size(); ++index) {
    const TradeVariant& variant = document.trade->result.variants[index];
    for (const GateCheck& check : variant.gate) {
      const bool is_decided = check.outcome == GateOutcome::passed || check.outcome == GateOutcome::failed;
      if (!is_decided || document.trade->unsupported.contains({check.requirement, variant.name})) continue;
      const std::vector<std::string> names = names_behind(project.trade->study.rules, std::array{check.metric});
      for (const MeasureSource& source : project.trade->measures) {
        if (!std::ranges::binary_search(names, source.name)) continue;
        PlotMeasure measure{source.measure};
        if (source.name == check.metric && check.limit) measure.limits = plot_limits(*check.limit);
        plots.push_back({.source = source.cases.at(index),
                         .run = fmt::format("for the row {} of the gate", check.row),
                         .subject = check.requirement,
                         .requirements = {check.requirement},
                         .verdict = check.outcome == GateOutcome::passed ? Verdict::passed : Verdict::failed,
                         .explanation = check.reason,
                         .measures = {std::move(measure)}});
      }
    }
  }
  return plots;
}

}  // namespace warrant::detail
