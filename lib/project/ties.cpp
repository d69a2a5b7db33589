#include "project/ties.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include <warrant/project/record.hpp>
#include <warrant/support/files.hpp>

#include "project/history.hpp"
#include "project/known_links.hpp"
#include "project/loader.hpp"
#include "project/record_file.hpp"

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ties_format = "warrant results";

using TiesByDigest = std::map<ContentHash, Tie>;

std::string tie_line(const OutsideResults& results, const Tie& tie) {
  return record_line([&](JsonWriter& json) {
    json.field("results", results.name).field("digest", to_string(results.digest));
    if (!tie.by.empty()) json.field("renewed_by", tie.by).field("reason", tie.reason);
    json.key("rested_on").object([&] {
      for (const auto& [input, hash] : std::map(tie.inputs.begin(), tie.inputs.end()))
        json.field(input, to_string(hash));
    });
  });
}

/// Where a merge has left two lines that disagree on an input, neither is trusted.
TiesByDigest read_ties(const fs::path& file) {
  TiesByDigest ties;
  if (!path_exists(file)) return ties;
  read_record_lines(read_text_file(file).value(), file, ties_format, [&](const Json& json) {
    Tie& tie = ties[read_hash(json.at("digest"))];
    tie.by = optional_text(json, "renewed_by");
    tie.reason = optional_text(json, "reason");
    for (const Json& input : json.at("rested_on").members()) {
      ContentHash& hash = tie.inputs.try_emplace(input.key(), read_hash(input)).first->second;
      if (hash != read_hash(input)) hash = hash_of("disputed");
    }
  });
  return ties;
}

/// Takes from `known` the hashes of the inputs that `tie` names, and returns how many it lacks.
std::size_t overlay(Tie& tie, const Tie& known) {
  std::size_t lacking = 0;
  for (auto& [input, hash] : tie.inputs) {
    const auto found = known.inputs.find(input);
    if (found != known.inputs.end()) {
      hash = found->second;
    } else {
      ++lacking;
    }
  }
  return lacking;
}

/// A requirement that is new to results whose old requirement is gone may be that one, renamed. Unless it has the old
/// text, the results were not reached with it.
void distrust_renamed(Tie& tie, const Tie& known, const LinkGraph& graph) {
  std::set<ContentHash> vanished;
  for (const auto& [input, hash] : known.inputs) {
    if (input.starts_with(wording_input) && !graph.find(input.substr(wording_input.size()))) vanished.insert(hash);
  }
  if (vanished.empty()) return;
  for (auto& [input, hash] : tie.inputs) {
    if (input.starts_with(wording_input) && !known.inputs.contains(input) && !vanished.contains(hash))
      hash = hash_of("unknown");
  }
}

void complete_tie(const Project& project, const OutsideResults& results, const Tie& recorded, Tie& tie,
                  History& history, Diagnostics& diagnostics) {
  const fs::path file = project.artifacts / "seen" / (to_string(results.digest) + ".results");
  Tie known = std::move(read_ties(file)[results.digest]);
  for (const auto& [input, hash] : recorded.inputs) known.inputs[input] = hash;
  if (overlay(tie, known) == 0) return;
  distrust_renamed(tie, known, *project.graph);
  const History::Origin origin = known.inputs.empty() ? history.origin_of(results) : History::Origin{};
  if (origin.is_cut_off) {
    for (auto& [input, hash] : tie.inputs) hash = hash_of("unknown");
    diagnostics.push_back(
        {"shallow-clone",
         fmt::format("this clone is too shallow to tell which text '{}' was reached with", results.name),
         Location{(project.folder / project_file_name).string()},
         "it counts as stale; run `warrant record` in a full clone, and commit what that writes", Severity::warning});
    return;
  }
  for (auto& [input, hash] : tie.inputs) {
    const ContentHash then = origin.project != nullptr ? origin.project->of(input) : ContentHash{};
    if (then != ContentHash{}) hash = then;
    known.inputs.emplace(input, hash);
  }
  keep_first_sight(diagnostics, [&] { write_file(file, format_line(ties_format) + tie_line(results, known)).value(); });
}

}  // namespace

Tie tie_now(const OutsideResults& results, Fingerprints& present) {
  Tie tie;
  tie.inputs.reserve(results.outcomes.size());
  const auto add = [&](std::string_view prefix, std::string_view subject) {
    EvidenceInput input = present.input(prefix, subject);
    tie.inputs.emplace(std::move(input.name), input.hash);
  };
  for (const Evidence& outcome : results.outcomes) {
    for (const std::string& id : verified_by(present.project(), outcome.source)) {
      add(wording_input, id);
      if (present.project().formal.contains(id)) add(meaning_input, id);
    }
  }
  for (const std::string& path : results.inputs) add(file_input, path);
  return tie;
}

std::vector<Tie> find_ties(Fingerprints& present, Diagnostics& diagnostics) {
  const Project& project = present.project();
  TiesByDigest recorded = read_ties(project.folder / result_record_name);
  History history(project);
  std::vector<Tie> ties;
  ties.reserve(project.outside.size());
  for (const OutsideResults& results : project.outside) {
    const Tie& in_project = recorded[results.digest];
    Tie& tie = ties.emplace_back(tie_now(results, present));
    tie.by = in_project.by;
    tie.reason = in_project.reason;
    tie.is_in_project = overlay(tie, in_project) == 0;
    if (!tie.is_in_project) complete_tie(project, results, in_project, tie, history, diagnostics);
    // Inputs that are not linked today stay, so that removing a link and adding it again renews nothing.
    tie.inputs.insert(in_project.inputs.begin(), in_project.inputs.end());
  }
  return ties;
}

void record_ties(const Project& project, const std::vector<Tie>& ties) {
  const fs::path file = project.folder / result_record_name;
  if (ties.empty() && !path_exists(file)) return;
  std::string text = format_line(ties_format);
  // Git merges changes to lines that an empty one keeps apart.
  for (std::size_t i = 0; i < ties.size(); ++i) text += '\n' + tie_line(project.outside[i], ties[i]);
  update_file(file, text);
}

}  // namespace warrant::detail
