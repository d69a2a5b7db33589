#include <fmt/core.h>

#include <warrant/expr/print.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

struct Reading {
  std::string_view text, shape;
};

}  // namespace

TEST(Expression, OperatorsBindAsInFretsFormulas) {
  constexpr Reading rows[] = {
      {"x = 2^3^2", "(== x (^ 2 (^ 3 2)))"},
      {"-x^2 < -2^2", "(< (- (^ x 2)) (^ -2 2))"},
      {"x -2^2 > x-1", "(> (- x (^ 2 2)) (- x 1))"},
      {"x - y - z > x / y * z mOd 2", "(> (- (- x y) z) (mod (* (/ x y) z) 2))"},
      {"2^-x * 3 > 2", "(> (* (^ 2 (- x)) 3) 2)"},
      {"!x > 3 & ~a", "(and (not (> x 3)) (not a))"},
      {"a XoR b | c & d", "(xor a (or b (and c d)))"},
      {"a -> b => c xor d", "(implies a (implies b (xor c d)))"},
      {"a <-> b -> c <=> d", "(iff (iff a (implies b c)) d)"},
      {"if a then b & c", "(implies a (and b c))"},
      {"a & if b then c <-> d", "(and a (implies b (iff c d)))"},
      {"if a -> b then c", "(implies (implies a b) c)"},
      {"a | At The Previous Occurrence of b & c, d -> e", "(or a (prevOcc (and b c) (implies d e)))"},
      {"nextOcc(at the next occurrence of a, b, c)", "(nextOcc (nextOcc a b) c)"},
  };
  for (const auto& [text, shape] : rows) EXPECT_EQ(shape_of(read_response(text)), shape) << text;
}

TEST(Expression, ANegatedPowerIsPrintedSoThatItReadsBack) {
  const Specification read = read_response("x = -(2 ^ i)").value();
  const std::string printed = print(read.graph, last_body(read), fretish_syntax());
  EXPECT_EQ(shape_of(read_response(printed)), "(== x (- (^ 2 i)))") << printed;
}

TEST(Expression, AcceptsWhatFretRefusesForItsBackEnds) {
  constexpr Reading rows[] = {
      {"(a & b) = c", "(== (and a b) c)"},
      {"a != TRUE", "(!= a true)"},
      {"R > T & SI & count < max", "(and (and (> R T) SI) (< count max))"},
      {"abs(x) < 1", "(< (abs x) 1)"},
      {R"("a \"b\" \\" & cell1.vat.T > load%)", R"((and a "b" \ (> cell1.vat.T load%)))"},
      {"ite(c, x, y) > 1", "(> (if c x y) 1)"},
  };
  for (const auto& [text, shape] : rows) EXPECT_EQ(shape_of(read_response(text)), shape) << text;
}

TEST(Expression, BuiltInsKeepTheirBounds) {
  constexpr Reading rows[] = {
      {"FTP", "(previous true false)"},
      {"preBool(a, b)", "(previous a b)"},
      {"preInt(0, x) < preReal(x, y)", "(< (previous 0 x) (previous x y))"},
      {"persisted(0, a) | occurred(1, 3, a)", "(or (persisted[0,0] a) (occurred[1,3] a))"},
      {"persists(limit, a) | occurs(2, limit, a)", "(or (persists[0,4] a) (occurs[2,4] a))"},
      {"persisted(1.5 seconds, a)", "(persisted[0,1.5]seconds a)"},
      {"occurred(1 second, 1 minute, a)", "(occurred[1,60]seconds a)"},
      {"absInt(x) < minReal(y, maxInt(x, 2))", "(< (abs x) (min y (max x 2)))"},
      {"persisted(3, 2, a)", "reversed-interval"},
      {"persisted(1 tick, 2 seconds, a)", "bad-interval"},
      {"persisted(n, a)", "not-constant"},
      {"persisted(a)", "argument-count"},
      {"preBool(0, a)", "type-mismatch"},
  };
  for (const auto& [text, shape] : rows) EXPECT_EQ(shape_of(read_response(text, "constant limit = 4")), shape) << text;
}

TEST(Expression, MathematicsHasItsTextbookValues) {
  const Signals signals{{"v[1]", {3}}, {"v[2]", {4}}, {"v[3]", {12}}, {"x", {2}}};
  for (const char* truth :
       {"mag(v) = 13", "dot(v, [1, 2, 3]) = 47", "v * v = 169", "v(3) = 12 & v[x0 + 1] = 4",
        "x * v - v / 0.5 = [0, 0, 0]", "v != [3, 4, 13]", "!(v = [3, 5, 12])", "(-v)[2] = -4",
        "cross([1, 2, 3], [4, 5, 6]) = [-3, 6, -3]", "det_3x3(6, 4, 2, 1, -2, 8, 1, 5, 7) = -306",
        "median(9, x, 5) = 5", "median(v) = 4", "median(7, 1, 9, x) = 4.5", "median(5, 1, 4, 2, 3) = 3",
        "min(v) = 3 & max(x, 7, 5) = 7", "sum(v) = 19 & mean(x, 4) = 3", "abs(-v) = v",
        "sqrt(8 * x) = 4 & cos(0) = 1 & pow(x, 3) = 8", "ite(x > 1, v, 0 * v) = v"}) {
    const auto parsed = read_response(truth, "input v: real[3]\nconstant x0 = 1");
    ASSERT_TRUE(parsed.ok()) << to_string(parsed.diagnostics());
    EXPECT_EQ(value_at(parsed.value(), last_body(parsed.value()), signals, 0), 1) << truth;
  }
}

TEST(Expression, ShapesMustAgree) {
  for (const char* text : {"v > 0", "v + 1 = v", "v = [1, 2]", "mag(x) > 1", "v = 0", "flags", "x[1] > 0", "[v, v] = v",
                           "cross([1, 2], v) = v", "!flags"}) {
    EXPECT_EQ(shape_of(read_response(text, "input v: real[3]\ninput x: real\ninput flags: boolean[2]")),
              "shape-mismatch")
        << text;
  }
  EXPECT_EQ(shape_of(read_response("v(4) > 0", "input v: real[3]")), "index-range");
  EXPECT_EQ(shape_of(read_response("v[i] > 0", "input v: real[3]")), "not-constant");
}

TEST(Expression, AnElementOfAnUndeclaredVectorIsAVariable) {
  const auto parsed = read_response("v[2] > 0 & v[1 + 1] < 5");
  ASSERT_EQ(parsed->declarations.size(), 1U);
  EXPECT_EQ(declaration_of(parsed.value(), "v[2]").vector, "v");
  EXPECT_EQ(declaration_of(parsed.value(), "v[2]").element, 2U);
}

TEST(Expression, NestingAndLengthCostNoStack) {
  const auto nested = [](std::size_t depth) {
    return read_response(repeated("!(", depth) + "a" + repeated(")", depth));
  };
  EXPECT_TRUE(nested(max_expression_nesting).ok());
  EXPECT_EQ(nested(max_expression_nesting + 1).diagnostics().at(0).code, "too-deep");
  EXPECT_TRUE(read_response(repeated("a -> ", 50'000) + "b").ok());
}

TEST(Mtl, OperatorsBindAsInSmv) {
  constexpr Reading rows[] = {
      {"G a -> F[1,inf] b", "(implies (always a) (eventually[1,inf] b))"},
      {"a & b U[0,3] c | d", "(or (and a (until[0,3] b c)) d)"},
      {"H x > 3 S ! O[2, 2] b S c", "(since (since (historically (> x 3)) (not (once[2,2] b))) c)"},
      {"Y a | Z a", "(or (previous false a) (previous true a))"},
      {"a V[1,2] b", "(not (until[1,2] (not a) (not b)))"},
      {"a T b", "(not (since (not a) (not b)))"},
      {"LAST | X TRUE", "(or (not (next true)) (next true))"},
      {"F[0ms, 1.5s] a", "(eventually[0,1500]milliseconds a)"},
      {"O[1, 2 minutes] a", "(once[1,2]minutes a)"},
      {"H[5 s, inf] a", "(historically[5,inf]seconds a)"},
      {"G -x < T", "(always (< (- x) T))"},
      {"\"G\" & mode & _next & Ga", "(and (and (and G mode) _next) Ga)"},
      {"O[<=5] a & H[<3] b", "(and (once[0,5] a) (historically[0,2] b))"},
      {"a U[=2] b", "(until[2,2] a b)"},
      {"F[<0] a", "bad-duration"},
      {"F[<", "bad-interval"},
      {"F[<2 s] a", "bad-interval"},
      {"armed U", "missing-operand"},
      {"X - 1 > 0", "missing-operand"},
      {"G (armed", "unclosed-bracket"},
      {"F[50ms, 20ms] fired", "reversed-interval"},
      {"F[1] a", "bad-interval"},
      {"F[inf,inf] a", "bad-interval"},
      {"F[0.5,1] a", "bad-duration"},
      {"G x + 1", "type-mismatch"},
  };
  for (const auto& [text, shape] : rows) EXPECT_EQ(shape_of(parse_requirement(text, Notation::mtl)), shape) << text;
}

TEST(Types, TheSecondUseOfAnIntegerAsABooleanIsTheMistake) {
  for (const char* declaration : {"", "input level: integer"}) {
    const auto parsed =
        read_all({fretish_file(fmt::format("A: the tank shall always satisfy level > 2.5 & level\n{}", declaration))});
    EXPECT_EQ(first_problem(parsed), "type-mismatch@1:48");
  }
}

TEST(Types, FollowFromUseAnywhereInTheComponent) {
  const auto parsed =
      read_all({fretish_file("A: rig shall satisfy a = b & p = q & flag = 1 & count != 0\nB: when b rig shall satisfy "
                             "flag\nC: fan shall satisfy a > 1")});
  ASSERT_TRUE(parsed.ok());
  const auto type_of = [&](const char* name) {
    return parsed->graph.type(declaration_of(parsed.value(), name).variable);
  };
  EXPECT_EQ(type_of("a"), Type::boolean);
  EXPECT_EQ(type_of("flag"), Type::boolean);
  EXPECT_EQ(type_of("p"), Type::real);
  EXPECT_EQ(type_of("count"), Type::real);
  EXPECT_TRUE(validate(parsed->graph, std::get<Pattern>(parsed->requirements[0].meaning)).ok());
  EXPECT_EQ(parsed->declarations.back().component, "fan");
  EXPECT_EQ(parsed->graph.type(parsed->declarations.back().variable), Type::real);
}

TEST(Types, AConflictNamesTheEarlierUse) {
  const auto parsed = read_all({fretish_file("A: rig shall satisfy a\nB: rig shall satisfy a > 2")});
  EXPECT_EQ(kinds_of(parsed), "A=formal B=mistaken");
  EXPECT_THAT(parsed.diagnostics()[0].hint, testing::HasSubstr("a.fretish:1:22"));
}

TEST(Types, AMistakenRequirementSettlesNothing) {
  const auto parsed = read_all({fretish_file("A: rig shall satisfy a & b + 1\nB: rig shall satisfy a > 2")});
  EXPECT_EQ(kinds_of(parsed), "A=mistaken B=formal");
  EXPECT_EQ(parsed->declarations.size(), 1U);
}

}  // namespace warrant::test
