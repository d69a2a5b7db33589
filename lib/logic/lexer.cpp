#include <algorithm>
#include <array>
#include <unordered_map>

#include <boost/spirit/home/x3.hpp>
#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "logic/token.hpp"

namespace warrant::logic {
namespace {
namespace lexical {

namespace x3 = boost::spirit::x3;
using Words = std::unordered_map<std::string_view, Lexeme>;
using enum Lexeme;

// Ranges, since Spirit's character classes read the locale.
const auto digits = +x3::char_('0', '9');
const auto letter = x3::char_('a', 'z') | x3::char_('A', 'Z');
const auto blanks = *(x3::lit(' ') | x3::char_('\t', '\r'));
const auto exponent = (x3::lit('e') | 'E') >> -(x3::lit('+') | '-') >> digits;
const auto decimal = digits >> -('.' >> digits) >> -exponent;
const auto lustre_decimal = digits >> -('.' >> -digits) >> -exponent;
const auto word = (letter | '_') >> *(letter | digits | '_' | '.' | '%');
const auto quotation = '"' >> *(x3::lit("\\\"") | "\\\\" | ~x3::char_('"')) >> '"';
const auto non_ascii = +~x3::char_('\0', '\x7F');

struct Vocabulary {
  x3::symbols<Lexeme> symbols;
  Words exact_words;
  Words any_case_words;
};

Vocabulary common_vocabulary() {
  Vocabulary vocabulary;
  // clang-format off
  vocabulary.symbols.add("(", open_round)(")", close_round)("[", open_square)("]", close_square)(",", comma)
      (":", colon)("+", plus)("-", minus)("*", times)("/", slash)("^", caret)("<", less)("<=", less_equal)
      (">", greater)(">=", greater_equal)("=", equal)("=>", implies)("==", invalid)("&&", invalid)("||", invalid);
  // clang-format on
  vocabulary.exact_words = {{"FTP", first_step}};
  vocabulary.any_case_words = {{"true", true_word}, {"false", false_word}, {"xor", xor_word}, {"mod", mod}};
  return vocabulary;
}

Vocabulary smv_vocabulary() {
  Vocabulary vocabulary = common_vocabulary();
  vocabulary.symbols.add("!=", not_equal)("!", negation)("~", negation)("&", conjunction)("|", disjunction);
  vocabulary.symbols.add("->", implies)("<->", iff)("<=>", iff)("<>", invalid);
  return vocabulary;
}

// clang-format off
Vocabulary fretish_vocabulary() {
  Vocabulary vocabulary = smv_vocabulary();
  vocabulary.any_case_words.insert({
      {"after", after}, {"always", always}, {"and", and_word}, {"at", at}, {"before", before}, {"during", during},
      {"eventually", eventually}, {"except", except}, {"finally", finally}, {"first", first}, {"for", for_word},
      {"if", if_word}, {"immediately", immediately}, {"initially", immediately}, {"in", in}, {"is", is},
      {"last", last}, {"mode", mode}, {"never", never}, {"next", next}, {"not", not_word},
      {"occurrence", occurrence}, {"of", of}, {"only", only}, {"or", or_word}, {"previous", previous},
      {"probability", probability}, {"same", same}, {"satisfy", satisfy}, {"shall", shall}, {"the", the},
      {"then", then}, {"timepoint", timepoint}, {"unless", unless}, {"until", until}, {"upon", upon}, {"what", what},
      {"when", when}, {"whenever", whenever}, {"where", where}, {"while", while_word}, {"with", with},
      {"within", within}});
  return vocabulary;
}

Vocabulary mtl_vocabulary() {
  Vocabulary vocabulary = smv_vocabulary();
  vocabulary.exact_words.insert({
      {"Y", mtl_yesterday}, {"Z", mtl_weak_yesterday}, {"O", mtl_once}, {"H", mtl_historically}, {"S", mtl_since},
      {"T", mtl_triggered}, {"X", mtl_next}, {"F", mtl_eventually}, {"G", mtl_always}, {"U", mtl_until},
      {"V", mtl_release}, {"LAST", last_step}});
  return vocabulary;
}

Vocabulary lustre_vocabulary() {
  Vocabulary vocabulary = common_vocabulary();
  vocabulary.symbols.add("<>", not_equal)("!=", not_equal)("->", followed_by);
  vocabulary.exact_words.insert({
      {"not", negation}, {"and", conjunction}, {"or", disjunction}, {"div", div}, {"pre", pre}, {"if", if_word},
      {"then", then}, {"else", else_word}});
  return vocabulary;
}
// clang-format on

const Vocabulary& vocabulary_of(Dialect dialect) {
  static const std::array all{fretish_vocabulary(), mtl_vocabulary(), lustre_vocabulary()};
  return all.at(static_cast<std::size_t>(dialect));
}

Lexeme classify(std::string_view text, Dialect dialect) {
  const Vocabulary& vocabulary = vocabulary_of(dialect);
  const std::string lower = lower_case(text);
  if (const auto found = vocabulary.any_case_words.find(lower); found != vocabulary.any_case_words.end()) {
    return found->second;
  }
  if (const auto found = vocabulary.exact_words.find(text); found != vocabulary.exact_words.end()) return found->second;
  if (dialect != Dialect::fretish) return name;
  if (text.front() == '_') return invalid;
  return find_unit(lower) ? unit : name;
}

/// Moves `cursor` past one token.
Lexeme scan(const char*& cursor, const char* limit, Dialect dialect) {
  const char* const start = cursor;
  if (x3::parse(cursor, limit, word)) return classify({start, cursor}, dialect);
  if (dialect == Dialect::lustre ? x3::parse(cursor, limit, lustre_decimal) : x3::parse(cursor, limit, decimal)) {
    return number;
  }
  if (x3::parse(cursor, limit, quotation)) return quoted_name;
  if (x3::parse(cursor, limit, non_ascii | ('.' >> digits) | ('"' >> *x3::char_))) return invalid;
  Lexeme symbol = invalid;
  if (!x3::parse(cursor, limit, vocabulary_of(dialect).symbols, symbol)) ++cursor;
  return symbol;
}

std::string_view unquote(std::string_view text, StringPool& pool) {
  text = text.substr(1, text.size() - 2);
  if (text.find('\\') == std::string_view::npos) return text;
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\\\"" || text.substr(i, 2) == "\\\\") ++i;
    plain += text[i];
  }
  return pool.keep(std::move(plain));
}

std::string hint_for_invalid(std::string_view text) {
  if (text == "==") return "equality is '='";
  if (text == "<>") return "inequality is '!='";
  if (text == "&&" || text == "||") return fmt::format("write a single '{}'", text.front());
  if (text.front() == '.' && text.size() > 1) return fmt::format("a number starts with a digit: write 0{}", text);
  if (text == "!" || text == "&" || text == "|") return "assignments are Lustre: write 'not', 'and' and 'or'";
  if (text.front() == '_') return "a name starts with a letter, unless it is in double quotes";
  return "put a name with unusual characters in double quotes";
}

}  // namespace lexical
}  // namespace

std::vector<Token> tokenize(const Passage& passage, Dialect dialect, StringPool& pool, ZeroWidthSpace zero_width) {
  std::string_view text = passage.text;
  std::vector<std::size_t> origins;
  if (!is_ascii(text)) {
    PlainText plain = to_plain_text(text, zero_width);
    text = pool.keep(std::move(plain.text));
    origins = std::move(plain.origins);
  }
  const auto offset_of = [&](const char* position) {
    const auto index = static_cast<std::size_t>(position - text.data());
    return passage.offset + (origins.empty() ? index : origins[index]);
  };
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  if (text.ends_with(dialect == Dialect::lustre ? ';' : '.')) text.remove_suffix(1);

  std::vector<Token> tokens;
  tokens.reserve(text.size() / 4 + 2);
  const char* cursor = text.data();
  const char* const limit = cursor + text.size();
  while (lexical::x3::parse(cursor, limit, lexical::blanks) && cursor != limit) {
    const char* const start = cursor;
    const Lexeme lexeme = lexical::scan(cursor, limit, dialect);
    const std::string_view spelling(start, cursor);
    tokens.push_back({lexeme,
                      {passage.source, {offset_of(start), offset_of(cursor)}},
                      lexeme == Lexeme::quoted_name ? lexical::unquote(spelling, pool) : spelling});
  }
  tokens.push_back({Lexeme::end, {passage.source, {offset_of(limit), offset_of(limit)}}, {}});
  return tokens;
}

std::optional<TimeUnit> find_unit(std::string_view word) {
  using enum TimeUnit;
  // clang-format off
  constexpr std::pair<std::string_view, TimeUnit> units[] = {
      {"tick", ticks}, {"microsec", microseconds}, {"microsecond", microseconds}, {"millisec", milliseconds},
      {"millisecond", milliseconds}, {"sec", seconds}, {"second", seconds}, {"minute", minutes}, {"hour", hours}};
  // clang-format on
  if (word.ends_with('s') || word.ends_with('S')) word.remove_suffix(1);
  for (const auto& [spelling, unit] : units) {
    if (spelling.size() == word.size() && equal_ignoring_case(spelling, word)) return unit;
  }
  return std::nullopt;
}

std::optional<TimeUnit> find_unit_symbol(std::string_view word) {
  using enum TimeUnit;
  constexpr std::pair<std::string_view, TimeUnit> units[] = {
      {"steps", ticks}, {"us", microseconds}, {"ms", milliseconds}, {"s", seconds}, {"min", minutes}, {"h", hours}};
  for (const auto& [spelling, unit] : units) {
    if (spelling == word) return unit;
  }
  return std::nullopt;
}

void fail_at(const Token& found, std::string code, std::string_view expected, std::string hint) {
  if (found.lexeme == Lexeme::invalid && found.text.front() == '"') {
    found.place.fail("unclosed-quote", "this quote is never closed", "add the closing '\"'");
  }
  if (found.lexeme == Lexeme::invalid) {
    found.place.fail("invalid-token", fmt::format("{} is not a name, a number or an operator", found.place.quoted()),
                     lexical::hint_for_invalid(found.text));
  }
  const std::string instead = found.lexeme == Lexeme::end ? "the text ends" : "found " + found.place.quoted();
  found.place.fail(std::move(code), fmt::format("expected {}, but {}", expected, instead), std::move(hint));
}

}  // namespace warrant::logic
