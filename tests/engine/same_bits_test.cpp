#include <gtest/gtest.h>

#include <warrant/engine/block.hpp>

#include "reference.hpp"

namespace warrant::test {
namespace {

/// Runs a Block beside a ReferenceRun for each of its lanes.
class Comparison {
 public:
  Comparison(const RandomSystem& made, const ProgramOptions& options, unsigned seed)
      : made_(made),
        program_(Program::build(made.system, made.outputs, options).flawless()),
        block_(program_),
        dice_(seed),
        inputs_(made.system.inputs.size()) {}

  void restart() {
    references_.clear();
    for (std::size_t lane = 0; lane < program_.lanes(); ++lane)
      references_.emplace_back(made_.system, draw_parameters(block_, lane));
    block_.restart();
    compare_states();
  }

  void fork() {
    Block successor(program_);
    for (std::size_t lane = 0; lane < program_.lanes(); ++lane)
      references_[lane].set_parameters(draw_parameters(successor, lane));
    successor.continue_from(block_);
    block_ = std::move(successor);
    compare_states();
  }

  void advance(std::size_t steps, bool records) {
    std::vector<std::vector<double>> inputs(inputs_.size());
    std::vector<std::vector<double>> expected(made_.outputs.size());
    for (std::size_t step = 0; step < steps; ++step) {
      for (std::size_t i = 0; i < inputs_.size(); ++i) {
        if (dice_.below(5) == 0) inputs_[i] = dice_.value(made_.system.graph.type(made_.system.inputs[i]));
        inputs[i].push_back(inputs_[i]);
      }
      for (ReferenceRun& reference : references_) reference.step(inputs_);
      for (std::size_t i = 0; i < expected.size(); ++i) expected[i].push_back(references_[0].value(made_.outputs[i]));
    }

    std::vector recorded(records ? expected.size() : 0, std::vector<double>(steps));
    block_.advance(steps, pointers_to(inputs), pointers_to(recorded));
    for (std::size_t i = 0; i < recorded.size(); ++i) {
      ASSERT_TRUE(std::ranges::equal(recorded[i], expected[i], same_bits)) << "record " << i;
    }
    for (std::size_t lane = 0; lane < program_.lanes(); ++lane) {
      for (std::size_t i = 0; i < expected.size(); ++i) {
        ASSERT_PRED2(same_bits, block_.output(i, lane), references_[lane].value(made_.outputs[i])) << "output " << i;
      }
    }
    compare_states();
  }

 private:
  static std::vector<double*> pointers_to(std::vector<std::vector<double>>& columns) {
    std::vector<double*> pointers(columns.size());
    std::ranges::transform(columns, pointers.begin(), [](auto& column) { return column.data(); });
    return pointers;
  }

  std::vector<double> draw_parameters(Block& block, std::size_t lane) {
    std::vector<double> values(made_.system.parameters.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = dice_.value(made_.system.graph.type(made_.system.parameters[i]), 4 * program_.lanes());
      block.set_parameter(i, lane, values[i]);
    }
    return values;
  }

  void compare_states() {
    for (std::size_t i = 0; i < made_.system.states.size(); ++i) {
      for (std::size_t lane = 0; program_.keeps_state(i) && lane < program_.lanes(); ++lane) {
        ASSERT_PRED2(same_bits, block_.state(i, lane), references_[lane].states[i]) << "state " << i;
      }
    }
  }

  const RandomSystem& made_;
  Program program_;
  Block block_;
  Dice dice_;
  std::vector<double> inputs_;
  std::vector<ReferenceRun> references_;
};

void compare_random_system(ProgramOptions options, unsigned seed, std::size_t channel_size) {
  SCOPED_TRACE(describe(options) + ", seed " + std::to_string(seed));
  options.settable_states = seed % 7 == 0;
  const RandomSystem made = make_random_system(seed, channel_size);
  Comparison comparison(made, options, seed);
  comparison.restart();
  for (const std::size_t steps : {1, 2, 11}) comparison.advance(steps, false);
  comparison.fork();
  comparison.advance(7, true);
  comparison.advance(5, false);
  comparison.restart();
  comparison.advance(3, true);
}

class SameBits : public testing::TestWithParam<ProgramOptions> {};

}  // namespace

TEST_P(SameBits, OnRandomSystems) {
  const ProgramOptions& options = GetParam();
  const unsigned count = options.backend == Backend::scalar ? 150 : 10;
  const auto first = static_cast<unsigned>(1000 * static_cast<std::size_t>(options.instructions) + 20 * options.lanes) +
                     10'000 * static_cast<unsigned>(GTEST_FLAG_GET(random_seed));
  for (unsigned seed = first; seed < first + count && !HasFailure(); ++seed) {
    compare_random_system(options, seed, 10 + seed % 5 * 25);
  }
}

TEST_P(SameBits, OnRandomStateMachines) {
  const unsigned first =
      100 * static_cast<unsigned>(GetParam().lanes) + 10'000 * static_cast<unsigned>(GTEST_FLAG_GET(random_seed));
  for (unsigned seed = first; seed < first + (GetParam().backend == Backend::scalar ? 30 : 3) && !HasFailure();
       ++seed) {
    SCOPED_TRACE(seed);
    const RandomSystem made = make_random_machines(seed);
    Comparison comparison(made, GetParam(), seed);
    comparison.restart();
    for (std::size_t i = 0; i < 40; ++i) {
      comparison.advance(1 + i % 3, false);
      if (i % 16 == 15) comparison.fork();
    }
  }
}

TEST_P(SameBits, ForEachOperatorOnEachPairOfAwkwardNumbers) {
  System system;
  const Expr lane_value = system.add_parameter("p");
  const Expr input = system.add_input("x");
  const Expr varying = system.graph.select(system.add_input("yes", Type::boolean), lane_value, input);
  std::vector<Expr> outputs;
  for (auto op = Op::less; op <= Op::flip_bit; op = static_cast<Op>(static_cast<int>(op) + 1)) {
    if (info(op).arity == 1) outputs.push_back(system.graph.apply(op, varying));
    if (info(op).arity != 2) continue;
    for (const auto& [a, b] : {std::pair{varying, input}, {lane_value, input}, {input, lane_value}}) {
      outputs.push_back(system.graph.apply(op, a, b));
    }
  }
  const Program program = Program::build(system, outputs, GetParam()).flawless();
  Block block(program);
  const std::vector<double>& numbers = awkward_numbers();
  std::vector<double> results(outputs.size());
  for (std::size_t first = 0; first < numbers.size(); first += program.lanes()) {
    const auto number_of = [&](std::size_t lane) { return numbers[(first + lane) % numbers.size()]; };
    for (std::size_t lane = 0; lane < program.lanes(); ++lane) block.set_parameter(0, lane, number_of(lane));
    block.restart();
    for (const double x : numbers) {
      block.step(std::array{x, 1.0}.data(), results.data());
      ASSERT_PRED2(same_bits, results.back(), block.output(outputs.size() - 1, 0));
      for (std::size_t lane = 0; lane < program.lanes(); ++lane) {
        ReferenceRun reference(system, {number_of(lane)});
        reference.step({x, 1});
        for (std::size_t i = 0; i < outputs.size(); ++i) {
          ASSERT_PRED2(same_bits, block.output(i, lane), reference.value(outputs[i]))
              << info(system.graph[outputs[i]].op).name << " of " << number_of(lane) << " and " << x;
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, SameBits, testing::ValuesIn(every_engine()), [](const auto& row) {
  const ProgramOptions& options = row.param;
  return std::string(name_of(options.backend)) + "_" + std::string(name_of(options.instructions)) + "_" +
         std::to_string(options.lanes);
});

TEST(SameBitsAtScale, OnASystemThatIsCutIntoSeveralFunctions) {
  for (const unsigned seed : {1, 2, 7}) {
    compare_random_system({.backend = Backend::scalar}, seed, 1500);
    if (can_compile()) compare_random_system({.backend = Backend::compiled, .lanes = 2}, seed, 1500);
  }
}

}  // namespace warrant::test
