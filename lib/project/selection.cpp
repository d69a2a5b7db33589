#include "project/selection.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <warrant/links/diff.hpp>

#include "project/analyst.hpp"
#include "project/evidence_store.hpp"
#include "project/git.hpp"
#include "project/loader.hpp"
#include "project/run_case.hpp"

namespace warrant::detail {
namespace {

[[noreturn]] void fail_empty(const Project& project, std::string message, std::string hint = {}) {
  fail("empty-selection", std::move(message), {(project.folder / project_file_name).string()}, std::move(hint));
}

void keep_tagged(std::vector<Pick>& picks, const std::vector<std::string>& tags, const Project& project) {
  std::set<std::string> known;
  for (const Pick& pick : picks) known.insert(pick.one->tags.begin(), pick.one->tags.end());
  for (const std::string& tag : tags) {
    if (known.contains(tag)) continue;
    std::string hint = did_you_mean(tag, known);
    if (hint.empty() && !known.empty()) hint = "the tags are " + join(std::vector(known.begin(), known.end()));
    fail_empty(project, fmt::format("no case has the tag '{}'", tag), std::move(hint));
  }
  std::erase_if(picks, [&](const Pick& pick) {
    return std::ranges::find_first_of(pick.one->tags, tags) == pick.one->tags.end();
  });
}

std::set<const Case*> cases_named(const std::vector<std::string>& names, const Fingerprints& present) {
  const Project& project = present.project();
  std::set<const Case*> named;
  for (const std::string& name : names) {
    if (const Case* const exact = present.case_named(name)) {
      if (!is_run_by_verify(project, *exact)) {
        fail_empty(project, fmt::format("the campaign '{}' has no Verify link", name),
                   "run it with `warrant campaign`");
      }
      named.insert(exact);
      continue;
    }
    bool matched = false;
    for (const Case& one : project.cases) {
      if (!matches_wildcard(name, one.name)) continue;
      named.insert(&one);
      matched = true;
    }
    if (!matched) {
      fail_empty(project, fmt::format("no case has the name '{}'", name),
                 did_you_mean(name, project.cases, &Case::name));
    }
  }
  return named;
}

/// Throws Failure if git cannot give the revision, or the project does not load there.
void compare_with_revision(std::vector<Pick>& picks, const std::string& revision, ModelCache& models,
                           Fingerprints& present) {
  const Project& project = present.project();
  const auto is_outside = [](const EvidenceInput& input) {
    return input.name.starts_with(std::string(file_input) + "../");
  };
  std::vector<CaseRecord> blanks(picks.size());
  bool reaches_out = false;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Case& one = *picks[i].one;
    if (one.kind() == CaseKind::integrity) continue;
    blanks[i] = one.kind() == CaseKind::analysis ? blank_analysis(one, models, present)
                                                 : blank_record(one, models.of(one), present);
    reaches_out = reaches_out || std::ranges::any_of(blanks[i].inputs, is_outside);
    for (const Evidence& verdict : blanks[i].result.verdicts) {
      reaches_out = reaches_out || std::ranges::any_of(verdict.inputs, is_outside);
    }
  }
  const RevisionCopy copy(project.folder, revision, reaches_out);
  const Result<Project> then = load_project(copy.folder());
  if (!then.has_value()) {
    fail("unknown-changes", fmt::format("the project does not load as '{}' has it", revision),
         {project.folder.string()});
  }
  Fingerprints past(then.value());
  const bool same_graph = diff(*then->graph, *project.graph).empty();
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Case* const one = picks[i].one;
    std::vector<std::string>& because = picks[i].because;
    if (one->kind() != CaseKind::integrity) {
      because = differences(blanks[i], past);
    } else if (past.input(case_input, one->name).hash != one->hash) {
      because = {"its definition changed"};
    } else if (!same_graph) {
      because = {"items or links changed"};
    }
  }
}

/// Git cannot know of an edit that was run and then undone, or that was committed and never run.
void compare_with_evidence(std::vector<Pick>& picks, Fingerprints& present) {
  Diagnostics reported_later;
  const CaseRecords records = read_evidence_store(present.project().artifacts, present, reported_later);
  if (records.empty()) return;
  for (Pick& pick : picks) {
    const Case* const one = pick.one;
    std::vector<std::string>& because = pick.because;
    if (!because.empty() || one->kind() == CaseKind::integrity) continue;
    if (const auto stored = records.find(one->name); stored != records.end()) {
      for (const std::string& change : differences(stored->second, present))
        because.push_back(change + " since it ran");
    } else if (!verified_by(present.project(), one->name).empty()) {
      because = {"it has a Verify link and no evidence"};
    }
  }
}

void keep_changed(std::vector<Pick>& picks, const std::string& revision, ModelCache& models, Fingerprints& present,
                  Diagnostics& diagnostics) {
  const Result<> compared = attempt([&] { compare_with_revision(picks, revision, models, present); });
  if (!compared.ok()) {
    Diagnostic reason = compared.diagnostics().front();
    for (Pick& pick : picks) pick = {pick.one, {"cannot tell what changed: " + reason.message}, true};
    reason.severity = Severity::warning;
    reason.message += ", so every case is picked";
    diagnostics.push_back(std::move(reason));
    return;
  }
  compare_with_evidence(picks, present);
  std::erase_if(picks, [](const Pick& pick) { return pick.because.empty(); });
}

}  // namespace

ModelCache::ModelCache(Fingerprints& present) : present_(present) {
  for (const Case& one : present.project().cases) slots_.try_emplace({one.model.text, one.component});
}

const LoadedModel& ModelCache::of(const Case& one) {
  Slot& slot = slots_.at({one.model.text, one.component});
  const std::scoped_lock lock(slot.mutex);  // Not call_once, through which an exception may not get.
  if (!slot.model) slot.model = load_case_model(one, present_);
  return *slot.model;
}

std::vector<Pick> pick_cases(const Selection& selection, ModelCache& models, Fingerprints& present,
                             Diagnostics& diagnostics) {
  const Project& project = present.project();
  const Shard shard = selection.shard;
  if (shard.index == 0 || shard.index > shard.count) fail("usage", "a shard's index runs from 1 to the count");
  std::vector<Pick> picks;
  for (const Case& one : project.cases) {
    if (is_run_by_verify(project, one)) picks.push_back({&one});
  }
  if (picks.empty() && project.outside.empty() && project.missing_results.empty()) {
    fail_empty(project, "the project has no cases");
  }
  if (!selection.tags.empty()) keep_tagged(picks, selection.tags, project);
  if (!selection.names.empty()) {
    const std::set<const Case*> named = cases_named(selection.names, present);
    std::erase_if(picks, [&](const Pick& pick) { return !named.contains(pick.one); });
    if (picks.empty()) fail_empty(project, "no case meets the whole selection");
  }
  // Shards come before changes, so that they agree on who has which case whatever evidence each has.
  std::vector<Pick> share;
  for (std::size_t i = shard.index - 1; i < picks.size(); i += shard.count) share.push_back(picks[i]);
  if (selection.changed_since) {
    const std::string& revision = *selection.changed_since;
    keep_changed(share, revision.empty() ? "HEAD" : revision, models, present, diagnostics);
  }
  return share;
}

}  // namespace warrant::detail
