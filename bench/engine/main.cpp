// The engine's fixed costs: trace arithmetic beside plain loops, one step of a small observer, and library functions.
#include <cmath>
#include <random>

#include <benchmark/benchmark.h>

#include <warrant/engine/block.hpp>
#include <warrant/engine/columns.hpp>

namespace {

using namespace warrant;

std::vector<double> random_column(std::size_t steps) {
  std::mt19937 random(1);
  std::vector<double> column(steps);
  for (double& value : column) value = std::uniform_real_distribution(0.0, 10.0)(random);
  return column;
}

template <class Work>
void time_each(benchmark::State& state, std::size_t count, Work work) {
  while (state.KeepRunning()) {
    work();
    benchmark::ClobberMemory();
  }
  state.counters["each"] = {static_cast<double>(count),
                            benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void compare_column(benchmark::State& state) {
  const std::vector<double> column = random_column(state.range(0));
  Graph graph;
  const Expr x = graph.variable("x", Type::real);
  const ColumnProgram program =
      ColumnProgram::build(graph, {&x, 1}, std::array{graph.apply(Op::less, x, graph.constant(5))}).value();
  std::vector<std::uint64_t> truth(column.size() / 64);
  std::array results{ColumnResult{.truth = truth.data()}};
  time_each(state, column.size(), [&] { program.evaluate(column.size(), std::array{column.data()}, results); });
}

void compare_column_plainly(benchmark::State& state) {
  const std::vector<double> column = random_column(state.range(0));
  std::vector<std::uint64_t> truth(column.size() / 64);
  time_each(state, column.size(), [&] {
    for (std::size_t word = 0; word < truth.size(); ++word) {
      std::uint64_t bits = 0;
      for (std::size_t i = 0; i < 64; ++i) bits |= std::uint64_t{column[64 * word + i] < 5} << i;
      truth[word] = bits;
    }
  });
}

void apply_to_column(benchmark::State& state, Op op) {
  const std::vector<double> column = random_column(1 << 14);
  Graph graph;
  const Expr x = graph.variable("x", Type::real);
  const Expr result = graph.apply(op, x, info(op).arity == 2 ? graph.constant(3) : Expr{});
  const ColumnProgram program = ColumnProgram::build(graph, {&x, 1}, {&result, 1}).value();
  std::vector<double> values(column.size());
  std::array results{ColumnResult{values.data()}};
  time_each(state, column.size(), [&] { program.evaluate(column.size(), std::array{column.data()}, results); });
}

template <class Function>
void apply_singly(benchmark::State& state, Function function) {
  const std::vector<double> column = random_column(1 << 14);
  time_each(state, column.size(), [&] {
    for (const double value : column) benchmark::DoNotOptimize(function(value));
  });
}

/// Counts the steps for which a request has waited, and flags a wait of more than ten.
void step_observer(benchmark::State& state, Backend backend) {
  System system;
  Graph& graph = system.graph;
  const Expr request = graph.apply(Op::less, system.add_input("x"), graph.constant(5));
  const Expr waited = system.accumulate("waited", Type::integer, graph.constant(0), [&](Expr steps) {
    return graph.select(request, graph.apply(Op::add, steps, graph.constant(1)), graph.constant(0));
  });
  const Expr failed = system.accumulate("failed", Type::boolean, graph.boolean(false), [&](Expr before) {
    return graph.either(before, graph.apply(Op::greater, waited, graph.constant(10)));
  });
  const auto program = Program::build(system, {&failed, 1}, {backend});
  if (!program.ok()) {
    state.SkipWithError("no such back end");
    return;
  }
  Block block(program.value());
  const std::vector<double> column = random_column(1 << 14);
  double output = 0;
  time_each(state, column.size(), [&] {
    for (const double& value : column) block.step(&value, &output);
  });
}

BENCHMARK(compare_column)->Range(1 << 15, 1 << 24)->Arg(1 << 20);
BENCHMARK(compare_column_plainly)->Arg(1 << 20);
BENCHMARK_CAPTURE(apply_to_column, sin, Op::sin);
BENCHMARK_CAPTURE(apply_to_column, exp, Op::exp);
BENCHMARK_CAPTURE(apply_to_column, random, Op::random);
BENCHMARK_CAPTURE(apply_singly, compute_sin, [](double x) { return compute(Op::sin, x); });
BENCHMARK_CAPTURE(apply_singly, compute_exp, [](double x) { return compute(Op::exp, x); });
BENCHMARK_CAPTURE(apply_singly, c_library_sin, [](double x) { return std::sin(x); });
BENCHMARK_CAPTURE(apply_singly, c_library_exp, [](double x) { return std::exp(x); });
BENCHMARK_CAPTURE(step_observer, scalar, Backend::scalar);
BENCHMARK_CAPTURE(step_observer, compiled, Backend::compiled);

}  // namespace

BENCHMARK_MAIN();
