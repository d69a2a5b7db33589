#include <algorithm>

#include <fmt/core.h>

#include <warrant/interchange/import.hpp>
#include <warrant/links/contents.hpp>

namespace warrant {
namespace {

void write_imported_place(JsonWriter& json, const Location& where) {
  json.field("file", where.file).field("line", where.line);
}

void write_test_result(JsonWriter& json, const TestResult& result) {
  json.field("name", result.name).field("outcome", name_of(result.outcome));
  if (!result.detail.empty()) json.field("detail", result.detail);
  json.field("requirements", result.requirements).field("flaky", result.flaky);
  json.key("attempts").object([&] {
    const TestAttempts& attempts = result.attempts;
    json.field("passed", attempts.passed).field("failed", attempts.failed);
    json.field("errored", attempts.errored).field("skipped", attempts.skipped);
  });
  write_imported_place(json, result.where);
}

/// Cut at a space, so as not to split a character.
std::string abridged(const std::string& text) {
  constexpr std::size_t longest = 80;
  const std::size_t cut = text.size() <= longest ? std::string::npos : text.find_first_of(" \n", longest - 10);
  return cut == std::string::npos ? text : text.substr(0, cut) + " ...";
}

template <class Element, class Cells>
std::string listed(const std::vector<Element>& elements, std::vector<std::string> headings, Cells cells_of) {
  if (elements.empty()) return {};
  std::vector<std::vector<std::string>> rows = {std::move(headings)};
  std::ranges::transform(elements, std::back_inserter(rows), cells_of);
  return align_columns(rows) + "\n";
}

}  // namespace

void write_fields(JsonWriter& json, const Imported& imported) {
  const auto write_each = [&](const auto& element) { write_fields(json, element); };
  json.key("items").objects(imported.items, write_each);
  json.key("links").objects(imported.links, write_each);
  json.key("results").objects(imported.results, [&](const TestResult& result) { write_test_result(json, result); });
  json.key("mentioned").objects(imported.mentioned, write_each);
  json.key("omitted").objects(imported.omitted, [&](const Omission& omission) {
    json.field("id", omission.id).field("reason", omission.reason);
    write_imported_place(json, omission.where);
  });
}

std::string describe(const Imported& imported) {
  using Cells = std::vector<std::string>;
  std::string text = listed(imported.items, {"item", "kind", "text"}, [](const Item& item) {
    return Cells{item.id, std::string(name_of(item.kind)), abridged(item.text)};
  });
  text += listed(imported.links, {"from", "link", "to"}, [](const Link& link) {
    const bool by_label = link.type == LinkType::other && !link.label.empty();
    return Cells{link.from, by_label ? fmt::format("other ({})", link.label) : std::string(name_of(link.type)),
                 link.to};
  });
  text += listed(imported.results, {"test", "outcome", "detail"}, [](const TestResult& result) {
    return Cells{result.name, std::string(name_of(result.outcome)),
                 result.flaky ? "after a retry" : abridged(result.detail)};
  });
  text += fmt::format("{}, {}, {}", counted(imported.items.size(), "item"), counted(imported.links.size(), "link"),
                      counted(imported.results.size(), "test result"));
  if (!imported.omitted.empty()) text += fmt::format("; {} left out", imported.omitted.size());
  return text + "\n";
}

}  // namespace warrant
