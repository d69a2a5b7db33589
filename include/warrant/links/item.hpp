#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/diagnostic.hpp>

namespace warrant {

enum class ItemKind : std::uint8_t {
  need,
  requirement,
  heading,
  informational,
  element,  ///< Of an architecture or a model.
  code,
  test,           ///< Whatever yields evidence: a test, a case, a review, an analysis.
  justification,  ///< Its text is the reason, and its attribute "approver" says who accepted it.
};

inline constexpr std::array<std::string_view, 8> item_kind_names = {
    "need", "requirement", "heading", "informational", "element", "code", "test", "justification"};

inline constexpr std::string_view approver_attribute = "approver";

[[nodiscard]] constexpr std::string_view name_of(ItemKind kind) {
  return item_kind_names[static_cast<std::size_t>(kind)];
}

/// Whether items of this kind have a status and count towards coverage.
[[nodiscard]] constexpr bool has_status(ItemKind kind) {
  return kind == ItemKind::need || kind == ItemKind::requirement;
}

/// A link runs from what depends to what it depends on.
enum class LinkType : std::uint8_t {
  derive,     ///< From the derived requirement to its parent.
  refine,     ///< From the more detailed requirement to the one that it refines.
  implement,  ///< From an element or code to a requirement. From a justification, it waives implementation.
  verify,     ///< From a test to a requirement. From a justification, it waives verification.
  allocate,   ///< From the element that takes something on to what is allocated to it.
  other,      ///< Kept, queried and exported, with no effect on any status.
  nest,       ///< From an item to its Item::parent. The graph makes these itself.
};

inline constexpr std::array<std::string_view, 7> link_type_names = {"derive",   "refine", "implement", "verify",
                                                                    "allocate", "other",  "nest"};

[[nodiscard]] constexpr std::string_view name_of(LinkType type) {
  return link_type_names[static_cast<std::size_t>(type)];
}

/// A set of link types.
class LinkTypes {
 public:
  constexpr LinkTypes() = default;
  constexpr LinkTypes(std::initializer_list<LinkType> types) {
    for (const LinkType type : types) add(type);
  }

  constexpr void add(LinkType type) { bits_ |= 1U << static_cast<unsigned>(type); }
  [[nodiscard]] constexpr bool contains(LinkType type) const {
    return (bits_ >> static_cast<unsigned>(type) & 1U) != 0;
  }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }

 private:
  unsigned bits_ = 0;
};

/// The links that make one item a child of another.
inline constexpr LinkTypes child_links = {LinkType::derive, LinkType::refine, LinkType::nest};

/// The links along which a change can matter.
inline constexpr LinkTypes dependency_links = {LinkType::derive, LinkType::refine,   LinkType::implement,
                                               LinkType::verify, LinkType::allocate, LinkType::nest};

/// The links that a user states: all but nesting.
inline constexpr LinkTypes stated_links = {LinkType::derive, LinkType::refine,   LinkType::implement,
                                           LinkType::verify, LinkType::allocate, LinkType::other};

struct Attribute {
  std::string name;
  std::string value;

  friend bool operator==(const Attribute&, const Attribute&) = default;
};

/// In the order in which they were given.
using Attributes = std::vector<Attribute>;

/// Anything that a link can join. Only the id is required.
struct Item {
  std::string id;
  ItemKind kind = ItemKind::requirement;
  std::string title;
  std::string text;
  std::string formal;  ///< The formal text; empty for a requirement in prose.
  Attributes attributes;
  std::string set;      ///< The document, requirement set or model that holds it.
  std::string parent;   ///< The id of the item that it is nested under.
  std::string variant;  ///< The one variant that it belongs to; empty for all.
  Location where;

  friend bool operator==(const Item&, const Item&) = default;
};

/// Its ends are ids, which no item need have: such a link dangles, and the integrity checks report it.
struct Link {
  LinkType type = LinkType::derive;
  std::string from;
  std::string to;
  std::string label;  ///< What another tool called the type. It tells apart links of type `other`.
  Attributes attributes;
  Location where;

  friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace warrant
