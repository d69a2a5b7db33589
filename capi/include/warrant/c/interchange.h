/* Other tools' files, in and out. A file that is cut off or malformed gives WARRANT_E_INPUT and no report. Bad rows
 * and repeated ids are diagnostics in a report whose exit code is 2. */
#ifndef WARRANT_C_INTERCHANGE_H
#define WARRANT_C_INTERCHANGE_H

#include <warrant/c/core.h>
#include <warrant/c/links.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct warrant_import_options {
  size_t struct_size;
  const char* mapping; /* A JSON object, as docs/interchange.md describes. */
} warrant_import_options;

/* `warrant import`: reads files or folders together. */
WARRANT_API warrant_status warrant_import_files(const char* const* paths, size_t path_count,
                                                const warrant_import_options* options, warrant_report** out,
                                                warrant_error** error);

/* The same for the `length` bytes of a file called `name`. It reads nothing from disk. */
WARRANT_API warrant_status warrant_import_bytes(const void* bytes, size_t length, const char* name,
                                                const warrant_import_options* options, warrant_report** out,
                                                warrant_error** error);

/* `warrant import --out`: writes the items and links of the files to `path`, a .reqif, .reqifz or .csv file. */
WARRANT_API warrant_status warrant_convert_files(const char* const* paths, size_t path_count, const char* path,
                                                 const warrant_import_options* options, warrant_report** out,
                                                 warrant_error** error);

/* As the two imports above, and add the items and links to `graph`, with the tests, blocks and source files that they
 * mention and the graph lacks. If the import has any error, the call fails and the graph stays as it was. */
WARRANT_API warrant_status warrant_link_graph_import_files(warrant_link_graph* graph, const char* const* paths,
                                                           size_t path_count, const warrant_import_options* options,
                                                           warrant_report** out, warrant_error** error);
WARRANT_API warrant_status warrant_link_graph_import_bytes(warrant_link_graph* graph, const void* bytes, size_t length,
                                                           const char* name, const warrant_import_options* options,
                                                           warrant_report** out, warrant_error** error);

typedef int32_t warrant_export_format;
enum { WARRANT_EXPORT_REQIF = 0, WARRANT_EXPORT_REQIFZ = 1, WARRANT_EXPORT_CSV = 2 };

/* Write the graph to `path`, a .reqif, .reqifz or .csv file, or to memory. */
WARRANT_API warrant_status warrant_link_graph_export_file(const warrant_link_graph* graph, const char* path,
                                                          warrant_report** out, warrant_error** error);
WARRANT_API warrant_status warrant_link_graph_export_bytes(const warrant_link_graph* graph,
                                                           warrant_export_format format, warrant_buffer** out,
                                                           warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
