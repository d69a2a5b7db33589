#include "links/fingerprint.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/links/selector.hpp>
#include <warrant/links/suspect.hpp>
#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::array<std::string_view, 3> wording_fields = {"formal", "text", "title"};

/// Appends the words of `text` with one space between them.
void append_words(std::string& words, std::string_view text) {
  const std::size_t start = words.size();
  words.resize(start + text.size());
  char* const letters = words.data();
  std::size_t end = start;
  bool after_space = true;
  for (const char letter : text) {
    const bool space = is_space(letter);
    letters[end] = space ? ' ' : letter;
    end += space && after_space ? 0 : 1;
    after_space = space;
  }
  words.resize(after_space && end > start ? end - 1 : end);
}

void append_field(std::string& words, const LinkGraph& graph, ItemIndex item, std::string_view field) {
  if (field == "title") {
    append_words(words, graph.title(item));
  } else if (field == "text") {
    append_words(words, graph.text(item));
  } else if (field == "formal") {
    append_words(words, graph.formal(item));
  } else {
    append_words(words, graph.attribute(item, field));
  }
}

/// Hashes a line "name<tab>words" for each field that has words. Stored fingerprints depend on this form.
ContentHash hash_sorted_fields(const LinkGraph& graph, ItemIndex item, std::span<const std::string_view> fields) {
  std::string lines;
  lines.reserve(graph.title(item).size() + graph.text(item).size() + graph.formal(item).size() + 32);
  for (const std::string_view field : fields) {
    const std::size_t line_start = lines.size();
    lines.append(field).append(1, '\t');
    const std::size_t words_start = lines.size();
    append_field(lines, graph, item, field);
    if (lines.size() == words_start) {
      lines.resize(line_start);
    } else {
      lines += '\n';
    }
  }
  return hash_of(lines);
}

std::vector<std::string_view> sorted_fields(std::span<const std::string> fields) {
  std::vector<std::string_view> sorted(fields.begin(), fields.end());
  std::ranges::sort(sorted);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  return sorted;
}

}  // namespace

ContentHash fingerprint(const LinkGraph& graph, ItemIndex item, std::span<const std::string> fields) {
  return hash_sorted_fields(graph, item, sorted_fields(fields));
}

std::vector<ContentHash> target_fingerprints(const LinkGraph& graph, std::span<const std::string> fields) {
  const std::vector<std::string_view> sorted = sorted_fields(fields);
  std::vector<ContentHash> fingerprints(graph.id_count());
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    if (!graph.incoming(item).empty()) fingerprints[item] = hash_sorted_fields(graph, item, sorted);
  }
  return fingerprints;
}

ContentHash wording_of(const LinkGraph& graph, ItemIndex item) {
  return hash_sorted_fields(graph, item, wording_fields);
}

SuspectPolicy read_suspect_policy(const Json& json) {
  json.allow_only({"fields", "types", "review_new_links"});
  SuspectPolicy policy;
  if (const Json* fields = json.find("fields")) policy.fields = fields->strings();
  if (const Json* types = json.find("types")) policy.types = read_link_types(*types);
  if (const Json* review = json.find("review_new_links")) policy.review_new_links = review->boolean();
  return policy;
}

Result<> validate(const SuspectPolicy& policy, const LinkGraph& graph) {
  return attempt([&] {
    if (policy.fields.empty()) fail("empty-selection", "no field is watched for suspect links");
    NameTable known;
    for (const std::string_view field : wording_fields) known.intern(field);
    const auto first_unknown = [&] {
      return std::ranges::find_if(policy.fields, [&](const std::string& field) { return !known.find(field); });
    };
    for (ItemIndex item = 0; item < graph.id_count() && first_unknown() != policy.fields.end(); ++item) {
      for (const Attribute& attribute : graph.item(item).attributes) known.intern(attribute.name);
    }
    const auto unknown = first_unknown();
    if (unknown == policy.fields.end()) return;
    Suggestion suggestion(*unknown);
    for (std::uint32_t number = 0; number < known.size(); ++number) suggestion.consider(known[number]);
    fail("unknown-field", fmt::format("suspect links are to watch the field '{}', which no item has", *unknown), {},
         suggestion.hint());
  });
}

}  // namespace warrant
