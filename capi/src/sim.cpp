#include <cmath>
#include <limits>

#include <warrant/c/sim.h>
#include <warrant/sim/run_campaign.hpp>

#include "barrier.hpp"
#include "logic.hpp"
#include "model.hpp"

struct warrant_run {
  warrant::Run run;
  std::string json;
};

namespace warrant::capi::sim {

struct ShardReport {
  CampaignRun run;
  bool has_tally;
};

void write_fields(JsonWriter& json, const ShardReport& shard) {
  write_fields(json, shard.run);
  if (shard.has_tally) json.field("tally", shard.run.tally);
}

Judgement judge(const ShardReport& shard) { return judge(shard.run); }

namespace {

Experiment to_experiment(const char* text) {
  const Json object = parse_json(Source("<experiment>", require(text, "experiment"))).value();
  object.allow_only({}, experiment_keys);
  return read_experiment(object, {}).value();
}

Campaign to_campaign(const char* text) {
  const Json object = parse_json(Source("<campaign>", require(text, "campaign"))).value();
  object.allow_only({}, campaign_keys);
  return read_campaign(object, {}).value();
}

Obligations to_obligations(const warrant_run_options& options) {
  if (options.requirements == nullptr) return {};
  Obligations obligations = all_obligations(options.requirements->specification(), options.tolerance);
  const std::vector<std::size_t>& selection = options.requirements->selection();
  std::erase_if(obligations.requirements,
                [&](std::size_t index) { return !std::ranges::binary_search(selection, index); });
  return obligations;
}

Backend to_backend(std::size_t engine) {
  if (engine > WARRANT_ENGINE_COMPILED) throw Misuse("engine is not a warrant_engine");
  return static_cast<Backend>(engine);
}

Shard to_shard(const warrant_run_options& options) {
  if (options.shard_index == 0 && options.shard_count == 0) return {};
  if (options.shard_index == 0 || options.shard_index > options.shard_count ||
      options.shard_count > std::numeric_limits<std::uint32_t>::max()) {
    throw Misuse("shard_index is not from 1 to shard_count");
  }
  return {static_cast<std::uint32_t>(options.shard_index), static_cast<std::uint32_t>(options.shard_count)};
}

warrant_run run_once(const Model& model, const Experiment& experiment, const warrant_run_options& options) {
  Result<Run> run = simulate(model, experiment, to_obligations(options),
                             {.record = to_strings(options.record, options.record_count, "record"),
                              .backend = to_backend(options.engine),
                              .execution = to_execution(1, options.progress, options.progress_context)});
  std::string json = to_json(run);
  return {std::move(run).value(), std::move(json)};
}

}  // namespace
}  // namespace warrant::capi::sim

warrant_status warrant_model_simulate(const warrant_model* model, const char* experiment,
                                      const warrant_run_options* options, warrant_run** out, warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    return sim::run_once(require(model, "model")->model, sim::to_experiment(experiment), read_options(options));
  });
}

warrant_status warrant_model_replay(const warrant_model* model, const char* campaign, uint64_t scenario,
                                    const warrant_run_options* options, warrant_run** out, warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    const warrant::Model& core = require(model, "model")->model;
    return sim::run_once(core, scenario_of(core, sim::to_campaign(campaign), scenario).value(), read_options(options));
  });
}

const char* warrant_run_json(const warrant_run* run) { return run != nullptr ? run->json.c_str() : ""; }

size_t warrant_run_steps(const warrant_run* run) { return run != nullptr ? run->run.steps : 0; }

double warrant_run_measure(const warrant_run* run, const char* name) {
  return run != nullptr && name != nullptr ? run->run.measure(name).value_or(NAN) : NAN;
}

const double* warrant_run_signal(const warrant_run* run, const char* name) {
  const warrant::Trace::Column* column = run != nullptr && name != nullptr ? run->run.trace.find(name) : nullptr;
  return column != nullptr ? column->values.data() : nullptr;
}

warrant_verdict warrant_run_verdict(const warrant_run* run, const char* id) {
  return run != nullptr && id != nullptr ? static_cast<warrant_verdict>(run->run.verdict(id))
                                         : WARRANT_VERDICT_UNTESTED;
}

void warrant_run_free(warrant_run* run) { delete run; }

warrant_status warrant_model_run_campaign(const warrant_model* model, const char* campaign,
                                          const warrant_run_options* options, warrant_report** out,
                                          warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    const warrant_run_options given = read_options(options);
    warrant::Diagnostics warnings;
    sim::ShardReport shard{
        run_campaign(require(model, "model")->model, sim::to_campaign(campaign), sim::to_obligations(given),
                     {.execution = to_execution(given.threads, given.progress, given.progress_context),
                      .backend = sim::to_backend(given.engine),
                      .shard = sim::to_shard(given),
                      .results = text_or_empty(given.results),
                      .checkpoint = text_or_empty(given.checkpoint)})
            .collect(warnings),
        given.shard_count > 0};
    return to_report(warrant::Result(std::move(shard), std::move(warnings)));
  });
}

warrant_status warrant_model_merge_campaign(const warrant_model* model, const char* campaign,
                                            const char* const* tallies, size_t tally_count,
                                            const warrant_run_options* options, warrant_report** out,
                                            warrant_error** error) {
  using namespace warrant::capi;
  return create(out, error, [&] {
    std::vector<warrant::Source> sources;
    for (std::string& text : to_strings(tallies, tally_count, "tallies")) {
      sources.emplace_back("<tally " + std::to_string(sources.size()) + ">", std::move(text));
    }
    return to_report(merge_campaign(require(model, "model")->model, sim::to_campaign(campaign),
                                    sim::to_obligations(read_options(options)), sources));
  });
}
