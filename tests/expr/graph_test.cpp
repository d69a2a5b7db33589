#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <gtest/gtest.h>

#include <warrant/expr/evaluate.hpp>
#include <warrant/expr/traverse.hpp>

namespace warrant::test {
namespace {

constexpr double awkward_values[] = {
    0.0, -0.0, 1, -1, 2, 0.5, 0.1, 3, 5e-324, 0x1p1023, HUGE_VAL, -HUGE_VAL, std::numeric_limits<double>::quiet_NaN()};

bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) || (std::isnan(a) && std::isnan(b));
}

/// A few variables and constants, then well-typed operations on whatever came before.
Graph random_graph(std::mt19937& random) {
  Graph graph;
  for (const Type type : {Type::boolean, Type::boolean, Type::real, Type::real}) graph.variable("v", type);
  for (const bool truth : {false, true}) graph.boolean(truth);
  for (int i = 0; i < 4; ++i) graph.constant(awkward_values[random() % std::size(awkward_values)]);
  while (graph.size() < 60) {
    const auto op = static_cast<Op>(2 + random() % (static_cast<unsigned>(Op::abs) - 1));
    std::array<Expr, 3> operands{};
    std::vector<Type> types;
    for (std::size_t i = 0; i < info(op).arity; ++i) {
      operands.at(i) =
          Expr{static_cast<std::uint32_t>(random() % (random() % 2 == 0 ? 10 : graph.size()) % graph.size())};
      types.push_back(graph.type(operands.at(i)));
    }
    if (!find_mistyped_operand(op, types)) graph.apply(op, operands[0], operands[1], operands[2]);
  }
  return graph;
}

std::vector<double> values_of(const Graph& graph, const std::vector<Expr>& roots,
                              const std::array<double, 4>& variables) {
  Evaluator evaluator(graph, roots);
  std::vector<double> given;
  for (const Expr variable : evaluator.variables()) given.push_back(variables.at(graph[variable].reference));
  const std::span<const double> results = evaluator.evaluate(given);
  return {results.begin(), results.end()};
}

}  // namespace

TEST(Graph, EqualExpressionsAreOneNode) {
  Graph graph;
  const Expr p = graph.variable("p", Type::boolean);
  EXPECT_NE(p, graph.variable("p", Type::boolean));
  EXPECT_NE(graph.constant(0.0), graph.constant(-0.0));
  const Expr once = graph.apply(Op::once, Interval{0, 5}, p);
  for (int i = 0; i < 1000; ++i) graph.constant(i);
  EXPECT_EQ(graph.apply(Op::once, Interval{0, 5}, p), once);
  EXPECT_NE(graph.apply(Op::once, Interval{0, 5, TimeUnit::seconds}, p), once);
  EXPECT_EQ(graph.interval(once).upper, 5);
}

TEST(Graph, SimplificationKeepsEveryBit) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const Graph plain = random_graph(random);
    Graph simple(Graph::Simplification::on);
    Substitution substitution(plain, simple);
    std::vector<Expr> originals;
    std::vector<Expr> copies;
    for (std::uint32_t index = 0; index < plain.size(); ++index) {
      originals.push_back(Expr{index});
      copies.push_back(
          substitution.copy(Expr{index}, [&](Expr variable) { return simple.variable("v", plain.type(variable)); }));
    }
    const auto number = [&] { return awkward_values[random() % std::size(awkward_values)]; };
    const std::array variables{static_cast<double>(random() % 2), static_cast<double>(random() % 2), number(),
                               number()};
    ASSERT_TRUE(
        std::ranges::equal(values_of(plain, originals, variables), values_of(simple, copies, variables), same_bits))
        << trial;
  }
}

TEST(Compute, ExtremesKeepANaNAndRemaindersFollowTheDivisor) {
  for (const Op op : {Op::minimum, Op::maximum}) {
    EXPECT_TRUE(std::isnan(compute(op, NAN, 1)));
    EXPECT_TRUE(std::isnan(compute(op, 1, NAN)));
  }
  EXPECT_EQ(compute(Op::modulo, -7, 3), 2);
  EXPECT_EQ(compute(Op::modulo, 7, -3), -2);
}

}  // namespace warrant::test
