/* Other tools' files, in and out. `mapping` is a JSON object as docs/interchange.md describes, or NULL for the
 * defaults. A file that is cut off or malformed gives WARRANT_E_INPUT and no report. Bad rows and repeated ids are
 * diagnostics in a report whose exit code is 2. */
#ifndef WARRANT_C_INTERCHANGE_H
#define WARRANT_C_INTERCHANGE_H

#include <warrant/c/core.h>
#include <warrant/c/links.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `warrant import`: reads `count` files or folders together. */
WARRANT_API warrant_status warrant_import_files(const char* const* paths, size_t count, const char* mapping,
                                                warrant_report** out, warrant_error** error);

/* The same for the `length` bytes of a file called `name`. It reads nothing from disk. */
WARRANT_API warrant_status warrant_import_bytes(const void* bytes, size_t length, const char* name, const char* mapping,
                                                warrant_report** out, warrant_error** error);

/* `warrant import --out`: writes the items and links of the files to `output`, a .reqif, .reqifz or .csv file. */
WARRANT_API warrant_status warrant_convert_files(const char* const* paths, size_t count, const char* mapping,
                                                 const char* output, warrant_report** out, warrant_error** error);

/* As warrant_import_files, and adds the items and links to `graph`, with the tests, blocks and source files that they
 * mention and the graph lacks. If the import has any error, the call fails and the graph stays as it was. */
WARRANT_API warrant_status warrant_link_graph_import(warrant_link_graph* graph, const char* const* paths, size_t count,
                                                     const char* mapping, warrant_report** out, warrant_error** error);

/* Writes the graph to `output`, a .reqif, .reqifz or .csv file. */
WARRANT_API warrant_status warrant_link_graph_export(const warrant_link_graph* graph, const char* output,
                                                     warrant_report** out, warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
