#include <array>
#include <functional>

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/logic/pattern.hpp>
#include <warrant/support/text.hpp>

#include "logic/token_parsers.hpp"

namespace warrant::logic {
namespace grammar {
namespace {

std::string hint_for_component(const Token& found) {
  switch (found.lexeme) {
    case Lexeme::and_word: return "'and' joins clauses, as in 'when a and when b'; between operands, write '&'";
    case Lexeme::or_word: return "'or' joins clauses, as in 'when a or when b'; between operands, write '|'";
    case Lexeme::not_word: return "write 'when not in M' or 'unless in M'";
    case Lexeme::in:
    case Lexeme::during:
    case Lexeme::while_word:
    case Lexeme::only:
    case Lexeme::except:
    case Lexeme::after:
    case Lexeme::before: return "a sentence has at most one scope, and it comes before the condition";
    case Lexeme::end: return "write a sentence such as 'the pump shall always satisfy open', or prose in double quotes";
    default: break;
  }
  if (found.is_word()) return "name the component, as in 'the pump shall'; a keyword as a name needs double quotes";
  if (found.lexeme < Lexeme::plus) return sentence_order;
  return "'in' and 'during' take one name; for an expression, write 'while'";
}

std::string hint_for_shall(const Token& found) {
  if (!found.is_name()) return sentence_order;
  const std::string spelling = did_you_mean(found.text, std::array{"shall"});
  return spelling.empty() ? "put a component of several words, or a whole requirement in prose, in double quotes"
                          : spelling;
}

std::string hint_for_satisfy(const Token& found) {
  if (found.lexeme == Lexeme::not_word) return "write 'never satisfy'";
  if (found.lexeme == Lexeme::next) return "write 'at the next timepoint'";
  if (found.is_word()) return "a sentence has at most one timing, and 'satisfy' follows it";
  constexpr std::array words{"satisfy", "always", "never",  "eventually", "immediately",
                             "finally", "within", "before", "until",      "after"};
  const std::string spelling = did_you_mean(found.text, words);
  return spelling.empty() ? "write 'satisfy' before the response" : spelling;
}

std::string hint_for_unit(const Token& found) {
  if (const auto unit = find_unit_symbol(found.text)) return fmt::format("write '{}'", spelling_of(*unit));
  return "the units are ticks, microseconds, milliseconds, seconds, minutes and hours";
}

/// The semantic actions that need more than an assignment.
class SentenceBuilder {
 public:
  explicit SentenceBuilder(SentenceSyntax& syntax) : out(syntax) {}

  void begin(const Passage& passage) {
    out = {};
    passage_ = passage;
    clause_count_ = 0;
    later_clauses_ = {};
  }

  void name_mode(const Token& name) {
    const Form form = name.lexeme == Lexeme::first_step ? Form::first_step : Form::name;
    out.mode.nodes.push_back({.form = form, .place = name.place, .name = name.text});
  }

  void begin_clause(const Token& qualifier) {
    qualifier_ = &qualifier;
    const bool holds = qualifier.lexeme == Lexeme::whenever && out.pattern.condition != Condition::regular;
    out.pattern.condition = holds ? Condition::holding : Condition::regular;
  }

  void end_clause_expression() {
    const bool is_unless = qualifier_->lexeme == Lexeme::unless;
    if (clause_count_ == 0) {
      first_clause_ = out.trigger.place();
      out.words.trigger = is_unless ? "!(" + spelling(first_clause_) + ")" : spelling(first_clause_);
    }
    if (is_unless) negate_clause();
  }

  void negate_clause() {
    out.trigger.nodes.push_back({.op = Op::logical_not, .arity = 1, .place = out.trigger.place()});
  }

  void end_clause(const Token& last) {
    later_clauses_ = {first_clause_.span.end, last.place.span.end};
    if (clause_count_++ == 0) return;
    const Op connective = qualifier_[-1].lexeme == Lexeme::or_word ? Op::logical_or : Op::logical_and;
    out.trigger.nodes.push_back({.op = connective, .arity = 2, .place = first_clause_.through(last.place)});
  }

  void set_probability(const Token& number) {
    const Token& comparison = (&number)[-1];
    const ProbabilityBound bound{*find_comparison(comparison.lexeme), parse_number(number.text).value_or(2)};
    const bool is_impossible = bound.value > 1 || (bound.comparison == Op::greater && bound.value == 1) ||
                               (bound.comparison == Op::less && bound.value == 0);
    if (is_impossible) {
      const Place place = comparison.place.through(number.place);
      place.fail("probability-range", fmt::format("the bound {} lies outside 0..1", place.quoted()),
                 "a probability is a number from 0 to 1, such as 0.99");
    }
    out.pattern.probability = bound;
  }

  void record_words() {
    const std::string rest = spelling({passage_.source, later_clauses_});
    out.words.trigger += rest.empty() || rest.front() == ',' ? rest : " " + rest;
    out.words.mode = spelling(out.mode);
    out.words.duration = spelling(out.duration);
    out.words.stop = spelling(out.stop);
    out.words.response = spelling(out.response);
  }

  SentenceSyntax& out;

 private:
  std::string spelling(const Expression& expression) const {
    return expression.empty() ? "" : spelling(expression.place());
  }

  std::string spelling(const Place& place) const {
    const std::size_t length = place.span.end - place.span.begin;
    return length == 0 ? "" : on_one_line(passage_.text.substr(place.span.begin - passage_.offset, length));
  }

  Passage passage_;
  const Token* qualifier_ = nullptr;
  std::size_t clause_count_ = 0;
  Place first_clause_;
  Span later_clauses_;
};

auto any_name() { return token(Lexeme::name) | token(Lexeme::quoted_name) | token(Lexeme::first_step); }

auto scope(SentenceBuilder& builder) {
  using enum Lexeme;
  const auto is_scope = [&](Scope kind) { return set(builder.out.pattern.scope, kind); };
  const auto mode_name = (any_name() >> note([&](const Token& last_read) { builder.name_mode(last_read); })) |
                         refuse("missing-mode", "the name of a mode", "for an expression, write 'while'");
  const auto named_mode = (token(mode) >> mode_name) | (mode_name >> -token(mode));
  const auto mode_or_expression = (&(-any_name() >> token(mode)) >> named_mode) | expression(builder.out.mode);
  const auto when_or_if = token(when) | token(if_word);
  const auto inside = ((token(during) | (-when_or_if >> token(in))) >> named_mode) |
                      (token(while_word) >> expression(builder.out.mode));
  const auto relative = [&](Scope if_after, Scope if_before) {
    return ((token(after) >> is_scope(if_after)) | (token(before) >> is_scope(if_before))) >> mode_or_expression;
  };
  const auto after_only = (inside >> is_scope(Scope::only_in)) | relative(Scope::only_after, Scope::only_before) |
                          refuse("missing-scope", "a scope after 'only'",
                                 "write 'only in M', 'only while E', 'only after M' or 'only before M'");
  const auto after_except =
      inside | refuse("missing-scope", "a scope after 'except'", "write 'except in M' or 'except while E'");
  const auto not_in = ((when_or_if >> token(not_word)) | token(unless)) >> token(in) >> named_mode;
  return ((token(only) >> after_only) | (((token(except) >> after_except) | not_in) >> is_scope(Scope::not_in)) |
          (inside >> is_scope(Scope::in)) | relative(Scope::after, Scope::before)) >>
         -token(comma);
}

auto condition(SentenceBuilder& builder) {
  using enum Lexeme;
  const auto qualifier = token(when) | token(upon) | token(if_word) | token(where) | token(unless) | token(whenever);
  const auto truth = token(true_word) | (token(false_word) >> note([&](const Token&) { builder.negate_clause(); })) |
                     refuse("unexpected-token", "'true' or 'false' after 'is'", "to compare values, write '='");
  const auto clause = qualifier >> note([&](const Token& last_read) { builder.begin_clause(last_read); }) >>
                      expression(builder.out.trigger) >> note([&](const Token&) { builder.end_clause_expression(); }) >>
                      -(token(is) >> truth) >> note([&](const Token& last_read) { builder.end_clause(last_read); });
  return -token(and_word) >> clause >> *(-token(comma) >> -(token(and_word) | token(or_word)) >> clause) >>
         -token(comma);
}

auto subject(SentenceSyntax& out) {
  const auto component =
      -token(Lexeme::the) >> (any_name() | refuse("missing-component", "the component", hint_for_component));
  const auto shall = token(Lexeme::shall) | refuse("missing-shall", "'shall'", hint_for_shall);
  const auto take_component = note([&](const Token& name) { out.component = name.text; });
  return (token(Lexeme::shall) >> component >> take_component) |
         (component >> &shall >> take_component >> token(Lexeme::shall));
}

auto probability_bound(SentenceBuilder& builder) {
  const auto comparison = token_if([](const Token& next) { return find_comparison(next.lexeme).has_value(); });
  const auto bound = token(Lexeme::probability) >> comparison >> token(Lexeme::number) >>
                     note([&](const Token& number) { builder.set_probability(number); });
  return token(Lexeme::with) >>
         (bound | refuse("bad-probability", "'probability', a comparison and a number from 0 to 1",
                         "write, for example, 'with probability >= 0.99'"));
}

auto timing(SentenceSyntax& out) {
  using enum Lexeme;
  const auto means = [&](Lexeme word, Timing kind) { return token(word) >> set(out.pattern.timing, kind); };
  const auto other_unit =
      token_if([&](const Token& next) { return next.is_name() && out.duration.nodes.back().form != Form::duration; });
  const auto no_other_unit = (!other_unit) | refuse("unknown-unit", "a unit of time", hint_for_unit);
  const auto bounded =
      (means(within, Timing::within) | means(for_word, Timing::for_duration) | means(after, Timing::after)) >>
      expression(out.duration) >> no_other_unit;
  const auto stopped = (means(until, Timing::until) | means(before, Timing::before)) >> expression(out.stop);
  const auto ordinal = means(first, Timing::immediately) | means(same, Timing::immediately) |
                       means(next, Timing::next) | means(last, Timing::finally) |
                       refuse("unknown-timepoint", "'first', 'same', 'next' or 'last'",
                              "for another step, write a timing such as 'within 2 ticks'");
  const auto pointed = token(at) >>
                       (token(the) | refuse("unknown-timepoint", "'the'", "write 'at the next timepoint'")) >>
                       ordinal >> (token(timepoint) | refuse("unknown-timepoint", "'timepoint'", "it is one word"));
  return means(always, Timing::always) | means(immediately, Timing::immediately) | means(never, Timing::never) |
         means(eventually, Timing::eventually) | means(finally, Timing::finally) | bounded | stopped | pointed;
}

/// FRET's import wraps text in quotes without escaping those inside it, so only the ends are looked at. A formal
/// sentence that starts with a quoted name has `shall` next.
bool is_quoted_prose(const Passage& passage, const std::vector<Token>& tokens) {
  if (tokens.front().lexeme != Lexeme::quoted_name) return false;
  if (tokens.size() == 2) return true;
  const std::string text = on_one_line(passage.text);
  return tokens[1].lexeme != Lexeme::shall && tokens[1].place.span.begin == tokens[0].place.span.end &&
         (text.ends_with('"') || text.ends_with("\"."));
}

auto sentence(SentenceBuilder& builder) {
  const auto commas = *token(Lexeme::comma);
  const auto satisfy = token(Lexeme::satisfy) | refuse("missing-satisfy", "'satisfy'", hint_for_satisfy);
  return -scope(builder) >> -condition(builder) >> subject(builder.out) >> commas >> -probability_bound(builder) >>
         commas >> -timing(builder.out) >> commas >> satisfy >> expression(builder.out.response);
}

/// The name in `the NAME shall`, which files a sentence that has a mistake before it.
std::string_view evident_component(const std::vector<Token>& tokens) {
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    const bool is_subject =
        tokens[i - 2].lexeme == Lexeme::the && tokens[i - 1].is_name() && tokens[i].lexeme == Lexeme::shall;
    if (is_subject) return tokens[i - 1].text;
  }
  return {};
}

}  // namespace
}  // namespace grammar

struct SentenceParser::Grammar {
  explicit Grammar(SentenceSyntax& out) : builder(out) {}

  void parse(const Passage& passage, const std::vector<Token>& tokens) {
    builder.begin(passage);
    builder.out.component = grammar::evident_component(tokens);
    builder.out.is_prose = grammar::is_quoted_prose(passage, tokens);
    if (builder.out.is_prose) return;
    parse_tokens(tokens);
    builder.record_words();
  }

  grammar::SentenceBuilder builder;
  std::function<void(const std::vector<Token>&)> parse_tokens =
      [rule = grammar::sentence(builder)](const std::vector<Token>& tokens) { grammar::parse_all(tokens, rule); };
};

SentenceParser::SentenceParser(SentenceSyntax& out) : grammar_(std::make_unique<Grammar>(out)) {}
SentenceParser::~SentenceParser() = default;

void SentenceParser::parse(const Passage& passage, StringPool& pool) {
  const auto parse_with = [&](ZeroWidthSpace zero_width) {
    grammar_->parse(passage, tokenize(passage, Dialect::fretish, pool, zero_width));
  };
  if (passage.text.find(zero_width_space) == std::string_view::npos) {
    parse_with(ZeroWidthSpace::ignored);
    return;
  }
  const auto joined = mistake_of([&] { parse_with(ZeroWidthSpace::ignored); });
  const auto parted = joined ? mistake_of([&] { parse_with(ZeroWidthSpace::separates); }) : std::nullopt;
  if (!parted) return;
  const auto reach = [](const Diagnostic& mistake) { return std::pair(mistake.where.line, mistake.where.column); };
  parse_with(reach(*parted) > reach(*joined) ? ZeroWidthSpace::separates : ZeroWidthSpace::ignored);
}

}  // namespace warrant::logic
