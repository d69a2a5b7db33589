#pragma once
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include <warrant/links/item.hpp>

#include "interchange/fields.hpp"

// What Warrant's writers and readers agree on. In a file that has these marks, nothing is guessed, trimmed or added.

namespace warrant::interchange {

inline constexpr std::string_view own_format_version = "1";

/// Throws Failure unless `version` is own_format_version.
void require_own_version(std::string_view version, const Location& where);

/// The kind or the link type that Warrant calls `name`, in any letter case.
[[nodiscard]] std::optional<ItemKind> own_kind(std::string_view name);
[[nodiscard]] std::optional<LinkType> own_link_type(std::string_view name);

/// Writes the control characters that are not `kept`, and what else XML 1.0 cannot hold, as Excel does: `_x001B_`.
[[nodiscard]] std::string escape_controls(std::string_view text, std::string_view kept);
[[nodiscard]] std::string restore_controls(std::string text);

namespace own_csv {

inline constexpr std::array<std::string_view, 12> columns = {
    "id", "text", "title", "formal", "kind", "variant", "set", "nested under", "link type", "from", "to", "link label"};
inline constexpr FieldDefaults field_names = {
    {"id ", "text ", "title ", "formal ", "kind ", "variant ", "set ", "nestedunder ", "linktype ", "from ", "to "}};

/// With the version, the heading of the column that marks the format. Where a row's attributes are not simply its
/// filled attribute cells from left to right, it lists the numbers of their columns among the attribute columns.
inline constexpr std::string_view order_column = "attribute order:warrant ";
inline constexpr std::string_view attribute_prefix = "attribute:";

}  // namespace own_csv

namespace own_reqif {

/// The attribute that holds each field. The kind marks an object as ours, and the type a relation.
inline constexpr PerField<std::string_view> attributes = {
    {"ReqIF.ForeignID", "ReqIF.Text", "ReqIF.ChapterName", "Warrant.Formal", "Warrant.Kind", "Warrant.Variant",
     "Warrant.Set", "Warrant.NestedUnder", "Warrant.Type", "Warrant.From", "Warrant.To"}};
inline constexpr FieldDefaults field_names = {{"reqifforeignid ", "reqiftext ", "reqifchaptername ", "warrantformal ",
                                               "warrantkind ", "warrantvariant ", "warrantset ", "warrantnestedunder ",
                                               "warranttype ", "warrantfrom ", "warrantto "}};
inline constexpr std::string_view label_attribute = "Warrant.Label";

/// With the version, the REQ-IF-TOOL-ID.
inline constexpr std::string_view tool = "Warrant interchange format ";

/// Goes before the name of an item's attribute that could be taken for one of those above.
inline constexpr std::string_view attribute_prefix = "Attribute.";

/// The attribute in which an import keeps another tool's IDENTIFIER, so that an export can use it again.
inline constexpr std::string_view identifier_attribute = "ReqIF.Identifier";

}  // namespace own_reqif

[[nodiscard]] std::string write_csv(std::span<const Item> items, std::span<const Link> links);

using TextSink = std::function<void(std::string_view piece)>;
void write_reqif(std::span<const Item> items, std::span<const Link> links, const TextSink& sink);

}  // namespace warrant::interchange
