#include <algorithm>

#include <fmt/core.h>

#include <warrant/project/simulate.hpp>
#include <warrant/signals/trace_file.hpp>
#include <warrant/support/files.hpp>

#include "project/case_record.hpp"
#include "project/checklist.hpp"
#include "project/loader.hpp"

namespace warrant {
namespace {

/// What a request names.
struct Subject {
  std::optional<Project> project;
  std::optional<Case> one;
  std::optional<Model> model;
};

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
  return equal_ignoring_case(path.extension().string(), extension);
}

Containment containment_for(const SimulationRequest& request, Containment usual = {}) {
  if (request.fmu_timeout && !(*request.fmu_timeout > 0)) fail("usage", "a timeout is a number of seconds above 0");
  return {!request.in_process, request.fmu_timeout.value_or(usual.timeout)};
}

Subject find_subject(const SimulationRequest& request, Diagnostics& diagnostics) {
  const bool names_case = !request.case_name.empty();
  const bool names_campaign = !request.campaign.empty();
  if (!names_campaign && (request.scenario || request.runs)) fail("usage", "--scenario and --runs go with --campaign");
  Subject subject;
  if (has_extension(request.path, ".model") || has_extension(request.path, ".fmu")) {
    if (names_case || names_campaign) fail("usage", "a model file has no cases or campaigns; name a project's folder");
    subject.model = load_model(request.path, {.component = request.component, .containment = containment_for(request)})
                        .collect(diagnostics);
    return subject;
  }
  Project& project = subject.project.emplace(detail::load(request.path, false));
  project.containment = containment_for(request, project.containment);
  if (names_case == names_campaign) {
    fail("usage", "say what to simulate with either --case NAME or --campaign NAME --scenario N", {},
         "`warrant verify PROJECT --list` lists the cases");
  }
  Case& one = subject.one.emplace(names_case ? find_case(project, CaseKind::simulation, request.case_name)
                                             : find_case(project, CaseKind::campaign, request.campaign));
  if (!request.component.empty()) one.component = request.component;
  diagnostics = project.diagnostics;
  detail::Fingerprints present(project);
  subject.model = load_case_model(one, present).model.collect(diagnostics);
  return subject;
}

Experiment declared_experiment(const Subject& subject, const SimulationRequest& request) {
  if (!subject.one) return {.where = {request.path.string()}};
  if (subject.one->kind() == CaseKind::simulation) return std::get<Experiment>(subject.one->work);
  if (!request.scenario) fail("usage", "say which scenario to replay with --scenario N");
  Campaign campaign = std::get<Campaign>(subject.one->work);
  if (request.runs) campaign.runs = request.runs;
  return scenario_of(*subject.model, campaign, *request.scenario).flawless();
}

void apply_changes(Experiment& experiment, const SimulationRequest& request) {
  if (equal_ignoring_case(request.solver, "euler")) {
    experiment.solver = Solver::euler;
  } else if (equal_ignoring_case(request.solver, "rk4")) {
    experiment.solver = Solver::rk4;
  } else if (!request.solver.empty()) {
    fail("usage", fmt::format("'{}' is not a solver", request.solver), {}, "the solvers are euler and rk4");
  }
  if (request.step) experiment.step = request.step;
  if (request.stop) experiment.stop = request.stop;
  for (const std::string& setting : request.settings) {
    override_setting(experiment, parse_assignment(setting, "--set").value());
  }
  for (const std::filesystem::path& table : request.tables) {
    std::error_code absent;
    if (std::filesystem::equivalent(table, request.trace, absent))
      fail("usage", "the trace would replace this table", {table.string()});
    experiment.tables.push_back({table.string(), std::make_shared<const Trace>(read_trace(table).flawless())});
  }
  for (const std::string& text : request.measures) {
    Assignment measure = parse_assignment(text, "--measure").value();
    const auto same = std::ranges::find(experiment.measures, measure.name.text,
                                        [](const Assignment& other) { return other.name.text; });
    (same != experiment.measures.end() ? *same : experiment.measures.emplace_back()) = std::move(measure);
  }
}

Result<Run> run_and_record(const Model& model, const Experiment& experiment, const Obligations& obligations,
                           const SimulationRequest& request) {
  RunOptions options{.execution = request.execution};
  if (request.trace.empty()) {
    if (!request.record.empty()) fail("usage", "--record needs --out, the file to record to");
    return simulate(model, experiment, obligations, options);
  }
  if (has_extension(request.trace, ".model") || has_extension(request.trace, ".fmu") ||
      has_extension(request.trace, ".json")) {
    fail("usage", "a trace is a CSV or TSV file, and may not take the place of a model or a project",
         {request.trace.string()});
  }
  AtomicFile file(request.trace);
  TraceWriter writer([&](std::string_view row) { file.write(row); },
                     {.separator = has_extension(request.trace, ".tsv") ? '\t' : ','});
  options.record = request.record;
  options.record_interface = request.record.empty();
  options.on_record = [&](const TraceView& piece) { writer.write(piece); };
  Result<Run> run = simulate(model, experiment, obligations, options);
  if (run.has_value()) file.commit();
  return run;
}

}  // namespace

Result<Run> simulate(const SimulationRequest& request) {
  return attempt<Run>([&] {
    Diagnostics diagnostics;
    const Subject subject = find_subject(request, diagnostics);
    Experiment experiment = declared_experiment(subject, request);
    apply_changes(experiment, request);
    if (has_extension(request.path, ".model") && !(experiment.step && experiment.stop)) {
      fail("usage", "a model file needs --step SECONDS and --stop SECONDS");
    }
    std::optional<detail::Checklist> checklist;
    if (subject.one) {
      detail::protect_sources(*subject.project, request.trace);
      checklist.emplace(*subject.project, *subject.one);
    }
    const Obligations obligations = checklist ? checklist->obligations() : Obligations{};

    Run run = run_and_record(*subject.model, experiment, obligations, request).collect(diagnostics);
    return Result<Run>(std::move(run), std::move(diagnostics));
  });
}

Result<Model> model_of(const SimulationRequest& request) {
  return attempt<Model>([&] {
    Diagnostics diagnostics;
    Model model = find_subject(request, diagnostics).model.value();
    return Result<Model>(std::move(model), std::move(diagnostics));
  });
}

}  // namespace warrant
