#pragma once
#include <cerrno>
#include <filesystem>
#include <string_view>

namespace warrant {

/// The code of a write that found no room: on the disk, in a quota, or under the limit on a file's size.
inline constexpr std::string_view disk_full_code = "disk-full";

/// Throws the Failure for a system call's `error`. `action` is a verb, such as "read".
[[noreturn]] void fail_on_file(std::string_view action, const std::filesystem::path& path, int error = errno);

}  // namespace warrant
