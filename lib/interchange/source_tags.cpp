#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "interchange/readers.hpp"
#include "interchange/source_tests.hpp"

namespace warrant::interchange {
namespace {

bool is_tag_letter(char letter) { return is_alphanumeric(letter) || letter == '_' || letter == '-'; }

bool is_id_letter(char letter) {
  return is_tag_letter(letter) || has_part(".#:/~", {&letter, 1}) || static_cast<unsigned char>(letter) >= 0x80;
}

/// Such as SR-12 or REQ-BRAKE, unlike the words of a sentence and the names of types.
bool looks_like_id(std::string_view word) {
  return std::ranges::any_of(word, is_digit) ||
         (word.find_first_of("-_") != std::string_view::npos && is_upper(word.front()));
}

/// The ids at the start of what follows a tag. After the first, a bare number needs a comma before it.
std::vector<std::string_view> leading_ids(std::string_view rest) {
  std::vector<std::string_view> ids;
  while (true) {
    const std::size_t start = std::min(rest.find_first_not_of(ids.empty() ? " \t:=({[\"'" : " \t,;&\"'"), rest.size());
    const bool listed = ids.empty() || has_part(rest.substr(0, start), ",");
    rest.remove_prefix(start);
    std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_id_letter));
    rest.remove_prefix(word.size());
    if (word == "and" && !ids.empty()) continue;
    const std::string_view id = word.substr(0, word.find_last_not_of(".:/-") + 1);
    if (id.empty() || !looks_like_id(id) || (!listed && is_digit(id.front()))) return ids;
    ids.push_back(id);
    if (id.size() != word.size()) return ids;
  }
}

class TagReader {
 public:
  TagReader(std::string_view text, const std::filesystem::path& path, Collector& collector)
      : path_(path), collector_(collector) {
    const CommentStyle* const style = comment_style_of(path);
    lines_ = split_source(text, style != nullptr ? *style : usual_comment_style);
    const std::filesystem::path& root = collector.mapping().root;
    const auto full = [](const std::filesystem::path& each) {
      return std::filesystem::absolute(each).lexically_normal();
    };
    file_id_ = (root.empty() ? path.lexically_normal() : full(path).lexically_proximate(full(root))).generic_string();
  }

  void read() {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (const std::string_view comment : lines_[line].comments) {
        for (std::size_t at = comment.find_first_of("@\\"); at != std::string_view::npos;
             at = comment.find_first_of("@\\", at + 1)) {
          if (at == 0 || !is_alphanumeric(comment[at - 1])) read_tag(comment.substr(at), line);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::optional<LinkMeaning> meaning_of_tag(std::string_view tag) const {
    if (const auto* mapped = collector_.vocabulary().mapped_link(tag)) return *mapped;
    const std::string key = name_key(tag);
    if (rank_in("verifies verify validates ", key)) return LinkMeaning{LinkType::verify};
    if (rank_in("implements implement satisfies requirement req relation ", key))
      return LinkMeaning{LinkType::implement};
    return std::nullopt;
  }

  /// `text` runs from the `@` to the end of the comment's line.
  void read_tag(std::string_view text, std::size_t line) {
    const std::string_view tag(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), is_tag_letter));
    const auto meaning = meaning_of_tag(tag);
    if (!meaning) return;
    const std::string_view whole = lines_[line].whole;
    const Location where{path_.string(), line + 1,
                         character_count(whole.substr(0, static_cast<std::size_t>(text.data() - whole.data()))) + 1};
    const std::vector<std::string_view> ids = leading_ids(text.substr(tag.size() + 1));
    if (ids.empty()) {
      collector_.warn("tag-without-id", fmt::format("no id follows the tag '{}'", tag), where,
                      "an id has a digit, or a capital and a '-' or '_'");
      return;
    }
    const Item source = source_of_tag(meaning->type, line, where);
    collector_.mention(source);
    for (const std::string_view id : ids) {
      Link link{.from = source.id, .to = std::string(id), .where = where};
      orient(link, *meaning);
      collector_.add(link);
    }
  }

  Item source_of_tag(LinkType type, std::size_t line, const Location& where) {
    if (type != LinkType::verify) return {.id = file_id_, .kind = ItemKind::code, .where = {where.file}};
    if (tests_.empty()) tests_ = tests_at_comments(lines_, path_);
    if (!tests_[line].empty()) return {.id = tests_[line], .kind = ItemKind::test, .where = where};
    const std::string id = fmt::format("{}:{}", file_id_, where.line);
    collector_.warn("tag-without-test",
                    "this tag is neither in a test nor directly before one, so no result will match it", where,
                    fmt::format("move it, or give '{}' the test's name in the mapping's \"aliases\"", id));
    return {.id = id, .kind = ItemKind::test, .where = where};
  }

  const std::filesystem::path& path_;
  Collector& collector_;
  std::string file_id_;
  std::vector<SourceLine> lines_;
  std::vector<std::string> tests_;  ///< By line; found when they are first needed.
};

}  // namespace

void read_source_tags(std::string_view text, const std::filesystem::path& path, Collector& collector) {
  // Tags are ASCII, so any 8-bit encoding will do. They would be missed in UTF-16, which has NULs.
  if (text.find('\0') != std::string_view::npos) decode_text(std::string(text), path.string()).value();
  TagReader(text, path, collector).read();
}

}  // namespace warrant::interchange
