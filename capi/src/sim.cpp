#include "sim.hpp"

#include <cmath>

#include <warrant/sim/batch.hpp>
#include <warrant/sim/run_campaign.hpp>

#include "barrier.hpp"
#include "monitor.hpp"
#include "trace.hpp"

struct warrant_run {
  /// Throws Failure if the result has no value.
  warrant_run(warrant::Result<warrant::Run> simulated, const warrant_specification* requirements)
      : run(std::move(simulated)), trace(std::move(run->trace)) {
    if (requirements != nullptr) findings.emplace(*requirements, warrant::Result(run->findings));
  }

  warrant::Result<warrant::Run> run;
  warrant_trace trace;
  std::optional<warrant_findings> findings;
};

struct warrant_batch {
  warrant::Result<warrant::Batch> batch;  ///< It has a value.
};

namespace warrant::capi {
namespace {

struct ShardReport {
  CampaignRun run;
  bool has_tally;
};

void write_fields(JsonWriter& json, const ShardReport& shard) {
  write_fields(json, shard.run);
  if (shard.has_tally) json.field("tally", shard.run.tally);
}

Judgement judge(const ShardReport& shard) { return judge(shard.run); }

/// The arguments that every way to run a model has, checked and converted.
struct RunArguments {
  RunArguments(const warrant_model* handle, const warrant_run_options* options)
      : model(require(handle, "model")->model.value()),
        given(read_options(options)),
        execution(to_execution(given.threads, given.progress, given.progress_context)),
        backend(to_backend(given.engine)),
        shard(to_shard(given.shard_index, given.shard_count)),
        record(to_strings(given.record, given.record_count, "record")) {
    for (const warrant_input_table& table : require(given.tables, given.table_count, "tables")) {
      require_unreserved(table);
      Trace trace = to_trace(to_typed_trace(table.columns, table.column_count, table.rows)).value();
      with_tables.tables.push_back({"<table " + std::to_string(with_tables.tables.size()) + ">",
                                    std::make_shared<const Trace>(std::move(trace)), table.interpolate != 0});
    }
    if (given.requirements == nullptr) return;
    const warrant_specification& chosen = given.requirements->flawless();
    obligations = all_obligations(chosen.specification(), given.tolerance);
    std::erase_if(obligations.requirements,
                  [&](std::size_t index) { return !std::ranges::binary_search(chosen.selection(), index); });
  }

  [[nodiscard]] Experiment experiment(const char* text) const {
    const Json object = parse_argument(text, "experiment");
    object.allow_only({}, experiment_keys);
    return read_experiment(object, {}, with_tables).value();
  }

  [[nodiscard]] Campaign campaign(const char* text) const {
    const Json object = parse_argument(text, "campaign");
    object.allow_only({}, campaign_keys);
    return read_campaign(object, {}, with_tables).value();
  }

  [[nodiscard]] CampaignOptions campaign_options() const {
    return {.execution = execution,
            .backend = backend,
            .fork = given.no_fork == 0,
            .shard = shard,
            .results = path_or_empty(given.results),
            .checkpoint = path_or_empty(given.checkpoint)};
  }

  const Model& model;
  warrant_run_options given;
  Execution execution;
  Backend backend;
  Shard shard;
  std::vector<std::string> record;
  Experiment with_tables;
  Obligations obligations;
};

void pass_to_recorder(const warrant_run_options& options, const TraceView& piece) {
  std::vector<std::string> names;  // To end them in NUL.
  std::vector<warrant_column> columns;
  names.reserve(piece.columns.size());
  columns.reserve(piece.columns.size());
  for (const auto& [name, values] : piece.columns) columns.push_back({names.emplace_back(name).c_str(), values});
  if (!lets_go_on(options.recorder, options.recorder_context, columns.data(), columns.size(), piece.steps)) {
    fail("cancelled", "the recorder cancelled the run");
  }
}

warrant_run run_once(const RunArguments& call, const Experiment& experiment) {
  RunOptions options{.record = call.record,
                     .record_interface = call.given.record_interface != 0,
                     .backend = call.backend,
                     .execution = call.execution};
  if (call.given.recorder != nullptr)
    options.on_record = [&](const TraceView& piece) { pass_to_recorder(call.given, piece); };
  return {simulate(call.model, experiment, call.obligations, options), call.given.requirements};
}

const Batch::OfRequirement& requirement_in(const warrant_batch* batch, const char* id) {
  return find_named(require(batch, "batch")->batch->requirements, &Batch::OfRequirement::id, id, "checked requirement");
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_model_simulate(const warrant_model* model, const char* experiment,
                                      const warrant_run_options* options, warrant_run** out, warrant_error** error) {
  return create(out, error, [&] {
    const RunArguments call(model, options);
    return run_once(call, call.experiment(experiment));
  });
}

warrant_status warrant_model_replay(const warrant_model* model, const char* campaign, uint64_t scenario,
                                    const warrant_run_options* options, warrant_run** out, warrant_error** error) {
  return create(out, error, [&] {
    const RunArguments call(model, options);
    return run_once(call, scenario_of(call.model, call.campaign(campaign), scenario).value());
  });
}

void warrant_run_free(warrant_run* run) { delete run; }

uint64_t warrant_run_steps(const warrant_run* run) { return run != nullptr ? run->run->steps : 0; }

const warrant_trace* warrant_run_trace(const warrant_run* run) { return run != nullptr ? &run->trace : nullptr; }

const warrant_findings* warrant_run_findings(const warrant_run* run) {
  return run != nullptr && run->findings ? &*run->findings : nullptr;
}

warrant_status warrant_run_measure(const warrant_run* run, const char* name, double* out, warrant_error** error) {
  return give(out, error, [&] {
    return find_named(require(run, "run")->run->measures, &Measure::name, name, "measure").value.value_or(NAN);
  });
}

warrant_status warrant_run_verdict(const warrant_run* run, const char* id, warrant_verdict* out,
                                   warrant_error** error) {
  return give(out, error, [&] {
    const Run& done = require(run, "run")->run.value();
    return static_cast<warrant_verdict>(
        done.verdict(find_named(done.requirement_ids, std::identity(), id, "checked requirement")));
  });
}

warrant_status warrant_run_report(const warrant_run* run, warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    warrant_report report = to_report(require(run, "run")->run);
    if (run->findings) report.judgement = std::max(report.judgement, judge(run->findings->report.value()));
    return report;
  });
}

warrant_status warrant_model_run_batch(const warrant_model* model, const char* experiment,
                                       const warrant_column* columns, size_t column_count, size_t scenarios,
                                       const warrant_run_options* options, warrant_batch** out, warrant_error** error) {
  return create(out, error, [&] {
    const RunArguments call(model, options);
    return with_value(run_batch(call.model, call.experiment(experiment),
                                to_typed_trace(columns, column_count, scenarios), call.obligations,
                                {call.execution, call.backend, call.given.no_fork == 0}));
  });
}

void warrant_batch_free(warrant_batch* batch) { delete batch; }

size_t warrant_batch_scenarios(const warrant_batch* batch) {
  return batch != nullptr ? batch->batch->errors.size() : 0;
}

const uint8_t* warrant_batch_errors(const warrant_batch* batch) {
  return batch != nullptr ? batch->batch->errors.data() : nullptr;
}

warrant_status warrant_batch_verdicts(const warrant_batch* batch, const char* id, const warrant_verdict** out,
                                      warrant_error** error) {
  static_assert(std::is_same_v<std::underlying_type_t<Verdict>, warrant_verdict>);
  return give(out, error,
              [&] { return reinterpret_cast<const warrant_verdict*>(requirement_in(batch, id).verdicts.data()); });
}

warrant_status warrant_batch_failure_times(const warrant_batch* batch, const char* id, const double** out,
                                           warrant_error** error) {
  return give(out, error, [&] { return requirement_in(batch, id).failure_times.data(); });
}

warrant_status warrant_batch_measure(const warrant_batch* batch, const char* name, const double** out,
                                     warrant_error** error) {
  return give(out, error, [&] {
    return find_named(require(batch, "batch")->batch->measures.columns, &Trace::Column::name, name, "measure")
        .values.data();
  });
}

warrant_status warrant_batch_report(const warrant_batch* batch, warrant_report** out, warrant_error** error) {
  return create(out, error, [&] { return to_report(require(batch, "batch")->batch); });
}

warrant_status warrant_model_run_campaign(const warrant_model* model, const char* campaign,
                                          const warrant_run_options* options, warrant_report** out,
                                          warrant_error** error) {
  return answer(out, error, [&] {
    const RunArguments call(model, options);
    Diagnostics warnings;
    ShardReport shard{
        run_campaign(call.model, call.campaign(campaign), call.obligations, call.campaign_options()).collect(warnings),
        call.given.shard_count > 0};
    return Result(std::move(shard), std::move(warnings));
  });
}

warrant_status warrant_model_merge_campaign(const warrant_model* model, const char* campaign,
                                            const char* const* tallies, size_t tally_count,
                                            const warrant_run_options* options, warrant_report** out,
                                            warrant_error** error) {
  return answer(out, error, [&] {
    const RunArguments call(model, options);
    std::vector<Source> sources;
    for (std::string& text : to_strings(tallies, tally_count, "tallies")) {
      sources.emplace_back("<tally " + std::to_string(sources.size()) + ">", std::move(text));
    }
    return merge_campaign(call.model, call.campaign(campaign), call.obligations, sources);
  });
}
