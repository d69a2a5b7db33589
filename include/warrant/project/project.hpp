#pragma once
#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/suspect.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/project/case.hpp>
#include <warrant/sim/external.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/status/report.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

inline constexpr std::string_view project_file_name = "warrant.json";

struct ProjectTrade;

/// Outcomes that were reached outside Warrant: one file of test results, one review or one analysis.
struct OutsideResults {
  std::string name;                 ///< The file's path from the project's folder, or the id of the review or analysis.
  ContentHash digest;               ///< Of the file's content, or of the id and date. Another digest means new results.
  std::string excerpt;              ///< For a review or analysis, text of warrant.json that came with this digest.
  std::vector<std::string> inputs;  ///< The files and folders that the outcomes rest on.
  std::vector<Evidence> outcomes;   ///< With no requirement: each serves those that its source verifies.
};

/// A `warrant.json` and the requirements, links and results that it names, as they were when it was loaded. Model
/// files and stored evidence are read by each call that needs them. Threads may share a project.
struct Project {
  std::filesystem::path folder;
  std::filesystem::path artifacts;  ///< Where runs write.
  std::string name;
  std::vector<std::string> variants;
  CoveragePolicy policy;
  SuspectPolicy suspect_policy;
  Containment containment{.enabled = true};  ///< Of FMUs. A host that may not fork can turn it off.

  std::vector<std::filesystem::path> sources;     ///< The files that items and links were read from.
  std::shared_ptr<const LinkGraph> graph;         ///< Cases, outside tests and reviews are items of it.
  Specification specification = Specification();  ///< The formal requirements, then all criteria.
  NameMap<std::size_t> formal;                    ///< Where each requirement, mistaken or not, is in it.

  std::vector<Case> cases;
  std::shared_ptr<const ProjectTrade> trade;  ///< Null if it has no roll-ups, gate or study.
  std::vector<OutsideResults> outside;
  std::vector<std::string> missing_results;  ///< Paths under "results" at which there is no file.

  /// What load_project reported. Each call on the project reports it again.
  Diagnostics diagnostics;
};

/// Reads the project in a folder, or the one whose `warrant.json` is at `path`. See docs/projects.md.
/// `artifacts` is the folder `artifacts` in the project by default. Mistaken formal text and cases that cannot run are
/// errors that come with a project; after any other error there is none.
[[nodiscard]] Result<Project> load_project(const std::filesystem::path& path,
                                           const std::filesystem::path& artifacts = {});

/// The ids of the needs and requirements that the item `source` has a Verify link to, sorted.
[[nodiscard]] std::vector<std::string> verified_by(const Project& project, std::string_view source);

/// Throws Failure, with a suggestion, if the project has no case of this kind and name.
[[nodiscard]] const Case& find_case(const Project& project, CaseKind kind, std::string_view name);

}  // namespace warrant
