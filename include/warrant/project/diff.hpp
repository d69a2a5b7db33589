#pragma once
#include <filesystem>
#include <string_view>

#include <warrant/links/diff.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// What changed in the items and links of a project. Cases have the attributes "definition", a hash, and "tags".
/// Files of results are not compared.
///
///     first       second      compares
///     (empty)     (empty)     the git revision HEAD with the project as it stands
///     revision    (empty)     that revision with the project as it stands
///     revision    revision    the first with the second
///     folder      (empty)     the project with the one in that folder
[[nodiscard]] Result<GraphDiff> diff_projects(const std::filesystem::path& project, std::string_view first = {},
                                              std::string_view second = {});

}  // namespace warrant
