#include <algorithm>
#include <array>

#include <warrant/support/shorten.hpp>
#include <warrant/support/text.hpp>

#include "logic/token.hpp"

namespace warrant::logic {
namespace {

struct Replacement {
  std::string_view typeset;
  std::string_view plain;
};

constexpr auto invisible_marks = std::to_array<Replacement>({
    {"\u00A0", " "}, {"\u2000", " "}, {"\u2001", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2004", " "},
    {"\u2005", " "}, {"\u2006", " "}, {"\u2007", " "}, {"\u2008", " "}, {"\u2009", " "}, {"\u200A", " "},
    {"\u2028", " "}, {"\u2029", " "}, {"\u202F", " "}, {"\u205F", " "}, {"\u3000", " "}, {"\u00AD", ""},
    {"\u200B", ""},  {"\u200C", ""},  {"\u200D", ""},  {"\u2060", ""},  {"\uFEFF", ""},
});

constexpr auto typeset_signs = std::to_array<Replacement>({
    {"\u2011", "-"},
    {"\u2013", "-"},
    {"\u2212", "-"},
    {"\u2264", "<="},
    {"\u2265", ">="},
    {"\u2260", "!="},
    {"\u00D7", "*"},
    {"\u2192", "->"},
    {"\u21D2", "=>"},
    {"\u2194", "<->"},
    {"\u21D4", "<=>"},
});

constexpr auto curly_quotes = std::to_array<Replacement>({{"\u201C", "\""}, {"\u201D", "\""}, {"\u201E", "\""}});

std::optional<Replacement> find_replacement(std::span<const Replacement> table, std::string_view rest) {
  const auto found = std::ranges::find_if(table, [&](const Replacement& row) { return rest.starts_with(row.typeset); });
  return found == table.end() ? std::nullopt : std::optional(*found);
}

enum class Quotation { none, straight, curly };

/// What the start of `rest` becomes. Between quotes, only invisible marks change.
Replacement replace_next(std::string_view rest, Quotation quotation, ZeroWidthSpace zero_width) {
  const bool is_escape = quotation != Quotation::none && (rest.starts_with("\\\"") || rest.starts_with("\\\\"));
  const std::string_view head = rest.substr(0, is_escape ? 2 : 1);
  if (is_ascii(head)) return {head, head};
  if (zero_width == ZeroWidthSpace::separates && rest.starts_with(zero_width_space)) return {zero_width_space, " "};
  auto found = find_replacement(invisible_marks, rest);
  if (!found && quotation != Quotation::straight) found = find_replacement(curly_quotes, rest);
  if (!found && quotation == Quotation::none) found = find_replacement(typeset_signs, rest);
  return found.value_or(Replacement{head, head});
}

}  // namespace

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80;
}

PlainText to_plain_text(std::string_view text, ZeroWidthSpace zero_width) {
  PlainText plain;
  Quotation quotation = Quotation::none;
  for (std::size_t at = 0; at < text.size();) {
    const Replacement next = replace_next(text.substr(at), quotation, zero_width);
    if (next.plain == "\"") {
      const Quotation opened = next.typeset == "\"" ? Quotation::straight : Quotation::curly;
      quotation = quotation == Quotation::none ? opened : Quotation::none;
    }
    plain.text += next.plain;
    plain.origins.resize(plain.text.size(), at);
    at += next.typeset.size();
  }
  plain.origins.push_back(text.size());
  return plain;
}

std::string on_one_line(std::string_view text) {
  std::string line(trim(is_ascii(text) ? text : std::string_view(to_plain_text(text).text)));
  unsigned char lowest = ' ';
  for (const char byte : line) lowest = std::min(lowest, static_cast<unsigned char>(byte));
  if (lowest == ' ' && line.find("  ") == std::string::npos) return line;

  std::size_t length = 0;
  bool is_quoted = false;
  bool is_escaped = false;
  bool after_line_end = false;
  for (const char byte : line) {
    const bool is_blank = static_cast<unsigned char>(byte) <= ' ';
    after_line_end = is_blank && (after_line_end || byte == '\n' || byte == '\r');
    if (byte == '"' && !is_escaped) is_quoted = !is_quoted;
    is_escaped = byte == '\\' && !is_escaped;
    const bool is_repeated = is_blank && length > 0 && line[length - 1] == ' ';
    if (!is_repeated || (is_quoted && !after_line_end)) line[length++] = is_blank ? ' ' : byte;
  }
  line.resize(length);
  return line;
}

std::string Place::quoted() const {
  constexpr std::size_t longest = 48;
  return "'" + on_one_line(shortened(source->text(span), longest)) + "'";
}

}  // namespace warrant::logic
