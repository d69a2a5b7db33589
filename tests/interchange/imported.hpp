#pragma once
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include <warrant/interchange/import.hpp>

#include "common/environment.hpp"

// Short forms of what an import gives, to compare with what is written in a test.

namespace warrant::test {

using Lines = std::vector<std::string>;

inline Mapping mapping_of(std::string_view json) {
  return read_mapping(parse_json(Source("mapping", std::string(json))).value());
}

inline Result<Imported> import_text(const std::string& name, std::string_view text, std::string_view mapping = "{}") {
  return import_bytes(std::string(text), name, mapping_of(mapping));
}

template <class Range, class Line>
Lines lines_of(const Range& elements, Line line_of) {
  Lines lines;
  lines.reserve(elements.size());
  for (const auto& element : elements) lines.push_back(line_of(element));
  return lines;
}

/// Such as "R2 requirement: Stop. (under R1)".
inline Lines items_of(const Result<Imported>& imported) {
  return lines_of(imported->items, [](const Item& item) {
    return fmt::format("{} {}: {}{}", item.id, name_of(item.kind), item.text,
                       item.parent.empty() ? "" : " (under " + item.parent + ")");
  });
}

/// Such as "R2 derive R1".
inline Lines links_of(const Result<Imported>& imported) {
  return lines_of(imported->links,
                  [](const Link& link) { return fmt::format("{} {} {}", link.from, name_of(link.type), link.to); });
}

/// Such as "Suite.Test passed".
inline Lines results_of(const Result<Imported>& imported) {
  return lines_of(imported->results,
                  [](const TestResult& result) { return fmt::format("{} {}", result.name, name_of(result.outcome)); });
}

template <class T>
Lines codes_of(const Result<T>& result) {
  return lines_of(result.diagnostics(), [](const Diagnostic& diagnostic) { return diagnostic.code; });
}

inline std::string attribute_of(const Attributes& attributes, std::string_view name) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name) return attribute.value;
  }
  return "(none)";
}

}  // namespace warrant::test
