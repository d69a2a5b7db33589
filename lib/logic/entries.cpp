#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "logic/draft.hpp"

namespace warrant::logic {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Without the blanks at its start, a word processor's included.
std::string_view without_indent(std::string_view text) {
  text = trim(text);
  if (is_ascii(text.substr(0, 1))) return text;
  const PlainText plain = to_plain_text(text);
  return text.substr(plain.origins[std::min(plain.text.find_first_not_of(" \t"), plain.text.size())]);
}

/// The offset of the colon after the id that starts a line, or `nowhere`.
std::size_t find_id_end(std::string_view line) {
  const std::size_t from = line.starts_with('"') ? line.find('"', 1) : 0;
  if (from == nowhere) return nowhere;
  const std::size_t found = line.find_first_of(":\"", from + 1);
  if (found == nowhere || line[found] != ':') return nowhere;
  const std::string_view id = line.substr(from, found - from);
  const bool is_in_comment = id.find(" #") != nowhere || id.find("\t#") != nowhere || id.find("# ") != nowhere;
  return is_in_comment ? nowhere : found;
}

/// Whether what follows a colon is a sentence or prose, and so no type.
bool is_requirement_text(std::string_view text) {
  return trim(text).starts_with('"') || lower_case(text.substr(0, text.find('#'))).find("shall ") != nowhere;
}

/// Whether a line starts with what can only stand between two operands.
bool starts_with_connective(std::string_view line) {
  constexpr std::array words{"xor", "mod", "then", "and", "or"};
  const std::string_view word = line.substr(0, line.find_first_of(" \t(["));
  return std::string_view("&|-=<>+*/^,)]").find(line.front()) != nowhere ||
         std::ranges::any_of(words, [&](std::string_view known) { return equal_ignoring_case(word, known); }) ||
         (word.size() == 1 && std::string_view("STUV").find(word) != nowhere);
}

std::string_view without_quotes(std::string_view text) {
  return text.size() >= 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2) : text;
}

/// Splits a file into statements, and blanks out its comments.
class EntryReader {
 public:
  EntryReader(const Source& source, Dialect dialect, Draft& draft)
      : text_(draft.strings.keep(std::string(source.text()))),
        file_{&source, 0, text_},
        dialect_(dialect),
        draft_(draft) {}

  void run() {
    for (std::size_t begin = 0; begin < text_.size();) {
      std::size_t end = begin;
      while (end < text_.size() && text_[end] != '\n' && text_[end] != '\r') ++end;
      read_line(file_.text.substr(begin, end - begin));
      begin = end + 1;
    }
    finish_statement();
  }

 private:
  enum class Kind { none, entry, declaration, heading, stray };

  void read_line(std::string_view whole) {
    std::string_view line = without_indent(whole);
    if (line.empty()) return;
    const auto indent = static_cast<std::size_t>(line.data() - whole.data());
    if (line.front() == '#' && (!is_quoted_ || indent <= indent_)) {
      blank(line);
      return;
    }
    const Kind kind = classify(line);
    std::size_t body = 0;
    if (!continues(line, kind, indent)) {
      finish_statement();
      kind_ = kind;
      indent_ = indent;
      statement_ = line;
      is_quoted_ = has_satisfy_ = false;
      body = id_end_ = kind == Kind::entry ? find_id_end(line) : 0;
    }
    line = trim(line.substr(0, body + blank_comment(line.substr(body))));
    if (!line.empty()) {
      const std::size_t begin = file_.part(statement_).offset;
      statement_ = file_.text.substr(begin, file_.part(line).place().span.end - begin);
    }
    has_satisfy_ = has_satisfy_ || lower_case(line).find("satisfy") != nowhere;
  }

  static Kind classify(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_not_of(letters));
    const std::string_view after = line.substr(word.size());
    const std::string_view rest = without_indent(after);
    const bool has_operand = rest.size() < after.size() && !rest.starts_with(':') && !rest.starts_with('[');
    const std::size_t id_end = find_id_end(line);
    if (has_operand && is_declaration_word(word) &&
        (id_end == nowhere || !is_requirement_text(line.substr(id_end + 1)))) {
      return Kind::declaration;
    }
    if (id_end != nowhere) return Kind::entry;
    return has_operand && equal_ignoring_case(word, "component") ? Kind::heading : Kind::stray;
  }

  /// A deeper line continues a statement unless it has an id. So does any other that starts nothing, if the
  /// statement cannot end before it; otherwise it is an error of its own, and spoils no neighbour.
  bool continues(std::string_view line, Kind kind, std::size_t indent) const {
    if (kind_ == Kind::none || kind_ == Kind::heading) return false;
    if (indent <= indent_) {
      return kind == Kind::stray && (is_unfinished() || starts_with_connective(line) || line.starts_with("!="));
    }
    if (is_quoted_ || kind == Kind::stray) return true;
    if (kind == Kind::entry) return false;
    // A variable may be called `input`, or like any other word that starts a statement.
    const std::string_view rest = without_indent(line.substr(line.find_first_not_of(letters)));
    return is_unfinished() || (rest != "*" && starts_with_connective(rest));
  }

  bool is_unfinished() const {
    if (is_quoted_ || std::string_view("&|-=<>+*/^,!([:").find(statement_.back()) != nowhere) return true;
    if (kind_ != Kind::entry || dialect_ != Dialect::fretish) return false;
    const std::string_view last_word = statement_.substr(statement_.find_last_not_of(letters) + 1);
    const bool is_prose = statement_.ends_with('"') || statement_.ends_with("\".");
    return has_satisfy_ ? equal_ignoring_case(last_word, "satisfy") || equal_ignoring_case(last_word, "then")
                        : !is_prose;
  }

  /// Returns the length of what comes before the comment.
  std::size_t blank_comment(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] == '\\' && is_quoted_) {
        ++i;
      } else if (line[i] == '"' || (line[i] == '\xE2' && is_curly_quote(line.substr(i, 3)))) {
        is_quoted_ = !is_quoted_;
      } else if (line[i] == '#' && !is_quoted_) {
        blank(line.substr(i));
        return i;
      }
    }
    return line.size();
  }

  void blank(std::string_view part) { std::fill_n(text_.data() + file_.part(part).offset, part.size(), ' '); }

  static bool is_curly_quote(std::string_view character) { return to_plain_text(character).text == "\""; }

  void finish_statement() {
    const Passage passage = kind_ == Kind::none ? Passage{} : file_.part(statement_);
    switch (kind_) {
      case Kind::entry: add_entry(); break;
      case Kind::declaration: add_declaration(passage); break;
      case Kind::heading: set_component(); break;
      case Kind::stray: report_stray(passage); break;
      case Kind::none: break;
    }
  }

  void add_entry() {
    DraftRequirement& entry = draft_.requirements.emplace_back();
    entry.text = file_.part(statement_.substr(id_end_ + 1));
    entry.dialect = dialect_;
    std::string_view head = trim(statement_.substr(0, id_end_));
    if (const std::size_t open = head.rfind('['); head.ends_with(']') && open != nowhere && open > 0) {
      const std::string_view marks = head.substr(open + 1, head.size() - open - 2);
      if (marks.find_first_of(letters) != nowhere) {
        entry.mistake = mistake_of([&] { read_marks(marks, entry); });
        head = trim(head.substr(0, open));
      }
    }
    entry.requirement.id = without_quotes(on_one_line(head));
    entry.requirement.text = on_one_line(entry.text.text);
    entry.requirement.component = component_;
    entry.requirement.where = file_.part(statement_).place().location();
  }

  void read_marks(std::string_view marks, DraftRequirement& entry) const {
    while (!marks.empty()) {
      const std::size_t comma = std::min(marks.find(','), marks.size());
      read_mark(trim(marks.substr(0, comma)), entry);
      marks.remove_prefix(std::min(comma + 1, marks.size()));
    }
  }

  void read_mark(std::string_view mark, DraftRequirement& entry) const {
    const std::string word = lower_case(mark.substr(0, mark.find(' ')));
    const std::string_view value = trim(mark.substr(word.size()));
    const bool may_anchor = dialect_ == Dialect::mtl && entry.anchor == Formula::Anchor::every_step;
    if (value.empty() && word == "assumption") {
      entry.requirement.is_assumption = true;
    } else if (value.empty() && may_anchor && (word == "first" || word == "last")) {
      entry.anchor = word == "first" ? Formula::Anchor::first_step : Formula::Anchor::last_step;
    } else if (!value.empty() && (word == "parent" || word == "status")) {
      (word == "parent" ? entry.requirement.parent : entry.requirement.status) = value;
    } else {
      const Place place = file_.part(mark.empty() ? statement_ : mark).place();
      place.fail("unknown-mark", fmt::format("{} is not a mark that this entry can have", place.quoted()),
                 "the marks are 'assumption', 'parent ID', 'status WORD' and, in MTL, one of 'first' and 'last'; "
                 "put an id that ends in brackets in double quotes");
    }
  }

  void add_declaration(const Passage& passage) {
    DraftDeclaration& declaration = draft_.declarations.emplace_back();
    declaration.component = component_;
    declaration.mistake = mistake_of([&] { parse_declaration(passage, dialect_, draft_.strings, declaration.syntax); });
  }

  void set_component() {
    const std::string_view name = without_indent(statement_.substr(std::string_view("component").size()));
    component_ = name == "*" ? "" : without_quotes(on_one_line(name));
    if (!component_.empty()) {
      draft_.component_headings.push_back({Lexeme::name, file_.part(name).place(), draft_.strings.keep(component_)});
    }
  }

  void report_stray(const Passage& passage) {
    std::vector<std::string_view> words(declaration_words.begin(), declaration_words.end());
    words.emplace_back("component");
    const std::string_view word = statement_.substr(0, statement_.find_first_not_of(letters));
    std::string hint = word == "const" ? "did you mean 'constant'?" : did_you_mean(word, words);
    if (hint.empty())
      hint = "write 'ID: text'; indent a line that continues the one above, and start a comment with '#'";
    draft_.diagnostics.push_back(
        passage.place().error("missing-id", "this line has no id and is no declaration", hint));
  }

  std::string& text_;
  Passage file_;
  Dialect dialect_;
  Draft& draft_;
  std::string component_;

  // The statement being gathered.
  Kind kind_ = Kind::none;
  std::string_view statement_;
  std::size_t indent_ = 0;
  std::size_t id_end_ = 0;
  bool is_quoted_ = false;
  bool has_satisfy_ = false;
};

}  // namespace

void read_entries(const Source& source, Dialect dialect, Draft& draft) { EntryReader(source, dialect, draft).run(); }

}  // namespace warrant::logic
