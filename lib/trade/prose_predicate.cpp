#include "trade/prose_predicate.hpp"

#include <algorithm>
#include <string>

#include "trade/prose_tokens.hpp"

namespace warrant::trade_detail {
namespace {

using ProseWords = std::span<const std::string_view>;

bool is_noun_phrase(ProseWords words) {
  return std::ranges::none_of(words, [](std::string_view word) { return is_among(word, circumstance_words); });
}

/// From the verb that counts: without "steadily", "be able to" or the "be" of "be rated".
ProseWords from_main_verb(ProseWords words) {
  if (!words.empty() && is_among(words[0], " steadily continuously reliably safely ")) words = words.subspan(1);
  if (words.size() < 2 || words[0] != "be") return words;
  if (words[1] == "rated") return words.subspan(1);
  const bool is_ability = words.size() > 3 && is_among(words[1], " able capable ") && is_among(words[2], " to of ");
  return is_ability ? words.subspan(3) : words;
}

/// Also as in "be capable of storing".
bool is_quantity_verb(std::string_view word) {
  const std::string stem(word.ends_with("ing") ? word.substr(0, word.size() - 3) : word);
  return is_among(stem, quantity_verbs) || (stem != word && is_among(stem + 'e', quantity_verbs));
}

}  // namespace

bool predicate_states_limit(ProseWords words, const Comparator& comparator) {
  words = from_main_verb(words);
  if (words.empty()) return true;
  const bool is_of_quantity = is_quantity_verb(words[0]);
  const ProseWords object = words.subspan(1);
  if (object.empty() || (object.size() == 1 && is_among(object[0], " up kept held "))) {
    return is_of_quantity || !comparator.is_bare;
  }
  // As in "run for at least 5 h".
  if (object.size() == 1) return object[0] == "for" && !comparator.is_bare;
  if (!is_of_quantity || !is_noun_phrase(object)) return false;
  if (object.back() == "of") return !comparator.is_bare || is_among(object[0], " a an ");
  // "Have a mass less than 5 kg" is a limit, but "have an alarm below 5 kg" is none.
  const std::string_view last = comparator.phrase.substr(comparator.phrase.rfind(' ') + 1);
  return words[0] == "have" && is_among(object[0], " a an ") && !is_among(last, circumstance_words);
}

bool label_states_limit(ProseWords words, const Comparator& comparator) {
  if (!comparator.is_bare && !words.empty() && words.back() == "for") words = words.first(words.size() - 1);
  const bool is_statement = !words.empty() && is_among(words.back(), " is are ");
  return is_noun_phrase(words) &&
         (!comparator.is_bare || is_statement || is_among(comparator.phrase, " <= ≤ < >= ≥ > "));
}

}  // namespace warrant::trade_detail
