#pragma once
#include <filesystem>
#include <span>
#include <string>

#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

enum class Notation { fretish, mtl, fret_export };

/// The text of a `.fretish` file, an `.mtl` file or a FRET export.
struct Document {
  Notation notation;
  Source source;
};

/// One requirement that stands in no document.
struct Sentence {
  std::string id;
  SourceText text;
  Notation notation = Notation::fretish;
};

/// Reads documents and sentences as one whole: the declarations of each serve all. A bad requirement gives an error
/// and is listed as Mistaken; the others are still read. Requirements keep their order, the sentences last.
[[nodiscard]] Result<Specification> parse_specification(std::span<const Document> documents,
                                                        std::span<const Sentence> sentences = {});

/// Reads a file in the notation that its extension names: `.fretish`, `.mtl` or `.json`.
[[nodiscard]] Result<Document> read_document(const std::filesystem::path& path);

}  // namespace warrant
