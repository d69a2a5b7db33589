#include <algorithm>
#include <array>

#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive/raw.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string/literal_string.hpp>
#include <fmt/core.h>

#include <warrant/expr/syntax.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

namespace tokens {

namespace x3 = boost::spirit::x3;
using x3::char_;
using x3::lit;

// Ranges, not X3's character classes, which read the locale.
const auto digit = char_('0', '9');
const auto letter = char_('a', 'z') | char_('A', 'Z') | '_';
const auto word = letter >> *(letter | digit);
const auto path = (word >> -('[' >> +digit % ',' >> ']')) % '.';
const auto quoted_path = '\'' >> +(char_ - '\'' - x3::eol) >> '\'';
const auto number = ((+digit >> -('.' >> +digit)) | ('.' >> +digit)) >>
                    -((lit('e') | 'E') >> -(lit('+') | '-') >> +digit);
const auto quoted = '"' >> *(char_ - '"' - x3::eol) >> '"';
const auto comment = '#' >> *(char_ - x3::eol);
const auto blank = *(lit(' ') | char_('\t', '\r') | "\u00A0" | "\u200B" | comment);

/// The length of the `token` at the start of `text`, or 0.
template <class Token>
std::size_t length_of(const Token& token, std::string_view text) {
  const char* end = text.data();
  return x3::parse(end, text.data() + text.size(), token) ? static_cast<std::size_t>(end - text.data()) : 0;
}

}  // namespace tokens

/// Higher levels bind tighter.
enum class Level : std::uint8_t {
  otherwise,
  disjunction,
  conjunction,
  negation,
  comparison,
  sum,
  product,
  sign,
  power
};

struct Spelling {
  std::string_view text;
  Op op;
  Level level;
};

constexpr auto infix_operators = std::to_array<Spelling>({
    {"+", Op::add, Level::sum},
    {"-", Op::subtract, Level::sum},
    {"*", Op::multiply, Level::product},
    {"/", Op::divide, Level::product},
    {"mod", Op::modulo, Level::product},
    {"^", Op::power, Level::power},
    {"<=", Op::less_equal, Level::comparison},
    {"<", Op::less, Level::comparison},
    {">=", Op::greater_equal, Level::comparison},
    {">", Op::greater, Level::comparison},
    {"==", Op::equal, Level::comparison},
    {"=", Op::equal, Level::comparison},
    {"!=", Op::not_equal, Level::comparison},
    {"and", Op::logical_and, Level::conjunction},
    {"&&", Op::logical_and, Level::conjunction},
    {"&", Op::logical_and, Level::conjunction},
    {"or", Op::logical_or, Level::disjunction},
    {"||", Op::logical_or, Level::disjunction},
    {"|", Op::logical_or, Level::disjunction},
    {"xor", Op::logical_xor, Level::disjunction},
});

constexpr auto prefix_operators = std::to_array<Spelling>({
    {"-", Op::negate, Level::sign},
    {"not", Op::logical_not, Level::negation},
    {"!", Op::logical_not, Level::negation},
});

constexpr auto reserved_words =
    std::to_array<std::string_view>({"if", "then", "else", "and", "or", "xor", "not", "mod", "true", "false"});

bool is_reserved(std::string_view word) { return std::ranges::find(reserved_words, word) != reserved_words.end(); }

/// Orders operands and operators by precedence as they are read (Dijkstra's shunting yard).
class ExpressionReader {
 public:
  ExpressionReader(const Source& source, Scanner& scanner, std::size_t& offset)
      : source_(source), scanner_(scanner), offset_(offset) {}

  Postfix read() && {
    syntax_.span.begin = scanner_.next().begin;
    expression();
    syntax_.span.end = end_;
    return std::move(syntax_);
  }

 private:
  using Kind = Postfix::Term::Kind;

  struct Pending {
    Op op;
    Level level;
    Span span;
  };

  void expression() {
    if (++depth_ > max_expression_depth) {
      source_.fail(scanner_.next(), "too-deep",
                   fmt::format("expressions may nest {} deep at most", max_expression_depth));
    }
    std::vector<Pending> pending;
    while (true) {
      while (prefix(pending)) {
      }
      primary();
      end_ = offset_;
      const auto infix = spelling(infix_operators);
      if (!infix) break;
      // Powers group to the right, and the rest to the left.
      while (!pending.empty() && pending.back().level >= infix->level && infix->level != Level::power) {
        if (infix->level == Level::comparison && pending.back().level == Level::comparison) {
          source_.fail(infix->span, "syntax", "comparisons do not chain", "write a < b and b < c");
        }
        emit(pending);
      }
      pending.push_back(*infix);
    }
    while (!pending.empty()) emit(pending);
    --depth_;
  }

  /// `if c then a else` is a prefix operator that binds loosest.
  bool prefix(std::vector<Pending>& pending) {
    const Span start = scanner_.next();
    if (scanner_.accept("if")) {
      expression();
      scanner_.expect("then");
      expression();
      scanner_.expect("else");
      pending.push_back({Op::select, Level::otherwise, start});
      return true;
    }
    const auto found = spelling(prefix_operators);
    if (found) pending.push_back(*found);
    return found || scanner_.accept("+");
  }

  void primary() {
    const Span opener = scanner_.next();
    if (scanner_.accept("(")) {
      expression();
      close(opener);
    } else if (const Span digits = token(tokens::number); digits.end != digits.begin) {
      const auto value = parse_number(source_.text(digits));
      if (!value) source_.fail(digits, "syntax", "this number is too large");
      const bool whole = source_.text(digits).find_first_of(".eE") == std::string_view::npos;
      syntax_.terms.push_back(
          {.kind = Kind::literal, .span = digits, .type = whole ? Type::integer : Type::real, .value = *value});
    } else if (const bool truth = scanner_.accept("true"); truth || scanner_.accept("false")) {
      syntax_.terms.push_back(
          {.kind = Kind::literal, .span = opener, .type = Type::boolean, .value = truth ? 1.0 : 0.0});
    } else {
      name_or_call();
    }
  }

  void name_or_call() {
    const Span name = scanner_.path("an expression");
    const std::size_t end = offset_;
    const Span opener = scanner_.next();
    if (!scanner_.accept("(")) {
      offset_ = end;
      syntax_.terms.push_back({Kind::name, name});
      return;
    }
    std::size_t arguments = 0;
    if (!scanner_.accept(")")) {
      do {
        expression();
        ++arguments;
      } while (scanner_.accept(","));
      close(opener);
    }
    syntax_.terms.push_back({.kind = Kind::call, .span = name, .arity = arguments});
  }

  void close(Span opener) {
    if (scanner_.accept(")")) return;
    source_.fail(opener, "unclosed-bracket", "this bracket is not closed",
                 fmt::format("')' was expected at {}", to_string(source_.locate(scanner_.next().begin))));
  }

  template <class Token>
  Span token(const Token& wanted) {
    const std::size_t begin = scanner_.next().begin;
    offset_ = begin + tokens::length_of(wanted, source_.text().substr(begin));
    return {begin, offset_};
  }

  std::optional<Pending> spelling(std::span<const Spelling> table) {
    const Span next = scanner_.next();
    if (next.begin == next.end) return std::nullopt;
    for (const Spelling& each : table) {
      if (each.text[0] == source_.text()[next.begin] && scanner_.accept(each.text)) {
        return Pending{each.op, each.level, {next.begin, offset_}};
      }
    }
    return std::nullopt;
  }

  void emit(std::vector<Pending>& pending) {
    syntax_.terms.push_back({Kind::operation, pending.back().span, pending.back().op, info(pending.back().op).arity});
    pending.pop_back();
  }

  const Source& source_;
  Scanner& scanner_;
  std::size_t& offset_;
  Postfix syntax_;
  std::size_t depth_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

Span Scanner::next() {
  const std::string_view text = source_->text();
  offset_ += tokens::length_of(tokens::blank, text.substr(offset_));
  const std::size_t length = std::max<std::size_t>(tokens::length_of(tokens::word, text.substr(offset_)), 1);
  std::size_t end = std::min(offset_ + length, text.size());
  while (end < text.size() && character_count(text.substr(end, 1)) == 0) ++end;
  return {offset_, end};
}

bool Scanner::at_end() { return next().begin == source_->text().size(); }

bool Scanner::accept(std::string_view token) {
  const Span found = next();
  if (found.end - found.begin > token.size() || !source_->text().substr(offset_).starts_with(token)) return false;
  offset_ += token.size();
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) expected(fmt::format("'{}'", token));
}

void Scanner::expected(std::string_view what, std::string hint) {
  const std::string found = at_end() ? "the end" : fmt::format("'{}'", source_->text(next()));
  source_->fail(next(), "syntax", fmt::format("expected {}, but found {}", what, found), std::move(hint));
}

Span Scanner::name(std::string_view what) {
  const Span word = next();
  if (tokens::length_of(tokens::word, source_->text(word)) == 0 || is_reserved(source_->text(word))) expected(what);
  offset_ = word.end;
  return word;
}

Span Scanner::path(std::string_view what) {
  const Span word = next();
  const std::string_view rest = source_->text().substr(offset_);
  if (const std::size_t length = tokens::length_of(tokens::quoted_path, rest); length > 0) {
    offset_ += length;
    return {word.begin + 1, offset_ - 1};
  }
  const std::size_t length = tokens::length_of(tokens::path, rest);
  if (length == 0 || is_reserved(source_->text(word))) expected(what);
  offset_ += length;
  return {word.begin, offset_};
}

std::string Scanner::quoted() {
  const std::size_t begin = next().begin;
  const std::size_t length = tokens::length_of(tokens::quoted, source_->text().substr(begin));
  if (length == 0) expected("text in double quotes");
  offset_ += length;
  return std::string(source_->text({begin + 1, offset_ - 1}));
}

Postfix Scanner::expression() { return ExpressionReader(*source_, *this, offset_).read(); }

Postfix parse_expression(const Source& source) {
  Scanner scanner(source);
  Postfix syntax = scanner.expression();
  if (!scanner.at_end()) scanner.expected("an operator or the end of the expression");
  return syntax;
}

}  // namespace warrant
