#include <algorithm>
#include <set>

#include <warrant/project/trade.hpp>

#include "project/analyst.hpp"
#include "project/loader.hpp"
#include "project/run_picks.hpp"

namespace warrant {
namespace detail {
namespace {

void require_trade(const Project& project) {
  if (project.trade) return;
  fail("no-trade", "the project has no roll-ups, gate or trade study", {(project.folder / project_file_name).string()},
       R"(add the key "trade")");
}

/// The study meets again what its gates have met, and that is given once.
Result<TradeReport> study_from(const CaseRecords& records, Fingerprints& present, const TradeOptions& options,
                               Diagnostics diagnostics) {
  Result<TradeReport> study = Analyst(records, present).whole_study(options);
  append(diagnostics, study.diagnostics());
  std::set<std::string> given;
  std::erase_if(diagnostics, [&](const Diagnostic& each) { return !given.insert(to_string(each)).second; });
  if (!study.has_value()) throw Failure(std::move(diagnostics));
  return {std::move(study).value(), std::move(diagnostics)};
}

}  // namespace
}  // namespace detail

Result<TradeReport> run_trade(const Project& project, const TradeOptions& options) {
  return attempt<TradeReport>([&] {
    detail::require_trade(project);
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    detail::ModelCache models(present);
    std::vector<detail::Pick> gates;
    for (const Case& one : project.cases) {
      const TradePart* const part = std::get_if<TradePart>(&one.work);
      if (part != nullptr && *part == TradePart::gate) gates.push_back({&one});
    }
    const std::vector<const Case*> needed = detail::cases_behind({.work = TradePart::study}, present);
    const detail::RanCases ran =
        detail::run_picks(std::move(gates), needed, models, present, options.execution, diagnostics);
    return detail::study_from(ran.records, present, options, std::move(diagnostics));
  });
}

Result<TradeReport> stored_trade(const Project& project, const TradeOptions& options) {
  return attempt<TradeReport>([&] {
    detail::require_trade(project);
    Diagnostics diagnostics = project.diagnostics;
    detail::Fingerprints present(project);
    const detail::CaseRecords records = detail::read_evidence_store(project.artifacts, present, diagnostics);
    return detail::study_from(records, present, options, std::move(diagnostics));
  });
}

}  // namespace warrant
