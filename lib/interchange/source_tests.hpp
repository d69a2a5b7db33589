#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "interchange/source_lines.hpp"

namespace warrant::interchange {

/// For each line with a comment, the test that the comment is in or stands directly before, by a name that TestIndex
/// finds. It is empty if there is none.
[[nodiscard]] std::vector<std::string> tests_at_comments(std::span<const SourceLine> lines,
                                                         const std::filesystem::path& path);

}  // namespace warrant::interchange
