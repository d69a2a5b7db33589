#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/interchange/mapping.hpp>
#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant::interchange {

inline bool has_part(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// A name in lower case and without spaces or punctuation: the form in which names are compared.
[[nodiscard]] std::string name_key(std::string_view name);

/// The position of `key` in a list of keys, each followed by a space.
[[nodiscard]] std::optional<std::size_t> rank_in(std::string_view keys, std::string_view key);

/// Whether a text is worded as a requirement.
[[nodiscard]] bool sounds_binding(std::string_view text);

/// Whether a Boolean of a spreadsheet or of XML is true, or is false. An empty one is neither.
[[nodiscard]] bool says_yes(std::string_view text);
[[nodiscard]] bool says_no(std::string_view text);

/// Appends the ids of a list. Commas, semicolons and line breaks part them, and so do spaces between words that all
/// have a digit. The parameters of a test, as in `adds[1,2]`, stay whole.
void split_ids(std::string_view list, std::vector<std::string_view>& ids);

/// Without the white space around it, even that which a word processor leaves and nobody sees.
[[nodiscard]] std::string_view trim_unseen(std::string_view text);

/// What "satisfies" or "traces to" means from an item of this kind: a test verifies, and a design implements.
[[nodiscard]] LinkType tracing_link_from(ItemKind source);

/// What other tools' names for kinds and links mean, under a mapping.
class Vocabulary {
 public:
  explicit Vocabulary(const Mapping& mapping);

  /// The kind that a type's name implies. Names such as "Test" and "Document" are also categories of requirements,
  /// so they imply nothing about an `item` that has formal text or sounds binding.
  [[nodiscard]] std::optional<ItemKind> kind(std::string_view type, const Item& item = {}) const;

  [[nodiscard]] std::optional<LinkMeaning> link(std::string_view name) const;

  /// The mapping's own entry for a link's name, or null.
  [[nodiscard]] const std::optional<LinkMeaning>* mapped_link(std::string_view name) const;

  /// Whether one of the mapping's names of links has been asked about.
  [[nodiscard]] bool has_met_link(std::string_view name) const { return links_.at(name_key(name)).met; }

 private:
  struct MappedLink {
    std::optional<LinkMeaning> meaning;
    mutable bool met = false;
  };

  NameMap<ItemKind> kinds_;
  NameMap<MappedLink> links_;
};

}  // namespace warrant::interchange
