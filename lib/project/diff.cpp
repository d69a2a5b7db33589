#include <warrant/project/diff.hpp>

#include "project/git.hpp"
#include "project/loader.hpp"

namespace warrant {
namespace {

namespace fs = std::filesystem;

/// Diagnostics name a file of a revision as git does, not by its temporary copy.
Diagnostics in_revision(Diagnostics diagnostics, const fs::path& copy, std::string_view revision) {
  for (Diagnostic& diagnostic : diagnostics) {
    std::string& file = diagnostic.where.file;
    if (!file.empty()) file = std::string(revision) + ":./" + detail::path_from(copy, file);
  }
  return diagnostics;
}

Project load_side(const fs::path& project, std::string_view side) {
  if (side.empty()) return detail::load(project, false);
  const fs::path path(side);
  if (path.filename() == project_file_name || detail::path_exists(path / project_file_name)) {
    return detail::load(path, false);
  }
  const detail::RevisionCopy copy(detail::project_folder(project), side);
  try {
    Project then = detail::load(copy.folder(), false);
    then.diagnostics = in_revision(std::move(then.diagnostics), copy.folder(), side);
    return then;
  } catch (const Failure& failure) {
    throw Failure(in_revision(failure.diagnostics(), copy.folder(), side));
  }
}

}  // namespace

Result<GraphDiff> diff_projects(const fs::path& project, std::string_view first, std::string_view second) {
  return attempt<GraphDiff>([&] {
    // `diff OLD NEW`, with two folders, reads from left to right.
    const bool two_folders =
        second.empty() && !first.empty() && detail::path_exists(fs::path(first) / project_file_name);
    const Project old_side = two_folders ? load_side(project, "") : load_side(project, first.empty() ? "HEAD" : first);
    const Project new_side = load_side(project, two_folders ? first : second);
    Diagnostics diagnostics = old_side.diagnostics;
    detail::append(diagnostics, new_side.diagnostics);
    return Result<GraphDiff>(diff(*old_side.graph, *new_side.graph), std::move(diagnostics));
  });
}

}  // namespace warrant
