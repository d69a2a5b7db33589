#include <warrant/signals/trace_file.hpp>

#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

/// Chosen columns take other paths through the reader than a whole trace does.
void require_same_in_chunks(std::string_view text, const Trace::Column& expected) {
  TraceReader reader = TraceReader::from_text(text, "input.csv", {.chunk_steps = 3}).value();
  reader.select({&expected.name, 1}).value();
  Trace::Column column;
  for (TraceView chunk = reader.next().value(); chunk.steps > 0; chunk = reader.next().value()) {
    column.values.insert(column.values.end(), chunk.columns[0].values, chunk.columns[0].values + chunk.steps);
  }
  require(have_same_samples(column, expected), "a column is the same when it is read alone", expected.name);
}

/// Under plain names, since a name can be one that the reader takes for a number, a comment or a time.
void require_same_after_writing(Trace trace) {
  for (std::size_t i = 0; i < trace.columns.size(); ++i) trace.columns[i].name = "x" + std::to_string(i);
  std::string text;
  TraceWriter([&](std::string_view row) { text += row; }).write(trace.view());
  const auto again = parse_trace(text, "written.csv");
  require(again.ok() && std::ranges::equal(trace.columns, again->columns, have_same_samples),
          "a written trace reads back", text + to_string(again.diagnostics()));
}

}  // namespace

bool read_trace_file(Files files) {
  const std::string& text = files.front().bytes;
  const auto trace = parse_trace(text, "input.csv");
  if (!was_read(trace)) return false;
  for (const Trace::Column& column : trace->columns) {
    require(column.values.size() == trace->steps(), "all columns have one length", column.name);
  }
  if (trace->steps() == 0) return trace.ok();
  require_same_in_chunks(text, trace->columns[text.size() % trace->columns.size()]);
  require_same_after_writing(trace.value());
  return trace.ok();
}

}  // namespace warrant::fuzz
