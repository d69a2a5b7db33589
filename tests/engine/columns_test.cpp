#include <gtest/gtest.h>

#include <warrant/engine/columns.hpp>

#include "reference.hpp"

namespace warrant::test {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// A NaN among Booleans is unknown: the result is known if it is the same whichever value each such operand takes.
double three_valued(const Graph& graph, const Node& node, std::array<double, 3> operands) {
  const Signature signature = info(node.op).signature;
  const bool compares = signature == Signature::ordering || signature == Signature::equality;
  if (compares && (std::isnan(operands[0]) || std::isnan(operands[1]))) return unknown;
  double result = 0;
  for (unsigned guess = 0; guess < 8; ++guess) {
    std::array<double, 3> guessed = operands;
    for (std::size_t i = 0; i < node.operands().size(); ++i) {
      if (graph.type(node.slots[i]) == Type::boolean && std::isnan(operands[i])) guessed[i] = guess >> i & 1U;
    }
    const double outcome = compute(node.op, guessed[0], guessed[1], guessed[2]);
    if (guess != 0 && outcome != result) return unknown;
    result = guess == 0 ? outcome : result;
  }
  return result;
}

std::vector<double> evaluate_step(const Graph& graph, const std::vector<std::vector<double>>& columns,
                                  std::size_t step) {
  std::vector<double> values(graph.size());
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    const Node& node = graph[Expr{index}];
    std::array<double, 3> operands{};
    std::ranges::transform(node.operands(), operands.begin(), [&](Expr operand) { return values[operand.index]; });
    if (node.op == Op::variable) {
      values[index] = columns[node.reference][step];
    } else {
      values[index] = node.op == Op::constant ? node.value : three_valued(graph, node, operands);
    }
  }
  return values;
}

struct ResultColumn {
  explicit ResultColumn(std::size_t steps) : values(steps), truth((steps + 63) / 64, ~0ULL), undecided(truth) {}

  [[nodiscard]] double boolean_at(std::size_t step) const {
    const auto is_true = static_cast<double>(truth[step / 64] >> (step % 64) & 1U);
    return (undecided[step / 64] >> (step % 64) & 1U) != 0 && is_true == 0 ? unknown : is_true;
  }

  std::vector<double> values;
  std::vector<std::uint64_t> truth;
  std::vector<std::uint64_t> undecided;
};

void compare_random_expressions(InstructionSet instructions, unsigned seed, std::size_t steps) {
  SCOPED_TRACE(std::string(name_of(instructions)) + ", seed " + std::to_string(seed));
  Dice dice(seed);
  Graph graph;
  const std::vector variables{graph.variable("x", Type::real), graph.variable("y", Type::real),
                              graph.variable("p", Type::boolean)};
  std::vector numbers{graph.constant(dice.value(Type::real, 2)), variables[0], variables[1]};
  std::vector booleans{graph.boolean(seed % 2 == 0), variables[2]};
  std::vector roots{variables[seed % 3]};
  for (int i = 0; i < 24; ++i) {
    const Expr expr = dice.grow(graph, numbers, booleans, i >= 16);
    if (i % 3 == 2) roots.push_back(expr);
  }
  std::vector columns(3, std::vector<double>(steps));
  for (std::size_t i = 0; i < 3 * steps; ++i) {
    columns[i % 3][i / 3] = dice.below(100) == 0 ? unknown : dice.value(graph.type(variables[i % 3]));
  }

  std::vector actual(roots.size(), ResultColumn(steps));
  std::vector<ColumnResult> results(roots.size());
  std::ranges::transform(actual, results.begin(), [](ResultColumn& column) {
    return ColumnResult{column.values.data(), column.truth.data(), column.undecided.data()};
  });
  ColumnEvaluator evaluator(ColumnProgram::build(graph, variables, roots, instructions).flawless());
  for (const std::size_t count : {steps / 3, steps}) {  // The first call must leave nothing behind.
    evaluator.evaluate(count, std::array<const double*, 3>{columns[0].data(), columns[1].data(), columns[2].data()},
                       results);
  }

  std::vector<bool> has_unknown(roots.size());
  for (std::size_t step = 0; step < steps; ++step) {
    const std::vector<double> expected = evaluate_step(graph, columns, step);
    for (std::size_t i = 0; i < roots.size(); ++i) {
      const bool is_boolean = graph.type(roots[i]) == Type::boolean;
      const double value = is_boolean ? actual[i].boolean_at(step) : actual[i].values[step];
      ASSERT_PRED2(same_bits, value, expected[roots[i].index]) << info(graph[roots[i]].op).name << " at step " << step;
      if (is_boolean && std::isnan(value)) has_unknown[i] = true;
    }
  }
  for (std::size_t i = 0; i < roots.size(); ++i) {
    EXPECT_EQ(results[i].has_unknown, has_unknown[i]);
    if (graph.type(roots[i]) != Type::boolean) continue;
    for (std::size_t step = steps; step % 64 != 0; ++step) EXPECT_EQ(actual[i].boolean_at(step), 0);
  }
}

}  // namespace

TEST(Columns, FollowTheDefinitionOnRandomExpressions) {
  unsigned seed = 0;
  for (const InstructionSet instructions : supported_instruction_sets()) {
    for (const std::size_t steps : {0, 1, 63, 64, 65, 1200}) compare_random_expressions(instructions, ++seed, steps);
    for (int i = 0; i < 30; ++i) compare_random_expressions(instructions, ++seed, 20);
  }
}

TEST(Columns, StandForAnyNodeAndRefuseOneWithoutAColumn) {
  Graph graph;
  const Expr x = graph.variable("x", Type::real);
  const Expr earlier = graph.apply(Op::previous, x, x);
  const std::array change{graph.apply(Op::subtract, x, earlier)};
  EXPECT_FALSE(ColumnProgram::build(graph, std::array{x}, change).has_value());
  EXPECT_FALSE(ColumnProgram::build(graph, std::array{earlier}, change).has_value());

  const std::array samples{1.0, 4.0, 9.0};
  std::array<double, 2> differences{};
  std::array results{ColumnResult{differences.data()}};
  ColumnProgram::build(graph, std::array{x, earlier}, change)
      ->evaluate(2, std::array{&samples[1], samples.data()}, results);
  EXPECT_EQ(differences, (std::array{3.0, 5.0}));
}

}  // namespace warrant::test
