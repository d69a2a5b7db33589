#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/trade/limit.hpp>

#include "trade/bounds.hpp"
#include "trade/decimal.hpp"
#include "trade/prose_predicate.hpp"
#include "trade/prose_tokens.hpp"
#include "trade/prose_words.hpp"
#include "trade/units.hpp"

namespace warrant {
namespace trade_detail {
namespace {

/// Reads a sentence as an opening, one or two bounds, and an ending. The opening may name the quantity in any words
/// but those that qualify it. The ending may say nothing.
class ProseReader {
 public:
  ProseReader(const SourceText& prose, const ProseOptions& options)
      : source_(prose), options_(options), tokens_(tokenize_prose(prose.text)) {
    for (const std::string_view phrase : harmless_phrases) account_for(phrase);
    for (const std::string& phrase : options.accounts_for) account_for(phrase);
  }

  GateLimit read() const {
    const std::vector<Clause> clauses = read_clauses();
    Comparator leading = clauses.front().comparator;
    leading.is_bare = leading.is_bare || clauses.back().comparator.is_bare;
    const bool is_negated = read_opening(clauses.front().begin, leading);
    if (clauses.size() > 1) refuse_range_of_use(clauses.front().begin);
    if (is_negated && (clauses.size() > 1 || !leading.is_bare)) {
      refuse(0, clauses.back().end, "negation", "it is not certain what this negation allows", rewording_hint);
    }
    read_ending(clauses.back().end);
    GateLimit limit;
    for (const Clause& clause : clauses) {
      const Op op = clause.comparator.op;
      tighten(limit, is_negated ? opposite_ordering(op) : op, clause.value);
    }
    if (admits_nothing(limit)) refuse(0, tokens_.size(), "empty-limit", "no value lies within these bounds");
    return limit;
  }

 private:
  using Kind = ProseToken::Kind;

  /// The tokens [begin, end) and the bound that they state.
  struct Clause {
    std::size_t begin = 0;
    std::size_t end = 0;
    double value = 0;
    Comparator comparator;
  };

  static constexpr const char* rewording_hint =
      R"(write "at most" or "at least" before the number, or give formal text)";

  [[noreturn]] void refuse(std::size_t begin, std::size_t end, std::string code, std::string message,
                           std::string hint = {}) const {
    source_.fail(span_of(begin, end), std::move(code), std::move(message), std::move(hint));
  }

  [[noreturn]] void refuse_qualifier(std::size_t begin, std::size_t end) const {
    refuse(begin, end, is_negation(word(begin)) ? "negation" : "qualified-limit",
           fmt::format("'{}' may change what the limit means", source_.text(span_of(begin, end))),
           R"(if the metric takes it into account, list the phrase under the row's "accounts_for")");
  }

  [[nodiscard]] Span span_of(std::size_t begin, std::size_t end) const {
    return begin < end ? Span{tokens_[begin].span.begin, tokens_[end - 1].span.end} : Span{};
  }

  /// Empty if it is accounted for, or outside the text.
  [[nodiscard]] std::string_view word(std::size_t at) const {
    return at < tokens_.size() && !tokens_[at].is_accounted_for ? std::string_view(tokens_[at].text) : "";
  }

  [[nodiscard]] bool has_phrase(std::size_t at, const std::vector<ProseToken>& phrase) const {
    return std::ranges::all_of(phrase, [&](const ProseToken& token) { return word(at++) == token.text; });
  }

  void account_for(std::string_view text) {
    const std::vector<ProseToken> phrase = tokenize_prose(text);
    if (std::ranges::any_of(phrase, [](const ProseToken& token) { return is_among(token.text, modal_words); })) {
      fail("bad-phrase", fmt::format("'{}' states a duty, which a metric cannot account for", text), source_.locate(0),
           "give it a requirement of its own");
    }
    for (std::size_t at = 0; at + phrase.size() <= tokens_.size(); ++at) {
      if (!std::ranges::equal(std::span(tokens_).subspan(at, phrase.size()), phrase, {}, &ProseToken::text,
                              &ProseToken::text)) {
        continue;
      }
      for (ProseToken& token : std::span(tokens_).subspan(at, phrase.size())) token.is_accounted_for = true;
    }
  }

  [[nodiscard]] std::vector<Clause> read_clauses() const {
    std::vector<std::size_t> numbers;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].kind == Kind::number && !tokens_[at].is_accounted_for) numbers.push_back(at);
    }
    if (numbers.empty()) refuse(0, tokens_.size(), "no-limit", "the text states no number", rewording_hint);
    if (numbers.size() == 1) return {read_bound(numbers[0])};

    const std::size_t before = start_of_amount(numbers[0]) - 1;
    if (numbers.size() == 2 && word(before) == "between" && word(start_of_amount(numbers[1]) - 1) == "and") {
      return read_between(numbers[0], numbers[1]);
    }
    if (numbers.size() == 2 && find_leading(before + 1) && find_leading(start_of_amount(numbers[1]))) {
      const Clause first = read_bound(numbers[0]);
      const Clause second = read_bound(numbers[1]);
      const bool are_opposed = is_ceiling(first.comparator.op) != is_ceiling(second.comparator.op);
      if (are_opposed && first.end + 1 == second.begin && is_among(word(first.end), " and but "))
        return {first, second};
    }
    refuse(numbers[1], numbers[1] + 1, "several-numbers",
           fmt::format("the text has both {} and {}, so its limit is in doubt", word(numbers[0]), word(numbers[1])),
           R"(state one bound, or "between A and B"; or list the other phrase under the row's "accounts_for")");
  }

  static bool is_negation(std::string_view text) { return is_among(text, negating_words) || text.ends_with("n't"); }

  static bool is_ceiling(Op op) { return op == Op::less || op == Op::less_equal; }

  [[nodiscard]] std::vector<Clause> read_between(std::size_t first, std::size_t second) const {
    Clause upper = read_amount(second);
    // In "between 70 and 95 kg" one unit serves both.
    const bool shares_unit = first + 2 == second && start_of_amount(first) == first && scale_at(second + 1) == 1;
    Clause lower = shares_unit ? Clause{first, first + 1, read_amount(second, first).value} : read_amount(first);
    if (lower.end + 1 != upper.begin) refuse_qualifier(lower.end, upper.begin);
    const double scale = scale_at(second + 1);
    if (scale != 1 && lower.end == first + 1 && lower.value * scale <= upper.value) {
      refuse(lower.begin, upper.end, "ambiguous-number",
             fmt::format("'{}' may belong to both numbers", word(second + 1)), "write each number in full");
    }
    lower = {lower.begin - 1, lower.end, lower.value, {"between", Op::greater_equal, true}};
    upper.comparator.op = Op::less_equal;
    return {lower, upper};
  }

  /// The comparator that ends before the token `end`, with the "no" or "not" that turns it round.
  [[nodiscard]] std::optional<Clause> find_leading(std::size_t end) const {
    for (const Comparator& comparator : leading_comparators) {
      const std::vector<ProseToken> phrase = tokenize_prose(comparator.phrase);
      if (phrase.size() > end || !has_phrase(end - phrase.size(), phrase)) continue;
      const std::size_t begin = end - phrase.size();
      if (!comparator.is_bare || !is_among(word(begin - 1), " no not ")) {
        return Clause{.begin = begin, .comparator = comparator};
      }
      return Clause{.begin = begin - 1, .comparator = {.op = opposite_ordering(comparator.op)}};
    }
    return std::nullopt;
  }

  [[nodiscard]] Clause read_bound(std::size_t number) const {
    Clause clause = read_amount(number);
    if (const auto leading = find_leading(clause.begin)) {
      return {leading->begin, clause.end, clause.value, leading->comparator};
    }
    for (const Comparator& comparator : trailing_comparators) {
      const std::vector<ProseToken> phrase = tokenize_prose(comparator.phrase);
      if (!has_phrase(clause.end, phrase)) continue;
      return {clause.begin, clause.end + phrase.size(), clause.value, comparator};
    }
    refuse(clause.begin, clause.end, "no-direction",
           fmt::format("the text does not say for certain whether {} is a ceiling or a floor",
                       source_.text(span_of(clause.begin, clause.end))),
           rewording_hint);
  }

  [[nodiscard]] std::size_t start_of_amount(std::size_t number) const {
    return is_among(word(number - 1), " $ € £ usd eur gbp ") ? number - 1 : number;
  }

  [[nodiscard]] double scale_at(std::size_t at) const {
    if (word(at) == "thousand") return 1e3;
    return word(at) == "million" ? 1e6 : 1;
  }

  /// A number and its unit, in the unit of the quantity. With `other`, that number takes the place of this one.
  [[nodiscard]] Clause read_amount(std::size_t number, std::optional<std::size_t> other = std::nullopt) const {
    const std::array factors{read_prose_number(source_, tokens_[other.value_or(number)], options_),
                             scale_at(number + 1)};
    const double value = decimal_ratio(factors, {});
    if (std::isnan(value)) refuse(number, number + 1, "bad-number", "this number is too large");
    const std::size_t begin = start_of_amount(number);
    const std::size_t after = number + (factors[1] == 1 ? 1 : 2);
    const auto converted = [&](std::size_t from, std::size_t to) {
      return convert_unit(value, source_.text(span_of(from, to)), options_.unit, options_.units);
    };
    if (begin < number) {
      if (const auto amount = converted(begin, number)) return {begin, after, *amount};
      refuse_unit(begin);
    }
    constexpr std::size_t most_unit_words = 6;
    for (std::size_t end = std::min(after + most_unit_words, tokens_.size()); end > after; --end) {
      if (const auto amount = converted(after, end)) return {begin, end, *amount};
    }
    const bool has_unit = !word(after).empty() && tokens_[after].kind == Kind::word &&
                          !is_among(word(after), " or and but at max maximum minimum ") &&
                          !is_among(word(after), qualifying_words);
    if (has_unit) refuse_unit(after);
    if (!needs_no_unit(number)) {
      refuse(number, after, "wrong-unit", fmt::format("this has no unit, and the metric is in {}", options_.unit),
             "write the unit after the number");
    }
    return {begin, after, value};
  }

  /// As in "the number of operators shall be at most 5".
  [[nodiscard]] bool needs_no_unit(std::size_t number) const {
    if (options_.unit.empty() || options_.unit == fraction_unit) return true;
    for (std::size_t at = 1; at < number; ++at) {
      if (is_among(word(at - 1), " of in ") && source_.text(tokens_[at].span) == options_.unit) return true;
    }
    return false;
  }

  [[noreturn]] void refuse_unit(std::size_t at) const {
    const std::string_view unit = source_.text(tokens_[at].span);
    if (options_.unit.empty()) {
      refuse(at, at + 1, "wrong-unit", fmt::format("the limit is in '{}', and the metric has no unit", unit),
             R"(give the row the "unit" of its metric; that of a ratio is "fraction" or "%")");
    }
    refuse(at, at + 1, "wrong-unit", fmt::format("'{}' cannot be converted to {} for certain", unit, options_.unit),
           R"(state the limit in the metric's unit, or define one by the other under the study's "units")");
  }

  /// Checks the tokens before `end`, and returns whether they negate the bound.
  [[nodiscard]] bool read_opening(std::size_t end, const Comparator& comparator) const {
    const bool is_bare = comparator.is_bare;
    std::size_t modal = 0;
    while (modal < end && !is_among(word(modal), modal_words)) ++modal;
    const bool is_negated = modal + 1 < end && is_among(tokens_[modal + 1].text, " not never ");
    if (end > 0 && (is_among(word(0), circumstance_words) || is_among(word(0), " all between ")))
      refuse_qualifier(0, std::max<std::size_t>(modal, 1));
    for (std::size_t at = 0; at < end; ++at) {
      if (at == modal || (is_negated && at == modal + 1)) continue;
      // A phrase that is accounted for could still turn a bare comparator round: "no part shall exceed".
      if (is_negation(is_bare ? tokens_[at].text : word(at))) {
        refuse(at, at + 1, "negation", fmt::format("'{}' may turn the limit round", tokens_[at].text),
               is_bare ? rewording_hint : R"(reword it, or list the phrase under the row's "accounts_for")");
      }
      const bool is_break = tokens_[at].kind == Kind::mark && !tokens_[at].is_accounted_for && !is_idle_mark(at, end);
      if (is_break || is_among(word(at), qualifying_words) || is_among(word(at), modal_words)) {
        refuse_qualifier(at, at + 1);
      }
    }
    require_quantity(modal + (is_negated ? 2 : 1), end, comparator);
    return is_negated;
  }

  /// The colon of "Mass: at most 5 kg", or what sets off a phrase that is accounted for.
  [[nodiscard]] bool is_idle_mark(std::size_t at, std::size_t end) const {
    if (word(at) == ":") return at + 1 == end;
    return is_among(word(at), " , ( ) ") &&
           (tokens_[at + 1].is_accounted_for || (at > 0 && tokens_[at - 1].is_accounted_for));
  }

  /// The tokens [verb, end) must lead up to the quantity itself. With no modal verb, `verb` is past `end`.
  void require_quantity(std::size_t verb, std::size_t end, const Comparator& comparator) const {
    const bool has_modal = verb <= end;
    const std::size_t begin = has_modal ? verb : 0;
    std::vector<std::string_view> words;
    for (std::size_t at = begin; at < end; ++at) {
      if (!word(at).empty() && tokens_[at].kind != Kind::mark) words.push_back(word(at));
    }
    if (has_modal ? predicate_states_limit(words, comparator) : label_states_limit(words, comparator)) return;
    refuse(begin, end + 1, "no-direction", "this may be a threshold or a range of use, and not a limit",
           comparator.is_bare ? rewording_hint
                              : R"(if the metric takes these words into account, list them under "accounts_for")");
  }

  /// A range with two ends may be one to cover, and not one to keep within.
  void refuse_range_of_use(std::size_t end) const {
    for (std::size_t at = 0; at < end; ++at) {
      if (word(at) == "range") refuse_qualifier(at, at + 1);
    }
  }

  void read_ending(std::size_t begin) const {
    const auto is_idle = [&](std::size_t at) { return word(at).empty() || is_among(word(at), " . , ( ) "); };
    // As in "500 kW of power".
    const bool names_stuff = word(begin) == "of" && begin + 1 < tokens_.size() && tokens_[begin + 1].kind == Kind::word;
    std::size_t end = tokens_.size();
    while (end > begin && is_idle(end - 1)) --end;
    if (names_stuff && end == begin + 2) return;
    while (begin < end && is_idle(begin)) ++begin;
    if (begin < end) refuse_qualifier(begin, end);
  }

  Source source_;
  const ProseOptions& options_;
  std::vector<ProseToken> tokens_;
};

}  // namespace
}  // namespace trade_detail

Result<GateLimit> limit_from_prose(const SourceText& prose, const ProseOptions& options) {
  return attempt<GateLimit>([&] {
    if (prose.text.size() > max_limit_prose_bytes) {
      fail("too-long", fmt::format("a limit is read from at most {} bytes of prose", max_limit_prose_bytes),
           prose.origin);
    }
    return trade_detail::ProseReader(prose, options).read();
  });
}

}  // namespace warrant
