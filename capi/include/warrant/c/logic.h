/* Requirements: FRETish, MTL and FRET exports. The rules on errors, ownership and threads are in core.h. */
#ifndef WARRANT_C_LOGIC_H
#define WARRANT_C_LOGIC_H

#include <warrant/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Requirements with the variables that they speak of. Immutable: threads may share it. */
typedef struct warrant_specification warrant_specification;

typedef int32_t warrant_notation;
enum { WARRANT_NOTATION_FRETISH = 0, WARRANT_NOTATION_MTL = 1, WARRANT_NOTATION_FRET_EXPORT = 2 };

/* Where an MTL formula must hold. */
typedef int32_t warrant_anchor;
enum { WARRANT_ANCHOR_EVERY_STEP = 0, WARRANT_ANCHOR_FIRST_STEP = 1, WARRANT_ANCHOR_LAST_STEP = 2 };

/* The text of a .fretish file, an .mtl file or a FRET export; or, if it has an id, of one requirement. */
typedef struct warrant_document {
  const char* text; /* `length` bytes of UTF-8. */
  size_t length;
  const char* name; /* The file name that diagnostics show. May be NULL. */
  const char* id;   /* NULL for a whole file. */
  warrant_notation notation;
  warrant_anchor anchor; /* Of one MTL formula; otherwise 0. */
} warrant_document;

/* Chooses the requirements that match one entry of every list that is not empty. `*` stands for any characters.
 * Assumptions that are left out still apply. */
typedef struct warrant_specification_options {
  size_t struct_size;
  const char* const* ids;
  size_t id_count;
  const char* const* components;
  size_t component_count;
  const char* const* projects;
  size_t project_count;
  const char* const* statuses;
  size_t status_count;
} warrant_specification_options;

/* Read documents, or the files at `paths`, as one whole. A mistake in a requirement does not fail the call: the
 * requirement is listed as WARRANT_MEANING_MISTAKEN, and warrant_specification_report has the diagnostic.
 * WARRANT_E_INPUT means that a file cannot be read, or that no requirement is found or chosen. */
WARRANT_API warrant_status warrant_specification_parse(const warrant_document* documents, size_t document_count,
                                                       const warrant_specification_options* options,
                                                       warrant_specification** out, warrant_error** error);
WARRANT_API warrant_status warrant_specification_load(const char* const* paths, size_t path_count,
                                                      const warrant_specification_options* options,
                                                      warrant_specification** out, warrant_error** error);

/* One requirement, whose id is "R". Here a mistake is WARRANT_E_INPUT. `notation` is FRETish or MTL. */
WARRANT_API warrant_status warrant_specification_from_text(const char* text, warrant_notation notation,
                                                           warrant_specification** out, warrant_error** error);

WARRANT_API void warrant_specification_free(warrant_specification* specification);

/* What `warrant parse` reports. */
WARRANT_API warrant_status warrant_specification_report(const warrant_specification* specification,
                                                        warrant_report** out, warrant_error** error);

typedef int32_t warrant_meaning;
enum { WARRANT_MEANING_MISTAKEN = 0, WARRANT_MEANING_PROSE = 1, WARRANT_MEANING_FRETISH = 2, WARRANT_MEANING_MTL = 3 };

/* The number of chosen requirements. The getters below take an index under it. */
WARRANT_API size_t warrant_specification_count(const warrant_specification* specification);
WARRANT_API const char* warrant_specification_id(const warrant_specification* specification, size_t index);
WARRANT_API const char* warrant_specification_text(const warrant_specification* specification, size_t index);
WARRANT_API const char* warrant_specification_component(const warrant_specification* specification, size_t index);
WARRANT_API warrant_meaning warrant_specification_meaning(const warrant_specification* specification, size_t index);

WARRANT_API int32_t warrant_specification_is_assumption(const warrant_specification* specification, size_t index);

#ifdef __cplusplus
}
#endif
#endif
