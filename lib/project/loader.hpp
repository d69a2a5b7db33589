#pragma once
#include <string>
#include <vector>

#include <warrant/logic/sentence.hpp>
#include <warrant/project/project.hpp>
#include <warrant/support/json.hpp>

#include "project/paths.hpp"

namespace warrant::detail {

/// A project on its way in. The functions below each read some keys of warrant.json, in this order, and throw Failure.
struct Loader {
  const Json& root;
  Project& project;
  LinkGraph& graph;
  bool with_results = true;

  std::vector<Document> documents;
  std::vector<Item> mentioned;  ///< Items that sources name at the start of a link, which something else may define.
  NameMap<Location> formal_places;  ///< Where formal text starts, if that is known better than its item's place.

  /// Adds the item of kind `test` that evidence comes from, or completes the one that a source has declared.
  void declare_test(Item item);

  /// Adds a link from `from` to each id under `key`, if `owner` has that key.
  void add_links(LinkType type, const std::string& from, const Json& owner, std::string_view key);

  /// One of the project's variants, or all_variants.
  [[nodiscard]] const std::string& variant(const Json& name) const;

  /// The variants under the key "variant" of something that gives evidence, which must have it if there are variants.
  /// One empty name if there are none.
  [[nodiscard]] std::vector<std::string> served_variants(const Json& owner) const;

  [[nodiscard]] Failure unstated_variant(Location where) const;
};

void read_sources(Loader& loader);          ///< "sources"
void read_items(Loader& loader);            ///< "requirements", "items", "links", "justifications"
void read_formal_text(Loader& loader);      ///< The documents, and the formal text of the items.
void read_cases(Loader& loader);            ///< "suites", "cases", "campaigns", "trade", "traceability"
void read_outside_results(Loader& loader);  ///< "reviews", "results"

/// Sets Project::trade, and gives the cases of the analysis tier with their links. It needs the simulation cases.
[[nodiscard]] std::vector<Case> read_trade(Loader& loader);

/// A member of "baselines".
[[nodiscard]] Baseline read_baseline(const Json& json);

/// One empty name if the project has no variants.
[[nodiscard]] std::vector<std::string> variants_or_unnamed(const Project& project);

/// Finds the cases that check nothing or whose evidence would serve no variant, now that all links are known.
void check_cases(Loader& loader);

/// From the path of the folder or of its warrant.json.
[[nodiscard]] std::filesystem::path project_folder(const std::filesystem::path& path);

/// As the public load_project. Without results, it reads no file of them and knows no test that only they name.
[[nodiscard]] Project load(const std::filesystem::path& path, bool with_results,
                           const std::filesystem::path& artifacts = {});

/// The files that the "path" of an entry names, or the entry itself if it is a string. A pattern that matches no file
/// stays as it is.
[[nodiscard]] std::vector<std::filesystem::path> paths_of(const Project& project, const Json& entry);

/// Throws Failure if writing `file` would replace one of the project's own files.
void protect_sources(const Project& project, const std::filesystem::path& file);

/// Leaves out what changes when a file is only checked out, saved again or indented: white space and a byte-order mark.
[[nodiscard]] ContentHash digest_of_results(std::string bytes);

/// A value that is a list, or else a list of that one value.
[[nodiscard]] std::span<const Json> one_or_more(const Json& value);

/// A string that is more than white space.
[[nodiscard]] const std::string& nonblank(const Json& value);

/// The string under `key`; empty if there is none.
[[nodiscard]] std::string optional_text(const Json& owner, std::string_view key);

/// Reports a requirement that was meant to be formal but reads as prose, and marks it Mistaken.
void refuse_prose(Requirement& requirement, Diagnostics& diagnostics);

inline void append(Diagnostics& to, const Diagnostics& more) { to.insert(to.end(), more.begin(), more.end()); }

}  // namespace warrant::detail
