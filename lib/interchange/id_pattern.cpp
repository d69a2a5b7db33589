#include "interchange/id_pattern.hpp"

#include <algorithm>
#include <optional>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {
namespace {

bool is_id_separator(char letter) { return letter == '-' || letter == '_' || letter == '.' || letter == ' '; }

bool starts_word(std::string_view text, std::size_t at) {
  return at == 0 || !is_alphanumeric(text[at - 1]) || (is_lower(text[at - 1]) && is_upper(text[at]));
}

std::string_view take_while(std::string_view& text, bool (*belongs)(char)) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, belongs));
  text.remove_prefix(run.size());
  return run;
}

/// Takes from `text` what one character of a pattern matches, and appends its spelling to `id`.
bool take_symbol(char symbol, std::string_view& text, std::string& id) {
  if (symbol == '#' || symbol == '@') {
    const std::string_view run = take_while(text, symbol == '#' ? is_digit : is_letter);
    for (const char letter : run) id += is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    return !run.empty();
  }
  id += symbol;
  if (is_id_separator(symbol)) {
    if (!text.empty() && is_id_separator(text.front())) text.remove_prefix(1);
    return true;
  }
  if (!equal_ignoring_case(text.substr(0, 1), {&symbol, 1})) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<std::string> take_id(std::string_view pattern, std::string_view& text) {
  std::string id;
  if (!std::ranges::all_of(pattern, [&](char symbol) { return take_symbol(symbol, text, id); })) return std::nullopt;
  // SR-1.2 and SR-1a are not SR-1.
  while (text.size() > 1 && text[0] == '.' && is_digit(text[1])) {
    text.remove_prefix(1);
    id.append(".").append(take_while(text, is_digit));
  }
  if (text.empty() || !is_letter(text[0])) return id;
  const bool next_word = text.size() > 1 && is_upper(text[0]) && is_lower(text[1]);
  if (!next_word) id += take_while(text, is_alphanumeric);
  return id;
}

}  // namespace

void find_ids(std::string_view pattern, std::string_view text, std::vector<std::string>& ids) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!starts_word(text, at)) continue;
    std::string_view rest = text.substr(at);
    auto id = take_id(pattern, rest);
    if (!id || rest.size() == text.size() - at) continue;
    ids.push_back(std::move(*id));
    at = text.size() - rest.size() - 1;
  }
}

}  // namespace warrant::interchange
