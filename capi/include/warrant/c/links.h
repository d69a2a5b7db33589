/* The trace-link graph, in memory: items, links, queries, integrity checks and suspect links.
 * Selectors, checks and policies are JSON text, in the form that a project file gives them (see docs/links.md). */
#ifndef WARRANT_C_LINKS_H
#define WARRANT_C_LINKS_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t warrant_item_kind;
enum {
  WARRANT_ITEM_NEED = 0,
  WARRANT_ITEM_REQUIREMENT = 1,
  WARRANT_ITEM_HEADING = 2,
  WARRANT_ITEM_INFORMATIONAL = 3,
  WARRANT_ITEM_ELEMENT = 4,
  WARRANT_ITEM_CODE = 5,
  WARRANT_ITEM_TEST = 6,         /* Also a case, a review or an analysis. */
  WARRANT_ITEM_JUSTIFICATION = 7 /* Its text is the reason; it needs the attribute "approver". */
};

/* A link runs from what depends to what it depends on. */
typedef int32_t warrant_link_type;
enum {
  WARRANT_LINK_DERIVE = 0,
  WARRANT_LINK_REFINE = 1,
  WARRANT_LINK_IMPLEMENT = 2,
  WARRANT_LINK_VERIFY = 3,
  WARRANT_LINK_ALLOCATE = 4,
  WARRANT_LINK_OTHER = 5, /* Kept, with no effect on any status. */
  WARRANT_LINK_NEST = 6   /* For queries only: from an item to its parent. */
};

typedef struct warrant_attribute {
  const char* name;
  const char* value;
} warrant_attribute;

/* All optional, as with options. */
typedef struct warrant_item_fields {
  size_t struct_size;
  const char* title;
  const char* text;
  const char* formal;
  const char* set;
  const char* parent;  /* The id of the item that it is nested under. */
  const char* variant; /* The one variant that it belongs to. */
  const warrant_attribute* attributes;
  size_t attribute_count;
  const char* file; /* The place that diagnostics show. */
  size_t line;
  size_t column;
} warrant_item_fields;

typedef struct warrant_link_fields {
  size_t struct_size;
  const char* label; /* Tells apart links of the type WARRANT_LINK_OTHER. */
  const warrant_attribute* attributes;
  size_t attribute_count;
  const char* file;
  size_t line;
  size_t column;
} warrant_link_fields;

/* Threads may share a graph, and status engines on it, while none of them changes it. */
typedef struct warrant_link_graph warrant_link_graph;
WARRANT_API warrant_status warrant_link_graph_create(warrant_link_graph** out, warrant_error** error);
WARRANT_API warrant_status warrant_link_graph_copy(const warrant_link_graph* graph, warrant_link_graph** out,
                                                   warrant_error** error);
WARRANT_API void warrant_link_graph_free(warrant_link_graph* graph);

/* Items and links may come in any order. A repeated id or a dangling link is kept, and reported by the checks. */
WARRANT_API warrant_status warrant_link_graph_add_item(warrant_link_graph* graph, const char* id,
                                                       warrant_item_kind kind, const warrant_item_fields* fields,
                                                       warrant_error** error);
/* Replaces all fields of the item. Its links stay. */
WARRANT_API warrant_status warrant_link_graph_update_item(warrant_link_graph* graph, const char* id,
                                                          warrant_item_kind kind, const warrant_item_fields* fields,
                                                          warrant_error** error);
/* Links that name the item stay, and dangle. */
WARRANT_API warrant_status warrant_link_graph_remove_item(warrant_link_graph* graph, const char* id,
                                                          warrant_error** error);

WARRANT_API warrant_status warrant_link_graph_add_link(warrant_link_graph* graph, warrant_link_type type,
                                                       const char* from, const char* to,
                                                       const warrant_link_fields* fields, warrant_error** error);
WARRANT_API warrant_status warrant_link_graph_update_link(warrant_link_graph* graph, warrant_link_type type,
                                                          const char* from, const char* to,
                                                          const warrant_link_fields* fields, warrant_error** error);
/* Of `fields` it reads only the label. */
WARRANT_API warrant_status warrant_link_graph_remove_link(warrant_link_graph* graph, warrant_link_type type,
                                                          const char* from, const char* to,
                                                          const warrant_link_fields* fields, warrant_error** error);

/* {"items", "links"}, with every field that is not empty. */
WARRANT_API warrant_status warrant_link_graph_contents(const warrant_link_graph* graph, warrant_report** out,
                                                       warrant_error** error);

typedef struct warrant_link_query_options {
  size_t struct_size;
  uint64_t types;   /* 1 << type for each type to follow; 0 for the usual ones. */
  size_t max_depth; /* Of upstream and downstream; 0 for any. */
} warrant_link_query_options;

/* {"start", "items": [{id, kind, depth, via, link}]}: what the item depends on, or what depends on it. */
WARRANT_API warrant_status warrant_link_graph_upstream(const warrant_link_graph* graph, const char* id,
                                                       const warrant_link_query_options* options, warrant_report** out,
                                                       warrant_error** error);
WARRANT_API warrant_status warrant_link_graph_downstream(const warrant_link_graph* graph, const char* id,
                                                         const warrant_link_query_options* options,
                                                         warrant_report** out, warrant_error** error);
/* {"changed", "downstream", "upstream", "tests"} */
WARRANT_API warrant_status warrant_link_graph_impact(const warrant_link_graph* graph, const char* const* changed,
                                                     size_t changed_count, warrant_report** out, warrant_error** error);
/* {"rows", "columns", "cells"}. `rows` and `columns` are selectors, such as {"set": "SYS"}. */
WARRANT_API warrant_status warrant_link_graph_matrix(const warrant_link_graph* graph, const char* rows,
                                                     const char* columns, const warrant_link_query_options* options,
                                                     warrant_report** out, warrant_error** error);
/* {"items", "links"}: what was added, removed and changed. */
WARRANT_API warrant_status warrant_link_graph_diff(const warrant_link_graph* before, const warrant_link_graph* after,
                                                   warrant_report** out, warrant_error** error);
/* {"checks": [{name, rule, outcome, checked, diagnostics}]}. `checks` is an array, such as [{"rule": "cycles"}]. */
WARRANT_API warrant_status warrant_link_graph_check(const warrant_link_graph* graph, const char* checks,
                                                    warrant_report** out, warrant_error** error);

/* What each link's target was when the link was first seen or last cleared, and which links are watched.
 * Threads may share a ledger while none of them changes it. */
typedef struct warrant_link_ledger warrant_link_ledger;
/* `text` is from warrant_link_ledger_text, or NULL for an empty ledger. `policy` may be NULL. */
WARRANT_API warrant_status warrant_link_ledger_create(const char* text, const char* policy, warrant_link_ledger** out,
                                                      warrant_error** error);
WARRANT_API void warrant_link_ledger_free(warrant_link_ledger* ledger);
/* The text to store. */
WARRANT_API warrant_status warrant_link_ledger_text(const warrant_link_ledger* ledger, warrant_buffer** out,
                                                    warrant_error** error);
/* Records the links that have no record; until then, edits go unnoticed. `recorded` may be NULL. */
WARRANT_API warrant_status warrant_link_ledger_record(warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                                      size_t* recorded, warrant_error** error);
/* {"suspect_links"}, with exit code 1 if there are any. */
WARRANT_API warrant_status warrant_link_ledger_suspects(const warrant_link_ledger* ledger,
                                                        const warrant_link_graph* graph, warrant_report** out,
                                                        warrant_error** error);
/* Clears the suspect links between two ids, in which `*` stands for any run of characters. `cleared` may be NULL. */
WARRANT_API warrant_status warrant_link_ledger_clear(warrant_link_ledger* ledger, const warrant_link_graph* graph,
                                                     const char* from, const char* to, const char* by,
                                                     const char* reason, size_t* cleared, warrant_error** error);

#ifdef __cplusplus
}
#endif
#endif
