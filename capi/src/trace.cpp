#include "trace.hpp"

#include <warrant/signals/trace_file.hpp>
#include <warrant/support/text.hpp>

#include "barrier.hpp"

warrant_trace::warrant_trace(warrant::Result<warrant::Trace> read) : trace(std::move(read)) {
  columns.reserve(trace->columns.size());
  for (const warrant::Trace::Column& column : trace->columns)
    columns.push_back({column.name.c_str(), column.values.data()});
}

namespace warrant::capi {
namespace {

static_assert(WARRANT_ELEMENT_BOOL == static_cast<int>(ElementType::boolean));
static_assert(WARRANT_ELEMENT_TICKS == static_cast<int>(ElementType::ticks));

void require_addressable(std::ptrdiff_t stride, std::size_t steps, const char* name) {
  const std::size_t bytes = stride < 0 ? 0 - static_cast<std::size_t>(stride) : static_cast<std::size_t>(stride);
  if (steps > PTRDIFF_MAX / std::max(bytes, sizeof(double))) refuse(name, "spans more than any array can");
}

TraceOptions to_trace_options(const warrant_trace_options& given) {
  constexpr int last_ascii = 127;
  if (given.separator < 0 || given.separator > last_ascii) refuse("separator", "is not an ASCII character");
  return {.separator = static_cast<char>(given.separator),
          .time_column = text_or_empty(given.time_column, "time_column")};
}

struct TraceOutline {
  const warrant_trace* handle;
};

void write_fields(JsonWriter& json, const TraceOutline& outline) {
  json.field("steps", outline.handle->trace->steps());
  json.key("columns").array(outline.handle->columns, [&](const warrant_column& column) { json.value(column.name); });
}

}  // namespace

TypedTrace to_typed_trace(const warrant_column* columns, std::size_t column_count, std::size_t steps) {
  TypedTrace trace{steps};
  for (const warrant_column& column : require(columns, column_count, "columns")) {
    require_unreserved(column);
    if (steps > 0) require(column.values, "a column's values");
    require_addressable(column.stride, steps, "a column");
    require_addressable(column.missing_stride, steps, "a column's mask");
    trace.columns.push_back({.name = view_of(column.name, "a column's name"),
                             .values = column.values,
                             .type = to_enumerator(column.element, ElementType::ticks, "a column's element"),
                             .stride = column.stride,
                             .missing = column.missing,
                             .missing_stride = column.missing_stride,
                             .tick = column.tick,
                             .origin = column.origin});
  }
  return trace;
}

}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_write_columns(const warrant_column* columns, size_t column_count, size_t steps, const char* path,
                                     warrant_error** error) {
  const DefaultArithmetic arithmetic;
  return barrier(error, [&] {
    const Trace trace = to_trace(to_typed_trace(columns, column_count, steps)).value();
    write_trace(path_of(path, "path"), trace.view()).flawless();
  });
}

warrant_status warrant_trace_parse(const char* text, size_t length, const warrant_trace_options* options,
                                   warrant_trace** out, warrant_error** error) {
  return create(out, error, [&] {
    const warrant_trace_options given = read_options(options);
    const char* const name = given.source_name != nullptr ? given.source_name : "<trace>";
    return warrant_trace(parse_trace(bytes_of(text, length, "text"), name, to_trace_options(given)));
  });
}

warrant_status warrant_trace_load(const char* path, const warrant_trace_options* options, warrant_trace** out,
                                  warrant_error** error) {
  return create(out, error, [&] {
    return warrant_trace(read_trace(path_of(path, "path"), to_trace_options(read_options(options))));
  });
}

void warrant_trace_free(warrant_trace* trace) { delete trace; }

size_t warrant_trace_steps(const warrant_trace* trace) { return trace != nullptr ? trace->trace->steps() : 0; }

size_t warrant_trace_column_count(const warrant_trace* trace) { return trace != nullptr ? trace->columns.size() : 0; }

const warrant_column* warrant_trace_columns(const warrant_trace* trace) {
  return trace != nullptr ? trace->columns.data() : nullptr;
}

warrant_status warrant_trace_values(const warrant_trace* trace, const char* name, const double** out,
                                    warrant_error** error) {
  return give(out, error, [&] {
    return find_named(require(trace, "trace")->trace->columns, &Trace::Column::name, name, "column").values.data();
  });
}

warrant_status warrant_trace_report(const warrant_trace* trace, warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] {
    const Diagnostics& diagnostics = require(trace, "trace")->trace.diagnostics();
    return Result(TraceOutline{trace}, diagnostics);
  });
}
