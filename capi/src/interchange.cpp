#include <warrant/c/interchange.h>
#include <warrant/interchange/export.hpp>
#include <warrant/interchange/import_graph.hpp>

#include "barrier.hpp"
#include "links_handles.hpp"

namespace warrant::capi::importing {
namespace {

Mapping to_mapping(const char* json) {
  return json == nullptr ? Mapping() : read_mapping(parse_json(Source("<mapping>", json)).value());
}

std::vector<std::filesystem::path> to_paths(const char* const* paths, std::size_t count) {
  const std::vector<std::string> names = to_strings(paths, count, "paths");
  return {names.begin(), names.end()};
}

}  // namespace
}  // namespace warrant::capi::importing

using namespace warrant;
using namespace warrant::capi;
using warrant::capi::importing::to_mapping;
using warrant::capi::importing::to_paths;

warrant_status warrant_import_files(const char* const* paths, size_t count, const char* mapping, warrant_report** out,
                                    warrant_error** error) {
  return create(out, error, [&] { return to_report(import_files(to_paths(paths, count), to_mapping(mapping))); });
}

warrant_status warrant_import_bytes(const void* bytes, size_t length, const char* name, const char* mapping,
                                    warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    const std::span content = require(static_cast<const char*>(bytes), length, "bytes");
    return to_report(import_bytes({content.begin(), content.end()}, require(name, "name"), to_mapping(mapping)));
  });
}

warrant_status warrant_convert_files(const char* const* paths, size_t count, const char* mapping, const char* output,
                                     warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    return to_report(convert_files(to_paths(paths, count), to_mapping(mapping), require(output, "output")));
  });
}

warrant_status warrant_link_graph_import(warrant_link_graph* graph, const char* const* paths, size_t count,
                                         const char* mapping, warrant_report** out, warrant_error** error) {
  return create(out, error, [&] {
    LinkGraph& target = *require(graph, "graph")->graph;
    return to_report(import_into(target, to_paths(paths, count), to_mapping(mapping)));
  });
}

warrant_status warrant_link_graph_export(const warrant_link_graph* graph, const char* output, warrant_report** out,
                                         warrant_error** error) {
  return create(out, error,
                [&] { return to_report(export_file(require(output, "output"), *require(graph, "graph")->graph)); });
}
