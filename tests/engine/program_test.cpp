#include <cfenv>

#include <gtest/gtest.h>
#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include <warrant/engine/block.hpp>

#include "reference.hpp"

namespace warrant::test {
namespace {

Expr add_counter(System& system, Expr increment) {
  return system.accumulate("count", Type::real, system.graph.constant(0),
                           [&](Expr count) { return system.graph.apply(Op::add, count, increment); });
}

std::string refusal(const System& system, Expr output, const ProgramOptions& options = {}) {
  const auto program = Program::build(system, {&output, 1}, options);
  return program.has_value() ? "accepted" : program.diagnostics().front().code;
}

}  // namespace

TEST(Program, FindsTheLlvmModuleIfItWasBuilt) {
  EXPECT_EQ(can_compile(), bool{WARRANT_WITH_LLVM});
  System system;
  const Expr count = add_counter(system, system.graph.constant(1));
  EXPECT_EQ(refusal(system, count, {.backend = Backend::compiled}), can_compile() ? "accepted" : "no-compiler");
}

TEST(Program, ChoosesTheBackEndByTheAmountOfWork) {
  const RandomSystem made = make_random_system(1, 100);
  const auto chosen = [&](std::size_t runs, std::size_t steps) {
    return Program::build(made.system, made.outputs, {.runs = runs, .steps = steps})->backend();
  };
  EXPECT_EQ(chosen(1, 21'600), Backend::scalar);
  EXPECT_EQ(chosen(100, 100), Backend::vector);
  EXPECT_EQ(chosen(10'000, 21'600), can_compile() ? Backend::compiled : Backend::vector);
}

TEST(Program, KeepsOnlyTheStatesThatAnOutputNeeds) {
  System system;
  add_counter(system, system.graph.constant(1));
  const Expr output = add_counter(system, add_counter(system, system.graph.constant(2)));
  const Program program = Program::build(system, {&output, 1}).flawless();
  EXPECT_FALSE(program.keeps_state(0));
  EXPECT_TRUE(program.keeps_state(1));
  EXPECT_TRUE(program.keeps_state(2));
}

TEST(Program, RefusesASystemThatBreaksTheContract) {
  System system;
  Graph& graph = system.graph;
  const Expr input = system.add_input("input");
  EXPECT_EQ(refusal(system, {}), "invalid-system");
  EXPECT_EQ(refusal(system, graph.variable("stray", Type::real)), "invalid-system");
  EXPECT_EQ(refusal(system, graph.apply(Op::previous, input, input)), "invalid-system");
  EXPECT_EQ(refusal(system, system.delayed("starts at an input", input, 1, input)), "invalid-system");
  EXPECT_EQ(refusal(system, system.delayed("starts as a Boolean", input, 1, graph.boolean(true))), "invalid-system");
  EXPECT_EQ(refusal(system, system.delayed("long", input, max_delayed_values + 1, graph.constant(0))),
            "delay-too-long");
  EXPECT_EQ(refusal(system, input, {.lanes = 3}), "invalid-lanes");
}

TEST(Program, TakesOneLaneIfTheDelayLinesLeaveNoRoomForMore) {
  System system;
  const Expr output = system.delayed("long", system.add_input("input"), max_delayed_values, system.graph.constant(0));
  EXPECT_EQ(Program::build(system, {&output, 1}, {.runs = 100, .steps = 100})->lanes(), 1U);
}

TEST(Program, NeedsNoStackForALongChainOfStates) {
  constexpr std::size_t length = 100'000;
  System system;
  Expr signal = system.add_input("input");
  for (std::size_t i = 0; i < length; ++i) signal = system.delayed({}, signal, 1, system.graph.constant(0));
  for (std::size_t i = 0; i < length; ++i) signal = system.graph.apply(Op::add, signal, system.inputs[0]);
  Block block(Program::build(system, {&signal, 1}).flawless());
  double output = 0;
  for (const double input : {3.0, 2.0}) block.step(&input, &output);
  EXPECT_EQ(output, 2.0 * length);
  EXPECT_EQ(block.state(1, 0), 3);
  EXPECT_EQ(block.state(2, 0), 0);
}

TEST(Block, SetsOneOfTwoEqualStates) {
  System system;
  const std::array outputs{add_counter(system, system.graph.constant(1)),
                           add_counter(system, system.graph.constant(1))};
  Block block(Program::build(system, outputs, {.settable_states = true}).flawless());
  block.advance(2);
  block.set_state(1, 0, 40);
  block.advance(2);
  EXPECT_EQ(block.state(0, 0), 4);
  EXPECT_EQ(block.state(1, 0), 42);
}

TEST(Block, IgnoresAndRestoresTheHostsRoundingAndFlushing) {
  System system;
  const Expr input = system.add_input("input");
  const Expr output = system.graph.apply(Op::divide, input, system.graph.constant(10));
  Block block(Program::build(system, {&output, 1}).flawless());
  std::fenv_t original;
  std::fegetenv(&original);
  std::fesetround(FE_TOWARDZERO);
#if defined(__x86_64__)
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  const std::array inputs{1.0, 10 * 0x1p-1070};
  std::array<double, 2> results{};
  block.advance(2, std::array{inputs.data()}, std::array{results.data()});
  std::array<double, 2> stepped{};
  for (const std::size_t i : {0, 1}) block.step(&inputs[i], &stepped[i]);
  const volatile double ten = 10;
  const volatile double rounded_by_host = 1 / ten;
  std::fesetenv(&original);
  EXPECT_EQ(results, (std::array{0.1, 0x1p-1070}));
  EXPECT_EQ(stepped, results);
  EXPECT_LT(double{rounded_by_host}, 0.1);
}

TEST(Compute, AgreesWithTheCLibraryOnElementaryFunctions) {
  struct Row {
    Op op;
    long double (*exact)(long double);
  };
  const Row rows[] = {{Op::exp, expl},   {Op::log, logl},   {Op::sin, sinl},   {Op::cos, cosl},  {Op::tan, tanl},
                      {Op::asin, asinl}, {Op::acos, acosl}, {Op::atan, atanl}, {Op::tanh, tanhl}};
  std::vector<double> numbers = awkward_numbers();
  for (int i = -500; i < 500; ++i) numbers.push_back(i / 37.0);
  for (const auto [op, exact] : rows) {
    for (const double x : numbers) {
      const auto expected = static_cast<double>(exact(x));
      const double actual = compute(op, x);
      EXPECT_TRUE(same_bits(actual, expected) || (expected != 0 && std::nextafter(expected, actual) == actual))
          << info(op).name << " of " << x << " is " << actual;
    }
  }
}

TEST(Compute, TakesRemaindersExactly) {
  for (const double dividend : {0.0, 0.1, 7.0, 1799.7, 1800.0, 21599.3, 0x1p53 - 1, 1e300}) {
    for (const double divisor : {0.7, 1.0, 7.0, 1800.0, 1800.5, 1e17}) {
      EXPECT_PRED2(same_bits, compute(Op::modulo, dividend, divisor), std::fmod(dividend, divisor));
    }
  }
}

}  // namespace warrant::test
