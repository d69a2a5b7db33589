#include <algorithm>

#include <warrant/support/text.hpp>
#include <warrant/table/csv.hpp>

namespace warrant {
namespace {

bool is_line_break(char letter) { return letter == '\n' || letter == '\r'; }
bool ends_field(char letter, char separator) { return letter == separator || is_line_break(letter); }
bool is_padding(char letter, char separator) { return (letter == ' ' || letter == '\t') && letter != separator; }

bool contains(std::string_view text, char letter) { return text.find(letter) != std::string_view::npos; }
bool has_line_break(std::string_view text) { return contains(text, '\n') || contains(text, '\r'); }

/// The offset of the quote that closes the one at `opening`, or npos.
std::size_t closing_quote(std::string_view lines, std::size_t opening) {
  std::size_t quote = lines.find('"', opening + 1);
  while (quote != std::string_view::npos && lines[quote + 1] == '"') quote = lines.find('"', quote + 2);
  return quote;
}

}  // namespace

std::string_view first_line(std::string_view lines) {
  const auto length = static_cast<std::size_t>(std::ranges::find_if(lines, is_line_break) - lines.begin());
  return lines.substr(0, length + (lines.substr(length).starts_with("\r\n") ? 2 : 1));
}

void advance(Location& place, std::string_view text) {
  if (has_line_break(text)) {
    const std::size_t last_line = text.find_last_of("\r\n") + 1;
    for (std::size_t at = 0; at < last_line; ++place.line) at += first_line(text.substr(at)).size();
    place.column = 1;
    text.remove_prefix(last_line);
  }
  place.column += character_count(text);
}

CsvRecord::Outcome CsvRecord::split(std::string_view lines, CsvDialect dialect) {
  fields_.clear();
  raw_ = lines;
  line_count_ = 1;
  std::size_t at = 0;
  while (true) {
    if (fields_.size() == max_csv_columns) return Outcome::too_wide;
    if (const Outcome outcome = take_field(at, dialect.separator); outcome != Outcome::complete) return outcome;
    if (lines[at] != dialect.separator) break;
    ++at;
  }
  raw_ = lines.substr(0, at + first_line(lines.substr(at)).size());
  unescape(dialect.line_break);
  return Outcome::complete;
}

/// Leaves `at` on the separator or line break after the field.
CsvRecord::Outcome CsvRecord::take_field(std::size_t& at, char separator) {
  while (is_padding(raw_[at], separator)) ++at;
  Field& field = fields_.emplace_back(Field{{}, at, false});
  if (raw_[at] == '"') {
    const std::size_t closing = closing_quote(raw_, at);
    if (closing == std::string_view::npos) return Outcome::open_quote;
    const std::string_view enclosed = raw_.substr(at + 1, closing - at - 1);
    const bool spans_lines = has_line_break(enclosed);
    at = closing + 1;
    while (is_padding(raw_[at], separator)) ++at;
    if (ends_field(raw_[at], separator)) {
      field.text = enclosed;
      field.quoted = true;
      if (spans_lines) {
        Location passed;
        advance(passed, enclosed);
        line_count_ += passed.line;
      }
      return Outcome::complete;
    }
    // A quote that was never meant to open a field would swallow the rows up to the next one.
    if (spans_lines) return Outcome::stray_quote;
  }
  while (!ends_field(raw_[at], separator)) ++at;
  std::size_t end = at;
  while (end > field.offset && is_padding(raw_[end - 1], separator)) --end;
  field.text = raw_.substr(field.offset, end - field.offset);
  return Outcome::complete;
}

void CsvRecord::unescape(std::string_view line_break) {
  unescaped_.clear();
  unescaped_.reserve(raw_.size());  // Fields point into it, so it must not move.
  for (Field& field : fields_) {
    if (!field.quoted || (!contains(field.text, '"') && !contains(field.text, '\r'))) continue;
    const std::size_t start = unescaped_.size();
    for (std::string_view rest = field.text; !rest.empty();) {
      const bool breaks = rest.front() == '\r' && rest.starts_with(line_break);
      const std::size_t quote_or_letter = rest.front() == '"' ? 2 : 1;
      unescaped_ += breaks ? '\n' : rest.front();
      rest.remove_prefix(breaks ? line_break.size() : quote_or_letter);
    }
    field.text = std::string_view(unescaped_).substr(start);
  }
}

}  // namespace warrant
