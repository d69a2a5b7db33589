#pragma once
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

/// The most brackets that may be open at once in an expression.
inline constexpr std::size_t max_expression_nesting = 10'000;

inline constexpr std::size_t max_vector_size = 10'000;

/// Functions and vectors may expand a text to `free_expansion` operations for each one written. Beyond that, all texts
/// together may take `max_expansion` more. As many again may go into copying definitions into several components.
inline constexpr std::size_t free_expansion = 64;
inline constexpr std::size_t max_expansion = 1'000'000;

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
  Formula::Anchor anchor = Formula::Anchor::every_step;  ///< Of an MTL formula.
};

/// Reads documents and sentences as one whole: the declarations of each serve all. A bad requirement gives an error
/// and is listed as Mistaken; the others are still read. Requirements keep their order, the sentences last.
[[nodiscard]] Result<Specification> parse_specification(std::span<const Document> documents,
                                                        std::span<const Sentence> sentences = {});

/// Reads a file in the notation that its extension names: `.fretish`, `.mtl` or `.json`.
[[nodiscard]] Result<Document> read_document(const std::filesystem::path& path);

/// Reads the files as one whole. There is no value if one of them cannot be read.
[[nodiscard]] Result<Specification> load_specification(std::span<const std::filesystem::path> paths);

/// A specification of one requirement, whose id is "R". A mistake gives no value.
[[nodiscard]] Result<Specification> parse_requirement(std::string_view text, Notation notation = Notation::fretish);

}  // namespace warrant
