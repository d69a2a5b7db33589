#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "interchange/readers.hpp"
#include "interchange/source_package.hpp"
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

/// Takes the word at the start of `rest`, and leaves any punctuation at its end.
std::string_view take_word(std::string_view& rest) {
  std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_id_letter));
  word = word.substr(0, word.find_last_not_of(".:/-") + 1);
  rest.remove_prefix(word.size());
  return word;
}

void skip_any_of(std::string_view& rest, std::string_view letters) {
  rest.remove_prefix(std::min(rest.find_first_not_of(letters), rest.size()));
}

/// Whether two ids differ only in their numbers, such as SR-1 and SR-2.3.
bool are_of_a_series(std::string_view one, std::string_view other) {
  const auto stem = [](std::string_view id) { return id.substr(0, id.find_last_not_of("0123456789.") + 1); };
  return !stem(one).empty() && stem(one) != one && stem(other) != other && stem(one) == stem(other);
}

/// Appends the ids at the start of `rest`, and returns whether the list is left open for the next line.
/// After the first id, a bare number needs a comma before it, and only one of the same series may follow brackets, a
/// remark in parentheses or other signs.
bool read_id_list(std::string_view rest, std::vector<std::string_view>& ids) {
  constexpr std::string_view separators = " \t\r,;&\"'`";
  skip_any_of(rest, " \t:=({[\"'`");
  for (bool is_first = true, after_and = false;; is_first = false) {
    const std::string_view before = rest;
    skip_any_of(rest, separators);
    const std::size_t after_separators = rest.size();
    if (rest.starts_with('(') && has_part(rest, ")")) rest.remove_prefix(rest.find(')') + 1);
    skip_any_of(rest, " \t\r,;&\"'`+/|[]{})");
    const bool after_comma = has_part(before.substr(0, before.size() - rest.size()), ",");
    const bool after_signs = rest.size() != after_separators;
    if (rest.empty()) return !ids.empty() && (after_comma || after_and);

    const std::string_view word = take_word(rest);
    after_and = word == "and" && !ids.empty();
    if (after_and) continue;
    if (word.empty() || !looks_like_id(word)) return false;
    const bool is_plain = is_first || after_comma || !is_digit(word.front());
    if (after_signs ? ids.empty() || !are_of_a_series(ids.back(), word) : !is_plain) return false;
    ids.push_back(word);
  }
}

class TagReader {
 public:
  TagReader(std::string_view text, const std::filesystem::path& path, bool look_around, Collector& collector)
      : path_(path), look_around_(look_around), collector_(collector) {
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

  /// Counts on from the last tag, so that many on one line take no longer than the line. @pre They come in order.
  Location locate(const char* tag, std::size_t line) {
    if (last_tag_.line != line + 1) {
      last_tag_ = {path_.string(), line + 1, 1};
      counted_to_ = lines_[line].whole.data();
    }
    last_tag_.column += character_count({std::exchange(counted_to_, tag), tag});
    return last_tag_;
  }

  /// `text` runs from the `@` to the end of the comment's line.
  void read_tag(std::string_view text, std::size_t line) {
    const std::string_view tag(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), is_tag_letter));
    const auto meaning = meaning_of_tag(tag);
    if (!meaning) return;
    const Location where = locate(&text.front(), line);
    std::vector<std::string_view> ids;
    std::string_view list = text.substr(tag.size() + 1);
    std::size_t last_line = line;
    while (read_id_list(list, ids) && !comment_below(last_line).empty()) list = comment_below(last_line++);
    if (ids.empty()) {
      collector_.warn("tag-without-id", fmt::format("no id follows the tag '{}'", tag), where,
                      "an id has a digit, or a capital and a '-' or '_'");
      return;
    }
    std::string_view next_line = comment_below(last_line);
    warn_of_ids_left(list, ids, where);
    warn_of_ids_left(take_word(next_line), ids, where);
    const Item source = source_of_tag(meaning->type, line, where);
    collector_.mention(source);
    for (const std::string_view id : ids) {
      Link link{.from = source.id, .to = std::string(id), .where = where};
      orient(link, *meaning);
      collector_.add(link);
    }
  }

  /// The next line without its margin, if it is all comment.
  [[nodiscard]] std::string_view comment_below(std::size_t line) const {
    if (line + 1 == lines_.size() || !lines_[line + 1].code.empty() || lines_[line + 1].comments.empty()) return {};
    std::string_view comment = lines_[line + 1].comments.front();
    skip_any_of(comment, " \t\r*/!#%-");
    return comment;
  }

  /// An id that stands outside the list may be one that the test does not verify, so it is not linked.
  void warn_of_ids_left(std::string_view text, const std::vector<std::string_view>& ids, const Location& where) {
    const std::unordered_set<std::string_view> linked(ids.begin(), ids.end());
    text = text.substr(0, text.find_first_of("@\\"));
    while (!text.empty()) {
      const auto* const next = std::ranges::find_if(text, is_alphanumeric);
      text.remove_prefix(static_cast<std::size_t>(next - text.begin()));
      const std::string_view word = take_word(text);
      if (!are_of_a_series(ids.back(), word) || linked.contains(word)) continue;
      collector_.warn("id-outside-list", fmt::format("'{}' is not in this tag's list, so it gets no link", word), where,
                      "list the ids first, with commas between them");
    }
  }

  Item source_of_tag(LinkType type, std::size_t line, const Location& where) {
    if (type != LinkType::verify) return {.id = file_id_, .kind = ItemKind::code, .where = {where.file}};
    if (tests_.empty()) {
      tests_ = tests_at_comments(lines_, path_);
      if (look_around_) package_ = package_prefix(path_, collector_);
    }
    if (!tests_[line].empty()) return {.id = package_ + tests_[line], .kind = ItemKind::test, .where = where};
    const std::string id = fmt::format("{}:{}", file_id_, where.line);
    collector_.warn("tag-without-test",
                    "this tag is neither in a test nor directly before one, so no result will match it", where,
                    fmt::format("move it, or give '{}' the test's name in the mapping's \"aliases\"", id));
    return {.id = id, .kind = ItemKind::test, .where = where};
  }

  const std::filesystem::path& path_;
  bool look_around_;
  Collector& collector_;
  std::string file_id_;
  std::vector<SourceLine> lines_;
  Location last_tag_;
  const char* counted_to_ = nullptr;
  std::vector<std::string> tests_;  ///< By line; found when they are first needed, as is the next.
  std::string package_;
};

}  // namespace

void read_source_tags(std::string_view text, const std::filesystem::path& path, bool look_around,
                      Collector& collector) {
  // Tags are ASCII, so any 8-bit encoding will do. They would be missed in UTF-16, which has NULs.
  if (text.find('\0') != std::string_view::npos) decode_text(std::string(text), path.string()).value();
  TagReader(text, path, look_around, collector).read();
}

}  // namespace warrant::interchange
