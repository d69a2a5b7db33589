#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <warrant/logic/parse.hpp>
#include <warrant/support/text.hpp>

#include "logic/token_parsers.hpp"

namespace warrant::logic {
namespace grammar {
namespace {

auto keyword(std::string_view word) {
  return token_if([word](const Token& next) { return equal_ignoring_case(next.text, word); });
}

auto required(Lexeme lexeme, std::string_view expected, const char* example) {
  return token(lexeme) | refuse("bad-declaration", expected, example);
}

template <class Act>
auto declared_name(Act act) {
  const auto name = token_if(
      [](const Token& next) { return (next.is_name() && !next.text.empty()) || next.lexeme >= Lexeme::mtl_yesterday; });
  return (name >> note(act)) | refuse("bad-declaration", "a name", "a keyword as a name needs double quotes");
}

void set_vector_size(DeclarationSyntax& out, const Token& number) {
  const double size = parse_number(number.text).value_or(0);
  if (size < 1 || size > max_vector_size || size != std::floor(size)) {
    number.place.fail("vector-size", fmt::format("a vector has from 1 to {} elements", max_vector_size));
  }
  out.size = static_cast<std::size_t>(size);
}

auto type_annotation(DeclarationSyntax& out) {
  const auto type = token_if([&](const Token& next) { return (out.type = find_type(next.text)).has_value(); }) |
                    refuse("unknown-type", "a type", "the types are boolean, integer and real");
  constexpr const char* example = "write a vector type as real[3]";
  const auto size = token(Lexeme::open_square) >> required(Lexeme::number, "the number of elements", example) >>
                    note([&](const Token& number) { set_vector_size(out, number); }) >>
                    required(Lexeme::close_square, "']'", example);
  return token(Lexeme::colon) >> type >> -size;
}

void add_parameter(DeclarationSyntax& out, const Token& name) {
  constexpr std::size_t most_parameters = 256;
  if (std::ranges::find(out.parameters, name.text) != out.parameters.end()) {
    name.place.fail("duplicate-parameter", fmt::format("there is already a parameter {}", name.place.quoted()));
  }
  if (out.parameters.size() == most_parameters) {
    name.place.fail("too-many-parameters", fmt::format("a function has at most {} parameters", most_parameters),
                    "pass a vector");
  }
  out.parameters.push_back(name.text);
}

auto declaration(DeclarationSyntax& out) {
  using Role = Declaration::Role;
  using Kind = DeclarationSyntax::Kind;
  const auto comma = token(Lexeme::comma);
  const auto name = declared_name([&](const Token& last_read) { out.names.push_back(last_read); });
  const auto definition = required(Lexeme::equal, "'=' and a definition", "write, for example, 'constant limit = 5'") >>
                          expression(out.definition);

  const auto role = (keyword("input") >> set(out.role, Role::input)) |
                    (keyword("output") >> set(out.role, Role::output)) | keyword("variable");
  const auto variables = role >> name >> *(comma >> name) >> -type_annotation(out);
  const auto defined = ((keyword("internal") >> set(out.role, Role::internal)) |
                        (keyword("constant") >> set(out.kind, Kind::constant))) >>
                       name >> -type_annotation(out) >> definition;

  constexpr const char* example = "write, for example, 'function dist(a, b) = abs(a - b)'";
  const auto parameter = declared_name([&](const Token& last_read) { add_parameter(out, last_read); });
  const auto parameters = required(Lexeme::open_round, "'('", example) >>
                          (token(Lexeme::close_round) | (parameter >> *(comma >> parameter) >>
                                                         required(Lexeme::close_round, "',' or ')'", example)));
  const auto function = keyword("function") >> set(out.kind, Kind::function) >> name >> parameters >> definition;

  const auto column_name = declared_name([&](const Token& last_read) { out.columns.push_back(last_read.text); });
  const auto columns = keyword("column") >> name >>
                       required(Lexeme::equal, "'='", "write, for example, 'column speed = \"Vehicle speed\"'") >>
                       column_name >> *(comma >> column_name);
  return variables | defined | function | columns;
}

}  // namespace
}  // namespace grammar

bool is_declaration_word(std::string_view word) {
  return std::ranges::any_of(declaration_words,
                             [&](std::string_view known) { return equal_ignoring_case(word, known); });
}

void parse_declaration(const Passage& passage, Dialect dialect, StringPool& pool, DeclarationSyntax& out) {
  out.definition.dialect = dialect;
  grammar::parse_all(tokenize(passage, dialect, pool), grammar::declaration(out));
}

std::optional<Type> find_type(std::string_view name) {
  const std::string lower = lower_case(name);
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, lower) != names.end();
  };
  if (is_one_of({"boolean", "bool"})) return Type::boolean;
  if (is_one_of({"real", "double", "single", "float"})) return Type::real;
  if (is_one_of({"integer", "int", "unsigned integer", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32",
                 "uint64"})) {
    return Type::integer;
  }
  return std::nullopt;
}

}  // namespace warrant::logic
