#include <array>

#include <warrant/logic/parse.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

#include "logic/assemble.hpp"

namespace warrant {
namespace {

logic::Dialect dialect_of(Notation notation) {
  return notation == Notation::mtl ? logic::Dialect::mtl : logic::Dialect::fretish;
}

void add_sentence(const Sentence& sentence, logic::Draft& draft) {
  logic::DraftRequirement& entry = draft.requirements.emplace_back();
  entry.requirement.id = sentence.id;
  entry.requirement.text = sentence.text.text;
  entry.requirement.where = sentence.text.origin;
  entry.text = draft.keep(sentence.text);
  entry.dialect = dialect_of(sentence.notation);
  entry.anchor = sentence.anchor;
}

Notation notation_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".fretish") return Notation::fretish;
  if (extension == ".mtl") return Notation::mtl;
  if (extension == ".json") return Notation::fret_export;
  fail("unknown-format", "the name of this file does not tell its notation", {path.string()},
       "requirements come in a .fretish file, an .mtl file or a FRET export that ends in .json");
}

}  // namespace

Result<Specification> parse_specification(std::span<const Document> documents, std::span<const Sentence> sentences) {
  return attempt<Specification>([&] {
    logic::Draft draft;
    for (const Document& document : documents) {
      if (document.notation == Notation::fret_export) {
        logic::read_fret_export(document.source, draft);
      } else {
        logic::read_entries(document.source, dialect_of(document.notation), draft);
      }
    }
    for (const Sentence& sentence : sentences) add_sentence(sentence, draft);
    logic::check_ids(draft);
    return logic::assemble(draft);
  });
}

Result<Document> read_document(const std::filesystem::path& path) {
  return attempt<Document>([&] {
    const Notation notation = notation_of(path);
    return Document{notation, Source(path.string(), read_text_file(path).flawless())};
  });
}

Result<Specification> load_specification(std::span<const std::filesystem::path> paths) {
  std::vector<Document> documents;
  Diagnostics problems;
  for (const std::filesystem::path& path : paths) {
    Result<Document> document = read_document(path);
    problems.insert(problems.end(), document.diagnostics().begin(), document.diagnostics().end());
    if (document.has_value()) documents.push_back(std::move(document).value());
  }
  if (has_errors(problems)) return Failure(std::move(problems));
  return parse_specification(documents);
}

Result<Specification> parse_requirement(std::string_view text, Notation notation) {
  const std::array sentences{Sentence{"", {std::string(text), {"<requirement>", 1, 1}}, notation}};
  Result<Specification> parsed = parse_specification({}, sentences);
  if (!parsed.ok()) return Failure(parsed.diagnostics());
  parsed->requirements.front().id = "R";
  return parsed;
}

}  // namespace warrant
