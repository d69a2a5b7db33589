#include <warrant/expr/print.hpp>
#include <warrant/logic/parse.hpp>

#include "common/environment.hpp"

namespace warrant::test {

TEST(Print, WritesFretishWithTheBracketsThatItNeeds) {
  for (const std::string text :
       {"a & (b | c) -> d -> e", "(a -> b) -> c", "!(x > 3) xor a", "x - (y - z) * -w < x - y - z",
        "(-x) ^ 2 = x ^ y ^ 2", "(-2) ^ x != -(-x)", "persisted(1, 3, a) & prevOcc(a, b)",
        "preReal(0.5, x) <= max(x, 1.0)", "\"two words\" <-> a"}) {
    const Specification specification = parse_requirement("the u shall always satisfy " + text).value();
    const Expr response = std::get<Pattern>(specification.requirements[0].meaning).response;
    EXPECT_EQ(print(specification.graph, response, fretish_syntax()), text);
  }
}

TEST(Print, NamesSharedSubexpressionsOrCutsTheTextOff) {
  Graph graph;
  const Expr x = graph.variable("x", Type::real);
  const Expr sum = graph.apply(Op::add, x, x);
  Expr product = graph.apply(Op::multiply, sum, sum);
  const PrintOptions naming{[&](Expr expr) { return expr == sum ? "t" : ""; }};
  EXPECT_EQ(print(graph, product, fretish_syntax(), naming), "t * t");
  EXPECT_EQ(print(graph, sum, fretish_syntax(), naming), "x + x");

  for (int i = 0; i < 100'000; ++i) product = graph.apply(Op::add, product, product);
  EXPECT_EQ(print(graph, product, fretish_syntax(), {.max_length = 7}), "(x + x)...");
}

TEST(Print, RefusesAnOperatorThatTheLanguageLacks) {
  Graph graph;
  Syntax syntax = fretish_syntax();
  syntax[Op::sin] = {};
  EXPECT_THROW(static_cast<void>(print(graph, graph.apply(Op::sin, graph.constant(1)), syntax)), Failure);
}

}  // namespace warrant::test
