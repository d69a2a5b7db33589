#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/item.hpp>
#include <warrant/support/json.hpp>

namespace warrant {

enum class ImportFormat : std::uint8_t { automatic, reqif, sheet, simulink, junit, source };

inline constexpr std::array<std::string_view, 6> import_format_names = {"automatic", "reqif", "sheet",
                                                                        "simulink",  "junit", "source"};

/// What a column or an attribute can hold. The last three are the columns of a link sheet.
enum class MappedField : std::uint8_t { id, text, title, formal, kind, variant, set, nested_under, type, from, to };

inline constexpr std::array<std::string_view, 11> mapped_field_names = {
    "id", "text", "title", "formal", "kind", "variant", "set", "nested_under", "type", "from", "to"};

/// What another tool's name for a link means.
struct LinkMeaning {
  LinkType type = LinkType::other;
  bool reversed = false;  ///< The other tool's link starts where ours ends.

  friend bool operator==(const LinkMeaning&, const LinkMeaning&) = default;
};

/// How to read other tools' files. What it leaves unsaid has the defaults of docs/interchange.md. Names of columns,
/// attributes, kinds, links and properties match whatever their letter case, spaces and punctuation.
struct Mapping {
  ImportFormat format = ImportFormat::automatic;
  std::string sheet;  ///< The one worksheet to read.

  /// The columns or attributes that may hold a field, best first. A file that has none of them is an error. An empty
  /// list means that nothing holds the field.
  std::map<MappedField, std::vector<std::string>> fields;

  std::map<std::string, ItemKind> kinds;  ///< By the file's name for a type of item.
  ItemKind default_kind = ItemKind::requirement;

  /// By the name of a link type, a link column or a source tag. No meaning says that the name is not a link's.
  std::map<std::string, std::optional<LinkMeaning>> links;
  std::optional<LinkMeaning> default_link;  ///< For links whose type is unknown or not stated.

  std::string id_prefix;                       ///< Put before the id of each item that the file defines.
  std::map<std::string, std::string> aliases;  ///< Ids to replace wherever they occur, after the prefix.
  bool nest_by_id = true;                      ///< In a sheet, whether `A.1` is nested under `A`.

  /// The JUnit properties that hold requirement ids, in place of the usual ones.
  std::vector<std::string> properties;

  /// The ids to find in the names of tests, such as "SR-#". `#` is a number and `@` a word. Letter case and separators
  /// may differ, so that this pattern finds SR-050 in `sr_050_mixes`.
  std::vector<std::string> id_patterns;

  /// Whether a JUnit suite in which no test has a time or a status was run. Otherwise it is taken for a listing.
  bool untimed_tests_ran = false;

  std::filesystem::path root;  ///< The ids of source files are their paths from here. Not read from JSON.
};

/// Reads an object whose keys are the members of Mapping, with the names in mapped_field_names for `fields`. A link's
/// meaning is such as "verify", "verify reversed" or "none". Throws Failure.
[[nodiscard]] Mapping read_mapping(const Json& json);

/// Changes the one setting that `member` names. Returns false if its key is not a setting's, so that a caller can
/// keep settings and keys of its own in one object. Throws Failure.
bool read_mapping_setting(const Json& member, Mapping& mapping);

}  // namespace warrant
