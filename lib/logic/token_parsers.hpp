#pragma once
#include <string>
#include <string_view>
#include <utility>

#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/operator.hpp>

#include "logic/syntax.hpp"

// Spirit X3 primitives over tokens. The input always ends in Lexeme::end, which none of them consumes.

namespace warrant::logic::grammar {

namespace x3 = boost::spirit::x3;

/// Matches if `match(cursor)` is true. It moves the cursor only then.
template <class Match>
struct Primitive : x3::parser<Primitive<Match>> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  explicit Primitive(Match how) : match(std::move(how)) {}

  template <class... Unused>
  bool parse(const Token*& cursor, const Unused&... /*unused*/) const {
    return match(cursor);
  }

  Match match;
};

/// One token that `accept(token)` is true of.
template <class Accept>
auto token_if(Accept accept) {
  return Primitive([accept](const Token*& cursor) {
    if (!accept(*cursor)) return false;
    ++cursor;
    return true;
  });
}

inline auto token(Lexeme lexeme) {
  return token_if([lexeme](const Token& next) { return next.lexeme == lexeme; });
}

/// Consumes nothing, and calls `act` with the token that was read last.
template <class Act>
auto note(Act act) {
  return Primitive([act](const Token*& cursor) {
    act(cursor[-1]);
    return true;
  });
}

template <class Value>
auto set(Value& target, Value value) {
  return Primitive([&target, value](const Token*&) {
    target = value;
    return true;
  });
}

inline auto expression(Expression& out) {
  return Primitive([&out](const Token*& cursor) {
    parse_expression(cursor, out);
    return true;
  });
}

/// The last alternative, where the grammar cannot go on. `hint` is a text, or makes one from the token found.
template <class Hint>
auto refuse(const char* code, std::string_view expected, Hint hint) {
  return Primitive([=](const Token*& cursor) -> bool {
    if constexpr (std::is_invocable_v<Hint, const Token&>) {
      fail_at(*cursor, code, expected, hint(*cursor));
    } else {
      fail_at(*cursor, code, expected, hint);
    }
  });
}

/// Parses all of `tokens`. The grammar never fails but by throwing.
template <class Grammar>
void parse_all(const std::vector<Token>& tokens, const Grammar& grammar) {
  const Token* cursor = tokens.data();
  x3::parse(cursor, &tokens.back(), grammar);
  require_end(*cursor);
}

}  // namespace warrant::logic::grammar
