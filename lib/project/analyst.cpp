#include "project/analyst.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

#include "project/loader.hpp"
#include "project/run_case.hpp"

namespace warrant::detail {
namespace {

const std::string& source_case(const MeasureSource& source, const Project& project, const std::string& variant) {
  return source.cases.at(
      static_cast<std::size_t>(std::ranges::find(project.variants, variant) - project.variants.begin()));
}

/// The simulations behind some totals and measures of one variant.
std::vector<const Case*> cases_behind_figures(std::span<const std::string> figures, const std::string& variant,
                                              const Fingerprints& present) {
  const Project& project = present.project();
  const std::vector<std::string> names = names_behind(project.trade->study.rules, figures);
  std::vector<const Case*> cases;
  for (const MeasureSource& source : project.trade->measures) {
    if (std::ranges::binary_search(names, source.name))
      cases.push_back(present.case_named(source_case(source, project, variant)));
  }
  return cases;
}

/// The metrics of the rows of a variant's gate, or of those that verify one requirement.
std::vector<std::string> gate_metrics(const Project& project, const std::string& variant,
                                      std::string_view requirement = {}) {
  std::vector<std::string> metrics;
  for (const GateRow& row : project.trade->study.gate) {
    if (row.applies_to(variant) && (requirement.empty() || row.requirement == requirement))
      metrics.push_back(row.metric.text);
  }
  return metrics;
}

void add_inputs_of(std::span<const Case* const> cases, std::vector<EvidenceInput>& inputs, ModelCache& models,
                   Fingerprints& present) {
  for (const Case* const one : cases) {
    for (const EvidenceInput& input : blank_record(*one, models.of(*one), present).inputs) {
      if (!input.name.starts_with(version_input) && std::ranges::count(inputs, input) == 0) inputs.push_back(input);
    }
  }
}

/// A requirement takes the worst outcome of its rows.
void settle_verdict(Evidence& verdict, const std::vector<GateCheck>& gate) {
  constexpr std::array outcomes{EvidenceOutcome::error, EvidenceOutcome::failed, EvidenceOutcome::untested,
                                EvidenceOutcome::passed};
  const GateCheck* worst = nullptr;
  for (const GateCheck& check : gate) {
    if (check.requirement == verdict.requirement && (worst == nullptr || check.outcome < worst->outcome))
      worst = &check;
  }
  verdict.outcome =
      worst != nullptr ? outcomes.at(static_cast<std::size_t>(worst->outcome)) : EvidenceOutcome::untested;
  verdict.detail =
      worst != nullptr ? fmt::format("{} (row {})", worst->reason, worst->row) : "no row of the gate checks it here";
}

std::vector<Measure> study_measures(const TradeReport& report) {
  std::vector<Measure> measures;
  for (const TradeVariant& variant : report.variants) {
    const std::string prefix = variant.name.empty() ? "" : variant.name + '.';
    for (std::size_t i = 0; i < report.scenarios.size(); ++i) {
      measures.push_back(
          {prefix + report.scenarios[i].name, variant.is_scored ? std::optional(variant.scores[i]) : std::nullopt});
    }
    measures.push_back({prefix + "win_share", variant.win_share});
  }
  return measures;
}

/// For a gate, each row is 1 if it passes and 0 if it fails.
std::vector<Measure> variant_measures(TradePart part, const TradeVariant& variant) {
  std::vector<Measure> measures;
  for (const GateCheck& check : variant.gate) {
    const bool passes = check.outcome == GateOutcome::passed;
    measures.push_back(
        {check.row, passes || check.outcome == GateOutcome::failed ? std::optional(passes ? 1.0 : 0.0) : std::nullopt});
  }
  if (part == TradePart::gate) return measures;
  for (const VariantFigure& total : variant.totals) measures.push_back({total.name, total.value});
  return measures;
}

void require_baselined_measures(const Case& analysis, const std::vector<Measure>& measures) {
  for (const Baseline& baseline : analysis.baselines) {
    const std::string& name = baseline.measure.text;
    if (std::ranges::count(measures, name, &Measure::name) > 0) continue;
    fail("unknown-measure", fmt::format("the case '{}' has no measure '{}'", analysis.name, name),
         baseline.measure.origin, did_you_mean(name, measures, &Measure::name));
  }
}

}  // namespace

std::vector<const Case*> cases_behind(const Case& analysis, const Fingerprints& present) {
  const Project& project = present.project();
  const TradePart part = std::get<TradePart>(analysis.work);
  if (part == TradePart::gate)
    return cases_behind_figures(gate_metrics(project, analysis.variant), analysis.variant, present);
  std::vector<const Case*> cases;
  for (const std::string& variant :
       part == TradePart::study ? variants_or_unnamed(project) : std::vector{analysis.variant}) {
    for (const MeasureSource& source : project.trade->measures) {
      cases.push_back(present.case_named(source_case(source, project, variant)));
    }
  }
  return cases;
}

CaseRecord blank_analysis(const Case& analysis, ModelCache& models, Fingerprints& present) {
  const ProjectTrade& trade = *present.project().trade;
  const TradePart part = std::get<TradePart>(analysis.work);
  std::vector<EvidenceInput> inputs;
  if (!trade.components.text.empty()) inputs.push_back(present.input(file_input, trade.components.text));
  if (part != TradePart::gate) add_inputs_of(cases_behind(analysis, present), inputs, models, present);
  if (part == TradePart::study) {
    if (!trade.scenarios.text.empty()) inputs.push_back(present.input(file_input, trade.scenarios.text));
    for (const GateRow& row : trade.study.gate) {
      for (const auto prefix : {wording_input, meaning_input}) inputs.push_back(present.input(prefix, row.requirement));
    }
  }
  CaseRecord record = blank_record(analysis, inputs, present);
  if (part != TradePart::gate) return record;
  for (Evidence& verdict : record.result.verdicts) {
    const std::vector<std::string> metrics = gate_metrics(present.project(), analysis.variant, verdict.requirement);
    add_inputs_of(cases_behind_figures(metrics, analysis.variant, present), verdict.inputs, models, present);
  }
  return record;
}

Result<TradeReport> Analyst::whole_study(const TradeOptions& options) {
  return attempt<TradeReport>([&] {
    Diagnostics diagnostics;
    TradeStudy study = trade().study;
    study.sampling = {options.samples.value_or(study.sampling.samples),
                      to_weight_seed(options.seed.value_or(study.sampling.seed))};
    study.score_all = study.score_all || options.score_all;
    if (const SourceText& path = trade().scenarios; !path.text.empty()) {
      study.scenarios =
          parse_scenarios(table_bytes(path), (present_.project().folder / path.text).string(), study.criteria)
              .collect(diagnostics);
    }
    std::vector<TradeCandidate> candidates;
    for (const std::string& variant : variants_or_unnamed(present_.project())) candidates.push_back(candidate(variant));
    TradeReport report = evaluate_trade(study, components(), candidates, options.execution).collect(diagnostics);
    return Result<TradeReport>(std::move(report), std::move(diagnostics));
  });
}

Result<TradeReport> Analyst::one_variant(const Case& analysis) {
  TradeStudy study = trade().study;
  study.criteria.clear();
  study.scenarios.clear();
  if (std::get<TradePart>(analysis.work) == TradePart::totals) study.gate.clear();
  return evaluate_trade(study, components(), std::array{candidate(analysis.variant)});
}

CaseRecord Analyst::run(const Case& analysis, ModelCache& models, const Execution& execution,
                        Diagnostics& diagnostics) {
  const auto start = std::chrono::steady_clock::now();
  const TradePart part = std::get<TradePart>(analysis.work);
  CaseRecord record = blank_analysis(analysis, models, present_);
  CaseResult& result = record.result;
  const Result<> ran = attempt([&] {
    Result<TradeReport> evaluated =
        part == TradePart::study ? whole_study({.execution = execution}) : one_variant(analysis);
    // A gate gives each row its own outcome, so a mistake in one spares the others.
    if (part != TradePart::gate && !evaluated.ok()) throw Failure(evaluated.diagnostics());
    const TradeReport report = std::move(evaluated).collect(diagnostics);
    const TradeVariant& variant = report.variants.front();
    result.measures = part == TradePart::study ? study_measures(report) : variant_measures(part, variant);
    require_baselined_measures(analysis, result.measures);
    const std::vector<GateCheck> none;
    for (Evidence& verdict : result.verdicts) settle_verdict(verdict, part == TradePart::gate ? variant.gate : none);
  });
  if (is_cancellation(ran.diagnostics())) throw Failure(ran.diagnostics());
  append(diagnostics, ran.diagnostics());
  settle_analysis(result, analysis, present_.project(), ran.diagnostics());
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return record;
}

std::string Analyst::table_bytes(const SourceText& path) {
  if (!path_exists(present_.project().folder / path.text))
    fail("file", "there is no table at " + path.text, path.origin);
  return present_.bytes(path.text).value();
}

const ComponentTable& Analyst::components() {
  if (components_) return *components_;
  const Project& project = present_.project();
  const SourceText& path = trade().components;
  if (path.text.empty()) return components_.emplace();
  return components_.emplace(
      parse_components(table_bytes(path), (project.folder / path.text).string(), project.variants, trade().layout)
          .value());
}

TradeCandidate Analyst::candidate(const std::string& variant) {
  TradeCandidate known{variant};
  for (const MeasureSource& source : trade().measures) known.measures.push_back(figure(source, variant));
  return known;
}

VariantFigure Analyst::figure(const MeasureSource& source, const std::string& variant) {
  const std::string& name = source_case(source, present_.project(), variant);
  const auto unknown = [&](std::string_view reason, bool is_error = false) {
    return VariantFigure{source.name, std::nullopt,
                         fmt::format("{} comes from the case '{}', {}", source.name, name, reason), is_error};
  };
  const auto stored = records_.find(name);
  if (stored == records_.end()) return unknown("which has not run");
  if (const auto changes = differences(stored->second, present_); !changes.empty()) {
    return unknown(fmt::format("and {} since it ran", changes.front()));
  }
  const CaseResult& result = stored->second.result;
  if (result.outcome == CaseOutcome::error)
    return unknown("which ended in an error: " + join(result.details, "; "), true);
  if (!result.reservations.empty()) return unknown("in which " + join(result.reservations, "; "));
  if (const std::string id = unchecked_assumptions(source, variant, result); !id.empty()) {
    return unknown(fmt::format("which must verify {} too, to show that it keeps the assumptions", id));
  }
  const auto measure = std::ranges::find(result.measures, source.measure, &Measure::name);
  if (measure == result.measures.end() || !measure->value) return unknown("in which it is undefined");
  return {source.name, measure->value};
}

/// A run that breaks an assumption shows nothing about a requirement, and only the run can tell. Gives the id of a
/// requirement for which that is open.
std::string Analyst::unchecked_assumptions(const MeasureSource& source, const std::string& variant,
                                           const CaseResult& result) const {
  const Project& project = present_.project();
  for (const GateRow& row : trade().study.gate) {
    const auto formal = project.formal.find(row.requirement);
    if (formal == project.formal.end() ||
        !present_.is_under_assumptions(project.specification.requirements[formal->second]) ||
        !std::ranges::binary_search(names_behind(trade().study.rules, std::array{row.metric.text}), source.name)) {
      continue;
    }
    const bool is_decided = std::ranges::any_of(result.verdicts, [&](const Evidence& verdict) {
      return verdict.requirement == row.requirement &&
             (verdict.outcome == EvidenceOutcome::passed || verdict.outcome == EvidenceOutcome::failed);
    });
    if (!is_decided && row.applies_to(variant)) return row.requirement;
  }
  return {};
}

}  // namespace warrant::detail
