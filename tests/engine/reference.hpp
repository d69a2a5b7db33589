#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include <warrant/engine/program.hpp>

namespace warrant::test {

/// Whether the bits are the same, with all NaNs as one.
inline bool same_bits(double a, double b) {
  return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) || (std::isnan(a) && std::isnan(b));
}

/// Numbers at which operators tend to differ.
const std::vector<double>& awkward_numbers();

/// Each back end on each instruction set of this processor; the compiled one at several widths, optimised and not.
std::vector<ProgramOptions> every_engine();
std::string describe(const ProgramOptions& options);

/// One run of a System, evaluated as its header defines it.
class ReferenceRun {
 public:
  ReferenceRun(const System& system, const std::vector<double>& parameters);

  /// Keeps the states and delay lines.
  void set_parameters(const std::vector<double>& parameters);
  void step(const std::vector<double>& inputs);

  /// In the last step.
  [[nodiscard]] double value(Expr expr) const { return values_[expr.index]; }

  std::vector<double> states;

 private:
  void evaluate();

  const System* system_;
  std::vector<double> values_;
  std::vector<double> initial_delayed_;
  std::vector<std::vector<double>> histories_;
};

/// Seeded draws of values and expressions.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t limit) { return random_() % limit; }

  /// One time in `rarity`, a number is awkward.
  double value(Type type, std::size_t rarity = 8);

  template <class T>
  T among(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  /// Applies a random operator to members of the pools, mostly recent ones, and adds the result to its pool.
  Expr grow(Graph& graph, std::vector<Expr>& numbers, std::vector<Expr>& booleans, bool mostly_logic);

 private:
  std::mt19937 random_;
};

struct RandomSystem {
  System system;
  std::vector<Expr> outputs;
};

/// Has every operator, delay lines, copies of one channel that may be merged, and enough logic to be guarded.
RandomSystem make_random_system(unsigned seed, std::size_t channel_size);

/// One-hot machines with ordered exits and held outputs, whose guards change seldom enough for steps to be skipped.
RandomSystem make_random_machines(unsigned seed);

}  // namespace warrant::test
