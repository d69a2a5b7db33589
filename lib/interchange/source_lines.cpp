#include "interchange/source_lines.hpp"

#include <algorithm>
#include <string>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {
namespace {

constexpr CommentStyle comment_styles[] = {
    {"c h cc cpp cxx hh hpp hxx inl ipp cu ino cs java kt kts scala groovy go rs swift dart js jsx mjs ts tsx php mm "
     "v sv svh proto zig mo ",
     {"//"},
     {{{"/*", "*/"}}},
     "\"'"},
    {"py pyi pyx ", {"#"}, {{{R"(""")", R"(""")"}, {"'''", "'''"}}}, "\"'"},
    {"sh bash rb pl r jl tcl cmake robot feature yaml yml toml model ", {"#"}, {}, "\""},
    {"m ", {"%", "//"}, {{{"%{", "%}"}, {"/*", "*/"}}}, "\"'"},
    {"ada adb ads vhd vhdl lua sql hs lus ", {"--"}, {{{"/*", "*/"}}}, "\""},
    {"f90 f95 f03 ", {"!"}, {}, "\"'"},
    {"st pas ", {"//"}, {{{"(*", "*)"}}}, "'"},
};

/// The length of the string or character literal at the start of `rest`. A quote that is not closed on its line, such
/// as that of a lifetime or a transpose, stands alone.
std::size_t literal_length(std::string_view rest) {
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == rest[0]) return at + 1;
    if (rest[at] == '\\') ++at;
  }
  return 1;
}

class LineSplitter {
 public:
  explicit LineSplitter(const CommentStyle& style) : style_(style) {}

  SourceLine split(std::string_view whole) {
    SourceLine line{.whole = whole};
    unclosed_.clear();
    for (std::string_view rest = whole; !rest.empty();) {
      if (closer_.empty()) {
        const std::string_view code = trim(take_code(rest));
        if (line.code.empty()) line.code = code;
        continue;
      }
      const std::size_t end = std::min(rest.find(closer_), rest.size());
      line.comments.push_back(rest.substr(0, end));
      rest.remove_prefix(end);
      if (rest.empty()) break;
      rest.remove_prefix(closer_.size());
      closer_ = {};
    }
    if (closer_ == line_end) closer_ = {};
    return line;
  }

 private:
  static constexpr std::string_view line_end = "\n";

  /// Takes the code up to a comment, and that comment's opener.
  std::string_view take_code(std::string_view& rest) {
    const std::string_view start = rest;
    while (!rest.empty()) {
      const std::string_view code = start.substr(0, start.size() - rest.size());
      if (take_opener(rest)) return code;
      const bool follows_value = !code.empty() && (is_alphanumeric(code.back()) || code.back() == ')');
      const bool quote = has_part(style_.quotes, rest.substr(0, 1)) && (rest[0] == '"' || !follows_value);
      rest.remove_prefix(quote ? quoted_length(rest) : 1);
    }
    return start;
  }

  std::size_t quoted_length(std::string_view rest) {
    if (has_part(unclosed_, rest.substr(0, 1))) return 1;
    const std::size_t length = literal_length(rest);
    if (length == 1) unclosed_ += rest[0];
    return length;
  }

  bool take_opener(std::string_view& rest) {
    const auto take = [&](std::string_view opener, std::string_view closer) {
      if (opener.empty() || !rest.starts_with(opener)) return false;
      rest.remove_prefix(opener.size());
      closer_ = closer;
      return true;
    };
    return std::ranges::any_of(style_.blocks, [&](const auto& block) { return take(block.opener, block.closer); }) ||
           std::ranges::any_of(style_.line_markers, [&](std::string_view marker) { return take(marker, line_end); });
  }

  const CommentStyle& style_;
  std::string_view closer_;  ///< Of the comment that is open.
  std::string unclosed_;  ///< The quotes that nothing closes on this line, so that it is searched only once for each.
};

}  // namespace

constexpr CommentStyle usual_comment_style = {"", {"//", "#"}, {{{"/*", "*/"}, {"<!--", "-->"}}}, "\""};

const CommentStyle* comment_style_of(const std::filesystem::path& path) {
  const std::string extension = name_key(path.extension().string());
  const CommentStyle* const style = std::ranges::find_if(
      comment_styles, [&](const CommentStyle& each) { return rank_in(each.extensions, extension).has_value(); });
  return style == std::end(comment_styles) ? nullptr : style;
}

std::vector<SourceLine> split_source(std::string_view text, const CommentStyle& style) {
  std::vector<SourceLine> lines;
  LineSplitter splitter(style);
  const char line_break = has_part(text, "\n") ? '\n' : '\r';
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find(line_break));
    lines.push_back(splitter.split(line));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

}  // namespace warrant::interchange
