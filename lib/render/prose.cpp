#include "render/prose.hpp"

#include <algorithm>

#include <warrant/expr/print.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/support/files.hpp>

namespace warrant::rendering {
namespace {

/// The bytes of the character at the start of `text` if it is to become a space, and else 0.
std::size_t blank_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  if (byte(0) <= ' ' || byte(0) == 0x7F) return 1;
  if (byte(0) == 0xC2 && byte(1) >= 0x80 && byte(1) <= 0xA0) return 2;                  // U+0080 to U+00A0
  const bool breaks_or_embeds = byte(1) == 0x80 && byte(2) >= 0xA8 && byte(2) <= 0xAE;  // U+2028 to U+202E
  const bool isolates = byte(1) == 0x81 && byte(2) >= 0xA6 && byte(2) <= 0xA9;          // U+2066 to U+2069
  return byte(0) == 0xE2 && (breaks_or_embeds || isolates) ? 3 : 0;
}

}  // namespace

std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  while (!text.empty()) {
    const std::size_t blank = blank_length(text);
    if (blank == 0) line += text.front();
    if (blank > 0 && !line.empty() && line.back() != ' ') line += ' ';
    text.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  if (line.ends_with(' ')) line.pop_back();
  for (std::size_t from = 0; const auto invalid = find_invalid_text(std::string_view(line).substr(from));) {
    from += *invalid;
    line[from] = '?';
  }
  return line;
}

void append_wrapped(std::string& out, std::string_view text, std::string_view lead, std::string_view indent) {
  constexpr std::size_t width = 110;
  const std::string whole = one_line(text);
  for (std::string_view rest = whole; !rest.empty(); lead = indent) {
    std::size_t end = rest.size();
    if (lead.size() + end > width) {
      end = rest.rfind(' ', width - lead.size());
      if (end == std::string_view::npos) end = rest.find(' ');
      while (end != std::string_view::npos && rest[end - 1] == '\\') end = rest.find(' ', end + 1);
      end = std::min(end, rest.size());
    }
    out.append(lead).append(rest.substr(0, end)) += '\n';
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

void append_comment(std::string& out, std::span<const std::string> paragraphs, std::string_view marker) {
  const std::string indent = std::string(marker) + "  ";
  for (const std::string& paragraph : paragraphs) append_wrapped(out, paragraph, marker, indent);
}

std::string replaced(std::string_view text, std::string_view pattern, std::string_view replacement) {
  std::string result;
  for (std::size_t found = 0; (found = text.find(pattern)) != std::string_view::npos;) {
    result.append(text.substr(0, found)).append(replacement);
    text.remove_prefix(found + pattern.size());
  }
  return result.append(text);
}

std::string in_fretish(const Graph& graph, Expr expr) {
  static const Syntax syntax = fretish_syntax();
  return print(graph, expr, syntax, {.max_length = 2000});
}

std::vector<std::string> definitions_of(const Specification& specification, std::span<const Expr> defined) {
  const Graph& graph = specification.graph;
  std::vector<std::string> definitions;
  definitions.reserve(defined.size());
  for (const Expr variable : defined) {
    const Expr definition = declaration_of(specification, variable).definition;
    definitions.push_back(in_fretish(graph, variable) + " = " + in_fretish(graph, definition));
  }
  return definitions;
}

}  // namespace warrant::rendering
