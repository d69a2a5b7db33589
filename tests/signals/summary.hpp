#pragma once
#include <initializer_list>
#include <string>
#include <utility>

#include <warrant/signals/trace_file.hpp>
#include <warrant/support/text.hpp>

#include "common/environment.hpp"

namespace warrant::test {

/// The columns as "time: 0 1; x: 5 nan", then any warning; or else the error.
inline std::string summary_of(const Result<Trace>& trace) {
  if (!trace.ok()) return first_problem(trace);
  std::vector<std::string> parts;
  for (const Trace::Column& column : trace->columns) {
    std::string& part = parts.emplace_back(column.name + ":");
    for (const double value : column.values) part.append(" ").append(format_number(value));
  }
  if (!trace.diagnostics().empty()) parts.push_back(first_problem(trace));
  return join(parts, "; ");
}

/// Checks the summary of each text, read in one chunk and step by step.
inline void expect_summaries(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [text, expected] : cases) {
    for (const std::size_t chunk_steps : {0U, 1U}) {
      EXPECT_EQ(summary_of(parse_trace(text, "t.csv", {.chunk_steps = chunk_steps})), expected) << text;
    }
  }
}

}  // namespace warrant::test
