#pragma once
#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

namespace warrant::interchange {

/// How a language writes comments.
struct CommentStyle {
  struct Block {
    std::string_view opener;
    std::string_view closer;
  };

  std::string_view extensions;  ///< As rank_in takes them.
  std::array<std::string_view, 2> line_markers;
  std::array<Block, 2> blocks;
  std::string_view quotes;
};

/// The style that a file's name implies, or null.
[[nodiscard]] const CommentStyle* comment_style_of(const std::filesystem::path& path);

/// For a file whose language is not known.
extern const CommentStyle usual_comment_style;

/// A line of a source file, all of it views into the file.
struct SourceLine {
  std::string_view whole;
  std::string_view code;  ///< Its first stretch that is no comment, trimmed.
  std::vector<std::string_view> comments;
};

[[nodiscard]] std::vector<SourceLine> split_source(std::string_view text, const CommentStyle& style);

}  // namespace warrant::interchange
