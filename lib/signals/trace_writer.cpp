#include <utility>

#include <warrant/signals/trace_file.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

void TraceWriter::write(const TraceView& chunk) {
  if (!std::exchange(has_header_, true)) {
    for (const TraceView::Column& column : chunk.columns) csv_.text(column.name);
    csv_.end_row();
  }
  for (std::size_t step = 0; step < chunk.steps; ++step) {
    for (const TraceView::Column& column : chunk.columns) csv_.number(column.values[step]);
    csv_.end_row();
  }
}

Result<> write_trace(const std::filesystem::path& path, const TraceView& trace, Durability durability) {
  return attempt([&] {
    AtomicFile file(path);
    const char separator = equal_ignoring_case(path.extension().string(), ".tsv") ? '\t' : ',';
    TraceWriter([&](std::string_view row) { file.write(row); }, {separator}).write(trace);
    file.commit(durability);
  });
}

}  // namespace warrant
