#pragma once
#include <array>
#include <string_view>

#include <warrant/expr/op.hpp>

// The English that limit_from_prose() knows. Lists of words have a space before and after each, for is_among().

namespace warrant::trade_detail {

struct Comparator {
  std::string_view phrase;
  Op op = Op::equal;

  /// A bare one names a threshold, whose sense lies in the rest of the sentence: "shall trip above 5 A" sets no floor.
  bool is_bare = false;
};

/// Before the number. The first that matches counts.
inline constexpr auto leading_comparators = std::to_array<Comparator>({
    {"less than or equal to", Op::less_equal, true},
    {"equal to or less than", Op::less_equal, true},
    {"greater than or equal to", Op::greater_equal, true},
    {"equal to or greater than", Op::greater_equal, true},
    {"at or below", Op::less_equal, true},
    {"at or above", Op::greater_equal, true},
    {"at most", Op::less_equal},
    {"a maximum of", Op::less_equal},
    {"limited to", Op::less_equal},
    {"at least", Op::greater_equal},
    {"a minimum of", Op::greater_equal},
    {"exactly", Op::equal},
    {"equal to", Op::equal},
    {"<=", Op::less_equal, true},
    {"≤", Op::less_equal, true},
    {"<", Op::less, true},
    {">=", Op::greater_equal, true},
    {"≥", Op::greater_equal, true},
    {">", Op::greater, true},
    {"less than", Op::less, true},
    {"fewer than", Op::less, true},
    {"lower than", Op::less, true},
    {"smaller than", Op::less, true},
    {"lighter than", Op::less, true},
    {"shorter than", Op::less, true},
    {"below", Op::less, true},
    {"under", Op::less, true},
    {"more than", Op::greater, true},
    {"greater than", Op::greater, true},
    {"higher than", Op::greater, true},
    {"larger than", Op::greater, true},
    {"heavier than", Op::greater, true},
    {"longer than", Op::greater, true},
    {"in excess of", Op::greater, true},
    {"above", Op::greater, true},
    {"over", Op::greater, true},
    {"to exceed", Op::greater, true},
    {"exceed", Op::greater, true},
    {"exceeding", Op::greater, true},
});

/// After the unit.
inline constexpr auto trailing_comparators = std::to_array<Comparator>({
    {"or less", Op::less_equal, true},
    {"or fewer", Op::less_equal, true},
    {"or lower", Op::less_equal, true},
    {"or below", Op::less_equal, true},
    {"at most", Op::less_equal},
    {"maximum", Op::less_equal},
    {"max", Op::less_equal},
    {"or more", Op::greater_equal, true},
    {"or greater", Op::greater_equal, true},
    {"or higher", Op::greater_equal, true},
    {"or above", Op::greater_equal, true},
    {"at least", Op::greater_equal},
    {"minimum", Op::greater_equal},
});

/// They leave a limit on one constant number as it is.
inline constexpr auto harmless_phrases = std::to_array<std::string_view>(
    {"in total", "overall", "at all times", "at any time", "at any one time", "always", "inclusive"});

inline constexpr std::string_view modal_words = " shall must should will ";

/// After these, what follows is the quantity itself.
inline constexpr std::string_view quantity_verbs =
    " be have weigh cost draw consume use need require take occupy measure deliver provide supply produce emit"
    " dissipate remain stay lie fall drop rise go last carry bear hold store lift support withstand achieve reach"
    " attain maintain sustain generate ";

inline constexpr std::string_view negating_words =
    " not no never none nor neither nothing nobody nowhere cannot without hardly scarcely rarely seldom"
    " avoid avoids avoiding prevent prevents prevented prohibit prohibited forbid forbidden refrain reject rejected"
    " refuse refuses unable fail fails unacceptable ";

/// They bring a condition, an exception, a second duty, a difference, a doubt or more of the number.
inline constexpr std::string_view qualifying_words =
    " if when whenever while where wherever once unless until after before during upon except excluding including"
    " provided assuming given only but and or either with within each every per any plus minus by than times half"
    " twice double about approximately roughly around almost nearly typically ideally may can might could would"
    " tbd tbc tbr & and/or twenty thirty forty fifty sixty seventy eighty ninety hundred ";

/// What follows one is a circumstance, and not the quantity.
inline constexpr std::string_view circumstance_words =
    " in into at on under for from over above below beyond as to against across that which - – ";

}  // namespace warrant::trade_detail
