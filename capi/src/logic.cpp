#include "logic.hpp"

#include <warrant/logic/parse.hpp>
#include <warrant/support/files.hpp>

#include "barrier.hpp"

namespace warrant::capi {
namespace {

static_assert(WARRANT_NOTATION_FRET_EXPORT == static_cast<int>(Notation::fret_export));
static_assert(WARRANT_ANCHOR_LAST_STEP == static_cast<int>(Formula::Anchor::last_step));

Notation to_notation(warrant_notation notation, bool is_one_requirement) {
  if (is_one_requirement && notation == WARRANT_NOTATION_FRET_EXPORT) {
    throw Misuse("one requirement is FRETish or MTL, not an export");
  }
  return to_enumerator(notation, Notation::fret_export, "notation");
}

RequirementFilter to_requirement_filter(const warrant_specification_options* given) {
  const auto options = read_options(given);
  return {to_strings(options.ids, options.id_count, "ids"),
          to_strings(options.components, options.component_count, "components"),
          to_strings(options.projects, options.project_count, "projects"),
          to_strings(options.statuses, options.status_count, "statuses")};
}

Result<Specification> parse_documents(std::span<const warrant_document> given) {
  std::vector<Document> documents;
  std::vector<Sentence> sentences;
  for (const warrant_document& document : given) {
    const Notation notation = to_notation(document.notation, document.id != nullptr);
    const Formula::Anchor anchor = to_enumerator(document.anchor, Formula::Anchor::last_step, "anchor");
    if (anchor != Formula::Anchor::every_step && (document.id == nullptr || notation != Notation::mtl)) {
      refuse("anchor", "is only for one MTL formula");
    }
    std::string name = document.name != nullptr ? document.name : "<text>";
    std::string text = decode_text(std::string(bytes_of(document.text, document.length, "text")), name).flawless();
    if (document.id == nullptr) {
      documents.push_back({notation, Source(std::move(name), std::move(text))});
    } else {
      sentences.push_back({text_of(document.id, "id"), {std::move(text), {std::move(name), 1, 1}}, notation, anchor});
    }
  }
  return parse_specification(documents, sentences);
}

const Requirement* find_chosen_requirement(const warrant_specification* specification, std::size_t index) {
  if (index >= warrant_specification_count(specification)) return nullptr;
  return &specification->specification().requirements[specification->selection()[index]];
}

const char* requirement_field(const warrant_specification* specification, std::size_t index,
                              std::string Requirement::* field) {
  const Requirement* const requirement = find_chosen_requirement(specification, index);
  return requirement != nullptr ? (requirement->*field).c_str() : nullptr;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_specification_parse(const warrant_document* documents, size_t document_count,
                                           const warrant_specification_options* options, warrant_specification** out,
                                           warrant_error** error) {
  return create(out, error, [&] {
    const RequirementFilter filter = to_requirement_filter(options);
    return with_value(narrow(parse_documents(require(documents, document_count, "documents")), filter));
  });
}

warrant_status warrant_specification_load(const char* const* paths, size_t path_count,
                                          const warrant_specification_options* options, warrant_specification** out,
                                          warrant_error** error) {
  return create(out, error, [&] {
    return with_value(load_requirements(to_paths(paths, path_count, "paths"), to_requirement_filter(options)));
  });
}

warrant_status warrant_specification_from_text(const char* text, warrant_notation notation, warrant_specification** out,
                                               warrant_error** error) {
  return create(out, error, [&] {
    const std::string sentence = decode_text(require(text, "text"), "<requirement>").flawless();
    return with_value(narrow(parse_requirement(sentence, to_notation(notation, true))));
  });
}

void warrant_specification_free(warrant_specification* specification) { delete specification; }

warrant_status warrant_specification_report(const warrant_specification* specification, warrant_report** out,
                                            warrant_error** error) {
  return create(out, error, [&] { return to_report(require(specification, "specification")->loaded); });
}

size_t warrant_specification_count(const warrant_specification* specification) {
  return specification != nullptr ? specification->selection().size() : 0;
}

const char* warrant_specification_id(const warrant_specification* specification, size_t index) {
  return requirement_field(specification, index, &Requirement::id);
}

const char* warrant_specification_text(const warrant_specification* specification, size_t index) {
  return requirement_field(specification, index, &Requirement::text);
}

const char* warrant_specification_component(const warrant_specification* specification, size_t index) {
  return requirement_field(specification, index, &Requirement::component);
}

warrant_meaning warrant_specification_meaning(const warrant_specification* specification, size_t index) {
  const Requirement* const requirement = find_chosen_requirement(specification, index);
  if (requirement == nullptr || std::holds_alternative<Mistaken>(requirement->meaning)) return WARRANT_MEANING_MISTAKEN;
  if (std::holds_alternative<Pattern>(requirement->meaning)) return WARRANT_MEANING_FRETISH;
  return requirement->is_formal() ? WARRANT_MEANING_MTL : WARRANT_MEANING_PROSE;
}

int32_t warrant_specification_is_assumption(const warrant_specification* specification, size_t index) {
  const Requirement* const requirement = find_chosen_requirement(specification, index);
  return requirement != nullptr && requirement->is_assumption ? 1 : 0;
}
