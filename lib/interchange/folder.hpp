#pragma once
#include <filesystem>
#include <vector>

#include "interchange/collector.hpp"

namespace warrant::interchange {

/// The format that the end of a file's name implies; `automatic` if it implies none.
[[nodiscard]] ImportFormat format_by_name(const std::filesystem::path& path);

/// The files to import from a folder and those below it, sorted: the files of the mapping's format or, if it has none,
/// the source files, or failing those all that can be imported. Throws Failure if there is none.
[[nodiscard]] std::vector<std::filesystem::path> files_to_import(const std::filesystem::path& folder,
                                                                 Collector& collector);

}  // namespace warrant::interchange
