#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace warrant::detail {

/// The path from `folder`, with forward slashes. Stored data holds no other kind.
[[nodiscard]] std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The files at any depth in a folder, sorted, without hidden ones and those under `left_out`. None if it is no folder.
/// Throws Failure.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                                             const std::filesystem::path& left_out = {});

/// The files whose path from `folder` matches a pattern in which `*` stands for anything, slashes too. Throws Failure.
[[nodiscard]] std::vector<std::filesystem::path> files_matching(const std::filesystem::path& folder,
                                                                const std::string& pattern,
                                                                const std::filesystem::path& left_out = {});

/// False also if it cannot be told.
[[nodiscard]] bool path_exists(const std::filesystem::path& path);

/// Writes a file unless it holds these bytes already, which saves the wait for the disk. Throws Failure.
void update_file(const std::filesystem::path& path, std::string_view bytes);

/// Removes a file, if it can.
void discard(const std::filesystem::path& path);

}  // namespace warrant::detail
