#include "interchange/vocabulary.hpp"

#include <algorithm>

namespace warrant::interchange {
namespace {

constexpr std::string_view unseen_spaces[] = {"\u00A0", "\u200B"};

struct KindWords {
  ItemKind kind;
  std::string_view certain;
  std::string_view doubtful;
};

constexpr KindWords usual_kinds[] = {
    {ItemKind::requirement, "requirement ", ""},
    {ItemKind::need, "need stakeholderneed userneed ", ""},
    {ItemKind::heading, "heading header headline section chapter folder container ", "document title module "},
    {ItemKind::informational, "informational ", "information info note comment text prose diagram figure "},
    {ItemKind::element, "element block simulinkobject ", "component actor "},
    {ItemKind::code, "", "code "},
    {ItemKind::test, "testcase ", "test "},
    {ItemKind::justification, "justification waiver ", ""},
};

struct LinkWords {
  LinkType type;
  std::string_view forward;
  std::string_view reversed;
};

constexpr LinkWords usual_links[] = {
    {LinkType::derive,
     "derive derives derived derivedfrom derivesfrom derivereq derivereqt deriverequirement derivation parent parents "
     "parentid parentids parentrequirement parentrequirements hasparent childof upstream tracesto traceto satisfy "
     "satisfies satisfaction realize realizes realises realization ",
     "child children parentof downstream satisfiedby realizedby realisedby tracedfrom "},
    {LinkType::refine, "refine refines refinement elaborates decomposes ", "refinedby elaboratedby decomposedby "},
    {LinkType::implement, "implement implements implementsrequirement ", "implementedby "},
    {LinkType::verify, "verify verifies validates validatesrequirement ",
     "verifiedby validatedby testedby confirm confirmedby "},
    {LinkType::allocate, "allocate allocates allocatedfrom ", "allocatedto "},
    {LinkType::other, "other relate related relatesto relatedto ", ""},
};

/// The key of a type's name without the namespace before it or the words that only say that it is a type.
std::string type_key(std::string_view name) {
  std::string key = name_key(name.substr(name.rfind(':') + 1));
  for (const std::string_view noise : {"type", "link", "relation", "relationship"}) {
    if (key.size() > noise.size() && key.ends_with(noise)) key.resize(key.size() - noise.size());
  }
  return key;
}

std::string_view take_until(std::string_view& text, auto is_separator) {
  const auto length = static_cast<std::size_t>(std::ranges::find_if(text, is_separator) - text.begin());
  const std::string_view piece = text.substr(0, length);
  text.remove_prefix(std::min(length + 1, text.size()));
  return piece;
}

/// As take_until, but square brackets that directly follow a name hide what is in them, up to the end of the line.
std::string_view take_outside_parameters(std::string_view& text, auto is_separator) {
  bool in_parameters = false;
  char previous = ' ';
  return take_until(text, [&](char letter) {
    if (letter == '[' && is_alphanumeric(previous)) in_parameters = true;
    if (letter == ']' || letter == '\n') in_parameters = false;
    previous = letter;
    return !in_parameters && is_separator(letter);
  });
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = lower_case(name);
  for (const std::string_view unseen : unseen_spaces) {
    for (std::size_t at = key.find(unseen); at != std::string::npos; at = key.find(unseen, at)) {
      key.replace(at, unseen.size(), unseen.size(), ' ');
    }
  }
  std::erase_if(key, [](char letter) { return static_cast<unsigned char>(letter) < 0x80 && !is_alphanumeric(letter); });
  return key;
}

std::optional<std::size_t> rank_in(std::string_view keys, std::string_view key) {
  for (std::size_t rank = 0; !keys.empty(); ++rank) {
    if (take_until(keys, is_space) == key) return rank;
  }
  return std::nullopt;
}

std::string_view trim_unseen(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    text = trim(text);
    before = text.size();
    for (const std::string_view unseen : unseen_spaces) {
      if (text.starts_with(unseen)) text.remove_prefix(unseen.size());
      if (text.ends_with(unseen)) text.remove_suffix(unseen.size());
    }
  }
  return text;
}

bool sounds_binding(std::string_view text) {
  constexpr std::size_t shortest_sentence = 3;  // "Must have" is a priority.
  std::size_t words = 0;
  bool binds = false;
  while (!text.empty() && (!binds || words < shortest_sentence)) {
    const std::string_view word = take_until(text, [](char letter) { return !is_alphanumeric(letter); });
    if (!word.empty()) ++words;
    binds = binds || equal_ignoring_case(word, "shall") || equal_ignoring_case(word, "must");
  }
  return binds && words >= shortest_sentence;
}

LinkType tracing_link_from(ItemKind source) {
  if (source == ItemKind::test) return LinkType::verify;
  return source == ItemKind::element || source == ItemKind::code ? LinkType::implement : LinkType::derive;
}

bool says_yes(std::string_view text) { return rank_in("true yes 1 ", lower_case(trim(text))).has_value(); }
bool says_no(std::string_view text) { return rank_in("false no 0 ", lower_case(trim(text))).has_value(); }

void split_ids(std::string_view list, std::vector<std::string_view>& ids) {
  const auto parts_ids = [](char letter) { return letter == ',' || letter == ';' || letter == '\n' || letter == '\r'; };
  const auto parts_words = [](char letter) { return is_space(letter) || letter == '|'; };
  while (!list.empty()) {
    const std::string_view piece = take_outside_parameters(list, parts_ids);
    const std::size_t first = ids.size();
    for (std::string_view rest = piece; !rest.empty();) {
      const std::string_view word = trim_unseen(take_outside_parameters(rest, parts_words));
      if (!word.empty()) ids.push_back(word);
    }
    const auto has_digit = [](std::string_view word) { return std::ranges::any_of(word, is_digit); };
    if (ids.size() > first + 1 && !std::ranges::all_of(std::span(ids).subspan(first), has_digit)) {
      ids.resize(first);
      ids.push_back(trim_unseen(piece));
    }
  }
}

Vocabulary::Vocabulary(const Mapping& mapping) {
  for (const auto& [name, kind] : mapping.kinds) kinds_[name_key(name)] = kind;
  for (const auto& [name, meaning] : mapping.links) links_[name_key(name)].meaning = meaning;
}

std::optional<ItemKind> Vocabulary::kind(std::string_view type, const Item& item) const {
  if (type.empty()) return std::nullopt;
  if (const auto mapped = kinds_.find(name_key(type)); mapped != kinds_.end()) return mapped->second;
  const std::string key = type_key(type);
  for (const KindWords& words : usual_kinds) {
    if (rank_in(words.certain, key)) return words.kind;
    if (rank_in(words.doubtful, key) && item.formal.empty() && !sounds_binding(item.text)) return words.kind;
  }
  return std::nullopt;
}

const std::optional<LinkMeaning>* Vocabulary::mapped_link(std::string_view name) const {
  const auto mapped = links_.find(name_key(name));
  if (mapped == links_.end()) return nullptr;
  mapped->second.met = true;
  return &mapped->second.meaning;
}

std::optional<LinkMeaning> Vocabulary::link(std::string_view name) const {
  if (const auto* mapped = mapped_link(name)) return *mapped;
  std::string key = type_key(name);
  if (key.starts_with("is")) key.erase(0, 2);
  for (const LinkWords& words : usual_links) {
    if (rank_in(words.forward, key)) return LinkMeaning{words.type, false};
    if (rank_in(words.reversed, key)) return LinkMeaning{words.type, true};
  }
  return std::nullopt;
}

}  // namespace warrant::interchange
