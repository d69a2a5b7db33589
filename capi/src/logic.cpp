#include "logic.hpp"

#include <warrant/logic/parse.hpp>
#include <warrant/support/files.hpp>

#include "barrier.hpp"

namespace warrant::capi {
namespace {

Notation to_notation(int notation, bool is_one_requirement) {
  if (notation == WARRANT_NOTATION_FRETISH) return Notation::fretish;
  if (notation == WARRANT_NOTATION_MTL) return Notation::mtl;
  if (notation != WARRANT_NOTATION_FRET_EXPORT) throw Misuse("notation is not a warrant_notation");
  if (is_one_requirement) throw Misuse("one requirement is FRETish or MTL, not an export");
  return Notation::fret_export;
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
    const auto bytes = require(document.text, document.length, "text");
    std::string name = document.name != nullptr ? document.name : "<text>";
    std::string text = decode_text({bytes.begin(), bytes.end()}, name).flawless();
    if (document.id == nullptr) {
      documents.push_back({notation, Source(std::move(name), std::move(text))});
    } else {
      sentences.push_back({document.id, {std::move(text), {std::move(name), 1, 1}}, notation});
    }
  }
  return parse_specification(documents, sentences);
}

warrant_specification to_specification_handle(Result<SelectedRequirements> loaded) {
  if (!loaded.has_value()) throw Failure(loaded.diagnostics());
  return {std::move(loaded)};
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

warrant_status warrant_specification_parse(const warrant_document* documents, size_t count,
                                           const warrant_specification_options* options, warrant_specification** out,
                                           warrant_error** error) {
  return create(out, error, [&] {
    const RequirementFilter filter = to_requirement_filter(options);
    return to_specification_handle(narrow(parse_documents(require(documents, count, "documents")), filter));
  });
}

warrant_status warrant_specification_load(const char* const* paths, size_t count,
                                          const warrant_specification_options* options, warrant_specification** out,
                                          warrant_error** error) {
  return create(out, error, [&] {
    const std::vector<std::string> names = to_strings(paths, count, "paths");
    const std::vector<std::filesystem::path> files(names.begin(), names.end());
    return to_specification_handle(load_requirements(files, to_requirement_filter(options)));
  });
}

warrant_status warrant_specification_from_text(const char* text, int notation, warrant_specification** out,
                                               warrant_error** error) {
  return create(out, error, [&] {
    const std::string sentence = decode_text(require(text, "text"), "<requirement>").flawless();
    return to_specification_handle(narrow(parse_requirement(sentence, to_notation(notation, true))));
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

warrant_requirement_kind warrant_specification_kind(const warrant_specification* specification, size_t index) {
  const Requirement* const requirement = find_chosen_requirement(specification, index);
  if (requirement == nullptr || std::holds_alternative<Mistaken>(requirement->meaning))
    return WARRANT_REQUIREMENT_MISTAKEN;
  if (std::holds_alternative<Pattern>(requirement->meaning)) return WARRANT_REQUIREMENT_FRETISH;
  return requirement->is_formal() ? WARRANT_REQUIREMENT_MTL : WARRANT_REQUIREMENT_PROSE;
}
