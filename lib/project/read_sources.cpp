#include <warrant/interchange/import.hpp>

#include "project/loader.hpp"

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

/// Files that are imported together, so that links between them resolve.
struct SourceGroup {
  std::vector<fs::path> paths;
  Mapping mapping;
  std::string set;
  std::string variant;
};

bool is_formal_document(const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  return extension == ".fretish" || extension == ".mtl" || extension == ".json";
}

void import_group(Loader& loader, SourceGroup group) {
  if (group.paths.empty()) return;
  group.mapping.root = loader.project.folder;
  LinkGraph& graph = loader.graph;
  const auto placed = [&](Item item) {
    if (!group.set.empty()) item.set = group.set;
    if (!group.variant.empty()) item.variant = group.variant;
    return item;
  };
  const bool as_they_are = group.set.empty() && group.variant.empty();
  const ImportSink sink{[&](const Item& item) { (as_they_are ? graph.add(item) : graph.add(placed(item))).value(); },
                        [&](const Link& link) { graph.add(link).value(); }};
  Imported imported = import_files(group.paths, group.mapping, sink).collect(loader.project.diagnostics);
  if (!imported.results.empty()) {
    fail("misplaced-results", "these are test results, not requirements or links", imported.results.front().where,
         R"(list the file under "results" in warrant.json, not under "sources")");
  }
  loader.project.sources.insert(loader.project.sources.end(), imported.files.begin(), imported.files.end());
  for (Item& item : imported.mentioned) loader.mentioned.push_back(placed(std::move(item)));
}

void add_paths(Loader& loader, const Json& entry, SourceGroup& group) {
  for (fs::path& path : paths_of(loader.project, entry)) {
    if (!path_exists(path)) entry.fail("file", "there is no file or folder at " + path.string());
    if (!is_formal_document(path)) {
      group.paths.push_back(std::move(path));
      continue;
    }
    if (entry.is(Json::Kind::object) && entry.members().size() > 1) {
      entry.fail("unknown-key", "a .fretish file, an .mtl file or a FRET export takes no settings");
    }
    loader.project.sources.push_back(path);
    loader.documents.push_back(read_document(path).collect(loader.project.diagnostics));
  }
}

}  // namespace

std::vector<fs::path> paths_of(const Project& project, const Json& entry) {
  std::vector<fs::path> paths;
  for (const Json& path : one_or_more(entry.is(Json::Kind::object) ? entry.at("path") : entry)) {
    std::vector<fs::path> matches;
    if (nonblank(path).find('*') != std::string::npos) {
      matches = files_matching(project.folder, path.string(), project.artifacts);
    }
    if (matches.empty()) matches.push_back(project.folder / path.string());
    paths.insert(paths.end(), matches.begin(), matches.end());
  }
  return paths;
}

void read_sources(Loader& loader) {
  std::vector<SourceGroup> groups(1);  // The first is of the entries that are only a path.
  for (const Json& entry : loader.root.elements_of("sources")) {
    if (!entry.is(Json::Kind::object)) {
      add_paths(loader, entry, groups.front());
      continue;
    }
    entry.allow_only({"path", "mapping", "set", "variant"});
    SourceGroup& group = groups.emplace_back();
    group.set = optional_text(entry, "set");
    if (const Json* const mapping = entry.find("mapping")) group.mapping = read_mapping(*mapping);
    if (const Json* const variant = entry.find("variant");
        variant != nullptr && loader.variant(*variant) != all_variants) {
      group.variant = variant->string();
    }
    add_paths(loader, entry, group);
  }
  for (SourceGroup& group : groups) import_group(loader, std::move(group));
}

}  // namespace warrant::detail
