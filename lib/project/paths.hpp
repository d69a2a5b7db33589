#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>

namespace warrant::detail {

/// The path from `folder`, with forward slashes. Stored data holds no other kind.
[[nodiscard]] std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

enum class HiddenFiles : bool { left_out, included };

/// The files at any depth in a folder, sorted, without those under `left_out` or `.git`. None if it is no folder.
/// It follows symbolic links, each to one target once. Throws Failure.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                                             const std::filesystem::path& left_out, HiddenFiles hidden);

/// The files, but hidden ones, whose path from `folder` matches a pattern in which `*` stands for anything, slashes
/// too. After the pattern's fixed folders, letter case does not matter. Throws Failure.
[[nodiscard]] std::vector<std::filesystem::path> files_matching(const std::filesystem::path& folder,
                                                                const std::string& pattern,
                                                                const std::filesystem::path& left_out = {});

/// False also if it cannot be told.
[[nodiscard]] bool path_exists(const std::filesystem::path& path);

/// Writes a file unless it holds these bytes already, which saves the wait for the disk. Throws Failure.
void update_file(const std::filesystem::path& path, std::string_view bytes);

/// For a file that the work can do without: adds its problems as warnings with this hint. A full disk stays an error.
void warn_of(const Result<>& outcome, const char* hint, Diagnostics& diagnostics);

/// Removes a file, if it can.
void discard(const std::filesystem::path& path);

}  // namespace warrant::detail
