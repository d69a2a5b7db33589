#pragma once
#include <span>
#include <string_view>

#include "trade/prose_words.hpp"

// Whether the words before a bound make it the limit of a quantity. In "shall trip at a load of at least 5 kg" they
// make it a circumstance, and the direction of its comparator says nothing about what is allowed.

namespace warrant::trade_detail {

/// `words` stand between the modal verb and the bound, such as "be", "take up" or "have a mass of".
[[nodiscard]] bool predicate_states_limit(std::span<const std::string_view> words, const Comparator& comparator);

/// `words` are all before the bound in a text with no modal verb, such as "dry mass" or "the mass is".
[[nodiscard]] bool label_states_limit(std::span<const std::string_view> words, const Comparator& comparator);

}  // namespace warrant::trade_detail
