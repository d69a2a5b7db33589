#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/diagnostic.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
}

std::string_view name_of(Severity severity) {
  switch (severity) {
    case Severity::warning: return "warning";
    case Severity::note: return "note";
    case Severity::error: break;
  }
  return "error";
}

std::string to_string(const Location& where) {
  std::string text = where.file;
  if (where.line == 0) return text;
  text += fmt::format("{}{}", text.empty() ? "" : ":", where.line);
  if (where.column != 0) text += fmt::format(":{}", where.column);
  return text;
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = to_string(diagnostic.where);
  if (!text.empty()) text += ": ";
  text += fmt::format("{}[{}]: {}\n{}", name_of(diagnostic.severity), diagnostic.code, diagnostic.message,
                      diagnostic.excerpt);
  if (!diagnostic.hint.empty()) text += fmt::format("hint: {}\n", diagnostic.hint);
  return text;
}

std::string to_string(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic);
  return text;
}

void fail(std::string code, std::string message, Location where, std::string hint) {
  throw Failure(Diagnostic{std::move(code), std::move(message), std::move(where), std::move(hint)});
}

}  // namespace warrant
