#include "project/campaign_job.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "project/campaign_store.hpp"
#include "project/evidence_store.hpp"
#include "project/loader.hpp"
#include "project/paths.hpp"
#include "project/run_case.hpp"

namespace warrant::detail {

namespace fs = std::filesystem;

CampaignJob::CampaignJob(const Case& one, const LoadedModel& model, Fingerprints& present,
                         std::optional<std::uint64_t> runs)
    : case_(one),
      model_(model),
      present_(present),
      checklist_(present.project(), one),
      campaign_(std::get<Campaign>(one.work)) {
  if (has_errors(one.problems)) throw Failure(one.problems);
  if (!model.model.ok()) throw Failure(model.model.diagnostics());
  if (runs) campaign_.runs = runs;

  const CaseRecord blank = blank_record(one, model, present);
  Hasher hasher;
  hasher.add(one.name).add(hash_of(campaign_));
  for (const EvidenceInput& input : blank.inputs) hasher.add(input.hash);
  for (const std::string& id : checklist_.ids()) hasher.add(id).add(present.input(meaning_input, id).hash);
  folder_ = fs::path("campaigns") / to_string(hasher.hash());
}

fs::path CampaignJob::file_of(Shard shard, std::string_view extension) const {
  return present_.project().artifacts / folder_ / fmt::format("{}-of-{}.{}", shard.index, shard.count, extension);
}

Result<CampaignRun> CampaignJob::run(CampaignOptions options) const {
  const FileLock one_at_a_time(file_of(options.shard, "lock"));
  options.checkpoint = file_of(options.shard, "checkpoint");
  Result<CampaignRun> run = run_campaign(model_.model.value(), campaign_, checklist_.obligations(), options);
  if (!run.has_value()) return run;
  if (options.shard.count > 1) update_file(file_of(options.shard, "tally"), run->tally);
  discard(options.checkpoint);
  return run;
}

Result<CampaignReport> CampaignJob::merge(std::span<const Source> tallies) const {
  return merge_campaign(model_.model.value(), campaign_, checklist_.obligations(), tallies);
}

std::vector<Source> CampaignJob::find_tallies(std::span<const fs::path> other_artifacts) const {
  std::vector<fs::path> folders{present_.project().artifacts};
  folders.insert(folders.end(), other_artifacts.begin(), other_artifacts.end());
  std::map<double, std::map<std::string, fs::path>> by_count;
  for (const fs::path& artifacts : folders) {
    for (const fs::path& file : files_matching(artifacts / folder_, "*-of-*.tally")) {
      const std::string shard = file.stem().string();
      if (const auto count = parse_number(shard.substr(shard.rfind('-') + 1))) by_count[*count].emplace(shard, file);
    }
  }
  if (by_count.empty()) {
    fail("no-shards", fmt::format("no shard of '{}' has finished with the inputs and runs that it has now", case_.name),
         {folders.front().string()}, "run each with --shard I/N, and give --merge the same --runs");
  }
  const auto fullest = std::ranges::max_element(
      by_count, {}, [](const auto& set) { return static_cast<double>(set.second.size()) / set.first; });
  std::vector<Source> tallies;
  for (const auto& [shard, file] : fullest->second) tallies.emplace_back(file.string(), read_text_file(file).value());
  return tallies;
}

void CampaignJob::keep_evidence(const CampaignReport& report, Diagnostics& diagnostics) const {
  const bool is_whole = report.runs == report.planned_runs;
  const bool is_as_declared = campaign_.runs == std::get<Campaign>(case_.work).runs;
  const CaseRecord record = campaign_record(case_, model_, present_, report);
  if (is_whole) store_campaign(present_.project(), {record, report, is_as_declared}, diagnostics);
  if (!is_run_by_verify(present_.project(), case_)) return;
  if (is_whole && is_as_declared) {
    update_evidence_store({&record, 1}, Precedence::replace, present_, diagnostics);
    return;
  }
  diagnostics.push_back({"not-evidence", "only the whole campaign, with its declared number of runs, is evidence",
                         case_.where, "", Severity::note});
}

Result<CampaignRun> with_job(const Project& project, const CampaignRequest& request,
                             const std::function<CampaignRun(const CampaignJob&, Diagnostics&)>& work) {
  return attempt<CampaignRun>([&] {
    const Case& one = find_case(project, CaseKind::campaign, request.name);
    protect_sources(project, request.options.results);
    Fingerprints present(project);
    const LoadedModel model = load_case_model(one, present);
    const CampaignJob job(one, model, present, request.runs);
    Diagnostics diagnostics = project.diagnostics;
    CampaignRun run = work(job, diagnostics);
    return Result<CampaignRun>(std::move(run), std::move(diagnostics));
  });
}

}  // namespace warrant::detail
