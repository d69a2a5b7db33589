#pragma once
#include <cstddef>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include <warrant/interchange/export.hpp>
#include <warrant/links/query.hpp>
#include <warrant/project/project.hpp>

namespace warrant {

/// A question to a project's graph, in words. With a LinkGraph at hand, use warrant/links/query.hpp.
struct Query {
  std::string question;  ///< "upstream" or "downstream" of one id, "impact" of some, or "matrix" of two selections.

  /// A selection is the name of a set, a pattern of ids with `*`, or the JSON of an ItemSelector.
  std::vector<std::string> subjects;

  std::vector<std::string> types;  ///< The names of the link types to follow. Not for "impact".
  std::size_t max_depth = 0;       ///< Of "upstream" and "downstream"; 0 for any.
};

struct QueryReport {
  std::variant<ReachReport, ImpactReport, LinkMatrix> answer;
};

[[nodiscard]] Result<QueryReport> query(const Project& project, const Query& asked);

/// Those of the answer.
void write_fields(JsonWriter& json, const QueryReport& report);
[[nodiscard]] std::string describe(const QueryReport& report);

/// Writes all items and links to a `.reqif`, `.reqifz` or `.csv` file. If the project has errors, or the file is one of
/// its sources, nothing is written.
[[nodiscard]] Result<ExportReport> export_project(const Project& project, const std::filesystem::path& file);

}  // namespace warrant
