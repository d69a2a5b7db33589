#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <warrant/sim/run_campaign.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/version.hpp>

#include "sim/campaign_runner.hpp"
#include "sim/campaign_summary.hpp"
#include "sim/checkpoint.hpp"
#include "sim/model_log.hpp"
#include "sim/obligations.hpp"
#include "sim/results_file.hpp"

namespace warrant {
namespace {

/// The first scenario of shard `index`, counted from 0; `count` gives the end of the last.
std::uint64_t shard_start(std::uint64_t runs, std::uint64_t index, std::uint64_t count) {
  return runs / count * index + std::min(index, runs % count);
}

std::uint64_t shard_size(std::uint64_t runs, Shard shard) {
  return shard_start(runs, shard.index, shard.count) - shard_start(runs, shard.index - 1, shard.count);
}

/// The requirements as they were lowered: their texts alone would miss a changed constant or assumption.
ContentHash hash_of_watches(const CampaignInputs& inputs, const RunPlan& plan) {
  Hasher hasher;
  for (const std::size_t index : inputs.obligations.requirements) {
    const Requirement& requirement = inputs.obligations.specification->requirements[index];
    hasher.add(requirement.id).add(requirement.text);
  }
  for (std::uint32_t index = 0; index < plan.system.graph.size(); ++index) {
    const Node& node = plan.system.graph[Expr{index}];
    hasher.add(node.value)
        .add(ContentHash{(std::uint64_t{node.slots[0].index} << 32U) | node.slots[1].index,
                         (std::uint64_t{node.slots[2].index} << 32U) | static_cast<std::uint64_t>(node.op)});
  }
  return hasher.hash();
}

Checkpoint blank_checkpoint(const CampaignInputs& inputs, const RunPlan& plan, const CampaignOptions& options) {
  const ContentHash hash = Hasher()
                               .add(version())
                               .add(inputs.model.hash())
                               .add(hash_of(inputs.campaign))
                               .add(hash_of_watches(inputs, plan))
                               .hash();
  return {hash, options.shard, options.results.string(), 0,
          Tally(inputs.space, inputs.obligations.requirements.size())};
}

/// A checkpoint only saves time, so one that does not fit is not an error: the run starts anew.
Checkpoint resume(Checkpoint blank, const CampaignOptions& options) {
  if (options.checkpoint.empty()) return blank;
  const auto read = attempt<std::optional<Checkpoint>>([&] {
    return parse_checkpoint(Source(options.checkpoint.string(), read_text_file(options.checkpoint).value()), blank);
  });
  if (!read.has_value() || !read.value()) return blank;
  const Checkpoint& saved = *read.value();
  const bool fits = saved.shard.index == blank.shard.index && saved.shard.count == blank.shard.count &&
                    saved.results == blank.results &&
                    (options.results.empty() || ResultsFile::can_resume(options.results, saved.result_bytes));
  return fits ? saved : blank;
}

Result<CampaignRun> run_shard(const CampaignInputs& inputs, const CampaignOptions& options) {
  using Clock = std::chrono::steady_clock;
  const ScenarioSpace& space = inputs.space;
  const std::uint64_t first = shard_start(space.runs, options.shard.index - 1, options.shard.count);
  const std::uint64_t total = shard_size(space.runs, options.shard);
  CampaignRunner runner(inputs.model, space, inputs.campaign.detection, inputs.obligations, options, total);
  for (std::size_t i = 0; i < space.shared.variables.size(); ++i) require_used(runner.plan().rig, space.shared, i);
  check_queries(inputs);

  std::optional<FileLock> lock;
  if (!options.checkpoint.empty()) lock.emplace(options.checkpoint.string() + ".lock");
  Checkpoint progress = resume(blank_checkpoint(inputs, runner.plan(), options), options);
  const std::uint64_t resumed = progress.tally.runs;
  std::optional<ResultsFile> file;
  if (!options.results.empty()) file.emplace(options.results, progress.result_bytes, space, inputs.obligations);
  const auto save = [&] {
    if (file) progress.result_bytes = file->flush();
    if (!options.checkpoint.empty()) write_file(options.checkpoint, to_text(progress)).value();
  };

  std::vector<Scenario> scenarios;
  std::vector<ScenarioResult> results;
  ModelLog log(runner.plan().rig);
  for (auto saved_at = Clock::now(); progress.tally.runs < total;) {
    // Batches of equal size, so that the last is not too small to fill the threads.
    const std::uint64_t done = progress.tally.runs;
    const std::uint64_t batches = (total - done - 1) / runner.batch_size() + 1;
    scenarios.resize((total - done + batches - 1) / batches);
    results.resize(scenarios.size());
    for (std::size_t i = 0; i < scenarios.size(); ++i) space.make(first + done + i, scenarios[i]);
    try {
      runner.run(scenarios, results, [&](std::size_t more) { options.execution.report(done + more, total); });
    } catch (const Failure&) {
      if (done > resumed) save();
      throw;
    }
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
      progress.tally.add(space, runner.plan(), scenarios[i], results[i]);
      if (file) file->add(runner.plan(), scenarios[i], results[i]);
      log.add(scenarios[i], results[i]);
    }
    if (progress.tally.runs == total || Clock::now() - saved_at < std::chrono::milliseconds(500)) continue;
    save();
    saved_at = Clock::now();
  }
  save();
  CampaignRun run{summarise(inputs, progress.tally, options), to_text(progress), resumed};
  if (runner.backend() != Backend::automatic) run.report.engine = name_of(runner.backend());
  if (file) file->finish();
  return {std::move(run), std::move(log).take()};
}

Tally merge_tallies(const Checkpoint& blank, std::uint64_t runs, std::span<const Source> texts) {
  Tally merged = blank.tally;
  std::set<std::uint32_t> seen;
  std::uint32_t count = 0;
  for (const Source& text : texts) {
    const auto refuse = [&](std::string message) { fail("bad-shard", std::move(message), {text.name()}); };
    const std::optional<Checkpoint> part = parse_checkpoint(text, blank);
    if (!part) refuse("this tally is of another campaign, or of other inputs or another number of runs");
    const Shard shard = part->shard;
    if (count != 0 && shard.count != count)
      refuse(fmt::format("this is one of {} shards, but the first is one of {}", shard.count, count));
    if (!seen.insert(shard.index).second) refuse(fmt::format("shard {}/{} is given twice", shard.index, shard.count));
    if (part->tally.runs != shard_size(runs, shard))
      refuse(fmt::format("shard {}/{} is not finished", shard.index, shard.count));
    count = shard.count;
    merged.merge(part->tally);
  }
  if (texts.empty()) fail("bad-shard", "there are no shards to merge");
  for (std::uint32_t index = 1; index <= count; ++index) {
    if (!seen.contains(index)) fail("bad-shard", fmt::format("shard {}/{} is missing", index, count));
  }
  return merged;
}

}  // namespace

Result<CampaignRun> run_campaign(const Model& model, const Campaign& campaign, const Obligations& obligations,
                                 const CampaignOptions& options) {
  return attempt<CampaignRun>([&] {
    if (options.shard.index == 0 || options.shard.index > options.shard.count)
      fail("bad-shard", "shards are numbered from 1 to their count");
    return run_shard({model, campaign, obligations, ScenarioSpace(model, campaign)}, options);
  });
}

Result<CampaignReport> merge_campaign(const Model& model, const Campaign& campaign, const Obligations& obligations,
                                      std::span<const Source> tallies) {
  return attempt<CampaignReport>([&] {
    const ScenarioSpace space(model, campaign);
    const CampaignInputs inputs{model, campaign, obligations, space};
    const CampaignOptions options;
    const CampaignRunner runner(model, space, campaign.detection, obligations, options, 0);
    return summarise(inputs, merge_tallies(blank_checkpoint(inputs, runner.plan(), options), space.runs, tallies),
                     options);
  });
}

void write_fields(JsonWriter& json, const CampaignRun& run) {
  write_fields(json, run.report);
  json.field("resumed", run.resumed);
}

}  // namespace warrant
