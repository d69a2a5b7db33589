#include "project/plots.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "project/checklist.hpp"
#include "project/replay.hpp"
#include "project/run_case.hpp"
#include "project/selection.hpp"
#include "project/trade_document.hpp"

namespace warrant::detail {
namespace {

/// A statement to draw.
struct WantedPlot {
  std::size_t position = 0;  ///< In the checklist.
  EvidenceOutcome outcome = EvidenceOutcome::passed;
  std::vector<std::string> requirements;  ///< Those whose evidence it is.
  std::optional<ReportPlot> of_measure;   ///< In place of a statement: see gate_plots().
};

/// A run that stored results speak of.
struct WantedRun {
  const Case* one = nullptr;
  const CaseRecord* record = nullptr;        ///< Of a simulation.
  const StoredCampaign* campaign = nullptr;  ///< Or else, with the number of its scenario.
  std::uint64_t scenario = 0;
  std::vector<WantedPlot> plots;
};

/// A criterion's own verdict is not stored, but the case's details name each that did not pass.
EvidenceOutcome outcome_of_criterion(const CaseResult& result, const std::string& name) {
  for (const Verdict verdict : {Verdict::failed, Verdict::untested}) {
    const std::string start = fmt::format("{} {}:", name, name_of(verdict));
    const auto tells = [&](const std::string& detail) { return detail.starts_with(start); };
    if (std::ranges::any_of(result.details, tells)) return to_evidence_outcome(verdict);
  }
  return EvidenceOutcome::passed;
}

/// The requirements whose evidence the statement at `position` is: itself or, for a criterion, those in prose.
std::vector<std::string> served_by(const CaseResult& result, const Checklist& checklist, std::size_t position,
                                   const Project& project) {
  if (position < checklist.requirement_count()) {
    const std::string& id = checklist.ids()[position];
    if (std::ranges::binary_search(result.verdicts, id, {}, &Evidence::requirement)) return {id};
    return {};
  }
  std::vector<std::string> ids;
  for (const Evidence& verdict : result.verdicts) {
    if (!project.formal.contains(verdict.requirement)) ids.push_back(verdict.requirement);
  }
  return ids;
}

WantedRun wanted_of_simulation(const Case& one, const CaseRecord& record, const Project& project) {
  const CaseResult& result = record.result;
  const Checklist checklist(project, one);
  WantedRun run{&one, &record};
  for (std::size_t position = 0; position < checklist.ids().size(); ++position) {
    const std::string& id = checklist.ids()[position];
    const auto own = std::ranges::lower_bound(result.verdicts, id, {}, &Evidence::requirement);
    const bool has_own =
        position < checklist.requirement_count() && own != result.verdicts.end() && own->requirement == id;
    run.plots.push_back({position, has_own ? own->outcome : outcome_of_criterion(result, id),
                         served_by(result, checklist, position, project)});
  }
  return run;
}

/// A run that shows the requirement itself needs no second plot for the gate.
void add_gate_plots(WantedRun& run, const std::vector<ReportPlot>& of_gate) {
  for (const ReportPlot& plot : of_gate) {
    const EvidenceOutcome outcome = to_evidence_outcome(plot.verdict);
    const auto tells_it = [&](const WantedPlot& each) {
      return !each.of_measure && each.requirements == plot.requirements && each.outcome == outcome;
    };
    if (plot.source == run.one->name && std::ranges::none_of(run.plots, tells_it)) {
      run.plots.push_back({.outcome = outcome, .requirements = plot.requirements, .of_measure = plot});
    }
  }
}

/// For each statement, the first scenario in which it failed, or the first of all if it passed in every one.
std::vector<WantedRun> wanted_of_campaign(const StoredCampaign& campaign, Fingerprints& present) {
  const Case& one = *present.case_named(campaign.record.result.name);
  const Checklist checklist(present.project(), one);
  const CampaignReport& report = campaign.report;
  std::map<std::uint64_t, WantedRun> runs;
  for (std::size_t position = 0; position < std::min(checklist.ids().size(), report.requirements.size()); ++position) {
    const VerdictCounts& counts = report.requirements[position].counts;
    const bool always_passes =
        counts.passed == report.runs && report.dormant == 0 && report.requirements[position].verdict == Verdict::passed;
    if (!counts.first_failure && !always_passes) continue;
    const std::uint64_t scenario = counts.first_failure.value_or(0);
    WantedPlot plot{position, always_passes ? EvidenceOutcome::passed : EvidenceOutcome::failed};
    if (campaign.is_as_declared)
      plot.requirements = served_by(campaign.record.result, checklist, position, present.project());
    runs.try_emplace(scenario, WantedRun{&one, nullptr, &campaign, scenario})
        .first->second.plots.push_back(std::move(plot));
  }
  std::vector<WantedRun> wanted;
  wanted.reserve(runs.size());
  for (auto& [scenario, run] : runs) wanted.push_back(std::move(run));
  return wanted;
}

/// Empty if the replay gave the very result that is stored.
std::string difference_of(const WantedRun& wanted, const Replayed& replayed, const Project& project) {
  if (wanted.campaign != nullptr) {
    for (std::size_t i = 0; i < wanted.plots.size(); ++i) {
      const ReportPlot& plot = replayed.plots[i];
      if (to_evidence_outcome(plot.verdict) == wanted.plots[i].outcome) continue;
      return fmt::format("{} is now {} in scenario {}", plot.subject, name_of(plot.verdict), wanted.scenario);
    }
    return {};
  }
  const CaseResult& stored = wanted.record->result;
  CaseResult now = stored;
  settle_simulation(now, *wanted.one, project, replayed.run);
  for (std::size_t i = 0; i < now.verdicts.size(); ++i) {
    const Evidence& verdict = now.verdicts[i];
    if (verdict == stored.verdicts[i]) continue;
    return fmt::format("{} is now {}{}", verdict.requirement, name_of(verdict.outcome),
                       verdict.detail.empty() ? "" : ": " + verdict.detail);
  }
  if (now.outcome != stored.outcome || now.details != stored.details) {
    return fmt::format("its outcome is now {}", name_of(now.outcome));
  }
  const auto finite_value = [](const Measure& measure) {
    return measure.value && std::isfinite(*measure.value) ? measure.value : std::nullopt;
  };
  return std::ranges::equal(now.measures, stored.measures, {}, finite_value, finite_value)
             ? ""
             : "a measure has another value";
}

class Plotter {
 public:
  Plotter(ReportDocument& document, Fingerprints& present, const ReportOptions& options, Diagnostics& diagnostics)
      : document_(document), present_(present), options_(options), diagnostics_(diagnostics), models_(present) {}

  void want_simulations(const CaseRecords& records) {
    const std::vector<ReportPlot> of_gate = gate_plots(document_, present_.project());
    for (const Case& one : present_.project().cases) {
      const auto stored = records.find(one.name);
      if (one.kind() != CaseKind::simulation || stored == records.end()) continue;
      if (!differences(stored->second, present_).empty()) {
        remark(one, "Not plotted: the stored result is out of date, and a run now would not show it.");
      } else if (stored->second.result.outcome == CaseOutcome::error) {
        remark(one, "Not plotted: the run ended in an error.");
      } else {
        add_gate_plots(wanted_.emplace_back(wanted_of_simulation(one, stored->second, present_.project())), of_gate);
      }
    }
  }

  void want_campaign(const StoredCampaign& campaign) {
    std::ranges::move(wanted_of_campaign(campaign, present_), std::back_inserter(wanted_));
  }

  void draw() {
    keep_the_most_telling_plots();
    std::uint64_t steps_left = options_.budget.steps;
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const Execution execution{options_.execution.threads, [&](std::uint64_t, std::uint64_t) {
                                  return !options_.execution.progress || options_.execution.progress(i, wanted_.size());
                                }};
      execution.report(0, 0);
      const Result<> drawn = attempt([&] { draw(wanted_[i], steps_left, execution); });
      if (is_cancellation(drawn.diagnostics())) throw Failure(drawn.diagnostics());
      if (!drawn.ok())
        report_difference(*wanted_[i].one, portable_line(drawn.diagnostics().front(), present_.project()));
    }
  }

 private:
  /// The lower, the more a reader needs it.
  static auto urgency(const WantedPlot& plot) { return std::pair(plot.outcome, plot.requirements.empty()); }

  void keep_the_most_telling_plots() {
    std::vector<std::pair<WantedRun*, WantedPlot>> all;
    for (WantedRun& run : wanted_) {
      for (WantedPlot& plot : std::exchange(run.plots, {})) all.emplace_back(&run, std::move(plot));
    }
    std::ranges::stable_sort(all, {}, [](const auto& each) { return urgency(each.second); });
    const std::string over_budget = fmt::format("Plots are left out: this report has room for {}, failures first.",
                                                counted(options_.budget.plots, "plot"));
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (i < options_.budget.plots) {
        all[i].first->plots.push_back(std::move(all[i].second));
      } else {
        remark(*all[i].first->one, over_budget);
      }
    }
    std::erase_if(wanted_, [](const WantedRun& run) { return run.plots.empty(); });
    std::ranges::stable_sort(wanted_, {}, [](const WantedRun& run) { return urgency(run.plots.front()); });
    // That is the order in which a replay gives them.
    for (WantedRun& run : wanted_)
      std::ranges::stable_partition(run.plots, [](const WantedPlot& plot) { return !plot.of_measure; });
  }

  Replay prepare(const WantedRun& wanted) {
    Replay replay{.model = &models_.of(*wanted.one).model.value()};
    if (wanted.campaign != nullptr) {
      Campaign campaign = std::get<Campaign>(wanted.one->work);
      if (!wanted.campaign->is_as_declared) campaign.runs = wanted.campaign->report.runs;
      replay.experiment = scenario_of(*replay.model, campaign, wanted.scenario).flawless();
    } else {
      replay.experiment = std::get<Experiment>(wanted.one->work);
    }
    const Checklist checklist(present_.project(), *wanted.one);
    replay.statement_count = checklist.ids().size();
    for (const WantedPlot& plot : wanted.plots) {
      if (plot.of_measure) {
        replay.of_measures.push_back(*plot.of_measure);
      } else {
        replay.plotted.push_back(plot.position);
      }
    }
    replay.probed = specifications_.add_probes(checklist.obligations(), replay.plotted);
    return replay;
  }

  void draw(const WantedRun& wanted, std::uint64_t& steps_left, const Execution& execution) {
    const Replay replay = prepare(wanted);
    // An external model may bring its own step and stop. Then the run is paid for once it is made.
    const Experiment& experiment = replay.experiment;
    const double steps = experiment.step && experiment.stop ? *experiment.stop / *experiment.step : 0;
    if (steps >= static_cast<double>(steps_left)) {
      remark(*wanted.one, fmt::format("Not plotted: this report replays at most {}, failures first.",
                                      counted(options_.budget.steps, "step")));
      return;
    }
    Replayed replayed = run_replay(replay, execution);
    steps_left -= std::min(steps_left, replayed.run.steps);
    if (const std::string difference = difference_of(wanted, replayed, present_.project()); !difference.empty()) {
      report_difference(*wanted.one, difference);
      return;
    }
    for (std::size_t i = 0; i < wanted.plots.size(); ++i) {
      ReportPlot& plot = document_.plots.emplace_back(std::move(replayed.plots[i]));
      plot.source = wanted.one->name;
      plot.requirements = wanted.plots[i].requirements;
      if (wanted.campaign == nullptr) continue;
      plot.run = fmt::format("scenario {} of {}, {}", wanted.scenario, wanted.campaign->report.runs,
                             plot.verdict == Verdict::failed ? "the first to fail" : "as an example");
    }
  }

  void report_difference(const Case& one, const std::string& difference) {
    remark(one, fmt::format("Not plotted: a replay differs from the stored result ({}).", difference));
    diagnostics_.push_back(
        {"replay-differs", fmt::format("a replay of '{}' differs from its stored result: {}", one.name, difference),
         one.where,
         "run it again; if the result keeps changing, its model rests on something that the project does not name",
         Severity::warning});
  }

  void remark(const Case& one, const std::string& text) { document_.plot_remarks[one.name] = text; }

  ReportDocument& document_;
  Fingerprints& present_;
  const ReportOptions& options_;
  Diagnostics& diagnostics_;
  ModelCache models_;
  ProbedSpecifications specifications_;
  std::vector<WantedRun> wanted_;
};

}  // namespace

void add_plots(ReportDocument& document, const CaseRecords& records, std::span<const StoredCampaign> campaigns,
               Fingerprints& present, const ReportOptions& options, Diagnostics& diagnostics) {
  Plotter plotter(document, present, options, diagnostics);
  plotter.want_simulations(records);
  for (const StoredCampaign& campaign : campaigns) plotter.want_campaign(campaign);
  plotter.draw();
  std::ranges::stable_sort(document.plots, {}, &ReportPlot::verdict);
}

}  // namespace warrant::detail
