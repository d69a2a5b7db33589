#include "project/known_links.hpp"

#include <algorithm>
#include <utility>

#include <warrant/project/record.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/version.hpp>

#include "project/paths.hpp"
#include "project/record_file.hpp"

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

/// A ledger as it is on disk, where it may be absent.
struct LedgerFile {
  explicit LedgerFile(fs::path where) : path(std::move(where)) {
    if (path_exists(path)) hash = hash_of(text.emplace(read_text_file(path).value()));
  }

  /// Gives up the text.
  LinkLedger parse() {
    const std::optional<std::string> taken = std::exchange(text, std::nullopt);
    return taken ? LinkLedger::parse(*taken, path.string()).flawless() : LinkLedger();
  }

  fs::path path;
  std::optional<std::string> text;
  ContentHash hash;
};

struct LedgerFiles {
  explicit LedgerFiles(const Project& project)
      : recorded(project.folder / link_record_name), seen(project.artifacts / "seen" / "links") {}

  LedgerFile recorded;
  LedgerFile seen;
};

/// Leaves in `files.seen` the hash of a text that gives the ledger which it returns.
KnownLinks combine_ledgers(const Project& project, LedgerFiles& files, Diagnostics& diagnostics) {
  const bool all_are_new = !files.recorded.text && !files.seen.text;
  KnownLinks known{.ledger = files.recorded.parse(), .all_are_new = all_are_new};
  known.not_in_project = known.ledger.adopt(files.seen.parse());
  const std::size_t new_links = known.ledger.record_new_links(*project.graph, project.suspect_policy);
  known.not_in_project += new_links;
  if (new_links == 0) return known;
  std::string text = known.ledger.text();
  const ContentHash as_read = std::exchange(files.seen.hash, hash_of(text));
  keep_first_sight(diagnostics, [&] {
    const FileLock lock(files.seen.path.parent_path() / ".lock");
    if (LedgerFile meanwhile(files.seen.path); meanwhile.hash != as_read) {
      LinkLedger both = meanwhile.parse();
      both.adopt(known.ledger);
      text = both.text();
    }
    write_file(files.seen.path, text).value();
  });
  return known;
}

/// Changes with all of a graph and a policy that decides which links are new or suspect.
ContentHash watched_state(const LinkGraph& graph, const SuspectPolicy& policy) {
  Hasher hasher;
  hasher.add(version());
  std::vector<std::string> attributes;
  for (const std::string& field : policy.fields) {
    hasher.add(field);
    if (field != "title" && field != "text" && field != "formal") attributes.push_back(field);
  }
  constexpr std::size_t block_bytes = 1U << 15U;
  std::string block;
  const auto add_number = [&](std::uint64_t number) {
    block.append(reinterpret_cast<const char*>(&number), sizeof number);
  };
  const auto add_text = [&](std::string_view text) {
    add_number(text.size());
    block += text;
  };
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    add_number(graph.exists(item) ? 1 + static_cast<std::uint64_t>(graph.kind(item)) : 0);
    for (const std::string_view text : {graph.id(item), graph.title(item), graph.text(item), graph.formal(item)})
      add_text(text);
    for (const std::string& name : attributes) add_text(graph.attribute(item, name));
    if (block.size() < block_bytes) continue;
    hasher.add(block);
    block.clear();
  }
  LinkTypes all_types = stated_links;
  all_types.add(LinkType::nest);
  for (const LinkEdge link : graph.links(all_types)) {
    add_number(std::uint64_t{link.from} << 32U | link.to);
    block.append({static_cast<char>(link.type), static_cast<char>(policy.types.contains(link.type))});
  }
  return hasher.add(block).hash();
}

/// Reading a large ledger takes a quarter of a `status`. So the artifacts remember the last state of the graph and
/// of both ledgers in which no link was suspect, and in that state the ledgers are only hashed.
class SoundState {
 public:
  SoundState(const Project& project, const LedgerFiles& files)
      : file_(project.artifacts / "seen" / "links-sound"),
        files_(files),
        graph_(watched_state(*project.graph, project.suspect_policy)) {}

  /// KnownLinks::not_in_project, if the state is the remembered one.
  [[nodiscard]] std::optional<std::size_t> recall() const {
    std::optional<std::size_t> not_in_project;
    (void)attempt([&] {
      read_record_lines(read_text_file(file_).value(), file_, format, [&](const Json& json) {
        if (read_hash(json.at("state")) == hash()) not_in_project = json.at("not_in_project").whole_number();
      });
    });
    return not_in_project;
  }

  void remember(std::size_t not_in_project) const {
    (void)write_file(file_, format_line(format) + record_line([&](JsonWriter& json) {
                              json.field("state", to_string(hash())).field("not_in_project", not_in_project);
                            }));
  }

 private:
  static constexpr std::string_view format = "warrant sound links";

  [[nodiscard]] ContentHash hash() const {
    return Hasher().add(graph_).add(files_.recorded.hash).add(files_.seen.hash).hash();
  }

  fs::path file_;
  const LedgerFiles& files_;
  ContentHash graph_;
};

/// In a small graph a write costs more than it saves. Some links are suspect until a record clears them.
bool repays_remembering(const Project& project) {
  constexpr std::size_t least_links = 10'000;
  const LinkGraph& graph = *project.graph;
  return graph.link_index_count() >= least_links && !project.suspect_policy.review_new_links &&
         std::ranges::count(graph.links_with_attribute(outdated_attribute), true) == 0;
}

}  // namespace

void keep_first_sight(Diagnostics& diagnostics, const std::function<void()>& write) {
  warn_of(attempt(write), "later edits to what is new here will go unnoticed; name a folder with --artifacts",
          diagnostics);
}

KnownLinks find_known_links(const Project& project, Diagnostics& diagnostics) {
  LedgerFiles files(project);
  return combine_ledgers(project, files, diagnostics);
}

std::size_t watch_links(StatusEngine& engine, const Project& project, Diagnostics& diagnostics) {
  LedgerFiles files(project);
  std::optional<SoundState> sound;
  if (repays_remembering(project)) {
    if (const auto not_in_project = sound.emplace(project, files).recall()) return *not_in_project;
  }
  KnownLinks known = combine_ledgers(project, files, diagnostics);
  if (sound && (known.all_are_new || known.ledger.suspects(*project.graph, project.suspect_policy).empty())) {
    sound->remember(known.not_in_project);
  } else {
    engine.set_ledger(std::move(known.ledger), project.suspect_policy);
  }
  return known.not_in_project;
}

}  // namespace warrant::detail
