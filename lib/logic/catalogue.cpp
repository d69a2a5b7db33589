#include "logic/catalogue.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant::logic {
namespace {

Description description_of(const DraftDeclaration& declaration, const Token& name) {
  const DeclarationSyntax& syntax = declaration.syntax;
  return {.place = name.place,
          .kind = syntax.kind,
          .role = syntax.role,
          .type = syntax.type,
          .size = syntax.size,
          .definition = syntax.definition.empty() || declaration.mistake ? nullptr : &syntax.definition,
          .parameters = syntax.parameters,
          .columns = syntax.columns,
          .is_exported = declaration.is_exported,
          .mistake = declaration.mistake ? &*declaration.mistake : nullptr};
}

std::string definition_text(const Description& description) {
  if (description.definition == nullptr) return {};
  const Place& place = description.definition->place();
  return on_one_line(place.source->text(place.span));
}

bool contradict(const Description& a, const Description& b) {
  const bool differ_in_meaning = a.has_meaning() && b.has_meaning() &&
                                 (a.kind != b.kind || a.role != b.role || definition_text(a) != definition_text(b) ||
                                  !std::ranges::equal(a.parameters, b.parameters));
  const bool differ_in_type = a.type && b.type && (a.type != b.type || a.size != b.size);
  const bool differ_in_columns = !a.columns.empty() && !b.columns.empty() && !std::ranges::equal(a.columns, b.columns);
  return differ_in_meaning || differ_in_type || differ_in_columns;
}

/// Gives `target` the properties of `other` that it lacks.
void complete(Description& target, const Description& other) {
  if (target.place.source == nullptr) {
    target = other;
    return;
  }
  if (target.kind != DeclarationSyntax::Kind::variable || target.mistake != nullptr) return;
  if (!target.has_meaning()) {
    target.kind = other.kind;
    target.role = other.role;
    target.definition = other.definition;
    target.parameters = other.parameters;
    target.mistake = other.mistake;
    if (other.has_meaning()) {
      target.place = other.place;
      target.is_exported = other.is_exported;
    }
  }
  if (!target.type) {
    target.type = other.type;
    target.size = other.size;
  }
  if (target.columns.empty()) target.columns = other.columns;
}

}  // namespace

Catalogue::Catalogue(Draft& draft) {
  for (const DraftDeclaration& declaration : draft.declarations) {
    if (declaration.mistake) {
      // An export often holds variables that no requirement uses any more. Those that do use one get an error.
      draft.diagnostics.emplace_back(*declaration.mistake).severity =
          declaration.is_exported ? Severity::warning : Severity::error;
    }
    for (const Token& name : declaration.syntax.names) add(declaration, name, draft.diagnostics);
  }
}

void Catalogue::add(const DraftDeclaration& declaration, const Token& name, Diagnostics& diagnostics) {
  Description added = description_of(declaration, name);
  Description& known = descriptions_[{name.text, declaration.component, declaration.project, declaration.is_exported}];
  if (added.mistake == nullptr && known.mistake == nullptr && contradict(known, added)) {
    const std::string message =
        fmt::format("'{}' is declared differently at {}", name.text, to_string(known.place.location()));
    added.mistake =
        &conflicts_.emplace_back(name.place.error("duplicate-declaration", message, "remove one of the two"));
    diagnostics.push_back(*added.mistake);
  }
  complete(known, added);
  if (added.mistake != nullptr) known.mistake = added.mistake;
}

Description Catalogue::describe(std::string_view project, std::string_view component, std::string_view name) const {
  Description description;
  const Key keys[] = {{name, component, "", false}, {name, component, project, true},
                      {name, component, "", true},  {name, "", project, true},
                      {name, "", "", true},         {name, "", "", false}};
  for (const Key& key : keys) {
    if (const auto found = descriptions_.find(key); found != descriptions_.end()) complete(description, found->second);
  }
  return description;
}

}  // namespace warrant::logic
