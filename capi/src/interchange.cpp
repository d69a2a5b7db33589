#include <warrant/c/interchange.h>
#include <warrant/interchange/export.hpp>
#include <warrant/interchange/import_graph.hpp>
#include <warrant/links/contents.hpp>

#include "barrier.hpp"
#include "links.hpp"

namespace warrant::capi {
namespace {

static_assert(WARRANT_EXPORT_CSV == static_cast<int>(ExportFormat::csv));

Mapping to_mapping(const warrant_import_options* options) {
  const char* const json = read_options(options).mapping;
  return json == nullptr ? Mapping() : read_mapping(parse_argument(json, "mapping"));
}

Result<Imported> imported_files(const char* const* paths, std::size_t count, const warrant_import_options* options) {
  return import_files(to_paths(paths, count, "paths"), to_mapping(options));
}

Result<Imported> imported_bytes(const void* bytes, std::size_t length, const char* name,
                                const warrant_import_options* options) {
  return import_bytes(std::string(bytes_of(bytes, length, "bytes")), require(name, "name"), to_mapping(options));
}

/// The report comes first, so that the graph changes only if the whole call succeeds.
warrant_report add_imported(LinkGraph& graph, const Result<Imported>& imported) {
  warrant_report report = to_report(imported);
  graph = with_imported(graph, imported).value();
  return report;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_import_files(const char* const* paths, size_t path_count, const warrant_import_options* options,
                                    warrant_report** out, warrant_error** error) {
  return answer(out, error, [&] { return imported_files(paths, path_count, options); });
}

warrant_status warrant_import_bytes(const void* bytes, size_t length, const char* name,
                                    const warrant_import_options* options, warrant_report** out,
                                    warrant_error** error) {
  return answer(out, error, [&] { return imported_bytes(bytes, length, name, options); });
}

warrant_status warrant_convert_files(const char* const* paths, size_t path_count, const char* path,
                                     const warrant_import_options* options, warrant_report** out,
                                     warrant_error** error) {
  return answer(out, error, [&] {
    return convert_files(to_paths(paths, path_count, "paths"), to_mapping(options), path_of(path, "path"));
  });
}

warrant_status warrant_link_graph_import_files(warrant_link_graph* graph, const char* const* paths, size_t path_count,
                                               const warrant_import_options* options, warrant_report** out,
                                               warrant_error** error) {
  return create(out, error, [&] { return add_imported(graph_of(graph), imported_files(paths, path_count, options)); });
}

warrant_status warrant_link_graph_import_bytes(warrant_link_graph* graph, const void* bytes, size_t length,
                                               const char* name, const warrant_import_options* options,
                                               warrant_report** out, warrant_error** error) {
  return create(out, error,
                [&] { return add_imported(graph_of(graph), imported_bytes(bytes, length, name, options)); });
}

warrant_status warrant_link_graph_export_file(const warrant_link_graph* graph, const char* path, warrant_report** out,
                                              warrant_error** error) {
  return answer(out, error, [&] { return export_file(path_of(path, "path"), graph_of(graph)); });
}

warrant_status warrant_link_graph_export_bytes(const warrant_link_graph* graph, warrant_export_format format,
                                               warrant_buffer** out, warrant_error** error) {
  return create(out, error, [&] {
    const GraphContents contents = contents_of(graph_of(graph));
    return export_bytes(to_enumerator(format, ExportFormat::csv, "format"), contents.items, contents.links).flawless();
  });
}
