#pragma once
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <warrant/logic/specification.hpp>

#include "logic/syntax.hpp"

namespace warrant::logic {

/// A requirement whose text has not been parsed.
struct DraftRequirement {
  Requirement requirement;
  Passage text;
  Dialect dialect = Dialect::fretish;
  Formula::Anchor anchor = Formula::Anchor::every_step;
  bool may_be_empty = false;  ///< An empty text is then prose.
  bool is_repetition = false;
  std::optional<Diagnostic> mistake;  ///< One that the reader of its file has found.
};

struct DraftDeclaration {
  DeclarationSyntax syntax;
  std::string project;    ///< Empty for every project.
  std::string component;  ///< Empty for every component.
  bool is_exported = false;
  std::optional<Diagnostic> mistake;
};

/// What the readers of files gather, before any name is resolved.
struct Draft {
  std::deque<DraftRequirement> requirements;
  std::deque<DraftDeclaration> declarations;
  std::vector<Token> component_headings;
  Diagnostics diagnostics;
  std::deque<Source> sources;
  StringPool strings;

  Passage keep(SourceText text) {
    const Source& source = sources.emplace_back(std::move(text));
    return {&source, 0, source.text()};
  }
};

/// Adds the entries and declarations of a `.fretish` or `.mtl` file. `source` must outlive the draft.
void read_entries(const Source& source, Dialect dialect, Draft& draft);

void read_fret_export(const Source& source, Draft& draft);

}  // namespace warrant::logic
